"""A tile of int32 values in a block's registers, and the scan within it.

Each warp has a contiguous part of the tile. A thread holds `vectors` vectors of four values, and
the lanes' vectors lie side by side, so every access is coalesced and nothing is transposed.
"""

from dataclasses import dataclass
from typing import Any

import cutlass
from cuda.bindings.driver import CUstream
from cutlass import Int32, cute

WARP = 32
VECTOR = 4  # values in a 16-byte access


@dataclass(frozen=True)
class Tiling:
    warps: int
    vectors: int
    blocks_per_sm: int  # limits the registers, so that this many tiles fit on an SM

    @property
    def tile_size(self) -> int:
        return self.warps * WARP * self.vectors * VECTOR

    def launch(self, kernel: Any, blocks: Int32, stream: CUstream) -> None:
        kernel.launch(
            grid=(blocks, 1, 1),
            block=(self.warps * WARP, 1, 1),
            min_blocks_per_mp=self.blocks_per_sm,
            preferred_smem_carveout=5,  # percent: the rest is L1, where loads in flight land
            stream=stream,
        )

    def first_index(self, tile: Int32) -> Int32:
        """Where this thread's first vector starts. Each further one is a warp's vectors later."""
        warp_start = cute.arch.warp_idx() * (WARP * self.vectors * VECTOR)
        return tile * self.tile_size + warp_start + cute.arch.lane_idx() * VECTOR

    def in_memory(self, array: cute.Pointer, first: Int32) -> cute.Tensor:
        layout = cute.make_layout((VECTOR, self.vectors), stride=(1, WARP * VECTOR))
        return cute.make_tensor(array + cute.assume(first, divby=VECTOR), layout)

    @cute.jit
    def load(self, x: cute.Pointer, tile: Int32, n: Int32) -> cute.Tensor:
        """Values past the end are zeros."""
        first = self.first_index(tile)
        source = self.in_memory(x, first)
        values = cute.make_rmem_tensor((VECTOR, self.vectors), Int32)
        values.fill(0)
        for i in cutlass.range_constexpr(self.vectors):
            if i * WARP * VECTOR < n - first:
                cute.autovec_copy(source[None, i], values[None, i])
        return values

    @cute.jit
    def store(
        self, y: cute.Pointer, tile: Int32, n: Int32, values: cute.Tensor, offset: Int32
    ) -> None:
        """Store `values + offset`."""
        first = self.first_index(tile)
        target = self.in_memory(y, first)
        values.store(values.load() + offset)
        for i in cutlass.range_constexpr(self.vectors):
            if i * WARP * VECTOR < n - first:
                cute.autovec_copy(values[None, i], target[None, i])

    @cute.jit
    def sum_over_block(self, mine: Int32, warp_sums: cute.Tensor) -> tuple[Int32, Int32]:
        """The sum of `mine` over the earlier warps, and over all. It has a barrier."""
        warp, lane = cute.arch.warp_idx(), cute.arch.lane_idx()
        warp_sum = sum_over_warp(mine)
        if lane == 0:
            warp_sums[warp] = warp_sum
        cute.arch.sync_threads()
        lanes_warp = warp_sums[lane % self.warps]
        return sum_over_lanes(lanes_warp, warp), sum_over_lanes(lanes_warp, self.warps)


def sum_over_thread(values: cute.Tensor) -> Int32:
    return sum((values[i] for i in range(cute.size(values))), Int32(0))


def sum_over_warp(mine: Int32) -> Int32:
    return cute.arch.warp_redux_sync(mine, "add")


def sum_over_lanes(mine: Int32, lanes: Int32) -> Int32:
    """The sum over the first `lanes` lanes."""
    return sum_over_warp(Int32(cutlass.select_(cute.arch.lane_idx() < lanes, mine, Int32(0))))


def scan_within_warp(values: cute.Tensor) -> None:
    """Replace each value with the sum up to it, from the start of the warp's part."""
    lane, carry = cute.arch.lane_idx(), Int32(0)
    for i in range(cute.size(values, mode=[1])):
        for j in range(1, VECTOR):
            values[j, i] += values[j - 1, i]
        through_lane = values[VECTOR - 1, i]
        for distance in (1, 2, 4, 8, 16):
            earlier = cute.arch.shuffle_sync_up(through_lane, distance)
            through_lane += Int32(cutlass.select_(lane >= distance, earlier, Int32(0)))
        before_vector = carry + through_lane - values[VECTOR - 1, i]
        for j in range(VECTOR):
            values[j, i] += before_vector
        carry += cute.arch.shuffle_sync(through_lane, WARP - 1)
