"""For tuning: where the mainloop reads its block scales."""

from dataclasses import dataclass

import cutlass
from consumer import Consumer, release, store_tile
from cutlass import Int32, Uint32, cute
from cutlass.cute.nvgpu import warpgroup
from epilogue import to_bf16
from gemm import Fp8Gemm
from mma import load_a_fragments, make_a_fragments, make_accumulator
from promoting import pass_turn, promote, read_scales, start_chunk


@dataclass(frozen=True)
class EarlyScales(Fp8Gemm):
    """Both chunks' scales are read at once, when four wgmmas have just been queued."""

    @cute.jit
    def consume(self, consumer: Consumer, a_scales: cute.Pointer, b_scales: cute.Pointer) -> None:
        stages, pipeline = consumer.stages, consumer.pipeline
        a = make_a_fragments(self, stages, consumer.index)
        partial = make_accumulator(self, self.mma_n)
        acc = make_accumulator(self, self.tile_n)
        first, stop, stride = self.tile_range(consumer.c.data)
        last = Uint32(cute.ceil_div(stop - first, stride) * consumer.k_tiles - 1)
        if consumer.index == 1:
            pass_turn(self, consumer)
        iteration, following = Uint32(0), Uint32(cutlass.min(Uint32(1), last))
        pipeline.consumer_wait(iteration, self.stages)
        load_a_fragments(self, stages, Int32(0), consumer.index, a)
        start_chunk(self, consumer, a, Int32(0), 0, partial)
        for tile in cutlass.range(first, stop, stride, unroll=1):
            acc.fill(0.0)
            for _ in cutlass.range(consumer.k_tiles, unroll=1):
                stage, next_stage = self.stage(iteration), self.stage(following)
                left, right = [read_scales(self, stages, stage, chunk) for chunk in range(2)]
                # This wait returns at once. Its loop keeps ptxas from mixing what lies around it.
                pipeline.consumer_wait(iteration, self.stages)
                warpgroup.wait_group(0)
                promote(acc[None, 0, 0], partial, left)
                start_chunk(self, consumer, a, stage, 1, partial)
                pipeline.consumer_wait(following, self.stages)
                warpgroup.wait_group(0)
                load_a_fragments(self, stages, next_stage, consumer.index, a)
                release(self, consumer, iteration)
                promote(acc[None, 0, 1], partial, right)
                start_chunk(self, consumer, a, next_stage, 0, partial)
                iteration, following = following, Uint32(cutlass.min(following + 1, last))
            store_tile(self, consumer, tile, to_bf16(acc))
        warpgroup.wait_group(0)
