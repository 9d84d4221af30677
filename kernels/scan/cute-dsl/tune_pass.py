"""y[i] = x[0] + ... + x[i] in int32, in one pass, with a block for each tile.

A block waits only for blocks of a lower index. Like CUB, this relies on the GPU starting blocks
in the order of their indices.
"""

import cutlass
from cuda.bindings.driver import CUstream
from cutlass import Int32, Int64, cute
from tune_look_back import AGGREGATE, PREFIX, look_back, publish
from tile import Tiling, scan_within_warp, sum_over_thread


class SinglePass(Tiling):
    @cute.jit
    def __call__(
        self,
        x: cute.Pointer,
        y: cute.Pointer,
        statuses: cute.Pointer,
        n: Int32,
        status_stride: Int32,  # at 4, each status has a sector to itself
        sleep_ns: Int32,  # between two reads of an empty status
        prefetch_tiles: Int32,  # how far ahead a block prefetches into L2, or 0
        stream: CUstream,
    ) -> None:
        words = cute.recast_ptr(statuses, dtype=Int64)
        kernel = self.scan(x, y, words, n, status_stride, sleep_ns, prefetch_tiles)
        self.launch(kernel, cute.ceil_div(n, self.tile_size), stream)

    @cute.kernel
    def scan(
        self,
        x: cute.Pointer,
        y: cute.Pointer,
        statuses: cute.Pointer,
        n: Int32,
        stride: Int32,
        sleep_ns: Int32,
        prefetch_tiles: Int32,
    ) -> None:
        allocator = cutlass.memory.SmemAllocator()
        warp_sums = allocator.allocate_tensor(Int32, cute.make_layout(self.warps), 4)
        before_tile = allocator.allocate_tensor(Int32, cute.make_layout(1), 4)
        tile = cute.arch.block_idx()[0]
        warp = cute.arch.make_warp_uniform(cute.arch.warp_idx())
        if prefetch_tiles > 0:
            self.prefetch(x, tile + prefetch_tiles)

        # ANCHOR: single-pass
        values = self.load(x, tile, n)
        before_warp, aggregate = self.sum_over_block(sum_over_thread(values), warp_sums)
        if warp == 0:
            publish(statuses + tile * stride, AGGREGATE, aggregate)
        scan_within_warp(values)  # meanwhile, the earlier tiles publish theirs
        if warp == 0:
            total = look_back(statuses, stride, tile, sleep_ns)
            publish(statuses + tile * stride, PREFIX, total + aggregate)
            if cute.arch.lane_idx() == 0:
                before_tile[0] = total
        cute.arch.sync_threads()
        self.store(y, tile, n, values, before_tile[0] + before_warp)
        # ANCHOR_END: single-pass

    # ANCHOR: prefetch
    @cute.jit
    def prefetch(self, x: cute.Pointer, tile: Int32) -> None:
        """Start a later tile on its way to L2. The last tile may be ragged, and is left out."""
        if cute.arch.thread_idx()[0] == 0 and tile < cute.arch.grid_dim()[0] - 1:
            cute.arch.inline_ptx(
                "cp.async.bulk.prefetch.L2.global [{$r0}], {$r1};",
                read_only_args=[(x + tile * self.tile_size).toint(), Int32(4 * self.tile_size)],
            )

    # ANCHOR_END: prefetch
