"""Scratch: the kernels of pingpong.py, with each group of tile rows walked in strips."""

from dataclasses import dataclass

import cutlass
from cutlass import Int32, cute
from fused_bias import BiasGemm
from fused_swiglu import SwigluGemm
from pingpong import PingPongGemm
from tiling import rasterize


@dataclass(frozen=True)
class Strips(PingPongGemm):
    strip_n: int

    def tile_coord(self, c: cute.Tensor, tile: Int32) -> tuple[Int32, Int32]:
        rows, cols = self.cluster_grid(c)
        if self.strip_n == 1:
            return rasterize(tile, rows, cols, self.group_m)
        group_tiles = self.group_m * cols
        first_row = tile // group_tiles * self.group_m
        group_rows = cutlass.min(self.group_m, rows - first_row)
        col, row = rasterize(tile % group_tiles, cols, group_rows, self.strip_n)
        return first_row + row, col


class BiasStrips(Strips, BiasGemm):
    pass


class SwigluStrips(Strips, SwigluGemm):
    pass
