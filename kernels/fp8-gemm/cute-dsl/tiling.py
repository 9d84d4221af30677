"""The kernel's options, and which tiles of the output a thread block computes."""

from dataclasses import dataclass

import cutlass
from cutlass import Int32, Uint32, cute

WARP, WARPGROUP = 32, 128
MMA_M, MMA_K = 64, 32
SCALE_BLOCK = 128  # values along K that share a scale, and rows of b that do
TILE_K = SCALE_BLOCK  # 128 bytes a row, which is also one swizzle atom
BOX_K_TILES = 4  # TMA copies at least 16 bytes, so b's scales come four k-tiles at a time


@dataclass(frozen=True)
class Tiling:
    block_scales: bool  # False has one scale for each matrix
    promote: bool  # add each k-tile's sum to an fp32 accumulator on the CUDA cores
    tile_m: int
    tile_n: int
    stages: int
    group_m: int  # tile rows in a group of the rasterization
    unroll: int  # k-tiles in an iteration of the mainloop that promotes

    def __post_init__(self) -> None:
        assert self.tile_m in (64, 128) and self.tile_n in (64, 128, 256)
        assert self.promote or not self.block_scales, "block scales are applied by the promotion"

    @property
    def consumers(self) -> int:
        return self.tile_m // MMA_M

    @property
    def mma_n(self) -> int:
        """The columns of a chunk, which is multiplied, and then promoted, as a whole."""
        return min(SCALE_BLOCK, self.tile_n) if self.promote else self.tile_n

    @property
    def chunks(self) -> int:
        return self.tile_n // self.mma_n

    @property
    def a_scale_box(self) -> tuple[int, int]:
        return self.tile_m, 1

    @property
    def b_scale_box(self) -> tuple[int, int]:
        return BOX_K_TILES, self.chunks

    @property
    def stage_bytes(self) -> int:
        scales = self.tile_m + BOX_K_TILES * self.chunks if self.block_scales else 0
        return (self.tile_m + self.tile_n) * TILE_K + 4 * scales

    def stage(self, iteration: Uint32) -> Int32:
        """The count is unsigned, since a signed remainder costs the mainloop five instructions."""
        return Int32(iteration % Uint32(self.stages))

    def tile_grid(self, c: cute.Tensor) -> tuple[Int32, Int32]:
        m, n = c.shape
        return cute.ceil_div(m, self.tile_m), cute.ceil_div(n, self.tile_n)

    def tile_range(self, c: cute.Tensor) -> tuple[Int32, Int32, Int32]:
        """Start, stop and step of the tile numbers that this block takes."""
        rows, cols = self.tile_grid(c)
        return cute.arch.block_idx()[0], rows * cols, cute.arch.grid_dim()[0]

    def tile_coord(self, c: cute.Tensor, tile: Int32) -> tuple[Int32, Int32]:
        """Tiles go down `group_m` tile rows, then step right."""
        rows, cols = self.tile_grid(c)
        first_row = tile // (self.group_m * cols) * self.group_m
        in_group = tile - first_row * cols
        height = cutlass.min(self.group_m, rows - first_row)  # the last group may be short
        return first_row + in_group % height, in_group // height
