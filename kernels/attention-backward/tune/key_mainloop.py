"""A consumer warpgroup's mainloop: its 64 keys against each tile of queries that sees them.

Scores are computed transposed, with a row for each key. So p.T and ds.T are in registers as
the A operands of dv and dk, and only dq needs ds in shared memory.
"""

from typing import NamedTuple

import cutlass
from cutlass import BFloat16, Float32, Int32, cute
from cutlass.cute.nvgpu import warp, warpgroup
from dq_sum import DqStages, DqSums, add_dq, finish_dq
from pipeline import Pipeline
from products import (
    MN_MAJOR,
    make_mma,
    start_product,
    start_update,
    thread_column,
    thread_row,
    to_operand,
    transposed,
)
from tiling import (
    CONSUMER_THREADS,
    CONSUMERS,
    DELTA,
    DIAGONAL_STEPS,
    HEAD_DIM,
    LOG2_E,
    LSE,
    MMA_M,
    SCALE,
    TILE_K,
    TILE_Q,
    KeyBlock,
    Options,
)
from transfers import arrive_as_warp

CONSUMER_BARRIER = 8  # the epilogue has the named barriers below
# A warpgroup is at most one barrier ahead of the other, so two stages of ds need no pipeline.
DS_STAGES = 2


class Shared(NamedTuple):
    k: cute.Tensor
    v: cute.Tensor
    q: cute.Tensor
    do: cute.Tensor
    ds: cute.Tensor  # (key, query, stage)
    stats: cute.Tensor  # (query of a pair, lane of a quad, pair, LSE or DELTA, stage)
    keys: Pipeline  # k and v, which are loaded once
    queries: Pipeline  # q, do and stats
    dq: DqStages


class Consumer(NamedTuple):
    block: KeyBlock
    shared: Shared
    dq_sums: DqSums
    dk: cute.Tensor
    dv: cute.Tensor
    wg_index: Int32


def sync_consumers() -> None:
    cute.arch.barrier(barrier_id=CONSUMER_BARRIER, number_of_threads=CONSUMER_THREADS)


