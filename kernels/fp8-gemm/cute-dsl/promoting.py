"""Promotion: the Tensor Cores sum one k-tile, and the CUDA cores scale that and add it in fp32.

The registers cannot hold the partial sums of a whole tile beside its accumulator, so a k-tile is
multiplied in chunks of columns. While one warpgroup promotes a chunk, the other's wgmmas run.
"""

import cutlass
from consumer import Consumer, release, store_tile
from cutlass import BFloat16, Float32, Int32, Uint32, cute
from cutlass.cute.nvgpu import warpgroup
from mma import make_a_fragments, make_accumulator, multiply
from scales import multiply_scales, read_scales
from tiling import Tiling


@cute.jit
def consume_promoting(
    tiling: cutlass.Constexpr[Tiling], consumer: Consumer, tensor_scale: Float32
) -> None:
    stages, pipeline, k_tiles = consumer.stages, consumer.pipeline, consumer.k_tiles
    a = make_a_fragments(tiling, stages, consumer.index)
    partial = make_accumulator(tiling, tiling.mma_n)
    acc = make_accumulator(tiling, tiling.tile_n)
    rounded = cute.make_rmem_tensor(acc.shape, BFloat16)
    scales = cute.make_rmem_tensor(2 + tiling.chunks, Float32)
    first, stop, stride = tiling.tile_range(consumer.c.data)
    last = Uint32(cute.ceil_div(stop - first, stride) * k_tiles - 1)

    # Each k-tile ends by starting the next one's first chunk, even if that is of the next tile.
    # The very last starts its own again, which costs less than a branch in the mainloop.
    iteration, following = Uint32(0), Uint32(cutlass.min(Uint32(1), last))
    pipeline.consumer_wait(iteration, tiling.stages)
    read_scales(tiling, stages, Int32(0), Int32(0), scales)
    multiply(tiling, a, stages, Int32(0), 0, partial, overwrite=True)
    for tile in cutlass.range(first, stop, stride, unroll=1):
        acc.fill(0.0)
        # ANCHOR: promoting-mainloop
        for k_tile in cutlass.range(k_tiles, unroll=tiling.unroll):
            stage, next_stage = tiling.stage(iteration), tiling.stage(following)
            # ANCHOR: promote-chunk
            factors = multiply_scales(tiling, scales)
            for chunk in cutlass.range_constexpr(tiling.chunks - 1):
                warpgroup.wait_group(0)
                promote(acc[None, 0, chunk], partial, factors[chunk])
                multiply(tiling, a, stages, stage, chunk + 1, partial, overwrite=True)
            # ANCHOR_END: promote-chunk
            # While the last chunk's wgmmas run, await the next stage and read its scales.
            pipeline.consumer_wait(following, tiling.stages)
            next_k_tile = (k_tile + 1) * Int32(k_tile + 1 < k_tiles)
            read_scales(tiling, stages, next_stage, next_k_tile, scales)
            cute.arch.sync_warp()  # one lane frees the stage for all that read it
            warpgroup.wait_group(0)
            release(tiling, consumer, iteration)
            promote(acc[None, 0, tiling.chunks - 1], partial, factors[-1])
            multiply(tiling, a, stages, next_stage, 0, partial, overwrite=True)
            iteration, following = following, Uint32(cutlass.min(following + 1, last))
        # ANCHOR_END: promoting-mainloop
        rounded.store((acc.load() * tensor_scale).to(BFloat16))
        store_tile(tiling, consumer, tile, rounded)
    warpgroup.wait_group(0)


# ANCHOR: promote
def promote(acc: cute.Tensor, partial: cute.Tensor, factors: list[Float32]) -> None:
    """One FFMA for each value. A thread's values alternate in pairs between its two rows."""
    for row, factor in enumerate(factors):
        for index in [each for each in range(cute.size(partial)) if each // 2 % 2 == row]:
            # The compiler may sink plain arithmetic past the wgmmas that overwrite `partial`.
            acc[index] = cute.arch.inline_ptx(
                "fma.rn.f32 {$w0}, {$r0}, {$r1}, {$r2};",
                write_only_types=[Float32],
                read_only_args=[partial[index], factor, acc[index]],
            )


# ANCHOR_END: promote
