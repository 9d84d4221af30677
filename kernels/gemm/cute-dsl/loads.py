"""The producer: one warp that loads the operands' tiles with TMA."""

from typing import NamedTuple

import cutlass
from cutlass import BFloat16, Boolean, Int16, Int32, Int64, const_expr, cute
from cutlass.experimental import primitives
from cutlass.experimental.cuda.tensor_map import (
    TensorMap,
    TensorMapSwizzle,
    create_tensor_map_tiled,
)
from integers import select
from schedule import Work
from stages import BF16_BYTES, Position, Stages
from tile_grid import TileGrid
from tile_shape import TileShape
from tiling import TILE_K

# L2 eviction policies, as CUTLASS's TMA::CacheHintSm90 encodes them.
EVICT_NORMAL = 0x1000_0000_0000_0000
EVICT_FIRST = 0x12F0_0000_0000_0000


class Side(NamedTuple):
    """The left or the right operand, cut into tiles."""

    tile_rows: Int32
    last_tile: Int32
    last_rows: Int32  # that the last tile loads
    policy: Int64


# ANCHOR: edge
def make_side(rows: Int32, tile_rows: Int32, clip: Boolean, evict_first: Boolean) -> Side:
    """TMA is slow to fill rows beyond the matrix with zeros, so `clip` leaves them unloaded.

    Whatever shared memory holds there reaches only outputs that are not stored.
    """
    last_tile = (rows - 1) // tile_rows
    last_rows = select(clip, rows - last_tile * tile_rows, tile_rows)
    # ANCHOR_END: edge
    policy = Int64(cutlass.select_(evict_first, Int64(EVICT_FIRST), Int64(EVICT_NORMAL)))
    return Side(tile_rows, last_tile, last_rows, policy)


