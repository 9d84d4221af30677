"""dq by a second pass: a block owns 128 queries, and computes their p and dp again."""

from typing import NamedTuple

import cutlass
from cuda.bindings.driver import CUstream
from cutlass import Float32, Int32, cute
from cutlass.cute.nvgpu import warpgroup
from key_mainloop import exponentiate, softmax_gradient, sync_consumers
from operand import Operand, allocate_stages
from pipeline import Pipeline, make_pipeline
from products import accumulator, start_product, start_update, thread_column, thread_row
from tiling import (
    CONSUMER_REGISTERS,
    CONSUMER_THREADS,
    CONSUMER_WARPS,
    CONSUMERS,
    DELTA,
    HEAD_DIM,
    LSE,
    MMA_M,
    PRODUCER_REGISTERS,
    SCALE,
    TILE_STATS,
    WARPGROUP,
    Problem,
    head_and_rank,
    tile_start,
)
from tiling import TILE_K as TILE  # of queries too
from transfers import (
    ROW_BYTES,
    arrive_as_warp,
    expect_bytes,
    load_tile,
    make_input,
    make_output,
    store_gradient,
)

STAGES = 2


class Inputs(NamedTuple):
    q: Operand
    k: Operand
    v: Operand
    do: Operand
    stats: cute.Pointer


class Shared(NamedTuple):
    q: cute.Tensor
    do: cute.Tensor
    k: cute.Tensor
    v: cute.Tensor
    queries: Pipeline  # q and do, which are loaded once
    keys: Pipeline  # k and v


class Consumer(NamedTuple):
    shared: Shared
    stats: cute.Tensor  # (one of the thread's two rows, LSE or DELTA)
    dq: cute.Tensor
    wg_index: Int32


class QueryPass:
    @cute.jit
    def __call__(
        self,
        q: cute.Pointer,
        k: cute.Pointer,
        v: cute.Pointer,
        do: cute.Pointer,
        stats: cute.Pointer,
        dq: cute.Pointer,
        heads: Int32,
        seq: Int32,
        head_group: Int32,
        stream: CUstream,
    ) -> None:
        problem = Problem(heads, seq, head_group)
        query_pass(
            make_inputs(problem, (q, k, v, do), stats), make_output(problem.matrix(dq)), problem
        ).launch(
            grid=(heads * problem.key_tiles, 1, 1),
            block=(CONSUMER_THREADS + WARPGROUP, 1, 1),
            min_blocks_per_mp=1,
            stream=stream,
        )


def make_inputs(
    problem: Problem, matrices: tuple[cute.Pointer, ...], stats: cute.Pointer
) -> Inputs:
    q, k, v, do = (make_input(problem.matrix(matrix), TILE) for matrix in matrices)
    return Inputs(q, k, v, do, stats)


def allocate() -> Shared:
    allocator = cutlass.memory.SmemAllocator()
    q, do, k, v = (allocate_stages(allocator, TILE, HEAD_DIM, n) for n in (1, 1, STAGES, STAGES))
    queries = make_pipeline(allocator, 1, 1, 1)
    return Shared(q, do, k, v, queries, make_pipeline(allocator, STAGES, 1, CONSUMER_WARPS))


@cute.kernel
def query_pass(inputs: Inputs, dq: Operand, problem: Problem) -> None:
    shared = allocate()
    cute.arch.sync_threads()
    head, rank = head_and_rank(problem)
    tile = problem.key_tiles - 1 - rank  # the last queries see the most keys

    warp_index = cute.arch.make_warp_uniform(cute.arch.warp_idx())
    if warp_index >= CONSUMER_WARPS:
        cute.arch.setmaxregister_decrease(PRODUCER_REGISTERS)
        if warp_index == CONSUMER_WARPS:
            produce(inputs, head, tile, shared)
    else:
        cute.arch.setmaxregister_increase(CONSUMER_REGISTERS)
        wg_index = warp_index // 4
        stats_tile = head * problem.query_tiles + tile * CONSUMERS + wg_index
        stats = load_stats(tile_start(inputs.stats, stats_tile, TILE_STATS))
        consume(Consumer(shared, stats, accumulator(HEAD_DIM), wg_index), dq, head, tile)


