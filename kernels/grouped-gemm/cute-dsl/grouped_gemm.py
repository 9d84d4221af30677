"""c[rows of e] = a[rows of e] @ b[e].T for every expert e, in bf16 on Hopper, in one launch.

The operands are swapped: the weights take the wgmma's M, which is always 64, and the expert's
rows take its N, which can be as small as 8. The mainloop is compiled for several N, and each tile
runs the smallest that holds its rows. The grid is persistent, and the kernel is warp-specialized.
"""

import cutlass
from cuda.bindings.driver import CUstream
from cutlass import BFloat16, Float32, Int32, Int64, Uint32, cute
from cutlass.cute.nvgpu import OperandMajorMode, cpasync, warpgroup
from operand import Operand, allocate_stages, make_tma_operand, row_major
from pipeline import Pipeline, make_pipeline
from producer import Stages, produce
from ragged_store import STORE_COLS, STORE_ROWS, STORE_STAGES, make_ragged_output, store_tile
from schedule import Problem, Schedule, Tile, count_waves, find_tile, make_schedule
from tiling import CONSUMERS, LOAD_ROWS, MMA_K, MMA_M, TILE_COLS, TILE_K, WARPGROUP, Tiling


def stacked_weights(b: cute.Pointer, experts: Int32, n: Int32, k: Int32) -> cute.Tensor:
    strides = (cute.assume(k, divby=8), 1, cute.assume(Int64(n) * k, divby=8))
    return cute.make_tensor(b, cute.make_layout((n, k, experts), stride=strides))


def first_rows(smem: cute.Tensor, rows: int) -> cute.Tensor:
    """The top of every stage. In one swizzle atom's width, the rows are evenly spaced."""
    stage_rows, cols, stages = cute.product_each(smem.shape)
    layout = cute.make_layout((rows, cols, stages), stride=(cols, 1, stage_rows * cols))
    return cute.make_tensor(smem.iterator, layout)


