"""summed = x + residual, as a kernel of its own."""

import triton
import triton.language as tl


@triton.jit
def add(
    x: tl.tensor, residual: tl.tensor, summed: tl.tensor, n: tl.tensor, BLOCK_SIZE: tl.constexpr
) -> None:
    # ANCHOR: add
    at = tl.program_id(0) * BLOCK_SIZE + tl.arange(0, BLOCK_SIZE)
    result = tl.load(x + at, mask=at < n) + tl.load(residual + at, mask=at < n)
    tl.store(summed + at, result, mask=at < n)
    # ANCHOR_END: add
