"""Promotion: the Tensor Cores sum one k-tile, and the CUDA cores scale that and add it in fp32.

The registers cannot hold the partial sums of a whole tile beside its accumulator, so a k-tile is
multiplied in chunks of columns. While one warpgroup promotes a chunk, the other's wgmmas run.
"""

import cutlass
from consumer import Consumer, release, store_tile
from cutlass import BFloat16, Float32, Int32, Uint32, cute
from cutlass.cute.nvgpu import warpgroup
from mma import load_a_fragments, make_a_fragments, make_accumulator, multiply
from stages import Stages
from tiling import WARP, WARPGROUP, Tiling

FIRST_PINGPONG_BARRIER = 8  # the epilogue has the named barriers below


@cute.jit
def consume_promoting(
    tiling: cutlass.Constexpr[Tiling], consumer: Consumer, tensor_scale: Float32
) -> None:
    stages, pipeline = consumer.stages, consumer.pipeline
    a = make_a_fragments(tiling, stages, consumer.index)
    partial = make_accumulator(tiling, tiling.mma_n)
    acc = make_accumulator(tiling, tiling.tile_n)
    rounded = cute.make_rmem_tensor(acc.shape, BFloat16)
    first, stop, stride = tiling.tile_range(consumer.c.data)
    last = Uint32(cute.ceil_div(stop - first, stride) * consumer.k_tiles - 1)

    # Each k-tile ends by starting the next one's first chunk, even if that is of the next tile.
    # The very last starts its own again, which costs less than a branch in the mainloop.
    if consumer.index == 1:
        pass_turn(tiling, consumer)
    iteration, following = Uint32(0), Uint32(cutlass.min(Uint32(1), last))
    pipeline.consumer_wait(iteration, tiling.stages)
    load_a_fragments(tiling, stages, Int32(0), consumer.index, a)
    start_chunk(tiling, consumer, a, Int32(0), 0, partial)
    for tile in cutlass.range(first, stop, stride, unroll=1):
        acc.fill(0.0)
        # ANCHOR: promoting-mainloop
        for _ in cutlass.range(consumer.k_tiles, unroll=1):
            stage, next_stage = tiling.stage(iteration), tiling.stage(following)
            # ANCHOR: promote-chunk
            for chunk in cutlass.range_constexpr(tiling.chunks - 1):
                scales = read_scales(tiling, stages, stage, chunk)
                warpgroup.wait_group(0)
                promote(acc[None, 0, chunk], partial, scales)
                start_chunk(tiling, consumer, a, stage, chunk + 1, partial)
            # ANCHOR_END: promote-chunk
            # The next stage is awaited while the last chunk's wgmmas still run.
            scales = read_scales(tiling, stages, stage, tiling.chunks - 1)
            pipeline.consumer_wait(following, tiling.stages)
            warpgroup.wait_group(0)
            load_a_fragments(tiling, stages, next_stage, consumer.index, a)
            release(tiling, consumer, iteration)
            promote(acc[None, 0, tiling.chunks - 1], partial, scales)
            start_chunk(tiling, consumer, a, next_stage, 0, partial)
            iteration, following = following, Uint32(cutlass.min(following + 1, last))
        # ANCHOR_END: promoting-mainloop
        rounded.store((acc.load() * tensor_scale).to(BFloat16))
        store_tile(tiling, consumer, tile, rounded)
    warpgroup.wait_group(0)


# ANCHOR: read-scales
def read_scales(tiling: Tiling, stages: Stages, stage: Int32, chunk: int) -> list[Float32]:
    """The factors for this thread's two rows of a chunk."""
    if not tiling.block_scales:
        return [Float32(1), Float32(1)]  # per-tensor scales wait for the epilogue
    thread = cute.arch.thread_idx()[0]
    upper_row = thread // WARP * 16 + thread % WARP // 4
    b_scale = stages.b_scales[chunk, stage]
    return [stages.a_scales[row, stage] * b_scale for row in (upper_row, upper_row + 8)]


# ANCHOR_END: read-scales


# ANCHOR: promote
def promote(acc: cute.Tensor, partial: cute.Tensor, scales: list[Float32]) -> None:
    """One FFMA for each value. A thread's values alternate in pairs between its two rows."""
    for index in range(cute.size(partial)):
        # The compiler may sink plain arithmetic past the wgmmas that overwrite `partial`.
        acc[index] = cute.arch.inline_ptx(
            "fma.rn.f32 {$w0}, {$r0}, {$r1}, {$r2};",
            write_only_types=[Float32],
            read_only_args=[partial[index], scales[index // 2 % 2], acc[index]],
        )


# ANCHOR_END: promote


def start_chunk(
    tiling: Tiling,
    consumer: Consumer,
    a: cute.Tensor,
    stage: Int32,
    chunk: int,
    partial: cute.Tensor,
) -> None:
    if tiling.pingpong:
        barrier = FIRST_PINGPONG_BARRIER + consumer.index
        cute.arch.barrier(barrier_id=barrier, number_of_threads=2 * WARPGROUP)
    multiply(tiling, a, consumer.stages, stage, chunk, partial, overwrite=True)
    pass_turn(tiling, consumer)


def pass_turn(tiling: Tiling, consumer: Consumer) -> None:
    """In ping-pong, let the other consumer start its next chunk."""
    if tiling.pingpong:
        barrier = FIRST_PINGPONG_BARRIER + 1 - consumer.index
        cute.arch.barrier_arrive(barrier_id=barrier, number_of_threads=2 * WARPGROUP)
