"""The ways to add a block's part of dq to the fp32 sums in global memory."""

from typing import NamedTuple

import cutlass
from cutlass import Float32, Int32, const_expr, cute
from pipeline import Pipeline
from tiling import CONSUMER_THREADS, TILE_SUMS, KeyBlock, Options, tile_start


class DqSums(NamedTuple):
    """In global memory, for each query tile."""

    sums: cute.Pointer
    semaphores: cute.Pointer  # the key tile that may add next


class DqStages(NamedTuple):
    """In shared memory. The consumers fill a stage, and its reducer warp empties it."""

    smem: cute.Pointer
    pipeline: Pipeline


# ANCHOR: thread-part
def thread_part(tiles: cute.Pointer, tile: Int32, vector: int) -> cute.Tensor:
    """A tile of sums is in the order of the registers, so a warp's accesses are contiguous."""
    layout = cute.make_layout((vector, CONSUMER_THREADS, TILE_SUMS // CONSUMER_THREADS // vector))
    whole = cute.make_tensor(tile_start(tiles, tile, TILE_SUMS), layout)
    return whole[None, cute.arch.thread_idx()[0], None]


# ANCHOR_END: thread-part


# ANCHOR: add
def add_dq(
    options: Options, block: KeyBlock, step: Int32, dq: cute.Tensor, to: DqSums, stages: DqStages
) -> None:
    if options.bulk:
        hand_to_reducer(options, step, dq, stages)
    else:
        add_atomically(dq, thread_part(to.sums, block.scratch_tile(options, step), options.vector))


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
    to_smem = thread_part(stages.smem, stage, options.vector)
    stages.pipeline.producer_acquire(step, options.dq_stages)
    cute.autovec_copy(cute.make_tensor(dq.iterator, cute.make_layout(to_smem.shape)), to_smem)
    cute.arch.fence_view_async_shared()  # so that TMA sees the writes
    cute.arch.mbarrier_arrive(stages.pipeline.full + stage)  # each writer, for racecheck


# ANCHOR_END: hand-over


# ANCHOR: bulk-add
def bulk_add(sums: cute.Pointer, smem: cute.Pointer) -> None:
    """Add a whole tile, and return when its shared memory may be written again."""
    cute.arch.inline_ptx(
        "cp.reduce.async.bulk.global.shared::cta.bulk_group.add.f32 [{$r0}], [{$r1}], {$r2};",
        read_only_args=[sums.toint(), smem.toint(), 4 * TILE_SUMS],
    )
    cute.arch.cp_async_bulk_commit_group()
    cute.arch.cp_async_bulk_wait_group(0, read=True)


# ANCHOR_END: bulk-add


# ANCHOR: semaphore
@cute.jit
def acquire(semaphore: cute.Pointer, key_tile: Int32) -> None:
    """Earlier key tiles have lower block indices, so they are running or done."""
    current = cute.arch.load(semaphore, Int32, sem="acquire", scope="gpu")
    while current != key_tile:
        current = cute.arch.load(semaphore, Int32, sem="acquire", scope="gpu")
    cute.arch.fence_proxy("async.global")


def release(semaphore: cute.Pointer, key_tile: Int32) -> None:
    cute.arch.cp_async_bulk_wait_group(0)  # without `read`, until the sums have been written
    cute.arch.fence_proxy("async.global")
    cute.arch.store(semaphore, key_tile + 1, sem="release", scope="gpu")


# ANCHOR_END: semaphore


# ANCHOR: reducer
@cute.jit
def reduce_stage(
    options: cutlass.Constexpr[Options], block: KeyBlock, to: DqSums, stages: DqStages, stage: Int32
) -> None:
    """One thread empties one stage, so a wait for a semaphore holds up no other stage."""
    for step in cutlass.range(stage, block.steps, options.dq_stages, unroll=1):
        tile = block.scratch_tile(options, step)
        if const_expr(options.ordered):
            acquire(to.semaphores + tile, block.key_tile)
        stages.pipeline.consumer_wait(step, options.dq_stages)
        bulk_add(tile_start(to.sums, tile, TILE_SUMS), tile_start(stages.smem, stage, TILE_SUMS))
        cute.arch.mbarrier_arrive(stages.pipeline.empty + stage)
        if const_expr(options.ordered):
            release(to.semaphores + tile, block.key_tile)


# ANCHOR_END: reducer


def allocate_sums(allocator: cutlass.memory.SmemAllocator, options: Options) -> cute.Pointer:
    size = options.dq_stages * TILE_SUMS if options.has_reducers else 4
    return allocator.allocate_array(Float32, size, byte_alignment=128)