@cute.jit
def produce(inputs: Inputs, head: Int32, tile: Int32, shared: Shared) -> None:
    expect_bytes(shared.queries.full, 2 * TILE * ROW_BYTES)
    load_tile(inputs.q, head, tile, shared.q, 0, shared.queries.full)
    load_tile(inputs.do, head, tile, shared.do, 0, shared.queries.full)
    for key_tile in cutlass.range(tile + 1, unroll=1):
        load_keys(inputs, head, key_tile, shared)


def load_keys(inputs: Inputs, head: Int32, key_tile: Int32, shared: Shared) -> None:
    stage = key_tile % STAGES
    full = shared.keys.full + stage
    shared.keys.producer_acquire(key_tile, STAGES)
    expect_bytes(full, 2 * TILE * ROW_BYTES)
    load_tile(inputs.k, head, key_tile, shared.k, stage, full)
    load_tile(inputs.v, head, key_tile, shared.v, stage, full)


def load_stats(tile: cute.Pointer) -> cute.Tensor:
    from_gmem = cute.make_tensor(tile, cute.make_layout((MMA_M, 2)))
    stats = cute.make_rmem_tensor((2, 2), Float32)
    for row in range(2):
        for which in (LSE, DELTA):
            stats[row, which] = from_gmem[thread_row() % MMA_M + 8 * row, which]
    return stats


def row_stats(stats: cute.Tensor, which: int) -> list[Float32]:
    """The statistic of each accumulator element's query."""
    return [stats[i // 2 % 2, which] for i in range(TILE // 2)]


def mask_diagonal(p: cute.Tensor) -> None:
    last_visible = thread_row() - thread_column()
    for i in range(cute.size(p)):
        is_visible = i // 4 * 8 + i % 2 - i // 2 % 2 * 8 <= last_visible
        p[i] = cutlass.select_(is_visible, p[i], Float32(0))


# ANCHOR: step
def mainloop_step(consumer: Consumer, key_tile: Int32, masked: bool) -> None:
    shared, stats, dq, wg_index = consumer
    stage = key_tile % STAGES
    q = cute.local_tile(shared.q, (MMA_M, HEAD_DIM), (wg_index, 0, 0))
    do = cute.local_tile(shared.do, (MMA_M, HEAD_DIM), (wg_index, 0, 0))
    k, v = shared.k[None, None, stage], shared.v[None, None, stage]

    shared.keys.consumer_wait(key_tile, STAGES)
    p, dp = start_product(q, k), start_product(do, v)  # the key pass has computed both already
    warpgroup.wait_group(1)
    exponentiate(p, row_stats(stats, LSE))
    if masked:
        mask_diagonal(p)
    # This returns at once, but its spin loop stops ptxas from hoisting the wait for dp.
    shared.keys.consumer_wait(key_tile, STAGES)
    warpgroup.wait_group(0)
    start_update(dq, softmax_gradient(p, dp, row_stats(stats, DELTA)), k)
    warpgroup.wait_group(0)
    arrive_as_warp(shared.keys.empty + stage)


# ANCHOR_END: step


@cute.jit
def consume(consumer: Consumer, dq: Operand, head: Int32, tile: Int32) -> None:
    consumer.dq.fill(0.0)
    consumer.shared.queries.consumer_wait(0, 1)
    for key_tile in cutlass.range(tile, unroll=1):
        mainloop_step(consumer, key_tile, masked=False)
    mainloop_step(consumer, tile, masked=True)

    # Epilogue: once both warpgroups are done with q, its memory carries dq.
    consumer.dq.store(consumer.dq.load() * SCALE)
    sync_consumers()
    store_gradient(dq, head, tile, consumer.dq, consumer.shared.q, consumer.wg_index)
    cute.arch.cp_async_bulk_wait_group(0, read=True)
