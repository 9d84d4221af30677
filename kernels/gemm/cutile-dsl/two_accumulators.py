"""The fused kernel of fused_swiglu.py with an accumulator for each product. It is serialized."""

import cuda.tile as ct
from fused_swiglu import swiglu
from gemm import ZERO, rasterize
from tile_product import load_rows


@ct.kernel
def swiglu_gemm(
    x: ct.Array,
    w: ct.Array,
    y: ct.Array,
    tile_m: ct.Constant[int],
    output_cols: ct.Constant[int],
    tile_k: ct.Constant[int],
    group_m: ct.Constant[int],
    latency: ct.Constant[int],
) -> None:
    tile_rows = ct.cdiv(y.shape[0], tile_m)
    tile_cols = ct.cdiv(y.shape[1], output_cols)
    w_shape = (1, output_cols, tile_k)
    for tile in range(ct.bid(0), tile_rows * tile_cols, ct.num_blocks(0)):
        row, col = rasterize(tile, tile_rows, tile_cols, group_m)
        # ANCHOR: two-accumulators
        gate = ct.zeros((tile_m, output_cols), ct.float32)
        up = ct.zeros((tile_m, output_cols), ct.float32)
        for k_tile in range(ct.cdiv(x.shape[1], tile_k)):
            x_tile = load_rows(x, row, k_tile, tile_m, tile_k, latency)
            gate_tile = ct.load(w, (0, col, k_tile), w_shape, padding_mode=ZERO, latency=latency)
            up_tile = ct.load(w, (1, col, k_tile), w_shape, padding_mode=ZERO, latency=latency)
            gate = ct.mma(x_tile, ct.transpose(gate_tile.reshape(w_shape[1:])), gate)
            up = ct.mma(x_tile, ct.transpose(up_tile.reshape(w_shape[1:])), up)
        # ANCHOR_END: two-accumulators
        ct.store(y, (row, col), swiglu(gate, up).astype(y.dtype))
