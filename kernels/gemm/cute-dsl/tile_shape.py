"""What one build of the GEMM for any shape fixes. A launch picks the tile's width from a range."""

from dataclasses import dataclass

from tiling import MMA_M, TILE_K, WARPGROUP

WIDTH_STEP = 8  # of wgmma's N
MOST_ACCUMULATORS = 160  # in a thread


@dataclass(frozen=True)
class TileShape:
    tile_m: int  # rows of the left operand, which is wgmma's A
    least_n: int  # the range of the tile's width, in rows of the right operand
    most_n: int
    tile_k: int

    def __post_init__(self) -> None:
        assert self.tile_m in (64, 128, 192, 256) and self.tile_k % TILE_K == 0
        assert self.least_n % WIDTH_STEP == 0 and self.most_n % 16 == 0
        assert self.least_n <= self.most_n <= (192 if self.tile_m == 192 else 256)
        assert self.accumulators <= MOST_ACCUMULATORS

    @property
    def widths(self) -> range:
        return range(self.least_n, self.most_n + 1, WIDTH_STEP)

    @property
    def bands(self) -> int:
        """A band is the 64 rows of one wgmma. This is how many each consumer has."""
        return 2 if self.tile_m == 256 else 1

    @property
    def consumers(self) -> int:
        return self.tile_m // (MMA_M * self.bands)

    @property
    def consumer_threads(self) -> int:
        return self.consumers * WARPGROUP

    @property
    def accumulators(self) -> int:
        return self.bands * MMA_M * self.most_n // WARPGROUP

    @property
    def consumer_registers(self) -> int:
        return 160 if self.consumers == 3 else 232

    @property
    def producer_registers(self) -> int:
        return 32 if self.consumers == 3 else 40
