"""y[m, n] = x[m, k] @ w[n, k].T + bias[n], with the bias added to the fp32 accumulators."""

import cuda.tile as ct
from gemm import rasterize
from tile_product import multiply


@ct.kernel
def bias_gemm(
    x: ct.Array,
    w: ct.Array,
    bias: ct.Array,
    y: ct.Array,
    tile_m: ct.Constant[int],
    tile_n: ct.Constant[int],
    tile_k: ct.Constant[int],
    group_m: ct.Constant[int],
    latency: ct.Constant[int],
) -> None:
    tile_rows = ct.cdiv(y.shape[0], tile_m)
    tile_cols = ct.cdiv(y.shape[1], tile_n)
    for tile in range(ct.bid(0), tile_rows * tile_cols, ct.num_blocks(0)):
        row, col = rasterize(tile, tile_rows, tile_cols, group_m)
        # ANCHOR: add-bias
        acc = multiply(x, w, row, col, tile_m, tile_n, tile_k, latency)
        biases = ct.load(bias, (col,), (tile_n,), padding_mode=ct.PaddingMode.ZERO)
        acc = acc + biases.astype(ct.float32)[None, :]
        ct.store(y, (row, col), acc.astype(y.dtype))
        # ANCHOR_END: add-bias
