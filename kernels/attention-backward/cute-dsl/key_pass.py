"""dk, dv and the sums of dq for causal attention on [heads, seq, 128] in bf16, on Hopper.

A block owns 128 keys, and keeps their dk and dv in registers. It is warp-specialized, as
FlashAttention-3 is: two consumer warpgroups, a warp that loads, and warps that add to dq.
"""

from typing import NamedTuple

import cutlass
from cuda.bindings.driver import CUstream
from cutlass import Float32, Int32, const_expr, cute
from dq_sum import DqStages, DqSums, allocate_sums, reduce_stage
from key_mainloop import DS_STAGES, Consumer, Shared, mainloop, sync_consumers
from operand import Operand, allocate_stages
from pipeline import make_pipeline
from products import accumulator
from tiling import (
    CONSUMER_REGISTERS,
    CONSUMER_THREADS,
    CONSUMER_WARPS,
    HEAD_DIM,
    PRODUCER_REGISTERS,
    SCALE,
    TILE_K,
    TILE_Q,
    TILE_STATS,
    WARPGROUP,
    KeyBlock,
    Options,
    Problem,
    head_and_rank,
)
from transfers import (
    ROW_BYTES,
    expect_bytes,
    load_stats,
    load_tile,
    make_input,
    make_output,
    make_stats,
    store_gradient,
)


class Inputs(NamedTuple):
    q: Operand
    k: Operand
    v: Operand
    do: Operand
    stats: Operand


class KeyPass(Options):
    @cute.jit
    def __call__(
        self,
        q: cute.Pointer,
        k: cute.Pointer,
        v: cute.Pointer,
        do: cute.Pointer,
        stats: cute.Pointer,
        dq_sums: cute.Pointer,
        semaphores: cute.Pointer,
        dk: cute.Pointer,
        dv: cute.Pointer,
        heads: Int32,
        seq: Int32,
        head_group: Int32,
        stream: CUstream,
    ) -> None:
        problem = Problem(heads, seq, head_group)
        inputs = Inputs(
            make_input(problem.matrix(q), TILE_Q),
            make_input(problem.matrix(k), TILE_K),
            make_input(problem.matrix(v), TILE_K),
            make_input(problem.matrix(do), TILE_Q),
            make_stats(stats, heads * problem.query_tiles),
        )
        self.key_pass(
            inputs,
            DqSums(dq_sums, semaphores),
            make_output(problem.matrix(dk)),
            make_output(problem.matrix(dv)),
            problem,
        ).launch(
            grid=(heads * problem.key_tiles, 1, 1),
            block=(CONSUMER_THREADS + WARPGROUP, 1, 1),
            min_blocks_per_mp=1,
            stream=stream,
        )

    def allocate(self) -> Shared:
        allocator = cutlass.memory.SmemAllocator()
        k = allocate_stages(allocator, TILE_K, HEAD_DIM, 1)
        v = allocate_stages(allocator, TILE_K, HEAD_DIM, 1)
        q = allocate_stages(allocator, TILE_Q, HEAD_DIM, self.stages)
        do = allocate_stages(allocator, TILE_Q, HEAD_DIM, self.stages)
        ds = allocate_stages(allocator, TILE_K, TILE_Q, DS_STAGES)
        stats_layout = cute.make_layout((2, 4, TILE_Q // 8, 2, self.stages))
        stats = allocator.allocate_tensor(Float32, stats_layout, 128)
        dq_smem = allocate_sums(allocator, self)
        keys = make_pipeline(allocator, 1, 1, 1)
        queries = make_pipeline(allocator, self.stages, 1, CONSUMER_WARPS)
        dq = DqStages(dq_smem, make_pipeline(allocator, self.dq_stages, CONSUMER_THREADS, 1))
        return Shared(k, v, q, do, ds, stats, keys, queries, dq)

    @cute.kernel
    def key_pass(
        self, inputs: Inputs, dq_sums: DqSums, dk: Operand, dv: Operand, problem: Problem
    ) -> None:
        shared = self.allocate()
        cute.arch.sync_threads()
        head, key_tile = head_and_rank(problem)
        block = KeyBlock(head, key_tile, problem.query_tiles)

        warp_index = cute.arch.make_warp_uniform(cute.arch.warp_idx())
        if warp_index >= CONSUMER_WARPS:
            cute.arch.setmaxregister_decrease(PRODUCER_REGISTERS)
            if warp_index == CONSUMER_WARPS:
                self.produce(inputs, block, shared)
            if const_expr(self.has_reducers):
                stage = warp_index - CONSUMER_WARPS - 1
                if stage >= 0 and stage < self.dq_stages:
                    with cute.arch.elect_one():
                        reduce_stage(self, block, dq_sums, shared.dq, stage)
        else:
            cute.arch.setmaxregister_increase(CONSUMER_REGISTERS)
            self.consume(dq_sums, dk, dv, block, shared, warp_index // 4)

    @cute.jit
    def produce(self, inputs: Inputs, block: KeyBlock, shared: Shared) -> None:
        expect_bytes(shared.keys.full, 2 * TILE_K * ROW_BYTES)
        load_tile(inputs.k, block.head, block.key_tile, shared.k, 0, shared.keys.full)
        load_tile(inputs.v, block.head, block.key_tile, shared.v, 0, shared.keys.full)
        for step in cutlass.range(block.steps, unroll=1):
            self.load_queries(inputs, block, shared, step)

    def load_queries(self, inputs: Inputs, block: KeyBlock, shared: Shared, step: Int32) -> None:
        stage, tile = step % self.stages, block.query_tile(self, step)
        full = shared.queries.full + stage
        shared.queries.producer_acquire(step, self.stages)
        expect_bytes(full, 2 * TILE_Q * ROW_BYTES + 4 * TILE_STATS)
        load_tile(inputs.q, block.head, tile, shared.q, stage, full)
        load_tile(inputs.do, block.head, tile, shared.do, stage, full)
        stats_smem = shared.stats.iterator + stage * TILE_STATS
        load_stats(inputs.stats, block.scratch_tile(self, step), stats_smem, full)

    def consume(
        self,
        dq_sums: DqSums,
        dk: Operand,
        dv: Operand,
        block: KeyBlock,
        shared: Shared,
        wg_index: Int32,
    ) -> None:
        dk_acc, dv_acc = accumulator(HEAD_DIM), accumulator(HEAD_DIM)
        dk_acc.fill(0.0)
        dv_acc.fill(0.0)
        shared.keys.consumer_wait(0, 1)
        mainloop(self, Consumer(block, shared, dq_sums, dk_acc, dv_acc, wg_index))

        # Epilogue: once both warpgroups are done with k and v, their memory carries dk and dv.
        dk_acc.store(dk_acc.load() * SCALE)
        sync_consumers()
        store_gradient(dv, block.head, block.key_tile, dv_acc, shared.v, wg_index)
        store_gradient(dk, block.head, block.key_tile, dk_acc, shared.k, wg_index)
        cute.arch.cp_async_bulk_wait_group(0, read=True)