def column_stats(shared: Shared, which: int, stage: Int32) -> list[Float32]:
    """The statistic of each accumulator element's query."""
    from_smem = shared.stats[None, cute.arch.thread_idx()[0] % 4, None, which, stage]
    values = cute.make_rmem_tensor(from_smem.shape, Float32)
    cute.autovec_copy(from_smem, values)
    return [values[i % 2, i // 4] for i in range(2 * cute.size(values))]


def exponentiate(scores: cute.Tensor, lse: list[Float32]) -> None:
    for i in range(cute.size(scores)):
        scores[i] = cute.math.exp2(scores[i] * (SCALE * LOG2_E) - lse[i], fastmath=True)


def mask(p: cute.Tensor, block: KeyBlock, query_tile: Int32) -> None:
    """Keys past the end of the head come after every real query, so they are masked too."""
    key = block.key_tile * TILE_K + thread_row()
    first_visible = key - query_tile * TILE_Q - thread_column()
    for i in range(cute.size(p)):
        is_visible = i // 4 * 8 + i % 2 - i // 2 % 2 * 8 >= first_visible
        p[i] = cutlass.select_(is_visible, p[i], Float32(0))


def softmax_gradient(p: cute.Tensor, dp: cute.Tensor, delta: list[Float32], wait: bool) -> cute.Tensor:
    for i in range(cute.size(dp)):
        dp[i] = p[i] * (dp[i] - delta[i])
    if wait:
        warpgroup.wait_group(0)
    return to_operand(dp)


def write_ds(ds: cute.Tensor, smem: cute.Tensor, wg_index: Int32) -> None:
    stmatrix = cute.make_copy_atom(warp.StMatrix8x8x16bOp(False, 4), BFloat16)
    copy = cute.make_tiled_copy_S(stmatrix, cute.make_tiled_copy_C_atom(stmatrix, make_mma(TILE_Q)))
    own_keys = cute.local_tile(smem, (MMA_M, TILE_Q), (wg_index, 0))
    to_smem = copy.get_slice(cute.arch.thread_idx()[0] % 128).partition_D(own_keys)
    cute.copy(copy, cute.make_tensor(ds.iterator, cute.make_layout(to_smem.shape)), to_smem)
    cute.arch.fence_view_async_shared()  # so that wgmma sees the writes


def start_dq(ds: cute.Tensor, k: cute.Tensor, wg_index: Int32) -> cute.Tensor:
    """Each warpgroup takes half of the columns of ds @ k, over the keys of both."""
    columns = cute.local_tile(k[None, None, 0], (TILE_K, HEAD_DIM // CONSUMERS), (0, wg_index))
    return start_product(transposed(ds), transposed(columns), MN_MAJOR)


# ANCHOR: step
def mainloop_step(options: Options, consumer: Consumer, step: Int32, masked: bool, owns: bool = False) -> None:
    block, shared, dq_sums, dk, dv, wg_index = consumer
    stage = step % options.stages
    k = cute.local_tile(shared.k, (MMA_M, HEAD_DIM), (wg_index, 0, 0))
    v = cute.local_tile(shared.v, (MMA_M, HEAD_DIM), (wg_index, 0, 0))
    q, do = shared.q[None, None, stage], shared.do[None, None, stage]

    # Recompute p from the scores, while the Tensor Cores work on dp.
    shared.queries.consumer_wait(step, options.stages)
    p, dp = start_product(k, q), start_product(v, do)
    lse = column_stats(shared, LSE, stage)
    warpgroup.wait_group(1)
    exponentiate(p, lse)
    if masked:
        mask(p, block, block.query_tile(options, step))

    # Compute ds = p * (dp - delta), while they work on dv += p.T @ do.
    start_update(dv, to_operand(p), do)
    delta = column_stats(shared, DELTA, stage)
    warpgroup.wait_group(1)
    ds = softmax_gradient(p, dp, delta, owns)

    ds_smem = shared.ds[None, None, step % DS_STAGES]
    if options.alternate:
        if options.dk_first:
            owns = step % 2 == wg_index
        alternate_tail(options, consumer, step, masked, ds, ds_smem, q, owns)
        return
    write_ds(ds, ds_smem, wg_index)
    if options.dk_first:
        start_update(dk, ds, q)
    sync_consumers()
    dq = start_dq(ds_smem, shared.k, wg_index)
    if options.dk_first:
        warpgroup.wait_group(1)
        arrive_as_warp(shared.queries.empty + stage)
        warpgroup.wait_group(0)
        dispose(options, consumer, step, masked, dq)
    else:
        start_update(dk, ds, q)
        warpgroup.wait_group(1)
        dispose(options, consumer, step, masked, dq)
        warpgroup.wait_group(0)
        arrive_as_warp(shared.queries.empty + stage)


def dispose(options, consumer, step, masked, dq) -> None:
    block, shared, dq_sums, dk, dv, wg_index = consumer
    if masked and options.finish:
        finish_dq(options, block, step, dq, dq_sums, shared.dq, wg_index)
    else:
        add_dq(options, block, step, dq, dq_sums, shared.dq)


@cute.jit
def alternate_tail(options: cutlass.Constexpr, consumer: Consumer, step: Int32, masked: cutlass.Constexpr, ds: cute.Tensor, ds_smem: cute.Tensor, q: cute.Tensor, owns) -> None:
    write_ds(ds, ds_smem, consumer.wg_index)
    empty = consumer.shared.queries.empty + step % options.stages
    barrier = 9 + step % 2
    if cutlass.const_expr(options.dk_first):
        cute.arch.inline_ptx("bar.arrive {$r0}, {$r1};", read_only_args=[barrier, CONSUMER_THREADS], predicate=step % 2 != consumer.wg_index)
        start_update(consumer.dk, ds, q)
        warpgroup.wait_group(0)
        arrive_as_warp(empty)
        if owns:
            cute.arch.barrier(barrier_id=barrier, number_of_threads=CONSUMER_THREADS)
            dq = start_product(transposed(ds_smem), transposed(consumer.shared.k[None, None, 0]), MN_MAJOR)
            warpgroup.wait_group(0)
            dispose(options, consumer, step, masked, dq)
            cute.arch.barrier(barrier_id=1 + consumer.wg_index, number_of_threads=128)
    else:
        if cutlass.const_expr(owns):
            cute.arch.barrier(barrier_id=barrier, number_of_threads=CONSUMER_THREADS)
            dq = start_product(transposed(ds_smem), transposed(consumer.shared.k[None, None, 0]), MN_MAJOR)
            start_update(consumer.dk, ds, q)
            warpgroup.wait_group(1)
            dispose(options, consumer, step, masked, dq)
        else:
            cute.arch.barrier_arrive(barrier_id=barrier, number_of_threads=CONSUMER_THREADS)
            start_update(consumer.dk, ds, q)
        warpgroup.wait_group(0)
        arrive_as_warp(empty)


# ANCHOR_END: step


@cute.jit
def walk(options: cutlass.Constexpr[Options], consumer: Consumer, turn: cutlass.Constexpr[int]) -> None:
    pairs = consumer.block.steps // 2 - 1
    for pair in cutlass.range(pairs, unroll=1):
        for parity in cutlass.range_constexpr(2):
            mainloop_step(options, consumer._replace(wg_index=turn), 2 * pair + parity, False, parity == turn)
    for parity in cutlass.range_constexpr(2):
        mainloop_step(options, consumer._replace(wg_index=turn), 2 * pairs + parity, True, parity == turn)


@cute.jit
def mainloop(options: cutlass.Constexpr[Options], consumer: Consumer) -> None:
    if cutlass.const_expr(not options.alternate or options.dk_first):
        plain_mainloop(options, consumer)
    elif consumer.wg_index == 0:
        walk(options, consumer, 0)
    else:
        walk(options, consumer, 1)


@cute.jit
def plain_mainloop(options: cutlass.Constexpr[Options], consumer: Consumer) -> None:
    """The steps on the diagonal have a loop of their own, which comes last if descending."""
    steps = consumer.block.steps
    split = steps - DIAGONAL_STEPS if cutlass.const_expr(options.descending) else DIAGONAL_STEPS
    for step in cutlass.range(split, unroll=1):
        mainloop_step(options, consumer, step, masked=not options.descending)
    for step in cutlass.range(split, steps, unroll=1):
        mainloop_step(options, consumer, step, masked=options.descending)
