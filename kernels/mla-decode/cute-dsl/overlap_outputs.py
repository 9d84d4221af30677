"""An output warpgroup: p @ v for half of the columns, and the loads of that half."""

import cutlass
from cutlass import Int32, Uint32, const_expr, cute
from epilogue import EPILOGUE_TILE, tma_store, to_bf16
from mma import (
    MN_MAJOR,
    a_fragments,
    accumulator,
    b_fragments,
    gemm_and_wait,
    make_mma,
    thread_row,
    transposed,
)
from operand import swizzled_layout
from overlap_loads import NextLoad, advance, first_load, load_half, release
from overlap_storage import (
    HALF,
    LEFT,
    RIGHT,
    STAGES,
    TILE,
    WARPS,
    Options,
    Problem,
    SharedStorage,
)
from queries_on_m import rescale

# The warp that loads each half. Warp 0 stores the output, and would fall behind with both jobs.
LOAD_WARPS = (1, 2)


@cute.jit
def compute_outputs(
    options: cutlass.Constexpr[Options],
    problem: Problem,
    storage: SharedStorage,
    half: cutlass.Constexpr[int],
) -> None:
    first_item, blocks, iteration = cute.arch.block_idx()[0], cute.arch.grid_dim()[0], Uint32(0)
    load = first_load(problem, first_item)
    for stage in cutlass.range(STAGES, unroll=1):
        if warp_in_group() == LOAD_WARPS[half]:
            load_half(problem, storage, load, Uint32(stage), half, options.cluster)
        load = advance(problem, load)
    for item in cutlass.range(first_item, problem.items, blocks, unroll=1):
        storage.scored.consumer_wait(iteration, STAGES)  # the queries have left their stage
        if const_expr(options.ordered):
            # They have no p @ v, but PTX requires a wait on each phase before the next one begins.
            storage.pv_may_start.consumer_wait(iteration, STAGES)
        acc = accumulator(TILE, HALF)
        acc.fill(0.0)
        for _ in cutlass.range(problem.kv_tiles, unroll=1):
            # ANCHOR: output-step
            refill(options, problem, storage, load, iteration, half)
            load, iteration = advance(problem, load), iteration + 1
            storage.scored.consumer_wait(iteration, STAGES)
            correct(acc, storage.corrections[None, iteration % STAGES])
            if const_expr(options.ordered):
                # Behind the next tile's q @ k.T, p @ v runs during that tile's softmax.
                storage.pv_may_start.consumer_wait(iteration, STAGES)
            pv_gemm(storage, acc, iteration, half)
            # ANCHOR_END: output-step
        store_output(problem, storage, item, acc, iteration % STAGES, half)
        refill(options, problem, storage, load, iteration, half)
        load, iteration = advance(problem, load), iteration + 1


def warp_in_group() -> Int32:
    return cute.arch.make_warp_uniform(cute.arch.warp_idx()) % WARPS


@cute.jit
def refill(
    options: cutlass.Constexpr[Options],
    problem: Problem,
    storage: SharedStorage,
    load: NextLoad,
    iteration: Uint32,
    half: cutlass.Constexpr[int],
) -> None:
    """Free what this warpgroup read in the iteration, and load its half of that stage again."""
    release(storage.halves[RIGHT].empty + iteration % STAGES, options.cluster)
    if const_expr(half == LEFT):
        release(storage.halves[LEFT].empty + iteration % STAGES, options.cluster)
    if warp_in_group() == LOAD_WARPS[half]:
        load_half(problem, storage, load, iteration + STAGES, half, options.cluster)


@cute.jit
def correct(acc: cute.Tensor, corrections: cute.Tensor) -> None:
    """Late in a long cache a tile seldom raises a row's maximum, and the warp can skip this."""
    changed = (corrections[thread_row(0)] != 1.0) | (corrections[thread_row(1)] != 1.0)
    if cute.arch.vote_any_sync(changed):
        rescale(acc, corrections)


def pv_gemm(storage: SharedStorage, acc: cute.Tensor, iteration: Uint32, half: int) -> None:
    mma, stage = make_mma(HALF, b=MN_MAJOR), (None, None, None, iteration % STAGES)
    values = cute.local_tile(transposed(storage.latent), (HALF, TILE), (half, 0, None))
    pair = a_fragments(mma, storage.rope)[stage], b_fragments(mma, values)[stage]
    gemm_and_wait(mma, acc, pair, accumulate=True)


def store_output(
    problem: Problem,
    storage: SharedStorage,
    item: Int32,
    acc: cute.Tensor,
    stage: Uint32,
    half: int,
) -> None:
    """Store the output through this warpgroup's half of the last stage, which is just its size."""
    (request, row_tile), count = problem.locate(item), HALF // TILE
    smem = cute.make_tensor(
        storage.latent[None, None, stage].iterator, swizzled_layout(*EPILOGUE_TILE, 2 * count).outer
    )
    gmem = cute.local_tile(problem.o.coords[None, None, request], EPILOGUE_TILE, (row_tile, None))
    tma_store(problem.o.tma, gmem, half * count, make_mma(HALF), to_bf16(acc), smem, count, half)
    cute.arch.cp_async_bulk_wait_group(0, read=True)
