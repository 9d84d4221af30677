"""Attention on [heads, seq, 128] in bf16, with the queries on the MMA's M or, by swap-AB, on N."""

import math

import cuda.tile as ct
from attention import APPROX, HEAD_DIM, SCALE, ZERO, State

HEAD_GROUP = 8  # heads that run together, so that their K and V stay in L2


@ct.kernel
def attention(
    q: ct.Array,
    k: ct.Array,
    v: ct.Array,
    o: ct.Array,
    causal: int,
    tile_rows: ct.Constant[int],
    tile_keys: ct.Constant[int],
    swap_ab: ct.Constant[bool],
) -> None:
    def tile_of(array: ct.Array, tile: int, rows: int) -> ct.Tile:
        loaded = ct.load(array, (head, tile, 0), (1, rows, HEAD_DIM), padding_mode=ZERO)
        return loaded.reshape((rows, HEAD_DIM))

    def oriented(tile: ct.Tile) -> ct.Tile:
        return ct.transpose(tile) if swap_ab else tile

    def scores_of(kv_tile: int) -> ct.Tile:
        zeros = oriented(ct.zeros((tile_rows, tile_keys), ct.float32))
        return mma(queries, ct.transpose(tile_of(k, kv_tile, tile_keys)), zeros, swap_ab)

    # Prologue: load the queries, and start the online softmax's state.
    seq = q.shape[1]
    head, q_tile = longest_first(q.shape[0], ct.cdiv(seq, tile_rows))
    queries = oriented(tile_of(q, q_tile, tile_rows))
    row_max = oriented(ct.full((tile_rows, 1), -math.inf, ct.float32))
    row_sum = oriented(ct.zeros((tile_rows, 1), ct.float32))
    acc = oriented(ct.zeros((tile_rows, HEAD_DIM), ct.float32))
    # Query i sees the keys before min(key_limit + i, seq).
    key_limit = q_tile * tile_rows + 1 + (1 - causal) * seq
    first_masked = min(key_limit, seq) // tile_keys
    for kv_tile in range(first_masked):
        row_max, row_sum, acc = online_softmax_step(
            (row_max, row_sum, acc), scores_of(kv_tile), tile_of(v, kv_tile, tile_keys), swap_ab
        )
    visible = oriented(ct.minimum(key_limit + ct.arange(tile_rows, dtype=ct.int32), seq)[:, None])
    for kv_tile in range(first_masked, ct.cdiv(min(key_limit + tile_rows - 1, seq), tile_keys)):
        keys = oriented(kv_tile * tile_keys + ct.arange(tile_keys, dtype=ct.int32)[None, :])
        scores = ct.where(keys < visible, scores_of(kv_tile), -math.inf)
        row_max, row_sum, acc = online_softmax_step(
            (row_max, row_sum, acc), scores, tile_of(v, kv_tile, tile_keys), swap_ab
        )
    # Epilogue: normalize and store.
    out = ct.truediv(acc, row_sum, rounding_mode=APPROX, flush_to_zero=True).astype(o.dtype)
    ct.store(o, (head, q_tile, 0), oriented(out).reshape((1, tile_rows, HEAD_DIM)))


def longest_first(heads: int, q_tiles: int) -> tuple[int, int]:
    """This block's head and query tile. Within a group of heads, the last tiles go first."""
    first_head = ct.bid(0) // (HEAD_GROUP * q_tiles) * HEAD_GROUP
    in_group = ct.bid(0) % (HEAD_GROUP * q_tiles)
    group_heads = min(HEAD_GROUP, heads - first_head)
    return first_head + in_group % group_heads, q_tiles - 1 - in_group // group_heads


# ANCHOR: step
def mma(a: ct.Tile, b: ct.Tile, acc: ct.Tile, swap_ab: bool) -> ct.Tile:
    """acc + a @ b. With swap-AB, `a` and `acc` are held transposed, so rows are on N."""
    return ct.mma(ct.transpose(b), a, acc) if swap_ab else ct.mma(a, b, acc)


def online_softmax_step(state: State, scores: ct.Tile, values: ct.Tile, swap_ab: bool) -> State:
    # A thread holds each row's statistics for 2 rows, or with swap-AB for a quarter of N.
    row_max, row_sum, acc = state
    key_axis = 0 if swap_ab else 1
    new_max = ct.maximum(row_max, ct.max(scores, key_axis, keepdims=True) * SCALE)
    probs = ct.exp2(scores * SCALE - new_max, flush_to_zero=True)
    correction = ct.exp2(row_max - new_max, flush_to_zero=True)
    row_sum = row_sum * correction + ct.sum(probs, key_axis, keepdims=True)
    return new_max, row_sum, mma(probs.astype(values.dtype), values, acc * correction, swap_ab)


# ANCHOR_END: step
