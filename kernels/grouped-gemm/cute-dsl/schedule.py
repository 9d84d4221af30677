"""The tile scheduler: from the experts' sizes, on the device, to the tiles that a block computes.

Every block works out the same table as it starts, so there is no planning launch and no atomic.
"""

from typing import NamedTuple

import cutlass
from cutlass import Int16, Int32, const_expr, cute
from tiling import TILE_COLS, Tiling

MAX_EXPERTS = 256  # a thread for each
GROUP_ROWS = 4  # a large expert's tiles go down this many tile rows, then step right


class Problem(NamedTuple):
    starts: cute.Tensor  # the first row of each expert, then the number of rows
    experts: Int32
    n: Int32
    k: Int32
    pad_to: Int32  # every expert is computed as if it had at least this many rows


class Schedule(NamedTuple):
    """A table in shared memory, with an entry for each expert. A cluster's tiles count as one."""

    first_tile: cute.Tensor
    row_tiles: cute.Tensor
    height: cute.Tensor  # of its tiles, in rows
    col_tiles: Int32
    tiles: Int32


class Tile(NamedTuple):
    expert: Int32
    col: Int32  # in tiles
    first_row: Int32
    end_row: Int32  # rows from here on belong to another tile, and must not be stored
    mma_rows: Int32


def round_up(value: Int32, step: int) -> Int32:
    return (value + step - 1) // step * step


def padded_size(problem: Problem, expert: Int32) -> Int32:
    # ANCHOR: pad
    size = problem.starts[expert + 1] - problem.starts[expert]
    return cutlass.max(size, problem.pad_to)
    # ANCHOR_END: pad


@cute.jit
def make_schedule(
    tiling: cutlass.Constexpr[Tiling], allocator: cutlass.Constexpr, problem: Problem
) -> Schedule:
    """All the threads of the block must call this."""
    entries = cute.make_layout(MAX_EXPERTS)
    first_tile = allocator.allocate_tensor(Int32, entries, 16)
    row_tiles = allocator.allocate_tensor(Int16, entries, 16)
    height = allocator.allocate_tensor(Int16, entries, 16)
    col_tiles = cute.ceil_div(problem.n, TILE_COLS * tiling.cluster)
    expert = cute.arch.thread_idx()[0]

    # ANCHOR: cut
    # Cut the expert into the fewest tiles, of equal height: 300 rows are 160 + 140, not 256 + 44.
    # Tiles that share weights then keep pace with each other, and DRAM is read once.
    if expert < problem.experts:
        size = padded_size(problem, expert)
        count = (size + tiling.tile_rows - 1) // tiling.tile_rows
        rows_each = (size + count - 1) // cutlass.max(count, 1)
        row_tiles[expert] = Int16(count)
        height[expert] = Int16(round_up(rows_each, tiling.row_step))
    # ANCHOR_END: cut
    cute.arch.sync_threads()

    # ANCHOR: order
    # An expert's first tile is the number of tiles that go before it, so nothing is moved to sort.
    if expert < problem.experts:
        own_height = Int32(height[expert])
        row_tiles_before = Int32(0)
        for other in cutlass.range(problem.experts, unroll=8):
            goes_before = other < expert
            if const_expr(tiling.tallest_first):
                # On a tie, the lower index goes first.
                goes_before = Int32(height[other]) + Int32(goes_before) > own_height
            row_tiles_before += Int32(goes_before) * Int32(row_tiles[other])
        first_tile[expert] = row_tiles_before * col_tiles
    # ANCHOR_END: order

    lane_sum = Int32(0)
    for other in cutlass.range(cute.arch.lane_idx(), problem.experts, 32, unroll=1):
        lane_sum += Int32(row_tiles[other])
    tiles = cute.arch.warp_redux_sync(lane_sum, "add") * col_tiles
    cute.arch.sync_threads()
    return Schedule(first_tile, row_tiles, height, col_tiles, tiles)


# ANCHOR: waves
def tile_in_wave(tiling: Tiling, wave: Int32) -> Int32:
    """Odd waves are dealt backwards, so the block with one wave's tallest tile gets the next's
    shortest."""
    clusters = cute.arch.grid_dim()[0] // tiling.cluster
    index = cute.arch.block_idx()[0] // tiling.cluster
    return wave * clusters + index + (wave & 1) * (clusters - 1 - 2 * index)


# ANCHOR_END: waves


def count_waves(tiling: Tiling, schedule: Schedule) -> Int32:
    """How many tiles this block computes."""
    full_waves = schedule.tiles // (cute.arch.grid_dim()[0] // tiling.cluster)
    return full_waves + Int32(tile_in_wave(tiling, full_waves) < schedule.tiles)


def place_in_expert(schedule: Schedule, expert: Int32, index: Int32) -> tuple[Int32, Int32]:
    """A tile's row and column. Rows change fastest, so tiles that share weights run together."""
    first_row = index // (GROUP_ROWS * schedule.col_tiles) * GROUP_ROWS
    in_group = index - first_row * schedule.col_tiles
    rows = cutlass.min(GROUP_ROWS, Int32(schedule.row_tiles[expert]) - first_row)
    return first_row + in_group % rows, in_group // rows


@cute.jit
def find_tile(
    tiling: cutlass.Constexpr[Tiling], problem: Problem, schedule: Schedule, wave: Int32
) -> Tile:
    """This block's tile in a wave. All the lanes of the warp must call this."""
    # ANCHOR: find-tile
    # Each lane tests some of the experts, and only one expert holds the tile.
    tile = tile_in_wave(tiling, wave)
    holder = Int32(0)
    for other in cutlass.range(cute.arch.lane_idx(), problem.experts, 32, unroll=1):
        offset = tile - schedule.first_tile[other]
        if (offset >= 0) & (offset < Int32(schedule.row_tiles[other]) * schedule.col_tiles):
            holder = other
    expert = cute.arch.warp_redux_sync(holder, "max")
    row, col = place_in_expert(schedule, expert, tile - schedule.first_tile[expert])
    # ANCHOR_END: find-tile
    height = Int32(schedule.height[expert])
    first_row = problem.starts[expert] + row * height
    rows = cutlass.min(height, padded_size(problem, expert) - row * height)
    uniform = cute.arch.make_warp_uniform
    return Tile(
        uniform(expert),
        uniform(col * tiling.cluster + cute.arch.block_idx()[0] % tiling.cluster),
        uniform(first_row),
        uniform(cutlass.min(first_row + rows, problem.starts[expert + 1])),
        uniform(round_up(rows, tiling.row_step)),
    )
