"""How the product is divided among thread blocks and their warpgroups."""

from dataclasses import dataclass

import cutlass
from cutlass import Int32, cute

WARPGROUP = 128
GROUP = 128  # weights along K that share a scale
PANEL = 64  # rows of weights in one wgmma
ROW_WORDS = GROUP // 8  # the 32-bit words of a packed group
PANEL_WORDS = PANEL * ROW_WORDS


@dataclass(frozen=True)
class Tiling:
    """The grid is (splits of K, tiles of N, tiles of M). A consumer has one panel and one slice."""

    tile_m: int  # rows of activations, which are the N dimension of the wgmma
    panels: int  # panels in a tile, which share the activations
    slices: int  # groups in a stage, each for other warpgroups
    splits: int  # blocks of a cluster, which share a tile and divide K
    stages: int
    prefetch: int  # groups that a block requests into L2 before it sets up its pipeline

    def __post_init__(self) -> None:
        assert self.tile_m in (8, 16, 32, 64, 128, 256)
        assert self.consumers <= (4 if self.tile_m <= 64 else 2), "too few registers"

    @property
    def consumers(self) -> int:
        return self.panels * self.slices

    @property
    def tile_n(self) -> int:
        return self.panels * PANEL

    @property
    def tile_k(self) -> int:
        return self.slices * GROUP

    def group_range(self, k: Int32) -> tuple[Int32, Int32]:
        """This block's first group, and the one after its last. It starts at a whole stage."""
        split = cute.arch.block_idx()[0]
        steps = cute.ceil_div(k, self.tile_k)
        first = steps * split // self.splits * self.slices
        stop = steps * (split + 1) // self.splits * self.slices
        return first, cutlass.min(stop, k // GROUP)

    def panel_start(self, panel: int, n: Int32, k: Int32) -> Int32:
        """The groups that are stored before a panel of this tile. One past N repeats the last."""
        index = cute.arch.block_idx()[1] * self.panels + panel
        return cutlass.min(index, n // PANEL - 1) * (k // GROUP)
