"""Cross-entropy with a program for each row, which it walks twice: in two kernels, or in one."""

import triton
import triton.language as tl
from online_softmax import LOWEST, RUN, exp, merge, runs_of_columns


@triton.jit
def log_sum_exp(row: tl.tensor, classes: tl.tensor, BLOCK_SIZE: tl.constexpr) -> tl.tensor:
    # ANCHOR: log-sum-exp
    peaks = tl.full([BLOCK_SIZE // RUN], LOWEST, tl.float32)
    totals = tl.zeros([BLOCK_SIZE // RUN], tl.float32)
    for start in range(0, classes, BLOCK_SIZE):
        col = start + runs_of_columns(BLOCK_SIZE)
        block = tl.load(row + col, mask=col < classes, other=-float("inf")).to(tl.float32)
        new_peaks = tl.maximum(peaks, tl.max(block, 1))
        totals = totals * exp(peaks - new_peaks) + tl.sum(exp(block - new_peaks[:, None]), 1)
        peaks = new_peaks
    peak, total = tl.reduce((peaks, totals), 0, merge)
    return peak + tl.log(total)
    # ANCHOR_END: log-sum-exp


@triton.jit
def store_gradient(
    row: tl.tensor,
    gradient: tl.tensor,
    target: tl.tensor,
    log_sum: tl.tensor,
    classes: tl.tensor,
    BLOCK_SIZE: tl.constexpr,
) -> None:
    # ANCHOR: gradient
    # Backwards, since the end of the first pass is the likeliest to be still in L2.
    blocks = tl.cdiv(classes, BLOCK_SIZE)
    for done in range(blocks):
        col = (blocks - 1 - done) * BLOCK_SIZE + tl.arange(0, BLOCK_SIZE)
        block = tl.load(row + col, mask=col < classes, eviction_policy="evict_first")
        softmax = exp(block.to(tl.float32) - log_sum)
        result = tl.where(col == target, softmax - 1, softmax)
        tl.store(gradient + col, result, mask=col < classes, eviction_policy="evict_first")
    # ANCHOR_END: gradient


@triton.jit
def forward(
    logits: tl.tensor,
    targets: tl.tensor,
    losses: tl.tensor,
    log_sums: tl.tensor,
    classes: tl.tensor,
    BLOCK_SIZE: tl.constexpr,
) -> None:
    # ANCHOR: forward
    index = tl.program_id(0).to(tl.int64)
    row, target = logits + index * classes, tl.load(targets + index)
    target_logit = tl.load(row + target).to(tl.float32)
    log_sum = log_sum_exp(row, classes, BLOCK_SIZE)
    tl.store(losses + index, log_sum - target_logit)
    tl.store(log_sums + index, log_sum)  # for the backward kernel, which reads the row again
    # ANCHOR_END: forward


@triton.jit
def backward(
    logits: tl.tensor,
    targets: tl.tensor,
    log_sums: tl.tensor,
    gradient: tl.tensor,
    classes: tl.tensor,
    BLOCK_SIZE: tl.constexpr,
) -> None:
    # ANCHOR: backward
    index = tl.program_id(0).to(tl.int64)
    row, target = logits + index * classes, tl.load(targets + index)
    log_sum = tl.load(log_sums + index)
    store_gradient(row, gradient + index * classes, target, log_sum, classes, BLOCK_SIZE)
    # ANCHOR_END: backward


@triton.jit
def fused(
    logits: tl.tensor,
    targets: tl.tensor,
    losses: tl.tensor,
    gradient: tl.tensor,
    classes: tl.tensor,
    BLOCK_SIZE: tl.constexpr,
) -> None:
    # ANCHOR: fused
    index = tl.program_id(0).to(tl.int64)
    row, target = logits + index * classes, tl.load(targets + index)
    target_logit = tl.load(row + target).to(tl.float32)
    log_sum = log_sum_exp(row, classes, BLOCK_SIZE)
    tl.store(losses + index, log_sum - target_logit)
    # At once, while the row is in L2.
    store_gradient(row, gradient + index * classes, target, log_sum, classes, BLOCK_SIZE)
    # ANCHOR_END: fused
