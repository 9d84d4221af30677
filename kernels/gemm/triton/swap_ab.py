"""c[m, n] = a[m, k] @ b[n, k].T in bf16 for few rows of a, with either operand first."""

import triton
import triton.language as tl


@triton.jit
def gemm(
    a: tl.tensor_descriptor,
    b: tl.tensor_descriptor,
    c: tl.tensor_descriptor,
    k: tl.tensor,
    BLOCK_M: tl.constexpr,
    BLOCK_N: tl.constexpr,
    BLOCK_K: tl.constexpr,
    SWAP_AB: tl.constexpr,
) -> None:
    first_row, first_col = tl.program_id(0) * BLOCK_M, tl.program_id(1) * BLOCK_N
    # ANCHOR: swap-ab
    if SWAP_AB:
        acc = multiply(b, first_col, a, first_row, k, BLOCK_N, BLOCK_M, BLOCK_K).T
    else:
        acc = multiply(a, first_row, b, first_col, k, BLOCK_M, BLOCK_N, BLOCK_K)
    c.store([first_row, first_col], acc.to(tl.bfloat16))
    # ANCHOR_END: swap-ab


# ANCHOR: multiply
@triton.jit
def multiply(
    left: tl.tensor_descriptor,
    first_left: tl.tensor,
    right: tl.tensor_descriptor,
    first_right: tl.tensor,
    k: tl.tensor,
    LEFT_ROWS: tl.constexpr,
    RIGHT_ROWS: tl.constexpr,
    BLOCK_K: tl.constexpr,
) -> tl.tensor:
    acc = tl.zeros((LEFT_ROWS, RIGHT_ROWS), tl.float32)
    for first_k in range(0, k, BLOCK_K):
        acc = tl.dot(left.load([first_left, first_k]), right.load([first_right, first_k]).T, acc)
    return acc


# ANCHOR_END: multiply
