"""Attention on [heads, seq, 128] in bf16, with the queries on the MMA's M or, by swap-AB, on N."""

import math

import triton
import triton.language as tl
from tiles import HEAD_DIM, SCALE_LOG2, initial_state, load_tile

HEAD_GROUP = tl.constexpr(8)  # heads that run together, so that their K and V stay in L2


@triton.jit
def attention(
    q: tl.tensor_descriptor,
    k: tl.tensor_descriptor,
    v: tl.tensor_descriptor,
    o: tl.tensor_descriptor,
    heads: tl.tensor,
    seq: tl.tensor,
    causal: tl.tensor,
    BLOCK_M: tl.constexpr,
    BLOCK_N: tl.constexpr,
    SWAP_AB: tl.constexpr,
) -> None:
    KEY_AXIS: tl.constexpr = 0 if SWAP_AB else 1
    # Prologue: load the queries, and start the online softmax's state.
    head, q_tile = longest_first(heads, tl.cdiv(seq, BLOCK_M))
    first_query = q_tile * BLOCK_M
    queries = oriented(load_tile(q, head, first_query), SWAP_AB)
    row_max, row_sum, acc = initial_state(BLOCK_M)
    acc = oriented(acc, SWAP_AB)
    # Query i sees the keys before min(key_limit + i, seq).
    key_limit = first_query + 1 + (1 - causal) * seq
    for start in range(0, min(key_limit + BLOCK_M - 1, seq), BLOCK_N):
        scores = dot(queries, load_tile(k, head, start).T, None, SWAP_AB)
        if start + BLOCK_N > min(key_limit, seq):
            keys = tl.expand_dims(start + tl.arange(0, BLOCK_N), 1 - KEY_AXIS)
            visible = tl.expand_dims(tl.minimum(key_limit + tl.arange(0, BLOCK_M), seq), KEY_AXIS)
            scores = tl.where(keys < visible, scores, -math.inf)
        values = load_tile(v, head, start)
        # ANCHOR: step
        # A thread holds each row's statistics for 2 rows, or with SWAP_AB for a quarter of N.
        new_max = tl.maximum(row_max, tl.max(scores, KEY_AXIS) * SCALE_LOG2)
        probs = tl.exp2(tl.fma(scores, SCALE_LOG2, -tl.expand_dims(new_max, KEY_AXIS)))
        correction = tl.exp2(row_max - new_max)
        row_max, row_sum = new_max, row_sum * correction + tl.sum(probs, KEY_AXIS)
        acc *= tl.expand_dims(correction, KEY_AXIS)
        acc = dot(probs.to(values.dtype), values, acc, SWAP_AB)
        # ANCHOR_END: step
    # Epilogue: normalize. The descriptor drops the rows past the end of the head.
    out = (acc * tl.expand_dims(1 / row_sum, KEY_AXIS)).to(o.dtype)
    o.store([head, first_query, 0], oriented(out, SWAP_AB).reshape(1, BLOCK_M, HEAD_DIM))


@triton.jit
def longest_first(heads: tl.tensor, q_tiles: tl.tensor) -> tl.tuple:
    """This block's head and query tile. Within a group of heads, the last tiles go first."""
    first_head = tl.program_id(0) // (HEAD_GROUP * q_tiles) * HEAD_GROUP
    in_group = tl.program_id(0) % (HEAD_GROUP * q_tiles)
    group_heads = min(HEAD_GROUP, heads - first_head)
    return first_head + in_group % group_heads, q_tiles - 1 - in_group // group_heads


@triton.jit
def dot(a: tl.tensor, b: tl.tensor, acc: tl.tensor | None, SWAP_AB: tl.constexpr) -> tl.tensor:
    """acc + a @ b. With swap-AB, `a` and `acc` are held transposed, so rows are on N."""
    return tl.dot(b.T, a, acc) if SWAP_AB else tl.dot(a, b, acc)


@triton.jit
def oriented(tile: tl.tensor, SWAP_AB: tl.constexpr) -> tl.tensor:
    return tile.T if SWAP_AB else tile
