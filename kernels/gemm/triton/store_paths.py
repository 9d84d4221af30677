"""The persistent GEMM of tma.py, storing through either a descriptor or pointers."""

import triton
import triton.language as tl
from tile_order import rasterize
from tile_parts import column_halves, multiply


@triton.jit
def store(
    c: tl.core.base_value,  # a descriptor or a pointer
    first_row: tl.tensor,
    first_col: tl.tensor,
    out: tl.tensor,
    m: tl.tensor,
    n: tl.tensor,
    TMA_STORE: tl.constexpr,
) -> None:
    # ANCHOR: choose-store
    if TMA_STORE:
        c.store([first_row, first_col], out)
    else:
        rows = first_row + tl.arange(0, out.shape[0])[:, None]
        cols = first_col + tl.arange(0, out.shape[1])[None, :]
        tl.store(c + rows * n + cols, out, mask=(rows < m) & (cols < n))
    # ANCHOR_END: choose-store


@triton.jit
def gemm(
    a: tl.tensor_descriptor,
    b: tl.tensor_descriptor,
    c: tl.core.base_value,  # a descriptor or a pointer
    m: tl.tensor,
    n: tl.tensor,
    k: tl.tensor,
    BLOCK_M: tl.constexpr,
    BLOCK_N: tl.constexpr,
    GROUP_M: tl.constexpr,
    TMA_STORE: tl.constexpr,
) -> None:
    tile_rows = tl.cdiv(m, BLOCK_M)
    tile_cols = tl.cdiv(n, BLOCK_N)
    for tile in tl.range(tl.program_id(0), tile_rows * tile_cols, tl.num_programs(0), flatten=True):
        row, col = rasterize(tile, tile_rows, tile_cols, GROUP_M)
        acc = multiply(a, b, row * BLOCK_M, col * BLOCK_N, k)
        left, right = column_halves(acc.to(tl.bfloat16))
        store(c, row * BLOCK_M, col * BLOCK_N, left, m, n, TMA_STORE)
        store(c, row * BLOCK_M, col * BLOCK_N + BLOCK_N // 2, right, m, n, TMA_STORE)
