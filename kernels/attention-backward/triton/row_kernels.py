"""The kernels before and after the main one. Their grids are (padded / BLOCK, heads)."""

import math

import triton
import triton.language as tl
from tiles import HEAD_DIM, LOG2_E, SCALE


@triton.jit
def preprocess(
    o: tl.tensor,
    do: tl.tensor,
    lse: tl.tensor,
    stats: tl.tensor,
    dq_sums: tl.tensor,
    seq: tl.tensor,
    padded: tl.tensor,
    BLOCK: tl.constexpr,
    WITH_DQ: tl.constexpr,
) -> None:
    """Each query's statistics, and zeros in the sums of dq."""
    head, queries = tl.program_id(1).to(tl.int64), tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    rows, dims = head * seq + tl.minimum(queries, seq - 1), tl.arange(0, HEAD_DIM)
    offsets = rows[:, None] * HEAD_DIM + dims
    delta = tl.sum(tl.load(o + offsets).to(tl.float32) * tl.load(do + offsets).to(tl.float32), 1)
    # An infinite log-sum-exp makes p zero for the queries past the end of the head.
    row_lse = tl.where(queries < seq, tl.load(lse + rows) * LOG2_E, math.inf)
    tl.store(stats + 2 * head * padded + queries, row_lse)
    tl.store(stats + (2 * head + 1) * padded + queries, delta)
    # ANCHOR: zeros
    if WITH_DQ:
        tl.store(dq_sums + (head * padded + queries)[:, None] * HEAD_DIM + dims, 0.0)
    # ANCHOR_END: zeros


@triton.jit
def postprocess(
    dq_sums: tl.tensor, dq: tl.tensor, seq: tl.tensor, padded: tl.tensor, BLOCK: tl.constexpr
) -> None:
    """Scale the sums of dq, and round them to bf16."""
    head, queries = tl.program_id(1).to(tl.int64), tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    queries, dims = queries[:, None], tl.arange(0, HEAD_DIM)
    # ANCHOR: read-sums
    sums = tl.load(dq_sums + (head * padded + queries) * HEAD_DIM + dims)
    tl.store(dq + (head * seq + queries) * HEAD_DIM + dims, sums * SCALE, mask=queries < seq)
    # ANCHOR_END: read-sums
