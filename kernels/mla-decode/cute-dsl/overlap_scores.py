"""The score warpgroup: q @ k.T and the online softmax, with the queries held in registers."""

import math
from typing import NamedTuple

import cutlass
from cutlass import BFloat16, Float32, Int32, Uint32, const_expr, cute
from cutlass.cute.nvgpu import warp, warpgroup
from epilogue import to_bf16
from mma import (
    INITIAL_MAX,
    MMA_K,
    SCALE,
    WARPGROUP,
    a_fragments,
    accumulator,
    b_fragments,
    exp2,
    in_half,
    log_sum_exp,
    make_mma,
    thread_row,
    tree_max,
)
from operand_buffer import arrive
from overlap_storage import (
    HALF,
    LEFT,
    Q_IN_REGISTERS,
    RIGHT,
    STAGES,
    TILE,
    Options,
    Problem,
    SharedStorage,
)
from path import ROPE_DIM

SCORE_BARRIER = 3  # the epilogue has the named barriers below
VECTOR = 8  # elements in 16 bytes


class RowState(NamedTuple):
    """What a work item carries from one KV tile to the next. A thread has two rows."""

    q: cute.Tensor
    row_max: cute.Tensor
    row_sum: cute.Tensor  # of the thread's own columns


@cute.jit
def compute_scores(
    options: cutlass.Constexpr[Options], problem: Problem, storage: SharedStorage
) -> None:
    first_item, blocks, iteration = cute.arch.block_idx()[0], cute.arch.grid_dim()[0], Uint32(0)
    last = problem.kv_tiles - 1
    unmasked = cutlass.min((problem.length - problem.tokens + 1) // TILE, last)
    for item in cutlass.range(first_item, problem.items, blocks, unroll=1):
        state = start_item(storage, iteration)
        iteration += 1
        # A branch in the mainloop would cost more registers than there are, so its ends are peeled.
        for _ in cutlass.range(unmasked, unroll=1):
            scores = qk_gemm(options, storage, state.q, iteration)
            publish(storage, scores, online_softmax(state, scores), iteration)
            iteration += 1
        for kv_tile in cutlass.range(unmasked, last, unroll=1):
            scores = qk_gemm(options, storage, state.q, iteration)
            mask(problem, scores, item, kv_tile)
            publish(storage, scores, online_softmax(state, scores), iteration)
            iteration += 1
        scores = qk_gemm(options, storage, state.q, iteration)
        mask(problem, scores, item, last)
        corrections = online_softmax(state, scores)
        normalize(problem, item, state, scores, corrections)
        if const_expr(options.ordered):
            arrive(storage.pv_may_start.full + iteration % STAGES)  # no q @ k.T follows
        publish(storage, scores, corrections, iteration)
        iteration += 1


def start_item(storage: SharedStorage, iteration: Uint32) -> RowState:
    row_max, row_sum = cute.make_rmem_tensor(2, Float32), cute.make_rmem_tensor(2, Float32)
    row_max.fill(INITIAL_MAX)
    row_sum.fill(0.0)
    q = read_queries(storage, iteration)
    cute.arch.mbarrier_arrive(storage.scored.full + iteration % STAGES)
    return RowState(q, row_max, row_sum)


# ANCHOR: qk-step
def qk_gemm(
    options: Options, storage: SharedStorage, q: cute.Tensor, iteration: Uint32
) -> cute.Tensor:
    """The scores of a KV tile. Their softmax follows, while the previous tile's p @ v runs."""
    scores = issue_qk(storage, q, iteration)
    if options.ordered:
        arrive(storage.pv_may_start.full + (iteration - 1) % STAGES)
    warpgroup.wait_group(0)
    if not options.overlap:
        wait_for_pv(storage, iteration - 1)
    return scores


# ANCHOR_END: qk-step


def sync_warpgroup() -> None:
    cute.arch.barrier(barrier_id=SCORE_BARRIER, number_of_threads=WARPGROUP)


def wait_for_pv(storage: SharedStorage, iteration: Uint32) -> None:
    """Both output warpgroups free the right half when their p @ v has finished."""
    storage.halves[RIGHT].producer_acquire(iteration + STAGES, STAGES)


def read_queries(storage: SharedStorage, iteration: Uint32) -> cute.Tensor:
    """Move the queries out of their stage: most to registers, and the rest to their buffers."""
    for pipeline in storage.halves:
        pipeline.consumer_wait(iteration, STAGES)
    stage = (None, None, iteration % STAGES)
    copy_columns(storage.rope[stage], 0, storage.q_rope[None, None, 0])
    copy_columns(storage.latent[stage], Q_IN_REGISTERS, storage.q_tail[None, None, 0])
    cute.arch.fence_view_async_shared()
    sync_warpgroup()

    mma = make_mma(TILE, a=None)
    q = cute.make_rmem_tensor(mma.partition_shape_A((TILE, Q_IN_REGISTERS)), BFloat16)
    ldmatrix = cute.make_copy_atom(warp.LdMatrix8x8x16bOp(False, 4), BFloat16)
    copy = cute.make_tiled_copy_A(ldmatrix, mma)
    thread_copy = copy.get_slice(cute.arch.thread_idx()[0])
    from_smem, to_registers = thread_copy.partition_S(storage.latent[stage]), thread_copy.retile(q)
    for kk in range(Q_IN_REGISTERS // MMA_K):
        cute.copy(copy, from_smem[None, None, kk], to_registers[None, None, kk])
    return q


def copy_columns(source: cute.Tensor, first_column: int, target: cute.Tensor) -> None:
    """Fill `target` from shared memory, with two threads on each row."""
    thread = Uint32(cute.arch.thread_idx()[0])
    for pair in range(cute.size(target, mode=[1]) // (2 * VECTOR)):
        row, vector = thread // 2, 2 * pair + thread % 2
        cute.autovec_copy(
            cute.local_tile(source, (1, VECTOR), (row, first_column // VECTOR + vector)),
            cute.local_tile(target, (1, VECTOR), (row, vector)),
        )


def issue_qk(storage: SharedStorage, q: cute.Tensor, iteration: Uint32) -> cute.Tensor:
    """Start q @ k.T. It begins with the left half of the keys, while the right may be loading."""
    scores, stage = accumulator(TILE, TILE), (None, None, None, iteration % STAGES)
    from_registers, from_smem = make_mma(TILE, a=None), make_mma(TILE)
    # Indexed by stage first, the descriptors stay in uniform registers. Otherwise the loop spills.
    keys, rope = (b_fragments(from_smem, smem)[stage] for smem in (storage.latent, storage.rope))
    for half, columns in ((LEFT, range(HALF)), (RIGHT, range(HALF, Q_IN_REGISTERS))):
        storage.halves[half].consumer_wait(iteration, STAGES)
        warpgroup.fence()
        for kk in (column // MMA_K for column in columns[::MMA_K]):
            from_registers.set(warpgroup.Field.ACCUMULATE, kk > 0)
            cute.gemm(from_registers, scores, q[None, None, kk], keys[None, None, kk], scores)
    from_smem.set(warpgroup.Field.ACCUMULATE, True)
    q_tail = a_fragments(from_smem, storage.q_tail)[None, None, 0, 0]
    cute.gemm(from_smem, scores, q_tail, keys[None, None, Q_IN_REGISTERS // MMA_K], scores)
    q_rope = a_fragments(from_smem, storage.q_rope)
    for kk in range(ROPE_DIM // MMA_K):
        cute.gemm(from_smem, scores, q_rope[None, None, kk, 0], rope[None, None, kk], scores)
    warpgroup.commit_group()
    return scores


def mask(problem: Problem, scores: cute.Tensor, item: Int32, kv_tile: Int32) -> None:
    """The queries are the last tokens of the cache, and each sees the keys up to its own."""
    thread_key = kv_tile * TILE + cute.arch.lane_idx() % 4 * 2
    for half in range(2):
        row = problem.locate(item)[1] * TILE + thread_row(half)
        token = Int32(Uint32(row) % Uint32(problem.tokens))
        visible = problem.length - problem.tokens + 1 + token - thread_key
        for i in in_half(scores, half):
            scores[i] = cutlass.select_(i // 4 * 8 + i % 2 < visible, scores[i], Float32(-math.inf))


def online_softmax(state: RowState, scores: cute.Tensor) -> cute.Tensor:
    """Turn the scores into p, and return each row's correction of its earlier results."""
    row_max, row_sum, corrections = state.row_max, state.row_sum, cute.make_rmem_tensor(2, Float32)
    for half in range(2):
        new_max = tree_max([row_max[half], *(scores[i] for i in in_half(scores, half))])
        new_max = cute.arch.warp_reduction_max(new_max, threads_in_group=4)
        corrections[half] = exp2((row_max[half] - new_max) * SCALE)
        row_max[half], row_sum[half] = new_max, row_sum[half] * corrections[half]
        for i in in_half(scores, half):
            scores[i] = exp2(scores[i] * SCALE - new_max * SCALE)
            row_sum[half] += scores[i]
    return corrections


@cute.jit
def normalize(
    problem: Problem, item: Int32, state: RowState, probs: cute.Tensor, corrections: cute.Tensor
) -> None:
    """Divide the last tile's p and corrections by the row sums, which divides the whole output."""
    request, row_tile = problem.locate(item)
    for half in cutlass.range_constexpr(2):
        total = cute.arch.warp_reduction_sum(state.row_sum[half], threads_in_group=4)
        inverse = cute.arch.rcp_approx(total)
        corrections[half] *= inverse
        scale_row(probs, half, inverse)
        row = row_tile * TILE + thread_row(half)
        if row < problem.rows:
            problem.lse[row, request] = log_sum_exp(state.row_max[half], total)


def scale_row(values: cute.Tensor, half: int, factor: Float32) -> None:
    for i in in_half(values, half):
        values[i] *= factor


def publish(
    storage: SharedStorage, probs: cute.Tensor, corrections: cute.Tensor, iteration: Uint32
) -> None:
    """Pass p and the corrections to the output warpgroups."""
    stage = iteration % STAGES
    for half in range(2):
        storage.corrections[thread_row(half), stage] = corrections[half]
    stmatrix = cute.make_copy_atom(warp.StMatrix8x8x16bOp(False, 4), BFloat16)
    copy = cute.make_tiled_copy_C(stmatrix, make_mma(TILE))
    thread_copy = copy.get_slice(cute.arch.thread_idx()[0])
    to_smem = thread_copy.partition_D(storage.rope)[None, None, None, stage]
    # p overwrites the rotary keys, which another warp's wgmma may still be reading.
    sync_warpgroup()
    cute.copy(copy, thread_copy.retile(to_bf16(probs)), to_smem)
    cute.arch.fence_view_async_shared()  # so that wgmma sees p
    cute.arch.mbarrier_arrive(storage.scored.full + stage)
