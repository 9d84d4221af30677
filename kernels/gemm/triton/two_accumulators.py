"""The fused kernel of fused_swiglu.py with an accumulator for each product. ptxas serializes it."""

import triton
import triton.language as tl
from tile_order import rasterize


@triton.jit
def swiglu_gemm(
    x: tl.tensor_descriptor,
    w: tl.tensor_descriptor,
    y: tl.tensor_descriptor,
    m: tl.tensor,
    n: tl.tensor,
    k: tl.tensor,
    BLOCK_M: tl.constexpr,
    OUTPUT_COLS: tl.constexpr,
    BLOCK_K: tl.constexpr,
    GROUP_M: tl.constexpr,
) -> None:
    tile_rows = tl.cdiv(m, BLOCK_M)
    tile_cols = tl.cdiv(n, OUTPUT_COLS)
    for tile in tl.range(tl.program_id(0), tile_rows * tile_cols, tl.num_programs(0), flatten=True):
        row, col = rasterize(tile, tile_rows, tile_cols, GROUP_M)
        first_row, first_col = row * BLOCK_M, col * OUTPUT_COLS
        # ANCHOR: two-accumulators
        gate = tl.zeros((BLOCK_M, OUTPUT_COLS), tl.float32)
        up = tl.zeros((BLOCK_M, OUTPUT_COLS), tl.float32)
        for first_k in range(0, k, BLOCK_K):
            x_tile = x.load([first_row, first_k])
            gate_tile = w.load([0, first_col, first_k]).reshape(OUTPUT_COLS, BLOCK_K)
            up_tile = w.load([1, first_col, first_k]).reshape(OUTPUT_COLS, BLOCK_K)
            gate = tl.dot(x_tile, gate_tile.T, gate)
            up = tl.dot(x_tile, up_tile.T, up)
        # ANCHOR_END: two-accumulators
        y.store([first_row, first_col], (gate * tl.sigmoid(gate) * up).to(tl.bfloat16))
