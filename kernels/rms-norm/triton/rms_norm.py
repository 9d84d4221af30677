"""y = RMSNorm(summed) * weight, with a program for each row. FUSED also computes `summed`."""

import triton
import triton.language as tl

EPSILON = tl.constexpr(1e-6)


@triton.jit
def get_sum(
    x: tl.tensor,
    residual: tl.tensor,
    summed: tl.tensor,
    at: tl.tensor,
    mask: tl.tensor,
    FUSED: tl.constexpr,
) -> tl.tensor:
    # ANCHOR: get-sum
    if FUSED:
        row = tl.load(x + at, mask, other=0) + tl.load(residual + at, mask, other=0)
        tl.store(summed + at, row, mask)  # for the next layer; this one keeps it in registers
    else:
        row = tl.load(summed + at, mask, other=0)  # an earlier kernel wrote it
    # ANCHOR_END: get-sum
    return row.to(tl.float32)


@triton.jit
def whole_row(
    x: tl.tensor,
    residual: tl.tensor,
    weight: tl.tensor,
    summed: tl.tensor,
    y: tl.tensor,
    cols: tl.tensor,
    BLOCK_SIZE: tl.constexpr,
    FUSED: tl.constexpr,
) -> None:
    # ANCHOR: normalize
    col = tl.arange(0, BLOCK_SIZE)
    at, mask = tl.program_id(0) * cols + col, col < cols
    gain = tl.load(weight + col, mask)  # now, so that its latency does not follow the reduction
    row = get_sum(x, residual, summed, at, mask, FUSED)
    scale = tl.rsqrt(tl.sum(row * row) / cols + EPSILON)
    tl.store(y + at, row * scale * gain.to(tl.float32), mask)
    # ANCHOR_END: normalize


@triton.jit
def long_row(
    x: tl.tensor,
    residual: tl.tensor,
    weight: tl.tensor,
    summed: tl.tensor,
    y: tl.tensor,
    cols: tl.tensor,
    BLOCK_SIZE: tl.constexpr,
    FUSED: tl.constexpr,
) -> None:
    """For a row that registers cannot hold, and that must therefore be read back."""
    # ANCHOR: long-row
    start = tl.program_id(0) * cols
    squares = tl.zeros([BLOCK_SIZE], tl.float32)
    for first in range(0, cols, BLOCK_SIZE):
        col = first + tl.arange(0, BLOCK_SIZE)
        part = get_sum(x, residual, summed, start + col, col < cols, FUSED)
        squares += part * part
    scale = tl.rsqrt(tl.sum(squares) / cols + EPSILON)
    for first in range(0, cols, BLOCK_SIZE):
        col = first + tl.arange(0, BLOCK_SIZE)
        part = tl.load(summed + start + col, col < cols).to(tl.float32)
        gain = tl.load(weight + col, col < cols).to(tl.float32)
        tl.store(y + start + col, part * scale * gain, col < cols)
    # ANCHOR_END: long-row
