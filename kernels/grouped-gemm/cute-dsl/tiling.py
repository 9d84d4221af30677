"""The settings that the grouped GEMM is compiled with."""

from dataclasses import dataclass

WARPGROUP = 128
CONSUMERS = 2
MMA_M, MMA_K = 64, 16
TILE_COLS = CONSUMERS * MMA_M  # columns of c, which are rows of an expert's weights
TILE_K = 64  # 128 bytes a row: one swizzle atom
LOAD_ROWS = 32  # rows of a in one TMA load


@dataclass(frozen=True)
class Tiling:
    tile_rows: int  # the most rows of c in a tile
    row_step: int  # a tile's wgmmas cover its rows, rounded up to a multiple of this
    stages: int
    tallest_first: bool  # False takes the experts in their own order
    cluster: int  # blocks along a row of tiles, which share their rows of a by multicast

    def __post_init__(self) -> None:
        assert self.tile_rows <= 256, "the largest N of a wgmma"
        assert self.row_step % 16 == 0, "one stmatrix transposes 16 rows"
        assert self.tile_rows % self.row_step == 0 and self.tile_rows % LOAD_ROWS == 0
        assert self.cluster in (1, 2)
