"""The TMA loads of an operand, which the two blocks of a cluster may share."""

from typing import NamedTuple

import cutlass
from cutlass import Boolean, Int16, Int32, Int64, cute
from cutlass.cute.nvgpu import cpasync
from operand import Operand, make_tma_operand
from producers import load_op

BOTH_BLOCKS = 0b11
# L2 eviction policies, as CUTLASS's TMA::CacheHintSm90 encodes them.
EVICT_NORMAL = 0x1000_0000_0000_0000
EVICT_FIRST = 0x12F0_0000_0000_0000


class Source(NamedTuple):
    alone: Operand  # loads a whole tile
    multicast: Operand | None  # loads half of it, for both blocks
    policy: Int64


def make_source(
    data: cute.Tensor, tile: tuple[int, int], cluster: int, evict_first: Boolean
) -> Source:
    alone = make_tma_operand(data, load_op(1), tile)
    multicast = make_tma_operand(data, load_op(cluster), tile, cluster) if cluster > 1 else None
    policy = Int64(cutlass.select_(evict_first, Int64(EVICT_FIRST), Int64(EVICT_NORMAL)))
    return Source(alone, multicast, policy)


def prefetch_descriptors(source: Source) -> None:
    cpasync.prefetch_descriptor(source.alone.tma)
    if source.multicast is not None:
        cpasync.prefetch_descriptor(source.multicast.tma)


def load_tile(
    source: Source, blocks: int, stage: cute.Tensor, coord: tuple[Int32, Int32], full: cute.Pointer
) -> None:
    """Start this block's part of a load that so many `blocks` share."""
    operand = source.multicast if blocks > 1 else source.alone
    assert operand is not None
    tile_shape = (cute.size(stage, mode=[0]), cute.size(stage, mode=[1]))
    to_smem, from_gmem = cpasync.tma_partition(
        operand.tma,
        cute.arch.block_idx()[0] % blocks if blocks > 1 else 0,
        cute.make_layout(blocks),
        cute.group_modes(stage, 0, 2),
        cute.group_modes(cute.local_tile(operand.coords, tile_shape, coord), 0, 2),
    )
    cute.copy(
        operand.tma,
        from_gmem,
        to_smem,
        tma_bar_ptr=full,
        mcast_mask=Int16(BOTH_BLOCKS) if blocks > 1 else None,
        cache_policy=source.policy,
    )
