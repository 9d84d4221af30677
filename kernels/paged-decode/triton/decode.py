"""Attention of one new token for each request, over a paged KV cache in bf16 or FP8.

A program takes one KV head and one share of the batch's tokens. The cache is
[page, KV head, token of the page, column], or if contiguous [KV head, token, column].
"""

import math

import triton
import triton.language as tl
from shares import extent, requests_between, share_size

HEAD_DIM = tl.constexpr(128)
BLOCK_M = tl.constexpr(16)  # the query heads of a KV head, padded to the height of an MMA
SCALE = tl.constexpr(math.log2(math.e) / math.sqrt(128))  # for exp2 in place of exp


@triton.jit
def decode(
    q: tl.tensor,
    k: tl.tensor,
    v: tl.tensor,
    kv_scales: tl.tensor,
    table: tl.tensor,
    starts: tl.tensor,
    partial_o: tl.tensor,
    lse: tl.tensor,
    batch: tl.tensor,
    group: tl.tensor,
    table_width: tl.tensor,
    page_bits: tl.tensor,
    setup: tl.tensor,
    BLOCK_N: tl.constexpr,
    PAGED: tl.constexpr,
    FP8: tl.constexpr,
) -> None:
    kv_head, kv_heads, share = tl.program_id(0), tl.num_programs(0), tl.program_id(1)
    heads, cols = tl.arange(0, BLOCK_M), tl.arange(0, HEAD_DIM)
    tokens = tl.load(starts + batch)
    # ANCHOR: scales
    # The keys' scale joins the softmax's, and the values' joins the division by the sum.
    score_scale = SCALE * tl.load(kv_scales) if FP8 else SCALE
    output_scale = tl.load(kv_scales + 1) if FP8 else 1.0
    # One instruction widens two FP8 values to fp16. Hopper has none that gives bf16.
    dtype: tl.constexpr = tl.float16 if FP8 else tl.bfloat16
    # ANCHOR_END: scales
    size = share_size(starts, batch, tl.num_programs(1), setup)
    low, high = share * size, (share + 1) * size
    first, stop = requests_between(starts, batch, setup, low, high)
    for request in range(first, stop):
        origin, request_end = extent(starts, request, setup)
        begin, end = tl.maximum(low - origin, 0), tl.minimum(high, request_end) - origin
        query_rows = (request * kv_heads + kv_head) * group + tl.minimum(heads, group - 1)
        queries = tl.load(q + query_rows[:, None] * HEAD_DIM + cols).to(dtype)
        request_start, pages = origin - request * setup, table + request * table_width
        head_max = tl.full((BLOCK_M,), -math.inf, tl.float32)
        head_sum = tl.zeros((BLOCK_M,), tl.float32)
        acc = tl.zeros((BLOCK_M, HEAD_DIM), tl.float32)
        for start in range(begin, end, BLOCK_N):
            # ANCHOR: find-rows
            # Past the end, repeat the last token: the rest of its page may hold anything.
            position = tl.minimum(start + tl.arange(0, BLOCK_N), end - 1)
            if PAGED:
                page = tl.load(pages + (position >> page_bits))
                in_page = position & ((1 << page_bits) - 1)
                rows = ((page * kv_heads + kv_head) << page_bits) + in_page
            else:
                rows = kv_head * tokens + request_start + position
            offsets = rows.to(tl.int64)[:, None] * HEAD_DIM + cols
            keys, values = tl.load(k + offsets), tl.load(v + offsets)
            # ANCHOR_END: find-rows
            # ANCHOR: widen
            keys, values = keys.to(dtype), values.to(dtype)
            scores = tl.dot(queries, keys.T) * score_scale
            # ANCHOR_END: widen
            scores = tl.where(start + tl.arange(0, BLOCK_N) < end, scores, -math.inf)
            new_max = tl.maximum(head_max, tl.max(scores, 1))
            probs, correction = tl.exp2(scores - new_max[:, None]), tl.exp2(head_max - new_max)
            head_max, head_sum = new_max, head_sum * correction + tl.sum(probs, 1)
            acc = tl.dot(probs.to(dtype), values, acc * correction[:, None])
        # The output of this part of the request, and its log-sum-exp (LSE) in base 2.
        slot_rows = ((share + request) * kv_heads + kv_head) * group + heads
        acc *= (output_scale / head_sum)[:, None]
        tl.store(partial_o + slot_rows[:, None] * HEAD_DIM + cols, acc, heads[:, None] < group)
        tl.store(lse + slot_rows, head_max + tl.log2(head_sum), heads < group)
