"""The producer, which loads each stage's weights, scales and activations with TMA."""

from typing import NamedTuple

import cutlass
from cutlass import Int32, Int64, cute
from cutlass.cute.nvgpu import cpasync
from operand import Operand
from pipeline import Pipeline
from tiling import GROUP, PANEL, PANEL_WORDS, Tiling

# The L2 cache policy for data that is read once, as `createpolicy` encodes it.
EVICT_FIRST = 0x12F0000000000000


class Weights(NamedTuple):
    """`packed` and `scales` are laid out as quantize.cu says."""

    packed: cute.Pointer
    scales: cute.Pointer
    n: Int32
    k: Int32


class Stages(NamedTuple):
    a: cute.Tensor  # (row, column, stage), swizzled
    packed: cute.Tensor  # (word, lane of a row, row, slice, panel, stage)
    scales: cute.Tensor  # (row, slice, panel, stage)


def bulk_copy(
    to_smem: cute.Pointer, from_gmem: cute.Pointer, size: Int32, full: cute.Pointer
) -> None:
    """Copy `size` contiguous bytes. This needs no tensor map, so it does not wait for one."""
    cute.arch.inline_ptx(
        "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes.L2::cache_hint"
        " [{$r0}], [{$r1}], {$r2}, [{$r3}], {$r4};",
        read_only_args=[to_smem.toint(), from_gmem.toint(), size, full.toint(), Int64(EVICT_FIRST)],
    )


def prefetch_weights(tiling: Tiling, weights: Weights) -> None:
    """Set DRAM to work on this block's first groups. One thread calls it."""
    first, stop = tiling.group_range(weights.k)
    size = cutlass.min(tiling.prefetch, stop - first) * PANEL_WORDS * 4
    for panel in range(tiling.panels):
        start = tiling.panel_start(panel, weights.n, weights.k) + first
        cute.arch.inline_ptx(
            "cp.async.bulk.prefetch.L2.global [{$r0}], {$r1};",
            read_only_args=[(weights.packed + Int64(start) * PANEL_WORDS).toint(), size],
        )


@cute.jit
def produce(
    tiling: cutlass.Constexpr[Tiling],
    a: Operand,
    weights: Weights,
    stages: Stages,
    pipeline: Pipeline,
) -> None:
    a_tiles = cute.local_tile(
        a.coords, (tiling.tile_m, tiling.tile_k), (cute.arch.block_idx()[2], None)
    )
    a_to, a_from = cpasync.tma_partition(
        a.tma,
        0,
        cute.make_layout(1),
        cute.group_modes(stages.a, 0, 2),
        cute.group_modes(a_tiles, 0, 2),
    )
    a_bytes = tiling.tile_m * tiling.slices * GROUP * 2  # TMA counts the zeros past an edge too
    first, stop = tiling.group_range(weights.k)
    # ANCHOR: producer
    for step in cutlass.range(cute.ceil_div(stop - first, tiling.slices), unroll=1):
        group = first + step * tiling.slices
        count = cutlass.min(tiling.slices, stop - group)  # the last stage may be short
        packed_bytes, scale_bytes = count * PANEL_WORDS * 4, count * PANEL * 2
        pipeline.producer_acquire(step, tiling.stages)
        stage = step % tiling.stages
        full = pipeline.full + stage
        with cute.arch.elect_one():
            stage_bytes = a_bytes + tiling.panels * (packed_bytes + scale_bytes)
            cute.arch.mbarrier_arrive_and_expect_tx(full, stage_bytes)
            for panel in cutlass.range_constexpr(tiling.panels):
                start = Int64(tiling.panel_start(panel, weights.n, weights.k) + group)
                to_packed = stages.packed[None, None, None, None, panel, stage].iterator
                to_scales = stages.scales[None, None, panel, stage].iterator
                bulk_copy(to_packed, weights.packed + start * PANEL_WORDS, packed_bytes, full)
                bulk_copy(to_scales, weights.scales + start * PANEL, scale_bytes, full)
        cute.copy(a.tma, a_from[None, group // tiling.slices], a_to[None, stage], tma_bar_ptr=full)
    # ANCHOR_END: producer
