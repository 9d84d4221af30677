"""y[i] = x[0] + ... + x[i] in int32, in one pass, with a block for each tile.

A block waits only for blocks of a lower index. Like CUB, this relies on the GPU starting blocks
in the order of their indices.
"""

from dataclasses import dataclass

import cutlass
from cuda.bindings.driver import CUstream
from cutlass import Int32, Int64, cute
from look_back import AGGREGATE, PREFIX, look_back, publish
from tile import Tiling, scan_within_warp, sum_over_thread


@dataclass(frozen=True)
class SinglePass(Tiling):
    atomic: bool  # publish a status with an atomic exchange; else with a store

    @cute.jit
    def __call__(
        self, x: cute.Pointer, y: cute.Pointer, statuses: cute.Pointer, n: Int32, stream: CUstream
    ) -> None:
        words = cute.recast_ptr(statuses, dtype=Int64)
        self.launch(self.scan(x, y, words, n), cute.ceil_div(n, self.tile_size), stream)

    @cute.kernel
    def scan(self, x: cute.Pointer, y: cute.Pointer, statuses: cute.Pointer, n: Int32) -> None:
        allocator = cutlass.memory.SmemAllocator()
        warp_sums = allocator.allocate_tensor(Int32, cute.make_layout(self.warps), 4)
        before_tile = allocator.allocate_tensor(Int32, cute.make_layout(1), 4)
        tile = cute.arch.block_idx()[0]
        warp = cute.arch.make_warp_uniform(cute.arch.warp_idx())

        # ANCHOR: single-pass
        values = self.load(x, tile, n)
        before_warp, aggregate = self.sum_over_block(sum_over_thread(values), warp_sums)
        if warp == 0:
            publish(statuses + tile, AGGREGATE, aggregate, self.atomic)
        scan_within_warp(values)  # meanwhile, the earlier tiles publish theirs
        if warp == 0:
            total = look_back(statuses, tile)
            publish(statuses + tile, PREFIX, total + aggregate, self.atomic)
            if cute.arch.lane_idx() == 0:
                before_tile[0] = total
        cute.arch.sync_threads()
        self.store(y, tile, n, values, before_tile[0] + before_warp)
        # ANCHOR_END: single-pass
