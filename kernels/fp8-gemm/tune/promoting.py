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
    if consumer.index == tiling.consumers - 1:
        pass_turn(tiling, consumer)
    iteration, following = Uint32(0), Uint32(cutlass.min(Uint32(1), last))
    pipeline.consumer_wait(iteration, tiling.stages)
    load_a_fragments(tiling, stages, Int32(0), consumer.index, a)
    scales = cute.make_rmem_tensor(2 + tiling.chunks, Float32)
    read_scales(tiling, stages, Int32(0), Int32(0), scales)
    start_chunk(tiling, consumer, a, Int32(0), 0, partial)
    for tile in cutlass.range(first, stop, stride, unroll=1):
        acc.fill(0.0)
        for k_tile in cutlass.range(consumer.k_tiles, unroll=tiling.unroll):
            stage, next_stage = tiling.stage(iteration), tiling.stage(following)
            factors = multiply_scales(tiling, scales, tensor_scale)
            for chunk in cutlass.range_constexpr(tiling.chunks - 1):
                warpgroup.wait_group(0)
                promote(acc[None, 0, chunk], partial, factors[chunk])
                start_chunk(tiling, consumer, a, stage, chunk + 1, partial)
            # The next stage is awaited while the last chunk's wgmmas still run.
            pipeline.consumer_wait(following, tiling.stages)
            read_scales(
                tiling,
                stages,
                next_stage,
                (k_tile + 1) * Int32(k_tile + 1 < consumer.k_tiles),
                scales,
            )
            cute.arch.sync_warp()
            if cutlass.const_expr(tiling.own_loop):
                for _once in cutlass.range(cutlass.max(cute.arch.grid_dim()[1], 1), unroll=1):
                    finish(tiling, consumer, a, acc, partial, factors[-1], iteration, next_stage)
            else:
                finish(tiling, consumer, a, acc, partial, factors[-1], iteration, next_stage)
            iteration, following = following, Uint32(cutlass.min(following + 1, last))
        rounded.store((acc.load() * tensor_scale).to(BFloat16))
        store_tile(tiling, consumer, tile, rounded)
    warpgroup.wait_group(0)


def finish(
    tiling: Tiling,
    consumer: Consumer,
    a: cute.Tensor,
    acc: cute.Tensor,
    partial: cute.Tensor,
    factors: list[Float32],
    iteration: Uint32,
    next_stage: Int32,
) -> None:
    warpgroup.wait_group(0)
    load_a_fragments(tiling, consumer.stages, next_stage, consumer.index, a)
    release(tiling, consumer, iteration)
    promote(acc[None, 0, tiling.chunks - 1], partial, factors)
    start_chunk(tiling, consumer, a, next_stage, 0, partial)


def read_scales(
    tiling: Tiling, stages: Stages, stage: Int32, k_tile: Int32, scales: cute.Tensor
) -> None:
    if tiling.block_scales:
        thread = cute.arch.thread_idx()[0]
        upper_row = thread // WARP * 16 + thread % WARP // 4
        scales[0] = stages.a_scales[upper_row, stage]
        scales[1] = stages.a_scales[upper_row + 8, stage]
        for chunk in range(tiling.chunks):
            scales[2 + chunk] = stages.b_scales[
                4 * chunk + (k_tile & 3) if tiling.tma_scales else chunk, stage
            ]


def multiply_scales(
    tiling: Tiling, scales: cute.Tensor, tensor_scale: Float32
) -> list[list[Float32]]:
    if not tiling.block_scales:
        return [[Float32(1)] * 2] * tiling.chunks
    return [[scales[row] * scales[2 + chunk] for row in range(2)] for chunk in range(tiling.chunks)]


# ANCHOR: promote
def promote(acc: cute.Tensor, partial: cute.Tensor, scales: list[Float32]) -> None:
    """One FFMA for each value. A thread's values alternate in pairs between its two rows."""
    for index in sorted(range(cute.size(partial)), key=lambda index: index // 2 % 2):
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
        barrier = FIRST_PINGPONG_BARRIER + (consumer.index + 1) % tiling.consumers
        cute.arch.barrier_arrive(barrier_id=barrier, number_of_threads=2 * WARPGROUP)
