"""The ways to add a block's part of dq to the fp32 sums in global memory."""

from typing import NamedTuple

import cutlass
from epilogue import EPILOGUE_TILE, tma_store, to_bf16
from operand import Operand, swizzled_layout
from products import make_mma
from cutlass import BFloat16, Float32, Int32, const_expr, cute
from pipeline import Pipeline
from tiling import CONSUMER_THREADS, DIAGONAL_STEPS, SCALE, TILE_SUMS, KeyBlock, Options, tile_start
from transfers import arrive_as_warp, load_bytes


class DqSums(NamedTuple):
    """In global memory, for each query tile."""

    sums: cute.Pointer
    semaphores: cute.Pointer  # the key tile that may add next
    dq: Operand


class DqStages(NamedTuple):
    """In shared memory. The consumers fill a stage, and its reducer warp empties it."""

    smem: cute.Pointer
    pipeline: Pipeline
    earlier: cute.Pointer


# ANCHOR: thread-part
def thread_part(tiles: cute.Pointer, tile: Int32, vector: int, threads: int) -> cute.Tensor:
    """A tile of sums is in the order of the registers, so a warp's accesses are contiguous."""
    layout = cute.make_layout((vector, threads, TILE_SUMS // threads // vector))
    whole = cute.make_tensor(tile_start(tiles, tile, TILE_SUMS), layout)
    return whole[None, cute.arch.thread_idx()[0] % threads, None]


# ANCHOR_END: thread-part


# ANCHOR: add
def add_dq(
    options: Options, block: KeyBlock, step: Int32, dq: cute.Tensor, to: DqSums, stages: DqStages
) -> None:
    if options.bulk:
        hand_to_reducer(options, step, dq, stages)
    else:
        add_atomically(dq, thread_part(to.sums, block.scratch_tile(options, step), options.vector, options.dq_threads))


# ANCHOR_END: add


# ANCHOR: atomics
def add_atomically(dq: cute.Tensor, sums: cute.Tensor) -> None:
    vector, count = sums.shape
    scalar_red = "red.global.add.f32 [{$r0}], {$r1};"
    vector_red = "red.global.add.v4.f32 [{$r0}], { {$r1}, {$r2}, {$r3}, {$r4} };"
    for index in range(count):
        values = [dq[index * vector + i] for i in range(vector)]
        cute.arch.inline_ptx(
            scalar_red if vector == 1 else vector_red,
            read_only_args=[sums[None, index].iterator.toint(), *values],
        )


# ANCHOR_END: atomics


# ANCHOR: hand-over
def hand_to_reducer(options: Options, step: Int32, dq: cute.Tensor, stages: DqStages) -> None:
    stage = step % options.dq_stages
    to_smem = thread_part(stages.smem, stage, options.vector, options.dq_threads)
    stages.pipeline.producer_acquire(step, options.dq_stages)
    cute.autovec_copy(cute.make_tensor(dq.iterator, cute.make_layout(to_smem.shape)), to_smem)
    cute.arch.fence_view_async_shared()  # so that TMA sees the writes
    arrive_as_warp(stages.pipeline.full + stage)


# ANCHOR_END: hand-over


# ANCHOR: bulk-add
def bulk_add(sums: cute.Pointer, smem: cute.Pointer) -> None:
    """Add a whole tile, and return when its shared memory may be written again."""
    cute.arch.inline_ptx(
        "cp.reduce.async.bulk.global.shared::cta.bulk_group.add.f32 [{$r0}], [{$r1}], {$r2};",
        read_only_args=[sums.toint(), smem.toint(), 4 * TILE_SUMS],
    )


def bulk_store(sums: cute.Pointer, smem: cute.Pointer) -> None:
    cute.arch.inline_ptx(
        "cp.async.bulk.global.shared::cta.bulk_group [{$r0}], [{$r1}], {$r2};",
        read_only_args=[sums.toint(), smem.toint(), 4 * TILE_SUMS],
    )


# ANCHOR_END: bulk-add


# ANCHOR: semaphore
@cute.jit
def acquire(semaphore: cute.Pointer, key_tile: Int32) -> None:
    """Earlier key tiles have lower block indices, so they are running or done."""
    current = cute.arch.load(semaphore, Int32, sem="acquire", scope="gpu")
    while current < key_tile:
        current = cute.arch.load(semaphore, Int32, sem="acquire", scope="gpu")
    cute.arch.fence_proxy("async.global")


def release(semaphore: cute.Pointer, key_tile: Int32) -> None:
    cute.arch.cp_async_bulk_wait_group(0)  # without `read`, until the sums have been written
    cute.arch.fence_proxy("async.global")
    cute.arch.inline_ptx("red.release.gpu.global.add.s32 [{$r0}], 1;", read_only_args=[semaphore.toint()])


# ANCHOR_END: semaphore


# ANCHOR: reducer
@cute.jit
def reduce_stage(
    options: cutlass.Constexpr[Options], block: KeyBlock, to: DqSums, stages: DqStages, stage: Int32
) -> None:
    """One thread empties one stage, so a wait for a semaphore holds up no other stage."""
    steps = block.steps - DIAGONAL_STEPS if const_expr(options.finish) else block.steps
    smem = tile_start(stages.smem, stage, TILE_SUMS)
    for step in cutlass.range(stage, steps, options.dq_stages, unroll=1):
        tile = block.scratch_tile(options, step)
        if const_expr(options.ordered):
            acquire(to.semaphores + tile, block.key_tile)
        elif const_expr(options.store_first):
            acquire(to.semaphores + tile, cutlass.min(block.key_tile, 1))
        stages.pipeline.consumer_wait(step, options.dq_stages)
        if const_expr(options.store_first):
            if block.key_tile == 0:
                bulk_store(tile_start(to.sums, tile, TILE_SUMS), smem)
            else:
                bulk_add(tile_start(to.sums, tile, TILE_SUMS), smem)
        else:
            bulk_add(tile_start(to.sums, tile, TILE_SUMS), smem)
        cute.arch.cp_async_bulk_commit_group()
        cute.arch.cp_async_bulk_wait_group(0, read=True)
        cute.arch.mbarrier_arrive(stages.pipeline.empty + stage)
        if const_expr(options.ordered or options.store_first):
            release(to.semaphores + tile, block.key_tile)
    if const_expr(options.finish):
        if block.key_tile == 0:
            cute.arch.mbarrier_arrive(stages.earlier + stage)
        else:
            last = block.scratch_tile(options, steps + stage)
            acquire(to.semaphores + last, block.key_tile)
            cute.arch.mbarrier_arrive_and_expect_tx(stages.earlier + stage, 4 * TILE_SUMS)
            load_bytes(smem, tile_start(to.sums, last, TILE_SUMS), 4 * TILE_SUMS, stages.earlier + stage)


@cute.jit
def finish_dq(
    options: cutlass.Constexpr[Options], block: KeyBlock, step: Int32, dq: cute.Tensor, to: DqSums, stages: DqStages, wg_index: Int32
) -> None:
    stage = step % options.dq_stages
    cute.arch.mbarrier_wait(stages.earlier + stage, 0)
    from_smem = thread_part(stages.smem, stage, options.vector, options.dq_threads)
    if block.key_tile > 0:
        for index in cutlass.range_constexpr(from_smem.shape[1]):
            values = from_smem[None, index].load()
            for i in cutlass.range_constexpr(4):
                dq[4 * index + i] += values[i]
    dq.store(dq.load() * SCALE)
    layout = swizzled_layout(*EPILOGUE_TILE, 4)
    tiles = cute.local_tile(to.dq.coords[None, None, block.head], EPILOGUE_TILE, (block.query_tile(options, step), None))
    if const_expr(options.alternate):
        smem = cute.make_tensor(cute.recast_ptr(stages.smem, layout.inner, BFloat16), swizzled_layout(*EPILOGUE_TILE, 8).outer)
        smem = cute.make_tensor(smem.iterator + cute.assume(Int32(wg_index) * 8192, divby=8192), layout.outer)
        tma_store(to.dq.tma, tiles, 0, make_mma(128), to_bf16(dq), smem, 2, wg_index)
    else:
        cute.arch.barrier(barrier_id=7, number_of_threads=CONSUMER_THREADS)
        smem = cute.make_tensor(cute.recast_ptr(tile_start(stages.smem, stage, TILE_SUMS), layout.inner, BFloat16), layout.outer)
        tma_store(to.dq.tma, tiles, wg_index, make_mma(64), to_bf16(dq), smem, 1, wg_index)


# ANCHOR_END: reducer


def allocate_sums(allocator: cutlass.memory.SmemAllocator, options: Options) -> cute.Pointer:
    size = options.dq_stages * TILE_SUMS if options.has_reducers else 4
    return allocator.allocate_array(Float32, size, byte_alignment=1024)
