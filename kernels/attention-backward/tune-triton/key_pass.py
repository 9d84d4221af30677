"""dk, dv and the sums of dq for causal attention on [heads, seq, 128] in bf16.

A program owns BLOCK_K keys. Scores are computed transposed, with a row for each key.
"""

import triton
import triton.language as tl
from tiles import HEAD_DIM, LOG2_E, SCALE, head_and_rank, load_stats, load_tile, store_tile


@triton.jit
def key_pass(
    q: tl.tensor_descriptor,
    k: tl.tensor_descriptor,
    v: tl.tensor_descriptor,
    do: tl.tensor_descriptor,
    stats: tl.tensor,
    dq_sums: tl.core.base_value,  # a tensor descriptor if BULK, and else a pointer
    dk: tl.tensor_descriptor,
    dv: tl.tensor_descriptor,
    heads: tl.tensor,
    padded: tl.tensor,
    head_group: tl.tensor,
    BLOCK_Q: tl.constexpr,
    BLOCK_K: tl.constexpr,
    WITH_DQ: tl.constexpr,
    BULK: tl.constexpr,
    ORDER: tl.constexpr,
    DQ_T: tl.constexpr,
) -> None:
    """`padded` is the sequence length, rounded up to whole tiles."""
    head, key_tile = head_and_rank(heads, padded // BLOCK_K, head_group)
    first_key = key_tile * BLOCK_K
    keys, values = load_tile(k, head, first_key), load_tile(v, head, first_key)
    dk_acc = tl.zeros((BLOCK_K, HEAD_DIM), tl.float32)
    dv_acc = tl.zeros((BLOCK_K, HEAD_DIM), tl.float32)

    # ANCHOR: mainloop
    for start in range(first_key, padded, BLOCK_Q):
        queries, do_tile = load_tile(q, head, start), load_tile(do, head, start)
        positions = start + tl.arange(0, BLOCK_Q)
        lse, delta = stats.load([head, 0, start]).reshape(BLOCK_Q), stats.load([head, 1, start]).reshape(BLOCK_Q)
        p = tl.exp2(tl.dot(keys, queries.T) * (SCALE * LOG2_E) - lse[None, :])
        if start < first_key + BLOCK_K:
            p = tl.where(first_key + tl.arange(0, BLOCK_K)[:, None] <= positions[None, :], p, 0.0)
        if ORDER == 1:
            dp = tl.dot(values, do_tile.T)
        dv_acc = tl.dot(p.to(tl.bfloat16), do_tile, dv_acc)
        if ORDER != 1:
            dp = tl.dot(values, do_tile.T)
        ds = (p * (dp - delta[None, :])).to(tl.bfloat16)
        # ANCHOR: dq
        if ORDER < 2:
            dk_acc = tl.dot(ds, queries, dk_acc)
        if WITH_DQ:
            dq = tl.dot(keys.T, ds).T if DQ_T else tl.dot(ds.T, keys)
            if ORDER == 2:
                dk_acc = tl.dot(ds, queries, dk_acc)
            add_dq(dq_sums, head * padded + start, dq, BULK)
        if ORDER == 3:
            dk_acc = tl.dot(ds, queries, dk_acc)
        # ANCHOR_END: dq
    # ANCHOR_END: mainloop

    store_tile(dk, head, first_key, dk_acc * SCALE)
    store_tile(dv, head, first_key, dv_acc)


# ANCHOR: add
@triton.jit
def add_dq(
    sums: tl.core.base_value, first_row: tl.tensor, dq: tl.tensor, BULK: tl.constexpr
) -> None:
    if BULK:
        # ANCHOR: bulk-add
        sums.atomic_add([first_row, 0], dq)  # `sums` is a tensor descriptor
        # ANCHOR_END: bulk-add
    else:
        # ANCHOR: atomics
        offsets = tl.arange(0, dq.shape[0])[:, None] * HEAD_DIM + tl.arange(0, HEAD_DIM)
        tl.atomic_add(sums + first_row.to(tl.int64) * HEAD_DIM + offsets, dq, sem="relaxed")
        # ANCHOR_END: atomics


# ANCHOR_END: add
