"""Cross-entropy and its gradient with a program for each row, which it holds in registers."""

import triton
import triton.language as tl
from online_softmax import LOWEST, exp, merge, runs_of_columns


@triton.jit
def widen_again(row: tl.tensor) -> tl.tensor:
    """`row.to(tl.float32)`, in a form that the compiler does not merge with an earlier one."""
    asm: tl.constexpr = "prmt.b32 $0, $2, 0, 0x1044; prmt.b32 $1, $2, 0, 0x3244;"
    return tl.inline_asm_elementwise(asm, "=&r,=&r,r", [row], tl.float32, is_pure=False, pack=2)


@triton.jit
def whole_row(
    logits: tl.tensor,
    targets: tl.tensor,
    losses: tl.tensor,
    gradient: tl.tensor,
    classes: tl.tensor,
    BLOCK_SIZE: tl.constexpr,
) -> None:
    index, col = tl.program_id(0).to(tl.int64), runs_of_columns(BLOCK_SIZE)
    start, target = index * classes, tl.load(targets + index)
    row = tl.load(logits + start + col, mask=col < classes, other=-float("inf"))
    target_logit = tl.load(logits + start + target).to(tl.float32)
    wide = row.to(tl.float32)
    peaks = tl.maximum(tl.max(wide, 1), LOWEST)
    peak, total = tl.reduce((peaks, tl.sum(exp(wide - peaks[:, None]), 1)), 0, merge)
    log_sum = peak + tl.log(total)
    softmax = exp(widen_again(row) - log_sum)
    result = tl.where(col == target, softmax - 1, softmax)
    tl.store(gradient + start + col, result, mask=col < classes)
    tl.store(losses + index, log_sum - target_logit)