class GroupedGemm(Tiling):
    @cute.jit
    def __call__(
        self,
        a: cute.Pointer,
        b: cute.Pointer,
        c: cute.Pointer,
        starts: cute.Pointer,
        experts: Int32,
        rows: Int32,
        n: Int32,
        k: Int32,
        pad_to: Int32,
        blocks: Int32,
        stream: CUstream,
    ) -> None:
        load = cpasync.CopyBulkTensorTileG2SOp()
        load_a = cpasync.CopyBulkTensorTileG2SMulticastOp() if self.cluster > 1 else load
        self.grouped_gemm(
            make_tma_operand(row_major(a, rows, k), load_a, (LOAD_ROWS, TILE_K)),
            make_tma_operand(stacked_weights(b, experts, n, k), load, (TILE_COLS, TILE_K)),
            make_ragged_output(c, rows, n),
            Problem(cute.make_tensor(starts, cute.make_layout(experts + 1)), experts, n, k, pad_to),
        ).launch(
            grid=(blocks, 1, 1),
            block=((CONSUMERS + 1) * WARPGROUP, 1, 1),
            cluster=(self.cluster, 1, 1) if self.cluster > 1 else None,
            min_blocks_per_mp=1,
            stream=stream,
        )

    @cute.kernel
    def grouped_gemm(self, a: Operand, b: Operand, c: Operand, problem: Problem) -> None:
        # Prologue: prefetch the TMA descriptors, set up the stages, and count the experts' tiles.
        warp_index = cute.arch.make_warp_uniform(cute.arch.warp_idx())
        if warp_index == 4 * CONSUMERS:
            cpasync.prefetch_descriptor(a.tma)
            cpasync.prefetch_descriptor(b.tma)
            cpasync.prefetch_descriptor(c.tma)
        allocator = cutlass.memory.SmemAllocator()
        a_smem = allocate_stages(allocator, self.tile_rows, TILE_K, self.stages)
        b_smem = allocate_stages(allocator, TILE_COLS, TILE_K, self.stages)
        store_smem = allocate_stages(allocator, STORE_ROWS, STORE_COLS, CONSUMERS * STORE_STAGES)
        # Each consumer warp of every block in the cluster arrives once to free a stage.
        pipeline = make_pipeline(allocator, self.stages, 1, 4 * CONSUMERS * self.cluster)
        stages = Stages(a_smem, b_smem, pipeline)
        schedule = make_schedule(self, allocator, problem)  # it also synchronizes the block
        self.sync_cluster()

        # If the mainloop might run zero times, ptxas serializes every wgmma.
        k_tiles = cutlass.max(cute.ceil_div(problem.k, TILE_K), 1)
        wg_index = warp_index // 4
        if wg_index == CONSUMERS:
            cute.arch.setmaxregister_decrease(56)
            if warp_index % 4 == 0:
                produce(self, problem, schedule, a, b, stages, k_tiles)
        else:
            cute.arch.setmaxregister_increase(224)
            self.consume(problem, schedule, c, stages, store_smem, k_tiles, wg_index)
        self.sync_cluster()  # a neighbour may still arrive on this block's barriers

    def sync_cluster(self) -> None:
        if self.cluster > 1:
            cute.arch.cluster_arrive_relaxed()
            cute.arch.cluster_wait()

    @cute.jit
    def consume(
        self,
        problem: Problem,
        schedule: Schedule,
        c: Operand,
        stages: Stages,
        store_smem: cute.Tensor,
        k_tiles: Int32,
        wg_index: Int32,
    ) -> None:
        # ANCHOR: tile-loop
        for wave in cutlass.range(count_waves(self, schedule), unroll=1):
            tile = find_tile(self, problem, schedule, wave)
            # The N of a wgmma is part of the instruction, so each height has its own mainloop.
            for rows in cutlass.range_constexpr(self.row_step, self.tile_rows + 1, self.row_step):
                if tile.mma_rows == rows:
                    self.compute_tile(rows, tile, wave, c, stages, store_smem, k_tiles, wg_index)
        # ANCHOR_END: tile-loop
        # Shared memory must outlive the TMA stores that read it.
        cute.arch.cp_async_bulk_wait_group(0, read=True)

    @cute.jit
    def compute_tile(
        self,
        rows: cutlass.Constexpr[int],
        tile: Tile,
        wave: Int32,
        c: Operand,
        stages: Stages,
        store_smem: cute.Tensor,
        k_tiles: Int32,
        wg_index: Int32,
    ) -> None:
        # ANCHOR: swapped-mma
        # The product is transposed: 64 columns of c by `rows` of its rows.
        k_major, source = OperandMajorMode.K, warpgroup.OperandSource.SMEM
        shape = (MMA_M, rows, MMA_K)
        mma = cute.make_tiled_mma(
            warpgroup.MmaF16BF16Op(BFloat16, Float32, shape, source, k_major, k_major)
        )
        weights = cute.local_tile(stages.b, (MMA_M, TILE_K), (wg_index, 0, None))
        b_frags = mma.make_fragment_A(mma.get_slice(0).partition_A(weights))
        a_frags = mma.make_fragment_B(mma.get_slice(0).partition_B(first_rows(stages.a, rows)))
        # ANCHOR_END: swapped-mma
        mma.set(warpgroup.Field.ACCUMULATE, True)
        acc = cute.make_rmem_tensor(mma.partition_shape_C((MMA_M, rows)), Float32)
        acc.fill(0.0)

        # Mainloop: wait for a stage, issue its wgmmas, and free it.
        iteration = Uint32(wave * k_tiles)
        for _ in cutlass.range(k_tiles, unroll=1):
            stages.pipeline.consumer_wait(iteration, self.stages)
            warpgroup.fence()
            for kk in cutlass.range_constexpr(TILE_K // MMA_K):
                part = (None, None, kk, iteration % self.stages)
                cute.gemm(mma, acc, b_frags[part], a_frags[part], acc)
            warpgroup.commit_group()
            # The other warpgroup keeps the Tensor Cores busy, and the next load starts sooner.
            warpgroup.wait_group(0)
            self.release(stages.pipeline, iteration)
            iteration += 1
        # Epilogue. The producer is already loading the next tile.
        store_tile(c, tile, mma, acc, store_smem, wg_index)

    @cute.jit
    def release(self, pipeline: Pipeline, iteration: Uint32) -> None:
        """Free a stage, by arriving at every block of the cluster that multicasts into it."""
        lane = cute.arch.lane_idx()
        if lane < self.cluster:
            block = lane if self.cluster > 1 else None
            cute.arch.mbarrier_arrive(pipeline.empty + iteration % self.stages, block)
