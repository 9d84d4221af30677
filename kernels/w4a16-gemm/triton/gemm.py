"""c[m, n] = a[m, k] @ b[n, k].T with bf16 activations, and weights in 4 bits or in bf16."""

import triton
import triton.language as tl
from dequantize import dequantize

GROUP = tl.constexpr(128)  # weights along K that share a scale
PANEL = tl.constexpr(64)  # rows of weights that are packed together


@triton.jit
def gemm(
    a: tl.tensor_descriptor,
    b: tl.tensor_descriptor,
    scales: tl.tensor_descriptor,
    out: tl.tensor,
    m: tl.tensor,
    n: tl.tensor,
    k: tl.tensor,
    BLOCK_M: tl.constexpr,
    BLOCK_N: tl.constexpr,
    BLOCK_K: tl.constexpr,
    QUANTIZED: tl.constexpr,
    BIT_TRICK: tl.constexpr,
) -> None:
    """The grid is (tiles of N, tiles of M, slices of K). With one slice, `out` is c."""
    tl.static_assert(BLOCK_K == GROUP or not QUANTIZED, "a step takes one scale for each row")
    first_col, first_row = tl.program_id(0) * BLOCK_N, tl.program_id(1) * BLOCK_M
    slice_index, slices = tl.program_id(2), tl.num_programs(2)
    steps = k // BLOCK_K
    first, stop = steps * slice_index // slices, steps * (slice_index + 1) // slices
    # If the loop might run zero times, ptxas serializes every wgmma (its note C7515).
    tl.assume(first < stop)
    acc = tl.zeros((BLOCK_N, BLOCK_M), tl.float32)
    # ANCHOR: mainloop
    for step in range(first, stop):
        a_tile = a.load([first_row, step * BLOCK_K])
        if QUANTIZED:
            # ANCHOR: quantized
            words = b.load([first_col // PANEL, step * PANEL, 0]).reshape(BLOCK_N, GROUP // 8)
            scale = scales.load([first_col // PANEL, step * PANEL]).reshape(BLOCK_N, 1)
            b_tile = dequantize(words, scale, BIT_TRICK)
            # ANCHOR_END: quantized
        else:
            # ANCHOR: bf16
            b_tile = b.load([first_col, step * BLOCK_K])
            # ANCHOR_END: bf16
        acc = tl.dot(b_tile, a_tile.T, acc)  # only the first operand can stay in registers
    # ANCHOR_END: mainloop
    rows = first_row + tl.arange(0, BLOCK_M)[:, None]
    cols = first_col + tl.arange(0, BLOCK_N)[None, :]
    at = out + (slice_index * m + rows) * n + cols
    tl.store(at, acc.T.to(out.dtype.element_ty), mask=(rows < m) & (cols < n))
