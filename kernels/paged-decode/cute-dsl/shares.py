"""Divides a batch of uneven requests into equal shares of work, with no help from the host.

The requests lie end to end on one line, each followed by a gap of `setup` tokens that stands for
the cost of starting one. A share is a stretch of that line. Where it overlaps a request, it writes
a partial result to slot `share + request`, which no other overlap has.
"""

from typing import NamedTuple

import cutlass
from cutlass import Int32, cute

GRAIN = 32  # a share is a whole number of tiles
REQUESTS_AT_ONCE = 128


# ANCHOR: shares
class Shares(NamedTuple):
    starts: cute.Tensor  # the tokens before each request, and last their total
    batch: Int32
    count: Int32
    setup: Int32

    def size(self) -> Int32:
        return cute.ceil_div(self.begin(self.batch), self.count * GRAIN) * GRAIN

    def begin(self, request: Int32) -> Int32:
        return self.starts[request] + request * self.setup

    def end(self, request: Int32) -> Int32:
        return self.starts[request + 1] + request * self.setup


@cute.jit
def requests_between(shares: Shares, low: Int32, high: Int32) -> tuple[Int32, Int32]:
    """The first request that overlaps this stretch, and the one after the last. A warp calls it."""
    first, stop = Int32(0), Int32(0)
    for start in cutlass.range(0, shares.batch, REQUESTS_AT_ONCE, unroll=1):
        for offset in cutlass.range_constexpr(0, REQUESTS_AT_ONCE, 32):
            index = start + offset + cute.arch.lane_idx()
            request, exists = cutlass.min(index, shares.batch - 1), index < shares.batch
            first += Int32(exists & (shares.end(request) <= low))
            stop += Int32(exists & (shares.begin(request) < high))
    return cute.arch.warp_redux_sync(first, "add"), cute.arch.warp_redux_sync(stop, "add")


# ANCHOR_END: shares