# ANCHOR: tensor-map
def load_maps(data: Int64, rows: Int32, k: Int32, side: Side, promotion: Int32) -> list[TensorMap]:
    """A TMA atom fixes its box as it is compiled. These descriptors take theirs from the launch."""
    return [
        create_tensor_map_tiled(
            data,
            BFloat16,
            global_dims=[Int64(k), Int64(rows)],
            global_strides=[k // 8],  # in units of 16 bytes
            box_dims=[TILE_K, box_rows],
            swizzle=TensorMapSwizzle.s128b,
            l2_promotion=promotion,
        )
        for box_rows in (side.tile_rows, side.last_rows)
    ]


# ANCHOR_END: tensor-map


class Descriptors(NamedTuple):
    inner: cutlass.Pointer
    edge: cutlass.Pointer  # for the last tile

    def of(self, is_edge: Boolean) -> cutlass.Pointer:
        return cutlass.select_(is_edge, self.edge, self.inner)


class Source(NamedTuple):
    """An operand, as this block loads it."""

    side: Side
    descriptors: Descriptors
    address: Int32  # of its stages
    sharers: Int32  # the blocks of the cluster that need the same tile
    turn: Int32  # this block's place among them
    mask: Int32


class Box(NamedTuple):
    """The rows of an operand that a tile loads."""

    descriptor: cutlass.Pointer
    first_row: Int32
    rows: Int32


def box_of(source: Source, tile: Int32) -> Box:
    """A cluster can reach beyond the matrix. Its blocks there repeat the last tile."""
    side = source.side
    is_edge = tile >= side.last_tile
    first_row = select(is_edge, side.last_tile, tile) * side.tile_rows
    rows = select(is_edge, side.last_rows, side.tile_rows)
    return Box(source.descriptors.of(is_edge), first_row, rows)


def start_copies(
    shape: TileShape,
    source: Source,
    box: Box,
    k_tile: Int32,
    stage: Int32,
    full: cute.Pointer,
    mask: Int16 | None,
) -> None:
    """A copy is one swizzle atom wide, so a longer k-tile takes several."""
    parts = shape.tile_k // TILE_K
    for part in range(parts):
        offset = (stage * parts + part) * source.side.tile_rows * (TILE_K * BF16_BYTES)
        primitives.cp_async_bulk_tensor_shared_cluster_global(
            cute.make_ptr(BFloat16, source.address + offset, cute.AddressSpace.dsmem).llvm_ptr,
            box.descriptor,
            [(k_tile * parts + part) * TILE_K, box.first_row],
            full.llvm_ptr,
            [],
            multicast_mask=mask,
            l2_cache_hint=source.side.policy,
        )


@cute.jit
def load_tile(
    shape: cutlass.Constexpr[TileShape],
    source: Source,
    box: Box,
    k_tile: Int32,
    stage: Int32,
    full: cute.Pointer,
) -> None:
    """Blocks that share a tile take turns by k-tile, and each one's load reaches them all."""
    if source.sharers == 1:
        start_copies(shape, source, box, k_tile, stage, full, None)
    elif k_tile & (source.sharers - 1) == source.turn:
        start_copies(shape, source, box, k_tile, stage, full, Int16(source.mask))


@cute.jit
def produce(
    shape: cutlass.Constexpr[TileShape],
    sides: tuple[Side, Side],
    descriptors: tuple[Descriptors, Descriptors],
    stages: Stages,
    grid: TileGrid,
    work: Work,
    stagger: tuple[Int32, Int32],
) -> None:
    cluster, plan = stages.cluster, stages.plan
    left = Source(
        sides[0], descriptors[0], stages.left, cluster.cols, cluster.col(), cluster.row_mask()
    )
    right = Source(
        sides[1], descriptors[1], stages.right, cluster.rows, cluster.row(), cluster.col_mask()
    )
    at = Position(Int32(0), Int32(1))  # every stage starts empty, so the first pass is free
    for index in cutlass.range(work.segment_count(), unroll=1):
        segment = work.segment(index)
        row, col = grid.coord(segment.tile, cluster)
        left_box, right_box = box_of(left, row), box_of(right, col)
        stage_bytes = (left_box.rows + right_box.rows) * (shape.tile_k * BF16_BYTES)
        offset = (cute.arch.block_idx()[0] >> stagger[0]) * 4 & stagger[1]
        k_tile = cutlass.min(segment.start + offset, segment.stop - 1)
        for _ in cutlass.range(segment.start, segment.stop, unroll=1):
            cute.arch.mbarrier_wait(stages.empty + at.stage, at.phase)
            full = stages.full + at.stage
            with cute.arch.elect_one():
                cute.arch.mbarrier_arrive_and_expect_tx(full, stage_bytes)
                load_tile(shape, left, left_box, k_tile, at.stage, full)
                load_tile(shape, right, right_box, k_tile, at.stage, full)
            k_tile = select(k_tile == segment.stop - 1, segment.start, k_tile + 1)
            at = at.advanced(plan.stages)
    if const_expr(shape.clustered):
        # This block must outlive its neighbours' last arrivals on its barriers.
        for _ in cutlass.range(plan.stages, unroll=1):
            cute.arch.mbarrier_wait(stages.empty + at.stage, at.phase)
            at = at.advanced(plan.stages)


@cute.jit
def warm(
    shape: cutlass.Constexpr[TileShape],
    data: Int64,
    rows: Int32,
    k: Int32,
    first_row: Int32,
    tile_rows: Int32,
    first_k: Int32,
    lines: Int32,
) -> None:
    for row in cutlass.range(
        first_row + cute.arch.thread_idx()[0],
        cutlass.min(first_row + tile_rows, rows),
        shape.consumer_threads,
        unroll=1,
    ):
        for col in cutlass.range(
            first_k, cutlass.min(first_k + lines * TILE_K, k), TILE_K, unroll=1
        ):
            address = data + (Int64(row) * k + col) * BF16_BYTES
            cute.arch.inline_ptx("prefetch.global.L2 [{$r0}];", read_only_args=[address])
