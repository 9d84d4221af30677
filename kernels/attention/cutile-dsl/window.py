"""Sliding-window attention in bf16: a query sees itself and the `window - 1` keys before it."""

import math

import cuda.tile as ct
from attention import APPROX, HEAD_DIM, ZERO, online_softmax_step

# Finite, so that a row whose keys are all masked so far gives 0 and not NaN.
INITIAL_MAX = -1e30


@ct.kernel
def attention(
    q: ct.Array,
    k: ct.Array,
    v: ct.Array,
    o: ct.Array,
    window: int,
    tile_m: ct.Constant[int],
    tile_n: ct.Constant[int],
    skip: ct.Constant[bool],
) -> None:
    """The grid is (heads, query tiles). The last tiles have the most keys, so they start first."""
    head, q_tile = ct.bid(0), ct.num_blocks(1) - 1 - ct.bid(1)
    seq, first_query = q.shape[1], q_tile * tile_m

    def load(matrix: ct.Array, tile: int, tokens: int) -> ct.Tile:
        loaded = ct.load(matrix, (head, tile, 0), (1, tokens, HEAD_DIM), padding_mode=ZERO)
        return loaded.reshape((tokens, HEAD_DIM))

    queries = load(q, q_tile, tile_m)
    row_max = ct.full((tile_m, 1), INITIAL_MAX, ct.float32)
    row_sum = ct.zeros((tile_m, 1), ct.float32)
    acc = ct.zeros((tile_m, HEAD_DIM), ct.float32)
    rows = first_query + ct.arange(tile_m, dtype=ct.int32)[:, None]

    # ANCHOR: loop
    # The tile's first query sees the oldest key, and its last query the newest.
    oldest_key = max(first_query - window + 1, 0) if skip else 0
    end_key = min(first_query + tile_m, seq)
    for kv_tile in range(oldest_key // tile_n, ct.cdiv(end_key, tile_n)):
        keys = ct.transpose(load(k, kv_tile, tile_n))
        scores = ct.mma(queries, keys, ct.zeros((tile_m, tile_n), ct.float32))
        cols = kv_tile * tile_n + ct.arange(tile_n, dtype=ct.int32)[None, :]
        scores = ct.where((cols <= rows) & (cols > rows - window), scores, -math.inf)
        # ANCHOR_END: loop
        values = load(v, kv_tile, tile_n)
        row_max, row_sum, acc = online_softmax_step(
            (row_max, row_sum, acc), scores, values, fast_math=True, fold_scale=True
        )

    acc = ct.truediv(acc, row_sum, rounding_mode=APPROX, flush_to_zero=True)
    ct.store(o, (head, q_tile, 0), acc.astype(o.dtype).reshape((1, tile_m, HEAD_DIM)))
