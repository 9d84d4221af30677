"""Where in the output each numbered tile lies.

As in tiling.py, the tiles come in groups of rows, so that a wave's operands stay in L2. A group is
walked in strips of a few columns, row by row. Some 16 consecutive blocks then cover a patch such as
4×4 tiles. They tend to run on neighbouring SMs, whose reads of the same data L2 serves together.
"""

from typing import NamedTuple

import cutlass
from cutlass import Boolean, Int32, cute
from schedule import Divisor, select


def divide_by_either(
    dividend: Int32, condition: Boolean, if_so: Divisor, if_not: Divisor
) -> tuple[Int32, Int32]:
    first, second = divmod(dividend, if_so), divmod(dividend, if_not)
    return select(condition, first[0], second[0]), select(condition, first[1], second[1])


class TileGrid(NamedTuple):
    """The output in workers' tiles. A cluster's is two blocks' tiles, stacked or side by side."""

    tiles: Int32
    group_rows: Int32
    group_tiles: Divisor
    last_group: Int32
    strip_tiles: Divisor
    short_strip_tiles: Divisor  # in the last group, which may have fewer rows
    strip_cols: Divisor
    last_strip: Int32
    last_strip_cols: Divisor
    cluster_m: Int32
    cluster_n: Int32

    def coord(self, tile: Int32) -> tuple[Int32, Int32]:
        """The row and column of this block's tile."""
        group, in_group = divmod(tile, self.group_tiles)
        strip, in_strip = divide_by_either(
            in_group, group == self.last_group, self.short_strip_tiles, self.strip_tiles
        )
        row, col = divide_by_either(
            in_strip, strip == self.last_strip, self.last_strip_cols, self.strip_cols
        )
        row += group * self.group_rows
        col += strip * self.strip_cols.divisor
        block = cute.arch.block_idx()[0]
        rank_m, rank_n = block & (self.cluster_m - 1), block & (self.cluster_n - 1)
        return row * self.cluster_m + rank_m, col * self.cluster_n + rank_n


def make_tile_grid(
    block_rows: Int32,
    block_cols: Int32,
    group_m: Int32,
    strip_cols: Int32,
    cluster_m: Int32,
    cluster_n: Int32,
) -> TileGrid:
    """`block_rows`, `block_cols` and `group_m` count the tiles of single blocks."""
    rows = (block_rows + cluster_m - 1) // cluster_m
    cols = (block_cols + cluster_n - 1) // cluster_n
    group_rows = cutlass.max(group_m // cluster_m, 1)
    last_group, last_strip = (rows - 1) // group_rows, (cols - 1) // strip_cols
    return TileGrid(
        tiles=rows * cols,
        group_rows=group_rows,
        group_tiles=Divisor(group_rows * cols),
        last_group=last_group,
        strip_tiles=Divisor(group_rows * strip_cols),
        short_strip_tiles=Divisor((rows - last_group * group_rows) * strip_cols),
        strip_cols=Divisor(strip_cols),
        last_strip=last_strip,
        last_strip_cols=Divisor(cols - last_strip * strip_cols),
        cluster_m=cluster_m,
        cluster_n=cluster_n,
    )
