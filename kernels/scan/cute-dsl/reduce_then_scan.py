"""y[i] = x[0] + ... + x[i] in int32, in two kernels that each read all of x.

In both, a block has one chunk, which is a run of `chunk_tiles` tiles.
"""

import cutlass
from cuda.bindings.driver import CUstream
from cutlass import Int32, cute
from tile import WARP, Tiling, scan_within_warp, sum_over_thread


def allocate_warp_sums(warps: int) -> cute.Tensor:
    return cutlass.memory.SmemAllocator().allocate_tensor(Int32, cute.make_layout(warps), 4)


class Reduce(Tiling):
    @cute.jit
    def __call__(
        self, x: cute.Pointer, sums: cute.Pointer, n: Int32, chunk_tiles: Int32, stream: CUstream
    ) -> None:
        chunks = cute.ceil_div(n, chunk_tiles * self.tile_size)
        chunk_sums = cute.make_tensor(sums, cute.make_layout(chunks))
        self.launch(self.reduce(x, chunk_sums, n, chunk_tiles), chunks, stream)

    @cute.kernel
    def reduce(self, x: cute.Pointer, sums: cute.Tensor, n: Int32, chunk_tiles: Int32) -> None:
        warp_sums, chunk = allocate_warp_sums(self.warps), cute.arch.block_idx()[0]
        # ANCHOR: reduce
        mine = Int32(0)
        for tile in cutlass.range(chunk * chunk_tiles, (chunk + 1) * chunk_tiles, unroll=1):
            mine += sum_over_thread(self.load(x, tile, n))  # the first read of x
        _, total = self.sum_over_block(mine, warp_sums)
        if cute.arch.thread_idx()[0] == 0:
            sums[chunk] = total
        # ANCHOR_END: reduce


class ScanChunks(Tiling):
    @cute.jit
    def __call__(
        self,
        x: cute.Pointer,
        y: cute.Pointer,
        sums: cute.Pointer,
        n: Int32,
        chunk_tiles: Int32,
        stream: CUstream,
    ) -> None:
        chunks = cute.ceil_div(n, chunk_tiles * self.tile_size)
        chunk_sums = cute.make_tensor(sums, cute.make_layout(chunks))
        self.launch(self.scan(x, y, chunk_sums, n, chunk_tiles), chunks, stream)

    @cute.kernel
    def scan(
        self, x: cute.Pointer, y: cute.Pointer, sums: cute.Tensor, n: Int32, chunk_tiles: Int32
    ) -> None:
        warp_sums, chunk = allocate_warp_sums(self.warps), cute.arch.block_idx()[0]
        # ANCHOR: scan
        mine = Int32(0)
        for earlier in cutlass.range(cute.arch.thread_idx()[0], chunk, self.warps * WARP, unroll=8):
            mine += sums[earlier]
        _, before_tile = self.sum_over_block(mine, warp_sums)
        for tile in cutlass.range(chunk * chunk_tiles, (chunk + 1) * chunk_tiles, unroll=1):
            values = self.load(x, tile, n)  # the second read of x
            cute.arch.sync_threads()  # every warp has read the last `warp_sums`
            before_warp, aggregate = self.sum_over_block(sum_over_thread(values), warp_sums)
            scan_within_warp(values)
            self.store(y, tile, n, values, before_tile + before_warp)
            before_tile += aggregate
        # ANCHOR_END: scan
