"""y = silu(x @ w[0].T) * (x @ w[1].T), where w[2, n, k] holds the gate and the up weights."""

import cuda.tile as ct
from gemm import ZERO, rasterize
from tile_product import load_rows


# ANCHOR: swiglu
def swiglu(gate: ct.Tile, up: ct.Tile) -> ct.Tile:
    """With h = gate / 2, silu(gate) = h * tanh(h) + h: one special function in place of two."""
    h = 0.5 * gate
    return (h * ct.tanh(h, rounding_mode=ct.RoundingMode.APPROX) + h) * up


# ANCHOR_END: swiglu


@ct.kernel
def swiglu_gemm(
    x: ct.Array,
    w: ct.Array,
    out: ct.Array,
    tile_m: ct.Constant[int],
    output_cols: ct.Constant[int],
    tile_k: ct.Constant[int],
    group_m: ct.Constant[int],
    latency: ct.Constant[int],
    fused: ct.Constant[bool],
) -> None:
    """If `fused`, `out` is y. If not, it is [m, 2, n], and takes both products."""
    tile_rows = ct.cdiv(x.shape[0], tile_m)
    tile_cols = ct.cdiv(w.shape[1], output_cols)
    for tile in range(ct.bid(0), tile_rows * tile_cols, ct.num_blocks(0)):
        row, col = rasterize(tile, tile_rows, tile_cols, group_m)
        # ANCHOR: one-accumulator
        acc = ct.zeros((tile_m, 2 * output_cols), ct.float32)
        for k_tile in range(ct.cdiv(x.shape[1], tile_k)):
            x_tile = load_rows(x, row, k_tile, tile_m, tile_k, latency)
            w_tiles = ct.load(
                w, (0, col, k_tile), (2, output_cols, tile_k), padding_mode=ZERO, latency=latency
            )
            acc = ct.mma(x_tile, ct.transpose(w_tiles.reshape((2 * output_cols, tile_k))), acc)
        gate = ct.extract(acc, (0, 0), (tile_m, output_cols))
        up = ct.extract(acc, (0, 1), (tile_m, output_cols))
        # ANCHOR_END: one-accumulator
        # ANCHOR: epilogue
        if fused:
            ct.store(out, (row, col), swiglu(gate, up).astype(out.dtype))
        else:
            ct.store(out, (row, 0, col), gate.astype(out.dtype)[:, None, :])
            ct.store(out, (row, 1, col), up.astype(out.dtype)[:, None, :])
        # ANCHOR_END: epilogue
