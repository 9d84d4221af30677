"""Where in the output each numbered tile lies.

As in tiling.py, the tiles come in groups of rows, so that a wave's operands stay in L2. A group is
walked in strips of a few columns, row by row. Some 16 consecutive blocks then cover a patch such as
4×4 tiles. They tend to run on neighbouring SMs, whose reads of the same data L2 serves together.
"""

from typing import NamedTuple

from cutlass import Int32
from integers import Divisor, make_divisor, select_divisor


class TileGrid(NamedTuple):
    group_rows: Int32
    group_tiles: Divisor
    last_group: Int32
    strip_tiles: Divisor
    short_strip_tiles: Divisor  # in the last group, which may have fewer rows
    strip_cols: Divisor
    last_strip: Int32
    last_strip_cols: Divisor

    def coord(self, tile: Int32) -> tuple[Int32, Int32]:
        """The row and column of a tile."""
        group, in_group = self.group_tiles.divide(tile)
        tiles = select_divisor(group == self.last_group, self.short_strip_tiles, self.strip_tiles)
        strip, in_strip = tiles.divide(in_group)
        cols = select_divisor(strip == self.last_strip, self.last_strip_cols, self.strip_cols)
        row, col = cols.divide(in_strip)
        return group * self.group_rows + row, strip * self.strip_cols.value + col


def make_tile_grid(rows: Int32, cols: Int32, group_rows: Int32, strip_cols: Int32) -> TileGrid:
    last_group, last_strip = (rows - 1) // group_rows, (cols - 1) // strip_cols
    return TileGrid(
        group_rows=group_rows,
        group_tiles=make_divisor(group_rows * cols),
        last_group=last_group,
        strip_tiles=make_divisor(group_rows * strip_cols),
        short_strip_tiles=make_divisor((rows - last_group * group_rows) * strip_cols),
        strip_cols=make_divisor(strip_cols),
        last_strip=last_strip,
        last_strip_cols=make_divisor(cols - last_strip * strip_cols),
    )
