"""What one build of the GEMM for any shape fixes, and how it divides its shared memory."""

from dataclasses import dataclass

from tiling import MMA_M, WARPGROUP

BF16_BYTES = 2
SHARED_BYTES = 226 * 1024  # what a block can have, less 1 KiB for the barriers
LEAST_STORE_BYTES = 8 * 1024  # for each consumer's epilogue


@dataclass(frozen=True)
class TileShape:
    tile_m: int  # rows of the left operand, which is wgmma's A
    tile_n: int  # rows of the right operand
    tile_k: int
    most_stages: int
    cluster: int  # at 2, a pair of blocks shares one operand by multicast

    def __post_init__(self) -> None:
        assert self.tile_m in (64, 128, 192) and self.tile_n % 16 == 0 and self.tile_k % 64 == 0
        assert self.tile_n <= (192 if self.tile_m == 192 else 256), "too many accumulators"
        assert self.cluster == 1 or (self.cluster == 2 and self.tile_k == 64)
        assert self.stages >= 2

    @property
    def consumers(self) -> int:
        return self.tile_m // MMA_M

    @property
    def consumer_threads(self) -> int:
        return self.consumers * WARPGROUP

    @property
    def stage_bytes(self) -> int:
        return (self.tile_m + self.tile_n) * self.tile_k * BF16_BYTES

    @property
    def stages(self) -> int:
        fitting = (SHARED_BYTES - self.consumers * LEAST_STORE_BYTES) // self.stage_bytes
        return min(fitting, self.most_stages)

    @property
    def store_n(self) -> int:
        """The accumulator columns in one TMA store: the most that leave room for two stores."""
        widths = [width for width in (64, 32) if self.tile_n % width == 0]
        return next((width for width in widths if self.stores_fitting(width) >= 2), 16)

    @property
    def store_stages(self) -> int:
        return min(self.stores_fitting(self.store_n), self.tile_n // self.store_n)

    def stores_fitting(self, width: int) -> int:
        spare_bytes = SHARED_BYTES - self.stages * self.stage_bytes
        return spare_bytes // (self.tile_m * width * BF16_BYTES)
