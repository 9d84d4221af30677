"""y = silu(x @ w[0].T) * (x @ w[1].T), where w[2, n, k] holds the gate and the up weights."""

import triton
import triton.language as tl
from tile_order import rasterize
from tile_parts import column_halves


# ANCHOR: silu
@triton.jit
def silu(gate: tl.tensor, WITH_TANH: tl.constexpr) -> tl.tensor:
    if WITH_TANH:  # one special function in place of an exponential and a reciprocal
        h = 0.5 * gate
        tanh = tl.inline_asm_elementwise(
            "tanh.approx.f32 $0, $1;", "=f,f", [h], tl.float32, is_pure=True, pack=1
        )
        return h * tanh + h
    else:
        return gate * tl.sigmoid(gate)


# ANCHOR_END: silu


# ANCHOR: one-accumulator
@triton.jit
def gate_and_up(
    x: tl.tensor_descriptor,
    w: tl.tensor_descriptor,
    first_row: tl.tensor,
    first_col: tl.tensor,
    k: tl.tensor,
) -> tuple[tl.tensor, tl.tensor]:
    """The block of `w` is [2, OUTPUT_COLS, BLOCK_K], so one load and one dot serve both."""
    BLOCK_N: tl.constexpr = 2 * w.block_shape[1]
    BLOCK_K: tl.constexpr = w.block_shape[2]
    acc = tl.zeros((x.block_shape[0], BLOCK_N), tl.float32)
    for first_k in range(0, k, BLOCK_K):
        w_tile = w.load([0, first_col, first_k]).reshape(BLOCK_N, BLOCK_K)
        acc = tl.dot(x.load([first_row, first_k]), w_tile.T, acc)
    return column_halves(acc)


# ANCHOR_END: one-accumulator


@triton.jit
def swiglu_gemm(
    x: tl.tensor_descriptor,
    w: tl.tensor_descriptor,
    out: tl.tensor_descriptor,
    m: tl.tensor,
    n: tl.tensor,
    k: tl.tensor,
    BLOCK_M: tl.constexpr,
    OUTPUT_COLS: tl.constexpr,
    GROUP_M: tl.constexpr,
    FUSED: tl.constexpr,
    WITH_TANH: tl.constexpr,
) -> None:
    """If FUSED, `out` is y. If not, it is [m, 2, n], and takes both products for another kernel."""
    tile_rows = tl.cdiv(m, BLOCK_M)
    tile_cols = tl.cdiv(n, OUTPUT_COLS)
    for tile in tl.range(tl.program_id(0), tile_rows * tile_cols, tl.num_programs(0), flatten=True):
        row, col = rasterize(tile, tile_rows, tile_cols, GROUP_M)
        first_row, first_col = row * BLOCK_M, col * OUTPUT_COLS
        # ANCHOR: epilogue
        gate, up = gate_and_up(x, w, first_row, first_col, k)
        if FUSED:
            out.store([first_row, first_col], (silu(gate, WITH_TANH) * up).to(tl.bfloat16))
        else:
            out.store([first_row, 0, first_col], gate.to(tl.bfloat16).reshape(out.block_shape))
            out.store([first_row, 1, first_col], up.to(tl.bfloat16).reshape(out.block_shape))
        # ANCHOR_END: epilogue
