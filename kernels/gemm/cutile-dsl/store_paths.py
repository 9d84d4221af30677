"""The GEMM of gemm.py, with TMA allowed or forbidden for its store alone.

It has a block for each tile, since in a persistent loop the store without TMA also spills.
"""

import cuda.tile as ct
from gemm import rasterize
from tile_product import multiply


@ct.kernel
def gemm(
    a: ct.Array,
    b: ct.Array,
    c: ct.Array,
    tile_m: ct.Constant[int],
    tile_n: ct.Constant[int],
    tile_k: ct.Constant[int],
    group_m: ct.Constant[int],
    latency: ct.Constant[int],
    tma_store: ct.Constant[bool],
) -> None:
    tile_rows = ct.cdiv(c.shape[0], tile_m)
    tile_cols = ct.cdiv(c.shape[1], tile_n)
    row, col = rasterize(ct.bid(0), tile_rows, tile_cols, group_m)
    # ANCHOR: store
    acc = multiply(a, b, row, col, tile_m, tile_n, tile_k, latency)
    ct.store(c, (row, col), acc.astype(c.dtype), allow_tma=tma_store)
    # ANCHOR_END: store
