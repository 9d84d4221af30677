"""The second kernel: it merges the partial results of each request by their log-sum-exp (LSE)."""

import math

import triton
import triton.language as tl
from decode import HEAD_DIM
from shares import extent, share_size

SLOTS_AT_ONCE = tl.constexpr(16)


@triton.jit
def merge(
    partial_o: tl.tensor,
    lse: tl.tensor,
    starts: tl.tensor,
    o: tl.tensor,
    shares: tl.tensor,
    setup: tl.tensor,
) -> None:
    """A program takes one head of one request."""
    head, heads, request = tl.program_id(0), tl.num_programs(0), tl.program_id(1)
    size = share_size(starts, tl.num_programs(1), shares, setup)
    begin, end = extent(starts, request, setup)
    first, last = begin // size + request, (end - 1) // size + request
    cols = tl.arange(0, HEAD_DIM)
    largest, total, merged = -math.inf, 0.0, tl.zeros((HEAD_DIM,), tl.float32)
    for start in range(first, last + 1, SLOTS_AT_ONCE):
        slots = start + tl.arange(0, SLOTS_AT_ONCE)[:, None]
        rows = slots * heads + head
        slot_lse = tl.load(lse + rows, slots <= last, other=-math.inf)
        slot_o = tl.load(partial_o + rows * HEAD_DIM + cols, slots <= last, other=0)
        new_largest = tl.maximum(largest, tl.max(slot_lse))
        weights, correction = tl.exp2(slot_lse - new_largest), tl.exp2(largest - new_largest)
        largest, total = new_largest, total * correction + tl.sum(weights)
        merged = merged * correction + tl.sum(slot_o * weights, 0)
    tl.store(o + (request * heads + head) * HEAD_DIM + cols, merged / total)
