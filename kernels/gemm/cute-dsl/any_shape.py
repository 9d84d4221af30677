"""c[m, n] = a[m, k] @ b[n, k].T in bf16 on Hopper, for any shape.

It is the warp-specialized kernel of gemm.py. A build fixes only the tile. The launch decides the
rest: whether a and b change places (swap-AB), which tiles are split along K (stream-K or split-K),
and which operand a cluster shares. Rows and columns here are those of the accumulators, which are
c's columns and rows after a swap.
"""

from typing import NamedTuple

import cutlass
from cuda.bindings.driver import CUstream
from cutlass import BFloat16, Boolean, Float32, Int32, Int64, const_expr, cute
from cutlass.cute.nvgpu import OperandMajorMode, cpasync, warpgroup
from fix_up import FixUp, add_partials, exchange_flags, make_fix_up, store_partial
from loads import Source, load_tile, make_source, prefetch_descriptors
from operand import allocate_stages, row_major
from output import Output, make_output, store_layout, store_tile
from pipeline import Pipeline, make_pipeline
from schedule import Schedule, Work, make_schedule, select, work_of
from tile_grid import TileGrid, make_tile_grid
from tile_shape import TileShape
from tiling import MMA_K, MMA_M, WARPGROUP


class Position(NamedTuple):
    """A stage of the pipeline, and the phase of its barriers."""

    stage: Int32
    phase: Int32

    def advanced(self, stages: int) -> "Position":
        wraps = self.stage == stages - 1
        return Position(select(wraps, 0, self.stage + 1), self.phase ^ Int32(wraps))


class Stages(NamedTuple):
    left: cute.Tensor
    right: cute.Tensor
    pipeline: Pipeline


def choose_pointer(condition: Boolean, if_so: cute.Pointer, if_not: cute.Pointer) -> cute.Pointer:
    address = Int64(cutlass.select_(condition, if_so.toint(), if_not.toint()))
    return cute.make_ptr(BFloat16, address, cute.AddressSpace.gmem, assumed_align=16)


