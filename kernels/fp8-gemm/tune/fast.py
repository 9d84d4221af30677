"""Fast accumulation: the Tensor Cores keep the whole sum, at their own reduced precision."""

import cutlass
from consumer import Consumer, release, store_tile
from cutlass import BFloat16, Float32, Uint32, cute
from cutlass.cute.nvgpu import warpgroup
from mma import make_a_fragments, make_accumulator, multiply
from tiling import Tiling


@cute.jit
def consume_fast(tiling: cutlass.Constexpr[Tiling], consumer: Consumer, scale: Float32) -> None:
    stages, pipeline = consumer.stages, consumer.pipeline
    a = make_a_fragments(tiling, stages, consumer.index)
    acc = make_accumulator(tiling, tiling.tile_n)
    rounded = cute.make_rmem_tensor(acc.shape, BFloat16)
    iteration = Uint32(0)
    first, stop, stride = tiling.tile_range(consumer.c.data)
    previous = first
    for tile in cutlass.range(first, stop, stride, unroll=1):
        # The previous tile is stored while this one's first wgmmas run.
        pipeline.consumer_wait(iteration, tiling.stages)
        multiply(tiling, a, stages, tiling.stage(iteration), 0, acc, overwrite=True)
        if tile != first:
            store_tile(tiling, consumer, previous, rounded)
        iteration += 1
        # ANCHOR: fast-mainloop
        for _ in cutlass.range(consumer.k_tiles - 1, unroll=1):
            pipeline.consumer_wait(iteration, tiling.stages)
            multiply(tiling, a, stages, tiling.stage(iteration), 0, acc, overwrite=False)
            warpgroup.wait_group(1)  # this k-tile's wgmmas stay in flight
            release(tiling, consumer, iteration - 1)
            iteration += 1
        warpgroup.wait_group(0)
        release(tiling, consumer, iteration - 1)
        rounded.store((acc.load() * scale).to(BFloat16))
        # ANCHOR_END: fast-mainloop
        previous = tile
    store_tile(tiling, consumer, previous, rounded)
