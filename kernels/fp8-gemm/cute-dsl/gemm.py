"""c[m, n] = a[m, k] @ b[n, k].T on Hopper, from scaled FP8 (E4M3) operands to bf16.

The kernel is persistent and warp-specialized. A producer warp loads tiles and their scales into a
software pipeline, and each consumer warpgroup multiplies 64 rows of the output tile.
"""

import cutlass
from consumer import EPILOGUE_STAGES, Consumer
from cuda.bindings.driver import CUstream
from cutlass import Float32, Int32, const_expr, cute
from cutlass.cute.nvgpu import cpasync
from epilogue import EPILOGUE_TILE
from fast import consume_fast
from operand import Operand, allocate_stages, make_tma_operand, row_major
from pipeline import make_pipeline
from producer import produce
from promoting import consume_promoting
from scales import BlockScales, TensorScales, make_scales
from stages import allocate, make_fp8_operand
from tiling import TILE_K, WARPGROUP, Tiling


class Fp8Gemm(Tiling):
    @cute.jit
    def __call__(
        self,
        a: cute.Pointer,
        b: cute.Pointer,
        a_scales: cute.Pointer,
        b_scales: cute.Pointer,
        c: cute.Pointer,
        m: Int32,
        n: Int32,
        k: Int32,
        blocks: Int32,
        stream: CUstream,
    ) -> None:
        self.gemm(
            make_fp8_operand(a, m, k, self.tile_m),
            make_fp8_operand(b, n, k, self.tile_n),
            make_scales(self, a_scales, b_scales, m, n, k),
            make_tma_operand(row_major(c, m, n), cpasync.CopyBulkTensorTileS2GOp(), EPILOGUE_TILE),
        ).launch(
            grid=(blocks, 1, 1),
            block=((self.consumers + 1) * WARPGROUP, 1, 1),
            min_blocks_per_mp=1,
            stream=stream,
        )

    @cute.kernel
    def gemm(self, a: Operand, b: Operand, scales: TensorScales | BlockScales, c: Operand) -> None:
        # Prologue: prefetch the TMA descriptors, and set up the stages and their barriers.
        warp_index = cute.arch.make_warp_uniform(cute.arch.warp_idx())
        if warp_index == 0:
            cpasync.prefetch_descriptor(a.tma)
            cpasync.prefetch_descriptor(b.tma)
            cpasync.prefetch_descriptor(c.tma)
        allocator = cutlass.memory.SmemAllocator()
        epilogue_smem = allocate_stages(allocator, *EPILOGUE_TILE, self.consumers * EPILOGUE_STAGES)
        stages = allocate(allocator, self)
        pipeline = make_pipeline(allocator, self.stages, 1, 4 * self.consumers)
        cute.arch.sync_threads()

        # If the mainloop might run zero times, ptxas serializes every wgmma.
        k_tiles = cutlass.max(cute.ceil_div(a.data.shape[1], TILE_K), 1)
        # The last warpgroup is the producer, and gives most of its registers to the consumers.
        wg_index = warp_index // 4
        if wg_index == self.consumers:
            cute.arch.setmaxregister_decrease(40)
            if warp_index % 4 == 0:
                produce(self, a, b, scales, c, stages, pipeline, k_tiles)
        else:
            if const_expr(self.consumers > 1):
                cute.arch.setmaxregister_increase(232)
            consumer = Consumer(wg_index, k_tiles, stages, pipeline, c, epilogue_smem)
            self.consume(consumer, scales)
            # Shared memory must outlive the TMA stores that read it.
            cute.arch.cp_async_bulk_wait_group(0, read=True)

    def consume(self, consumer: Consumer, scales: TensorScales | BlockScales) -> None:
        # ANCHOR: choose-consumer
        tensor_scale = Float32(1)  # for the epilogue
        if not self.block_scales:
            assert isinstance(scales, TensorScales)
            tensor_scale = scales.a.load() * scales.b.load()
        if self.promote:
            consume_promoting(self, consumer, tensor_scale)
        else:
            consume_fast(self, consumer, tensor_scale)
        # ANCHOR_END: choose-consumer
