"""The parts of an online softmax: a maximum, and a sum of exponentials relative to it."""

import triton
import triton.language as tl

RUN = tl.constexpr(
    8
)  # columns that share a maximum. They lie in one thread, so it needs no barrier
LOWEST = tl.constexpr(-1e30)  # the maximum of no logits, since -inf would give NaN
LOG2_E = tl.constexpr(1.4426950408889634)


@triton.jit
def exp(power: tl.tensor) -> tl.tensor:
    """`tl.exp` spends three more instructions on denormal results."""
    return tl.exp2(power * LOG2_E)


@triton.jit
def runs_of_columns(BLOCK_SIZE: tl.constexpr) -> tl.tensor:
    return tl.arange(0, BLOCK_SIZE // RUN)[:, None] * RUN + tl.arange(0, RUN)[None, :]


# ANCHOR: merge
@triton.jit
def merge(
    peak: tl.tensor, total: tl.tensor, other_peak: tl.tensor, other_total: tl.tensor
) -> tuple[tl.tensor, tl.tensor]:
    new_peak = tl.maximum(peak, other_peak)
    return new_peak, total * exp(peak - new_peak) + other_total * exp(other_peak - new_peak)


# ANCHOR_END: merge
