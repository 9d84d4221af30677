"""The attention of attention.py, with each tile's softmax during the previous tile's `p @ v`.

Only the last tile of keys needs a mask. It is taken first, outside the loop, so one loop remains
and the compiler gives it all the buffers.
"""

import math

import cuda.tile as ct
from attention import APPROX, HEAD_DIM, SCALE, ZERO

# A maximum to start from, below any score.
INITIAL_MAX = -1e30


@ct.kernel
def attention(
    q: ct.Array, k: ct.Array, v: ct.Array, o: ct.Array, causal: int, tile: ct.Constant[int]
) -> None:
    """The grid is (heads of a group, query tiles, groups). The longest tiles start first."""
    head = ct.bid(2) * ct.num_blocks(0) + ct.bid(0)
    q_tile = ct.num_blocks(1) - 1 - ct.bid(1)
    if head >= q.shape[0]:  # the last group may be short
        return

    def load(matrix: ct.Array, index: int) -> ct.Tile:
        loaded = ct.load(matrix, (head, index, 0), (1, tile, HEAD_DIM), padding_mode=ZERO)
        return loaded.reshape((tile, HEAD_DIM))

    queries = load(q, q_tile)

    def scores_of(kv_tile: int) -> ct.Tile:
        return ct.mma(queries, ct.transpose(load(k, kv_tile)), ct.zeros((tile, tile), ct.float32))

    # Query i sees the keys before min(key_limit + i, seq).
    seq = q.shape[1]
    key_limit = q_tile * tile + 1 + (1 - causal) * seq
    masked_tile = ct.cdiv(min(key_limit + tile - 1, seq), tile) - 1
    offsets = ct.arange(tile, dtype=ct.int32)
    visible = ct.minimum(key_limit + offsets, seq)[:, None] - masked_tile * tile
    row_max = ct.full((tile, 1), INITIAL_MAX, ct.float32)
    row_sum = ct.zeros((tile, 1), ct.float32)
    acc = ct.zeros((tile, HEAD_DIM), ct.float32)

    # ANCHOR: loop
    scores = ct.where(offsets[None, :] < visible, scores_of(masked_tile), -math.inf)
    row_max, row_sum, probs, correction = softmax_step(row_max, row_sum, scores)
    previous = masked_tile
    for kv_tile in range(masked_tile):
        # This product and this softmax do not depend on each other, so they can overlap.
        acc = ct.mma(probs, load(v, previous), acc * correction)
        row_max, row_sum, probs, correction = softmax_step(row_max, row_sum, scores_of(kv_tile))
        previous = kv_tile
    acc = ct.mma(probs, load(v, previous), acc * correction)
    # ANCHOR_END: loop

    acc = ct.truediv(acc, row_sum, rounding_mode=APPROX, flush_to_zero=True)
    ct.store(o, (head, q_tile, 0), acc.astype(o.dtype).reshape((1, tile, HEAD_DIM)))


def softmax_step(
    row_max: ct.Tile, row_sum: ct.Tile, scores: ct.Tile
) -> tuple[ct.Tile, ct.Tile, ct.Tile, ct.Tile]:
    """The new maximum and sum, the tile's weights, and the factor for the output so far."""
    new_max = ct.maximum(row_max, ct.max(scores, 1, keepdims=True) * SCALE)
    probs = ct.exp2(scores * SCALE - new_max, flush_to_zero=True)
    correction = ct.exp2(row_max - new_max, flush_to_zero=True)
    row_sum = row_sum * correction + ct.sum(probs, 1, keepdims=True)
    return new_max, row_sum, probs.astype(ct.bfloat16), correction
