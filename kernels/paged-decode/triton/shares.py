"""Divides uneven requests into equal shares of work, as ../cute-dsl/shares.py explains."""

import triton
import triton.language as tl

GRAIN = tl.constexpr(32)
REQUESTS_AT_ONCE = tl.constexpr(256)


@triton.jit
def share_size(
    starts: tl.tensor, batch: tl.tensor, shares: tl.tensor, setup: tl.tensor
) -> tl.tensor:
    return tl.cdiv(tl.load(starts + batch) + batch * setup, shares * GRAIN) * GRAIN


@triton.jit
def extent(starts: tl.tensor, request: tl.tensor, setup: tl.tensor) -> tl.tuple:
    """Where a request begins and ends on the line."""
    gaps = request * setup
    return tl.load(starts + request) + gaps, tl.load(starts + request + 1) + gaps


@triton.jit
def requests_between(
    starts: tl.tensor, batch: tl.tensor, setup: tl.tensor, low: tl.tensor, high: tl.tensor
) -> tl.tuple:
    """The first request that overlaps this stretch, and the one after the last."""
    first, stop = 0, 0
    for start in range(0, batch, REQUESTS_AT_ONCE):
        request = start + tl.arange(0, REQUESTS_AT_ONCE)
        begin, end = extent(starts, tl.minimum(request, batch - 1), setup)
        first += tl.sum(((request < batch) & (end <= low)).to(tl.int32))
        stop += tl.sum(((request < batch) & (begin < high)).to(tl.int32))
    return first, stop
