"""c[m, n] = a[m, k] @ b[n, k].T on Hopper, from scaled FP8 (E4M3) operands to bf16.

The kernel is persistent and warp-specialized. A producer warpgroup loads tiles and their scales
into a software pipeline, and each consumer warpgroup multiplies 64 rows of the output tile.

Block scales have cuBLASLt's layout: a_scales[k / 128, m], and b_scales[n / 128, k / 128] with its
rows padded to a multiple of 4. Per-tensor scales are one float each.
"""

import cutlass
from consumer import Consumer, allocate_output, make_output
from cuda.bindings.driver import CUstream
from cutlass import Float32, Int32, const_expr, cute
from cutlass.cute.nvgpu import cpasync
from fast import consume_fast
from operand import Operand, row_major
from pipeline import make_pipeline
from producers import load_scales, load_tiles
from promoting import consume_promoting
from stages import allocate, make_fp8_operand, make_scale_operand
from tiling import TILE_K, WARP, WARPGROUP, Tiling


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
        k_tiles = cute.ceil_div(k, TILE_K)
        self.gemm(
            make_fp8_operand(a, m, k, self.tile_m, self.cluster_n),
            make_fp8_operand(b, n, k, self.tile_n, self.cluster_m),
            a_scales,
            b_scales,
            make_scale_operand(a_scales, (m, k_tiles), (self.tile_m, 1))
            if self.tma_scales
            else None,
            make_scale_operand(
                b_scales, (cute.ceil_div(k_tiles, 4) * 4, cute.ceil_div(n, 128)), (4, self.chunks)
            )
            if self.tma_scales
            else None,
            make_output(row_major(c, m, n), self),
        ).launch(
            grid=(blocks, 1, 1),
            block=((self.consumers + 1) * WARPGROUP, 1, 1),
            cluster=(self.cluster, 1, 1) if self.cluster > 1 else None,
            min_blocks_per_mp=1,
            stream=stream,
        )

    @cute.kernel
    def gemm(
        self,
        a: Operand,
        b: Operand,
        a_scales: cute.Pointer,
        b_scales: cute.Pointer,
        sa: Operand | None,
        sb: Operand | None,
        c: Operand,
    ) -> None:
        # Prologue: prefetch the TMA descriptors, and set up the stages and their barriers.
        warp_index = cute.arch.make_warp_uniform(cute.arch.warp_idx())
        if warp_index == 0:
            cpasync.prefetch_descriptor(a.tma)
            cpasync.prefetch_descriptor(b.tma)
            cpasync.prefetch_descriptor(c.tma)
        allocator = cutlass.memory.SmemAllocator()
        epilogue_smem = allocate_output(allocator, self)
        stages = allocate(allocator, self)
        # One thread arrives for the TMA copies, and every lane of the warp that copies scales.
        producer_arrivals = 1 + WARP if self.block_scales and not self.tma_scales else 1
        consumer_warps = 4 * self.consumers * self.cluster
        pipeline = make_pipeline(allocator, self.stages, producer_arrivals, consumer_warps)
        self.sync_cluster()

        # If the mainloop might run zero times, ptxas serializes every wgmma.
        k_tiles = cutlass.max(cute.ceil_div(a.data.shape[1], TILE_K), 1)
        # The last warpgroup is the producer, and gives most of its registers to the consumers.
        wg_index = warp_index // 4
        if wg_index == self.consumers:
            cute.arch.setmaxregister_decrease(32 if self.consumers == 3 else 40)
            if warp_index % 4 == 0:
                load_tiles(self, a, b, sa, sb, c, stages, pipeline, k_tiles)
            elif const_expr(self.block_scales and not self.tma_scales):  # noqa: SIM102
                if warp_index % 4 == 1:
                    load_scales(self, a_scales, b_scales, c, stages, pipeline, k_tiles)
        else:
            if const_expr(self.consumers > 1):
                cute.arch.setmaxregister_increase(160 if self.consumers == 3 else 232)
            consumer = Consumer(wg_index, k_tiles, stages, pipeline, c, epilogue_smem)
            self.consume(consumer, a_scales, b_scales)
            # Shared memory must outlive the TMA stores that read it.
            cute.arch.cp_async_bulk_wait_group(0, read=True)
        if const_expr(self.cluster > 1):
            self.sync_cluster()  # a neighbour may still arrive on this block's barriers

    def consume(self, consumer: Consumer, a_scales: cute.Pointer, b_scales: cute.Pointer) -> None:
        # ANCHOR: choose-consumer
        tensor_scale = Float32(1) if self.block_scales else a_scales.load() * b_scales.load()
        if self.promote:
            consume_promoting(self, consumer, tensor_scale)
        else:
            consume_fast(self, consumer, tensor_scale)
        # ANCHOR_END: choose-consumer

    def sync_cluster(self) -> None:
        if self.cluster == 1:
            cute.arch.sync_threads()
            return
        cute.arch.cluster_arrive_relaxed()
        cute.arch.cluster_wait()