class AnyShapeGemm(TileShape):
    @cute.jit
    def __call__(
        self,
        a: cute.Pointer,
        b: cute.Pointer,
        c: cute.Pointer,
        partials: cute.Pointer,
        flags: cute.Pointer,
        m: Int32,
        n: Int32,
        k: Int32,
        swap_ab: Int32,
        cluster_n: Int32,
        group_m: Int32,
        strip_cols: Int32,
        workers: Int32,
        split_tiles: Int32,
        split_workers: Int32,
        slices: Int32,
        evict_b_first: Int32,
        stream: CUstream,
    ) -> None:
        # ANCHOR: swap-ab
        # c.T = b @ a.T, so b can be the left operand, whose tiles have `tile_m` rows.
        swapped = swap_ab != 0
        rows, cols = select(swapped, n, m), select(swapped, m, n)
        left = row_major(choose_pointer(swapped, b, a), rows, k)
        right = row_major(choose_pointer(swapped, a, b), cols, k)
        left_tile, right_tile = (self.tile_m, self.tile_k), (self.tile_n, self.tile_k)
        # ANCHOR_END: swap-ab
        block_rows, block_cols = cute.ceil_div(rows, self.tile_m), cute.ceil_div(cols, self.tile_n)
        cluster_m = self.cluster // cluster_n
        grid = make_tile_grid(block_rows, block_cols, group_m, strip_cols, cluster_m, cluster_n)
        k_tiles = cute.ceil_div(k, self.tile_k)
        evict_b = evict_b_first != 0
        self.gemm(
            make_source(left, left_tile, self.cluster, evict_b & swapped),
            make_source(right, right_tile, self.cluster, evict_b & (swap_ab == 0)),
            make_output(c, m, n, swapped, self),
            grid,
            make_schedule(grid.tiles, k_tiles, workers, split_tiles, split_workers, slices),
            partials,
            flags,
        ).launch(
            grid=(workers * self.cluster, 1, 1),
            block=(self.consumer_threads + WARPGROUP, 1, 1),
            cluster=(self.cluster, 1, 1) if self.cluster > 1 else None,
            min_blocks_per_mp=1,
            stream=stream,
        )

    @cute.kernel
    def gemm(
        self,
        left: Source,
        right: Source,
        output: Output,
        grid: TileGrid,
        schedule: Schedule,
        partials: cute.Pointer,
        flags: cute.Pointer,
    ) -> None:
        # Prologue: prefetch the TMA descriptors, and set up the stages and their barriers.
        warp_index = cute.arch.make_warp_uniform(cute.arch.warp_idx())
        if warp_index == 1:
            prefetch_descriptors(left)
            prefetch_descriptors(right)
            cpasync.prefetch_descriptor(output.straight.tma)
            cpasync.prefetch_descriptor(output.transposed.tma)
        allocator = cutlass.memory.SmemAllocator()
        left_smem = allocate_stages(allocator, self.tile_m, self.tile_k, self.stages)
        right_smem = allocate_stages(allocator, self.tile_n, self.tile_k, self.stages)
        store_size = cute.cosize(store_layout(self, transposed=False))
        store_buffer = allocator.allocate_array(BFloat16, store_size, byte_alignment=1024)
        fix_up = make_fix_up(allocator, partials, flags, self.consumer_threads)
        # Each consumer of every block in the cluster arrives once to free a stage.
        pipeline = make_pipeline(allocator, self.stages, 1, self.consumers * self.cluster)
        stages = Stages(left_smem, right_smem, pipeline)
        if const_expr(self.cluster > 1):
            cute.arch.cluster_arrive_relaxed()
        work = work_of(schedule, cute.arch.block_idx()[0] // self.cluster)
        if const_expr(self.cluster > 1):
            cute.arch.cluster_wait()
        else:
            cute.arch.sync_threads()

        # In the last warpgroup, one warp is the producer and one looks after the fix-up's flags.
        wg_index = warp_index // 4
        if wg_index == self.consumers:
            if const_expr(self.consumers > 1):
                cute.arch.setmaxregister_decrease(56)
            if warp_index % 4 == 0:
                # A loop for each way of sharing, since a small tile leaves no time to branch.
                if const_expr(self.cluster == 1):
                    self.produce(left, 1, right, 1, stages, grid, work)
                elif grid.cluster_n > 1:
                    self.produce(left, 2, right, 1, stages, grid, work)
                else:
                    self.produce(left, 1, right, 2, stages, grid, work)
            elif warp_index % 4 == 1:
                exchange_flags(fix_up, work, self.cluster)
        else:
            if const_expr(self.consumers > 1):
                cute.arch.setmaxregister_increase(224 if self.consumers == 2 else 152)
            self.consume(output, store_buffer, stages, grid, work, fix_up, wg_index)

    @cute.jit
    def produce(
        self,
        left: Source,
        left_blocks: cutlass.Constexpr[int],
        right: Source,
        right_blocks: cutlass.Constexpr[int],
        stages: Stages,
        grid: TileGrid,
        work: Work,
    ) -> None:
        at = Position(Int32(0), Int32(1))  # every stage starts empty, so the first pass is free
        for index in cutlass.range(work.segment_count(), unroll=1):
            segment = work.segment(index)
            row, col = grid.coord(segment.tile)
            for k_tile in cutlass.range(segment.start, segment.stop, unroll=1):
                cute.arch.mbarrier_wait(stages.pipeline.empty + at.stage, at.phase)
                full = stages.pipeline.full + at.stage
                with cute.arch.elect_one():
                    cute.arch.mbarrier_arrive_and_expect_tx(full, self.stage_bytes)
                load_tile(left, left_blocks, stages.left[None, None, at.stage], (row, k_tile), full)
                load_tile(
                    right, right_blocks, stages.right[None, None, at.stage], (col, k_tile), full
                )
                at = at.advanced(self.stages)
        if const_expr(self.cluster > 1):
            # This block must outlive its neighbour's last arrivals on its barriers.
            for _ in cutlass.range(self.stages, unroll=1):
                cute.arch.mbarrier_wait(stages.pipeline.empty + at.stage, at.phase)
                at = at.advanced(self.stages)

    @cute.jit
    def consume(
        self,
        output: Output,
        store_buffer: cute.Pointer,
        stages: Stages,
        grid: TileGrid,
        work: Work,
        fix_up: FixUp,
        wg_index: Int32,
    ) -> None:
        # ANCHOR: instruction
        instruction = warpgroup.MmaF16BF16Op(
            BFloat16,
            Float32,
            (MMA_M, self.tile_n, MMA_K),  # M is always 64, but N is any multiple of 8
            warpgroup.OperandSource.SMEM,
            OperandMajorMode.K,
            OperandMajorMode.K,
        )
        # ANCHOR_END: instruction
        mma = cute.make_tiled_mma(instruction)
        mma.set(warpgroup.Field.ACCUMULATE, True)
        left_rows = cute.local_tile(stages.left, (MMA_M, self.tile_k), (wg_index, 0, None))
        left_frags = mma.make_fragment_A(mma.get_slice(0).partition_A(left_rows))
        right_frags = mma.make_fragment_B(mma.get_slice(0).partition_B(stages.right))
        acc = cute.make_rmem_tensor(mma.partition_shape_C((MMA_M, self.tile_n)), Float32)

        at = Position(Int32(0), Int32(0))
        for index in cutlass.range(work.segment_count(), unroll=1):
            segment = work.segment(index)
            row, col = grid.coord(segment.tile)
            acc.fill(0.0)
            # Mainloop. If it might run zero times, ptxas would serialize every wgmma.
            last_stage = Int32(-1)
            for _ in cutlass.range(cutlass.max(segment.stop - segment.start, 1), 0, -1, unroll=1):
                cute.arch.mbarrier_wait(stages.pipeline.full + at.stage, at.phase)
                warpgroup.fence()
                for kk in cutlass.range_constexpr(self.tile_k // MMA_K):
                    part = (None, None, kk, at.stage)
                    cute.gemm(mma, acc, left_frags[part], right_frags[part], acc)
                warpgroup.commit_group()
                warpgroup.wait_group(1)
                if last_stage >= 0:
                    self.release(stages.pipeline, last_stage)
                last_stage = at.stage
                at = at.advanced(self.stages)
            warpgroup.wait_group(0)
            self.release(stages.pipeline, last_stage)

            # ANCHOR: fix-up
            # The worker that reaches the end of K finishes the tile.
            if segment.stop < work.schedule.k_tiles.divisor:
                store_partial(fix_up, work, acc, self.consumer_threads, self.cluster)
            else:
                if segment.start > 0:
                    add_partials(fix_up, work, acc, self.consumer_threads, self.cluster)
                # ANCHOR_END: fix-up
                store_tile(self, output, store_buffer, mma, acc, row, col, wg_index)
        # Shared memory must outlive the TMA stores that read it.
        cute.arch.cp_async_bulk_wait_group(0, read=True)

    @cute.jit
    def release(self, pipeline: Pipeline, stage: Int32) -> None:
        """Free a stage. The first thread of a consumer's warp i arrives at block i."""
        thread = cute.arch.thread_idx()[0] % WARPGROUP
        if (thread % 32 == 0) & (thread < 32 * self.cluster):
            block = thread // 32 if self.cluster > 1 else None
            cute.arch.mbarrier_arrive(pipeline.empty + stage, block)
