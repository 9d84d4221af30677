"""The kernel's options, and which tiles of the output a thread block computes."""

from dataclasses import dataclass

import cutlass
from cutlass import Int32, Uint32, cute

WARP, WARPGROUP = 32, 128
MMA_M, MMA_K = 64, 32
SCALE_BLOCK = 128  # values along K that share a scale, and rows of b that do
TILE_K = SCALE_BLOCK  # 128 bytes a row, which is also one swizzle atom


@dataclass(frozen=True)
class Tiling:
    block_scales: bool  # False has one scale for each matrix
    promote: bool  # add each k-tile's sum to an fp32 accumulator on the CUDA cores
    tile_m: int
    tile_n: int
    stages: int
    group_m: int  # tile rows in a group of the rasterization
    cluster: int  # blocks down a column, which share tiles of b
    # These two are for the mainloop that promotes.
    a_in_registers: bool  # read a from shared memory once, and not once for each chunk
    pingpong: bool  # the two consumers take turns at the Tensor Cores
    unroll: int
    tma_scales: bool
    own_loop: bool
    share_a: bool
    store_n: int

    def __post_init__(self) -> None:
        assert self.tile_m in (64, 128, 192) and self.tile_n in (64, 128, 256)
        assert self.group_m % self.cluster_m == 0
        assert self.promote or not self.block_scales, "block scales are applied by the promotion"
        assert self.promote or not self.a_in_registers

    @property
    def consumers(self) -> int:
        return self.tile_m // MMA_M

    @property
    def cluster_m(self) -> int:
        return 1 if self.share_a else self.cluster

    @property
    def cluster_n(self) -> int:
        return self.cluster if self.share_a else 1

    @property
    def store_stages(self) -> int:
        return 2 if self.store_n == 64 else 1

    @property
    def mma_n(self) -> int:
        """The columns of a chunk, which is multiplied, and then promoted, as a whole."""
        return min(SCALE_BLOCK, self.tile_n) if self.promote else self.tile_n

    @property
    def chunks(self) -> int:
        return self.tile_n // self.mma_n

    def stage(self, iteration: Uint32) -> Int32:
        """The count is unsigned, since a signed remainder costs the mainloop five instructions."""
        return Int32(iteration % Uint32(self.stages))

    def rank(self) -> Int32:
        return cute.arch.block_idx()[0] % self.cluster

    def cluster_grid(self, c: cute.Tensor) -> tuple[Int32, Int32]:
        m, n = c.shape
        return cute.ceil_div(m, self.tile_m * self.cluster_m), cute.ceil_div(
            n, self.tile_n * self.cluster_n
        )

    def tile_range(self, c: cute.Tensor) -> tuple[Int32, Int32, Int32]:
        """Start, stop and step of the tile numbers that this block's cluster takes."""
        rows, cols = self.cluster_grid(c)
        clusters = cute.arch.grid_dim()[0] // self.cluster
        return cute.arch.block_idx()[0] // self.cluster, rows * cols, clusters

    def tile_coord(self, c: cute.Tensor, tile: Int32) -> tuple[Int32, Int32]:
        """Clusters walk down `group_m` tile rows, then step right."""
        rows, cols = self.cluster_grid(c)
        group_rows = self.group_m // self.cluster_m
        first_row = tile // (group_rows * cols) * group_rows
        in_group = tile - first_row * cols
        height = cutlass.min(group_rows, rows - first_row)  # the last group may be short
        row, col = first_row + in_group % height, in_group // height
        return (
            row * self.cluster_m + self.rank() % self.cluster_m,
            col * self.cluster_n + self.rank() // self.cluster_m,
        )
