"""c[m, n] = a[m, k] @ b[n, k].T on Hopper, with bf16 activations and 4-bit weights.

The operands are swapped: the weights are wgmma's A operand, which may come from registers, and
the few rows of activations are its N dimension, which may be as small as 8. So a weight goes from
shared memory to a register, becomes bf16 there, and is never written back.

A producer warp loads the pipeline's stages. A consumer warpgroup waits for its own wgmmas, so it
takes two or more of them to overlap the dequantization with the Tensor Cores.
"""

import cutlass
from cuda.bindings.driver import CUstream
from cutlass import BFloat16, Float32, Int32, const_expr, cute
from cutlass.cute.nvgpu import OperandMajorMode, cpasync, warpgroup
from dequantize import LANE_WORDS, dequantize_group
from operand import Operand, allocate_stages, make_tma_operand, row_major
from pipeline import Pipeline, make_pipeline
from producer import Stages, Weights, prefetch_weights, produce
from reduction import partial_sums, store_totals, write_partial_sums
from tiling import GROUP, PANEL, WARPGROUP, Tiling

MMA_K = 16
CONSUMER_BARRIER = 1


def meet_cluster() -> None:
    """A barrier that publishes no writes, and so needs no fence."""
    cute.arch.cluster_arrive_relaxed()
    cute.arch.cluster_wait()


class Gemm(Tiling):
    @cute.jit
    def __call__(
        self,
        a: cute.Pointer,
        packed: cute.Pointer,
        scales: cute.Pointer,
        c: cute.Pointer,
        m: Int32,
        n: Int32,
        k: Int32,
        stream: CUstream,
    ) -> None:
        load = cpasync.CopyBulkTensorTileG2SOp()
        self.gemm(
            make_tma_operand(row_major(a, m, k), load, (self.tile_m, self.tile_k)),
            Weights(packed, scales, n, k),
            row_major(c, m, n),
        ).launch(
            grid=(self.splits, cute.ceil_div(n, self.tile_n), cute.ceil_div(m, self.tile_m)),
            block=((self.consumers + 1) * WARPGROUP, 1, 1),
            cluster=(self.splits, 1, 1) if self.splits > 1 else None,
            min_blocks_per_mp=1,
            stream=stream,
        )

    @cute.kernel
    def gemm(self, a: Operand, weights: Weights, c: cute.Tensor) -> None:
        # Prologue. The whole kernel lasts only about twenty round trips to DRAM, so start one now.
        warp_index = cute.arch.make_warp_uniform(cute.arch.warp_idx())
        if warp_index == 1:
            cpasync.prefetch_descriptor(a.tma)
            if const_expr(self.prefetch > 0):
                with cute.arch.elect_one():
                    prefetch_weights(self, weights)
        allocator = cutlass.memory.SmemAllocator()
        rows = (PANEL, self.slices, self.panels, self.stages)
        stages = Stages(
            allocate_stages(allocator, self.tile_m, self.tile_k, self.stages),
            allocator.allocate_tensor(Int32, cute.make_layout((LANE_WORDS, 4, *rows)), 128),
            allocator.allocate_tensor(BFloat16, cute.make_layout(rows), 128),
        )
        # Every consumer thread reads a stage and arrives to free it, which racecheck can follow.
        pipeline = make_pipeline(allocator, self.stages, 1, self.consumers * WARPGROUP)
        cute.arch.sync_threads()

        # The first warpgroup is the producer. Only the largest accumulator needs its registers.
        if warp_index < 4:
            if const_expr(self.tile_m == 256):
                cute.arch.setmaxregister_decrease(40)
            if warp_index == 0:
                produce(self, a, weights, stages, pipeline)
            if const_expr(self.splits > 1):
                meet_cluster()  # every thread takes part in the epilogue's two barriers
                meet_cluster()
        else:
            if const_expr(self.tile_m == 256):
                cute.arch.setmaxregister_increase(232)
            self.consume(c, weights.k, stages, pipeline, warp_index // 4 - 1)

    def sync_consumers(self) -> None:
        threads = self.consumers * WARPGROUP
        cute.arch.barrier(barrier_id=CONSUMER_BARRIER, number_of_threads=threads)

    @cute.jit
    def consume(
        self, c: cute.Tensor, k: Int32, stages: Stages, pipeline: Pipeline, wg_index: Int32
    ) -> None:
        instruction = warpgroup.MmaF16BF16Op(
            BFloat16,
            Float32,
            (PANEL, self.tile_m, MMA_K),
            warpgroup.OperandSource.RMEM,
            OperandMajorMode.K,
            OperandMajorMode.K,
        )
        mma = cute.make_tiled_mma(instruction)
        mma.set(warpgroup.Field.ACCUMULATE, True)
        panel, slice_ = wg_index // self.slices, wg_index % self.slices
        a_slice = cute.local_tile(stages.a, (self.tile_m, GROUP), (0, slice_, None))
        a_frags = mma.make_fragment_B(mma.get_slice(0).partition_B(a_slice))
        weights = cute.make_rmem_tensor(mma.partition_shape_A((PANEL, GROUP)), BFloat16)
        acc = cute.make_rmem_tensor(mma.partition_shape_C((PANEL, self.tile_m)), Float32)
        acc.fill(0.0)

        # A slice that a short last stage lacks ends a step early. That stage is never refilled.
        first, stop = self.group_range(k)
        steps = cute.ceil_div(stop - first - slice_, self.slices)
        # ANCHOR: mainloop
        for step in cutlass.range(steps, unroll=1):
            pipeline.consumer_wait(step, self.stages)
            stage = step % self.stages
            packed = stages.packed[None, None, None, slice_, panel, stage]
            dequantize_group(packed, stages.scales[None, slice_, panel, stage], weights)
            warpgroup.fence()
            for kk in cutlass.range_constexpr(GROUP // MMA_K):
                cute.gemm(mma, acc, weights[None, None, kk], a_frags[None, None, kk, stage], acc)
            warpgroup.commit_group()
            warpgroup.wait_group(0)  # the next step overwrites the registers that these read
            cute.arch.mbarrier_arrive(pipeline.empty + stage)
        # ANCHOR_END: mainloop

        # Epilogue. The partial sums overwrite the stages, once the last is loaded and read.
        partials = partial_sums(self, stages.a)
        pipeline.consumer_wait(cute.ceil_div(stop - first, self.slices) - 1, self.stages)
        self.sync_consumers()
        write_partial_sums(acc, partials, panel, slice_)
        if const_expr(self.splits > 1):
            cute.arch.cluster_arrive()
            cute.arch.cluster_wait()
        else:
            self.sync_consumers()
        store_totals(self, partials, c, cute.arch.thread_idx()[0] - WARPGROUP)
        if const_expr(self.splits > 1):
            meet_cluster()  # a neighbour may still be reading this block's sums
