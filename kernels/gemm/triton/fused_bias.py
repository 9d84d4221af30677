"""y[m, n] = x[m, k] @ w[n, k].T + bias[n], with the bias added to the fp32 accumulators."""

import triton
import triton.language as tl
from tile_order import rasterize
from tile_parts import column_halves, multiply


@triton.jit
def bias_gemm(
    x: tl.tensor_descriptor,
    w: tl.tensor_descriptor,
    bias: tl.tensor,
    y: tl.tensor_descriptor,
    m: tl.tensor,
    n: tl.tensor,
    k: tl.tensor,
    BLOCK_M: tl.constexpr,
    BLOCK_N: tl.constexpr,
    GROUP_M: tl.constexpr,
) -> None:
    tile_rows = tl.cdiv(m, BLOCK_M)
    tile_cols = tl.cdiv(n, BLOCK_N)
    for tile in tl.range(tl.program_id(0), tile_rows * tile_cols, tl.num_programs(0), flatten=True):
        row, col = rasterize(tile, tile_rows, tile_cols, GROUP_M)
        first_row, first_col = row * BLOCK_M, col * BLOCK_N
        # ANCHOR: add-bias
        acc = multiply(x, w, first_row, first_col, k)
        cols = first_col + tl.arange(0, BLOCK_N)
        acc += tl.load(bias + cols, mask=cols < n, other=0.0).to(tl.float32)[None, :]
        left, right = column_halves(acc.to(tl.bfloat16))
        y.store([first_row, first_col], left)
        y.store([first_row, first_col + BLOCK_N // 2], right)
        # ANCHOR_END: add-bias
