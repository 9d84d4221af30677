"""The logarithm of a sum of exponentials, gathered from threads, warps and blocks."""

import math
from typing import NamedTuple

from cutlass import Float32, cute
from cutlass.cute.arch import WARP_SIZE

LOG2_E = math.log2(math.e)
# The maximum of no logits. Were it -inf, merging two empty sums would give NaN.
LOWEST = -1e30


def exp2(power: Float32 | cute.TensorSSA) -> Float32 | cute.TensorSSA:
    return cute.math.exp2(power, fastmath=True)


class Partial(NamedTuple):
    """Online softmax over some logits, in base 2: `total` sums 2 ** (logit * LOG2_E - peak)."""

    peak: Float32
    total: Float32

    def add_logits(self, logits: cute.TensorSSA) -> "Partial":
        largest = logits.reduce(cute.ReductionOp.MAX, LOWEST, 0)
        peak = cute.arch.fmax(self.peak, largest * LOG2_E)
        total = exp2(logits * LOG2_E - peak).reduce(cute.ReductionOp.ADD, 0.0, 0)
        return Partial(peak, self.total_at(peak) + total)

    def merge(self, other: "Partial") -> "Partial":
        peak = cute.arch.fmax(self.peak, other.peak)
        return Partial(peak, self.total_at(peak) + other.total_at(peak))

    def merge_lanes(self, lanes: int = WARP_SIZE) -> "Partial":
        peak = cute.arch.warp_reduction_max(self.peak, threads_in_group=lanes)
        total = cute.arch.warp_reduction_sum(self.total_at(peak), threads_in_group=lanes)
        return Partial(peak, total)

    def total_at(self, peak: Float32) -> Float32:
        return self.total * exp2(self.peak - peak)

    def log2_sum(self) -> Float32:
        return self.peak + cute.math.log2(self.total, fastmath=True)
