"""Sliding-window attention in bf16: a query sees itself and the `window - 1` keys before it."""

import math

import triton
import triton.language as tl
from tiles import HEAD_DIM, initial_state, load_tile, online_softmax_step

# Finite, so that a row whose keys are all masked so far gives 0 and not NaN.
INITIAL_MAX = tl.constexpr(-1e30)


@triton.jit
def attention(
    q: tl.tensor_descriptor,
    k: tl.tensor_descriptor,
    v: tl.tensor_descriptor,
    o: tl.tensor_descriptor,
    seq: tl.tensor,
    window: tl.tensor,
    BLOCK_M: tl.constexpr,
    BLOCK_N: tl.constexpr,
    SKIP: tl.constexpr,
) -> None:
    """The grid is (heads, query tiles). The last tiles have the most keys, so they start first."""
    head = tl.program_id(0)
    first_query = (tl.num_programs(1) - 1 - tl.program_id(1)) * BLOCK_M
    queries = load_tile(q, head, first_query)
    rows = first_query + tl.arange(0, BLOCK_M)[:, None]
    _, row_sum, acc = initial_state(BLOCK_M)
    state = tl.full((BLOCK_M,), INITIAL_MAX, tl.float32), row_sum, acc

    # ANCHOR: loop
    # The tile's first query sees the oldest key, and its last query the newest.
    first_key = max(first_query - window + 1, 0) // BLOCK_N * BLOCK_N if SKIP else 0
    last_query = first_query + BLOCK_M - 1
    for start in range(first_key, min(last_query + 1, seq), BLOCK_N):
        scores = tl.dot(queries, load_tile(k, head, start).T)
        # Between the window's two edges, every query sees every key.
        if start <= last_query - window or start + BLOCK_N - 1 > first_query:
            cols = start + tl.arange(0, BLOCK_N)[None, :]
            scores = tl.where((cols <= rows) & (cols > rows - window), scores, -math.inf)
        values = load_tile(v, head, start)
        state = online_softmax_step(state, scores, values, EXP2=True, FOLD_SCALE=True)
    # ANCHOR_END: loop

    _, row_sum, acc = state
    acc *= (1 / row_sum)[:, None]
    o.store([head, first_query, 0], acc.to(o.dtype).reshape(1, BLOCK_M, HEAD_DIM))
