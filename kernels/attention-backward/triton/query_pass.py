"""dq by a second pass: a program owns a tile of queries, and computes their p and dp again."""

import triton
import triton.language as tl
from tiles import HEAD_DIM, LOG2_E, SCALE, head_and_rank, load_stats, load_tile, store_tile


@triton.jit
def query_pass(
    q: tl.tensor_descriptor,
    k: tl.tensor_descriptor,
    v: tl.tensor_descriptor,
    do: tl.tensor_descriptor,
    stats: tl.tensor,
    dq: tl.tensor_descriptor,
    heads: tl.tensor,
    padded: tl.tensor,
    head_group: tl.tensor,
    OWN_QUERIES: tl.constexpr,
    STEP_KEYS: tl.constexpr,
) -> None:
    head, rank = head_and_rank(heads, padded // OWN_QUERIES, head_group)
    first_query = padded - (rank + 1) * OWN_QUERIES  # the last queries see the most keys
    positions = first_query + tl.arange(0, OWN_QUERIES)
    queries, do_tile = load_tile(q, head, first_query), load_tile(do, head, first_query)
    lse, delta = load_stats(stats, head, positions, padded)

    # ANCHOR: mainloop
    acc = tl.zeros((OWN_QUERIES, HEAD_DIM), tl.float32)
    for start in range(0, first_query + OWN_QUERIES, STEP_KEYS):
        keys, values = load_tile(k, head, start), load_tile(v, head, start)
        # The key pass has computed both of these already.
        scores, dp = tl.dot(queries, keys.T), tl.dot(do_tile, values.T)
        p = tl.exp2(scores * (SCALE * LOG2_E) - lse[:, None])
        if start + STEP_KEYS > first_query:
            p = tl.where(start + tl.arange(0, STEP_KEYS)[None, :] <= positions[:, None], p, 0.0)
        acc = tl.dot((p * (dp - delta[:, None])).to(tl.bfloat16), keys, acc)
    store_tile(dq, head, first_query, acc * SCALE)
    # ANCHOR_END: mainloop
