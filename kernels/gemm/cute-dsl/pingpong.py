"""The GEMM of gemm.py, with a choice of how its two consumer warpgroups divide the work.

Cooperative: each takes 64 rows of every tile. Ping-pong: each takes every other tile whole, so one
multiplies while the other stores. Subclasses replace the steps of the epilogue.
"""

from dataclasses import dataclass, field
from typing import Any

import cutlass
from cuda.bindings.driver import CUstream
from cutlass import BFloat16, Float32, Int32, const_expr, cute
from cutlass.cute.nvgpu import OperandMajorMode, cpasync, warpgroup
from epilogue import EPILOGUE_TILE, tma_store, to_bf16
from operand import Operand, allocate_stages, make_tma_operand, row_major
from pipeline import Pipeline, make_pipeline
from producers import produce_with_tma
from tiling import MMA_K, MMA_M, TILE_K, WARPGROUP, Tiling

CONSUMERS = 2
FIRST_ORDER_BARRIER = 1 + CONSUMERS  # after __syncthreads() and the barriers of tma_store


def load_operand(data: cute.Tensor, tile_rows: int) -> Operand:
    return make_tma_operand(data, cpasync.CopyBulkTensorTileG2SOp(), (tile_rows, TILE_K))


@dataclass(frozen=True)
class PingPongGemm(Tiling):
    pingpong: bool
    # What gemm.py varies and this kernel does not.
    in_flight: int = field(default=1, init=False)
    cluster_m: int = field(default=1, init=False)
    cluster_n: int = field(default=1, init=False)
    tma: bool = field(default=True, init=False)
    clamp_trip_count: bool = field(default=True, init=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        assert self.tile_m == CONSUMERS * MMA_M
        assert not self.pingpong or self.tile_n <= 192, "a tile must fit one warpgroup's registers"

    @cute.jit
    def __call__(
        self,
        a: cute.Pointer,
        b: cute.Pointer,
        c: cute.Pointer,
        m: Int32,
        n: Int32,
        k: Int32,
        blocks: Int32,
        stream: CUstream,
    ) -> None:
        b_operand = load_operand(row_major(b, n, k), self.tile_n)
        self.launch(row_major(a, m, k), b_operand, row_major(c, m, n), None, blocks, stream)

    @cute.jit
    def launch(
        self,
        a: cute.Tensor,
        b: Operand,
        c: cute.Tensor,
        extra: Any,
        blocks: Int32,
        stream: CUstream,
    ) -> None:
        """`extra` is a further input, which only a subclass reads."""
        c_operand = make_tma_operand(c, cpasync.CopyBulkTensorTileS2GOp(), EPILOGUE_TILE)
        self.gemm(load_operand(a, self.tile_m), b, c_operand, extra).launch(
            grid=(blocks, 1, 1),
            block=((CONSUMERS + 1) * WARPGROUP, 1, 1),
            min_blocks_per_mp=1,
            stream=stream,
        )

    @cute.kernel
    def gemm(self, a: Operand, b: Operand, c: Operand, extra: Any) -> None:
        warp_index = cute.arch.make_warp_uniform(cute.arch.warp_idx())
        if warp_index == 0:
            for operand in (a, b, c):
                cpasync.prefetch_descriptor(operand.tma)
        allocator = cutlass.memory.SmemAllocator()
        a_smem = allocate_stages(allocator, self.tile_m, TILE_K, self.stages)
        b_smem = allocate_stages(allocator, self.tile_n, TILE_K, self.stages)
        c_smem = allocate_stages(allocator, *EPILOGUE_TILE, CONSUMERS * self.store_buffers)
        # ANCHOR: stage-readers
        reading_warps = 4 if self.pingpong else 4 * CONSUMERS  # each arrives to free a stage
        pipeline = make_pipeline(allocator, self.stages, 1, reading_warps)
        # ANCHOR_END: stage-readers
        cute.arch.sync_threads()

        # If the mainloop might run zero times, ptxas serializes every wgmma.
        k_tiles = cutlass.max(cute.ceil_div(a.data.shape[1], TILE_K), 1)
        wg_index = warp_index // 4
        if wg_index == CONSUMERS:
            cute.arch.setmaxregister_decrease(40)
            if warp_index % 4 == 0:
                self.produce(a, b, c, extra, a_smem, b_smem, pipeline, k_tiles)
        else:
            cute.arch.setmaxregister_increase(232)
            self.consume(c, extra, a_smem, b_smem, c_smem, pipeline, k_tiles, wg_index)

    def produce(
        self,
        a: Operand,
        b: Operand,
        c: Operand,
        extra: Any,
        a_smem: cute.Tensor,
        b_smem: cute.Tensor,
        pipeline: Pipeline,
        k_tiles: Int32,
    ) -> None:
        """Load the block's tiles in order, whichever consumer will take them."""
        produce_with_tma(self, a, b, c, a_smem, b_smem, pipeline, k_tiles)

    @cute.jit
    def consume(
        self,
        c: Operand,
        extra: Any,
        a_smem: cute.Tensor,
        b_smem: cute.Tensor,
        c_smem: cute.Tensor,
        pipeline: Pipeline,
        k_tiles: Int32,
        wg_index: Int32,
    ) -> None:
        instruction = warpgroup.MmaF16BF16Op(
            BFloat16,
            Float32,
            (MMA_M, self.tile_n, MMA_K),
            warpgroup.OperandSource.SMEM,
            OperandMajorMode.K,
            OperandMajorMode.K,
        )
        mma = cute.make_tiled_mma(instruction)
        mma.set(warpgroup.Field.ACCUMULATE, True)

        # ANCHOR: share-of-consumer
        first, stop, stride = self.tile_range(c.data)
        if const_expr(self.pingpong):  # all the rows of every other tile
            rows, part = self.tile_m, 0
            own_first, own_stride = first + wg_index * stride, CONSUMERS * stride
        else:  # half of the rows of every tile
            rows, part = MMA_M, wg_index
            own_first, own_stride = first, stride
        # ANCHOR_END: share-of-consumer
        a_rows = cute.local_tile(a_smem, (rows, TILE_K), (part, 0, None))
        a_frags = mma.make_fragment_A(mma.get_slice(0).partition_A(a_rows))
        b_frags = mma.make_fragment_B(mma.get_slice(0).partition_B(b_smem))
        acc = cute.make_rmem_tensor(mma.partition_shape_C((rows, self.tile_n)), Float32)

        iteration = wg_index * k_tiles if self.pingpong else Int32(0)
        for tile in cutlass.range(own_first, stop, own_stride, unroll=1):
            row, col = self.tile_coord(c.data, tile)
            prefetched = self.prefetch(extra, col)
            acc.fill(0.0)
            # ANCHOR: ordered-mainloops
            if const_expr(self.pingpong):
                if tile != first:  # wait until the other consumer has issued the tile before
                    barrier = FIRST_ORDER_BARRIER + wg_index
                    cute.arch.barrier(barrier_id=barrier, number_of_threads=2 * WARPGROUP)
            iteration = self.mainloop(mma, acc, a_frags, b_frags, pipeline, iteration, k_tiles)
            if const_expr(self.pingpong):
                if tile + stride < stop:  # let it start the next, while our last wgmmas run
                    barrier = FIRST_ORDER_BARRIER + 1 - wg_index
                    cute.arch.barrier_arrive(barrier_id=barrier, number_of_threads=2 * WARPGROUP)
            warpgroup.wait_group(0)
            self.release(pipeline, iteration - 1)
            if const_expr(self.pingpong):
                iteration += k_tiles  # skip the stages of the other consumer's tile
            # ANCHOR_END: ordered-mainloops

            # ANCHOR: epilogue
            # Epilogue, for the 64 rows of one wgmma at a time.
            for index in cutlass.range_constexpr(rows // MMA_M):
                rounded = to_bf16(self.transform(acc[None, index, 0], prefetched))
                first_row = row * self.tile_m + (part + index) * MMA_M
                self.store(c, first_row, col * self.output_cols, mma, rounded, c_smem, wg_index)
            # ANCHOR_END: epilogue
        # Shared memory must outlive the TMA stores that read it.
        cute.arch.cp_async_bulk_wait_group(0, read=True)

    @cute.jit
    def mainloop(
        self,
        mma: cute.TiledMma,
        acc: cute.Tensor,
        a_frags: cute.Tensor,
        b_frags: cute.Tensor,
        pipeline: Pipeline,
        iteration: Int32,
        k_tiles: Int32,
    ) -> Int32:
        """Issue one tile's wgmmas. Those of the last iteration still run, and hold their stage."""
        for k_tile in cutlass.range(k_tiles, unroll=1):
            pipeline.consumer_wait(iteration, self.stages)
            warpgroup.fence()
            for kk in cutlass.range_constexpr(TILE_K // MMA_K):
                part = (None, None, kk, iteration % self.stages)
                cute.gemm(mma, acc, a_frags[part], b_frags[part], acc)
            warpgroup.commit_group()
            warpgroup.wait_group(1)
            if k_tile > 0:
                self.release(pipeline, iteration - 1)
            iteration += 1
        return iteration

    @cute.jit
    def release(self, pipeline: Pipeline, iteration: Int32) -> None:
        if cute.arch.lane_idx() == 0:
            cute.arch.mbarrier_arrive(pipeline.empty + iteration % self.stages)

    @property
    def output_cols(self) -> int:
        """The columns of c that a tile yields."""
        return self.tile_n

    @property
    def store_buffers(self) -> int:
        """For each consumer. `tma_store` can use two only for an even number of pieces."""
        return 2 if self.output_cols // EPILOGUE_TILE[1] % 2 == 0 else 1

    def prefetch(self, extra: Any, col: Int32) -> cute.Tensor | None:
        """Start to load what `transform` needs, so that the mainloop hides the latency."""
        return None

    def transform(self, acc: cute.Tensor, prefetched: cute.Tensor | None) -> cute.Tensor:
        """Turn a thread's accumulators into its outputs, still in fp32."""
        return acc

    def store(
        self,
        c: Operand,
        first_row: Int32,
        first_col: Int32,
        mma: cute.TiledMma,
        rounded: cute.Tensor,
        c_smem: cute.Tensor,
        wg_index: Int32,
    ) -> None:
        # ANCHOR: store-with-tma
        gmem_tiles = cute.local_tile(c.coords, EPILOGUE_TILE, (first_row // MMA_M, None))
        first_tile = first_col // EPILOGUE_TILE[1]
        tma_store(c.tma, gmem_tiles, first_tile, mma, rounded, c_smem, self.store_buffers, wg_index)
        # ANCHOR_END: store-with-tma
