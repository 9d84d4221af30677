"""The online softmax over a lane's two heads, in the layouts of fragments.py."""

import math
from collections.abc import Callable, Sequence
from functools import reduce
from operator import add
from typing import NamedTuple

import cutlass
from cutlass import Float32, Int32, cute
from fragments import OUTPUT_COLUMNS, quad_and_place


def exp2(value: Float32) -> Float32:
    return cute.math.exp2(value, fastmath=True)


def across_quads(combine: Callable[[Float32, Float32], Float32], value: Float32) -> Float32:
    for distance in (4, 8, 16):
        value = combine(value, cute.arch.shuffle_sync_bfly(value, distance))
    return value


class OnlineSoftmax(NamedTuple):
    head_max: cute.Tensor
    head_sum: cute.Tensor  # over this lane's tokens only
    acc: cute.Tensor

    def update(self, scores: Sequence[Float32], scale: Float32, tokens: Int32) -> list[Float32]:
        """The weights of a tile, whose first `tokens` exist. It rescales `acc` to suit them."""
        quad, _ = quad_and_place()
        logits = [
            Float32(cutlass.select_(i // 2 * 8 + quad < tokens, score * scale, Float32(-math.inf)))
            for i, score in enumerate(scores)
        ]
        probs = list(logits)
        for head in range(2):
            tile_max = across_quads(cute.arch.fmax, reduce(cute.arch.fmax, logits[head::2]))
            new_max = cute.arch.fmax(self.head_max[head], tile_max)
            correction = exp2(self.head_max[head] - new_max)
            probs[head::2] = [exp2(logit - new_max) for logit in logits[head::2]]
            self.head_max[head] = new_max
            self.head_sum[head] = self.head_sum[head] * correction + reduce(add, probs[head::2])
            for column in range(OUTPUT_COLUMNS):
                self.acc[2 * column + head] *= correction
        return probs

    def finish(self, head: int, scale: Float32) -> tuple[list[Float32], Float32]:
        """A head's output times `scale`, and its log-sum-exp (LSE) in base 2."""
        total = across_quads(add, self.head_sum[head])
        factor = scale * cute.arch.rcp_approx(total)
        output = [self.acc[2 * column + head] * factor for column in range(OUTPUT_COLUMNS)]
        return output, self.head_max[head] + cute.math.log2(total, fastmath=True)


def start_softmax() -> OnlineSoftmax:
    sizes = 2, 2, 2 * OUTPUT_COLUMNS
    softmax = OnlineSoftmax(*(cute.make_rmem_tensor(size, Float32) for size in sizes))
    softmax.head_max.fill(-math.inf)
    softmax.head_sum.fill(0.0)
    softmax.acc.fill(0.0)
    return softmax
