"""The producer: one warp that loads the operands' tiles with TMA."""

from typing import NamedTuple

import cutlass
from cutlass import BFloat16, Boolean, Int32, Int64, cute
from cutlass.experimental import primitives
from cutlass.experimental.cuda.tensor_map import (
    TensorMap,
    TensorMapL2Promotion,
    TensorMapSwizzle,
    create_tensor_map_tiled,
)
from descriptors import Descriptors
from integers import select
from schedule import Work
from stages import BF16_BYTES, Position, Stages
from tile_grid import TileGrid
from tile_shape import TileShape
from tiling import TILE_K

# L2 eviction policies, as CUTLASS's TMA::CacheHintSm90 encodes them.
EVICT_NORMAL = 0x1000_0000_0000_0000
EVICT_FIRST = 0x12F0_0000_0000_0000
NO_EDGE = -1


class Side(NamedTuple):
    """The left or the right operand, cut into tiles."""

    tile_rows: Int32
    inner_rows: Int32  # that a tile loads
    edge_tile: Int32  # a last tile that loads fewer than the others, or NO_EDGE
    edge_rows: Int32
    policy: Int64


def make_side(rows: Int32, tile_rows: Int32, clip: Boolean, evict_first: Boolean) -> Side:
    # ANCHOR: clip
    # TMA is slow to fill the rows beyond a matrix with zeros, so `clip` leaves them unloaded.
    # Whatever shared memory holds there reaches only outputs that are not stored.
    last_tile = (rows - 1) // tile_rows
    inner_rows = select(clip, cutlass.min(tile_rows, rows), tile_rows)
    edge_rows = select(clip, rows - last_tile * tile_rows, tile_rows)
    edge_tile = select(edge_rows < inner_rows, last_tile, NO_EDGE)
    # ANCHOR_END: clip
    policy = Int64(cutlass.select_(evict_first, Int64(EVICT_FIRST), Int64(EVICT_NORMAL)))
    return Side(tile_rows, inner_rows, edge_tile, edge_rows, policy)


# ANCHOR: tensor-map
def load_maps(data: Int64, rows: Int32, k: Int32, side: Side) -> list[TensorMap]:
    """A TMA atom's box is compiled in. These boxes come from the launch."""
    return [
        create_tensor_map_tiled(
            data,
            BFloat16,
            global_dims=[Int64(k), Int64(rows)],
            global_strides=[k // 8],  # in units of 16 bytes
            box_dims=[TILE_K, box_rows],
            swizzle=TensorMapSwizzle.s128b,
            l2_promotion=TensorMapL2Promotion.l2_128b,
        )
        for box_rows in (side.inner_rows, side.edge_rows)
    ]


# ANCHOR_END: tensor-map


class Source(NamedTuple):
    side: Side
    descriptors: Descriptors


@cute.jit
def prefetch_descriptors(left: Source, right: Source) -> None:
    with cute.arch.elect_one():
        primitives.prefetch_tensormap(left.descriptors.inner)
        primitives.prefetch_tensormap(right.descriptors.inner)
        if left.side.edge_tile != NO_EDGE:
            primitives.prefetch_tensormap(left.descriptors.edge)
        if right.side.edge_tile != NO_EDGE:
            primitives.prefetch_tensormap(right.descriptors.edge)


class Box(NamedTuple):
    """The rows of an operand that one tile loads, and where they go."""

    side: Side
    descriptor: cutlass.Pointer
    first_row: Int32
    rows: Int32
    address: Int32  # of the first stage


def box_of(source: Source, tile: Int32, address: Int32) -> Box:
    side = source.side
    is_edge = tile == side.edge_tile
    rows = select(is_edge, side.edge_rows, side.inner_rows)
    return Box(side, source.descriptors.of(is_edge), tile * side.tile_rows, rows, address)


def load_box(shape: TileShape, box: Box, k_tile: Int32, stage: Int32, full: cute.Pointer) -> None:
    """A copy is one swizzle atom wide, so a longer k-tile takes several."""
    parts = shape.tile_k // TILE_K
    for part in range(parts):
        offset = (stage * parts + part) * box.side.tile_rows * (TILE_K * BF16_BYTES)
        primitives.cp_async_bulk_tensor_shared_cluster_global(
            cute.make_ptr(BFloat16, box.address + offset, cute.AddressSpace.dsmem).llvm_ptr,
            box.descriptor,
            [(k_tile * parts + part) * TILE_K, box.first_row],
            full.llvm_ptr,
            im2col_offsets=[],
            l2_cache_hint=box.side.policy,
        )


@cute.jit
def produce(
    shape: cutlass.Constexpr[TileShape],
    left: Source,
    right: Source,
    stores: Descriptors,
    stages: Stages,
    grid: TileGrid,
    work: Work,
) -> None:
    at = Position(Int32(0), Int32(1))  # every stage starts empty, so the first pass is free
    for index in cutlass.range(work.segment_count(), unroll=1):
        segment = work.segment(index)
        row, col = grid.coord(segment.tile)
        left_box, right_box = box_of(left, row, stages.left), box_of(right, col, stages.right)
        stage_bytes = (left_box.rows + right_box.rows) * (shape.tile_k * BF16_BYTES)
        for k_tile in cutlass.range(segment.start, segment.stop, unroll=1):
            cute.arch.mbarrier_wait(stages.empty + at.stage, at.phase)
            full = stages.full + at.stage
            with cute.arch.elect_one():
                cute.arch.mbarrier_arrive_and_expect_tx(full, stage_bytes)
                load_box(shape, left_box, k_tile, at.stage, full)
                load_box(shape, right_box, k_tile, at.stage, full)
            at = at.advanced(stages.plan.stages)
        # The epilogue's descriptors come last, so that no first load waits behind them.
        if index == 0:
            with cute.arch.elect_one():
                primitives.prefetch_tensormap(stores.inner)
                primitives.prefetch_tensormap(stores.edge)
