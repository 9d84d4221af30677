"""Cross-entropy and its gradient with a program for each row, which it holds in registers."""

import triton
import triton.language as tl
from online_softmax import LOWEST, exp, merge, runs_of_columns


@triton.jit
def whole_row(
    logits: tl.tensor,
    targets: tl.tensor,
    losses: tl.tensor,
    gradient: tl.tensor,
    classes: tl.tensor,
    BLOCK_SIZE: tl.constexpr,
) -> None:
    # ANCHOR: whole-row
    index, col = tl.program_id(0).to(tl.int64), runs_of_columns(BLOCK_SIZE)
    start, target = index * classes, tl.load(targets + index)
    row = tl.load(logits + start + col, mask=col < classes, other=-float("inf")).to(tl.float32)
    target_logit = tl.load(logits + start + target).to(tl.float32)
    peaks = tl.maximum(tl.max(row, 1), LOWEST)
    weights = exp(row - peaks[:, None])
    peak, total = tl.reduce((peaks, tl.sum(weights, 1)), 0, merge)  # the one step across blocks
    log_sum = peak + tl.log(total)
    softmax = weights * exp(peaks - log_sum)[:, None]
    result = tl.where(col == target, softmax - 1, softmax)
    tl.store(gradient + start + col, result, mask=col < classes)
    tl.store(losses + index, log_sum - target_logit)
    # ANCHOR_END: whole-row
