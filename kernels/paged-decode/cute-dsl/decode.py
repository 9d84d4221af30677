"""Attention of one new token for each request, over a paged KV cache in bf16 or FP8.

Each warp works alone, on one KV head and one share of the batch's tokens. It has no barrier and no
shared memory. It loads a tile of keys and values into registers, and multiplies while other warps
wait for theirs. With 12 warps and 8 KiB a tile, an SM has up to 96 KiB in flight.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import cutlass
from cuda.bindings.driver import CUstream
from cutlass import Float32, Int32, const_expr, cute
from fragments import HEAD_DIM, Fragments, quad_and_place
from instructions import store_16_bytes
from online_softmax import OnlineSoftmax, start_softmax
from shares import Shares, requests_between

SCALE = math.log2(math.e) / math.sqrt(HEAD_DIM)  # for exp2 in place of exp


class Cache(NamedTuple):
    """[page, KV head, token of the page, column], or if contiguous [KV head, token, column]."""

    k: cute.Pointer
    v: cute.Pointer
    scales: cute.Tensor  # of the keys and of the values, in FP8
    table: cute.Tensor  # (page of the request, request)
    kv_heads: Int32
    page_bits: Int32  # a page has 2 ** page_bits tokens


class Partials(NamedTuple):
    o: cute.Pointer  # [slot, head, column]
    lse: cute.Tensor  # [slot, head], flattened


class Segment(NamedTuple):
    """The part of a request that lies in a warp's share."""

    request: Int32
    kv_head: Int32
    begin: Int32
    end: Int32


@dataclass(frozen=True)
class Decode(Fragments):
    warps: int
    paged: bool

    @cute.jit
    def __call__(
        self,
        q: cute.Pointer,
        k: cute.Pointer,
        v: cute.Pointer,
        kv_scales: cute.Pointer,
        table: cute.Pointer,
        starts: cute.Pointer,
        partial_o: cute.Pointer,
        lse: cute.Pointer,
        batch: Int32,
        kv_heads: Int32,
        group: Int32,
        table_width: Int32,
        page_bits: Int32,
        shares: Int32,
        setup: Int32,
        stream: CUstream,
    ) -> None:
        pages = cute.make_tensor(table, cute.make_layout((table_width, batch)))
        lse_layout = cute.make_layout((shares + batch) * kv_heads * group)
        self.decode(
            q,
            group,
            Cache(k, v, cute.make_tensor(kv_scales, 2), pages, kv_heads, page_bits),
            Shares(cute.make_tensor(starts, cute.make_layout(batch + 1)), batch, shares, setup),
            Partials(partial_o, cute.make_tensor(lse, lse_layout)),
        ).launch(
            grid=(cute.ceil_div(shares * kv_heads, self.warps), 1, 1),
            block=(32 * self.warps, 1, 1),
            min_blocks_per_mp=1,
            stream=stream,
        )

    @cute.kernel
    def decode(
        self, q: cute.Pointer, group: Int32, cache: Cache, shares: Shares, partials: Partials
    ) -> None:
        warp = cute.arch.make_warp_uniform(cute.arch.warp_idx())
        worker = cute.arch.block_idx()[0] * self.warps + warp
        share, kv_head = worker // cache.kv_heads, worker % cache.kv_heads
        # ANCHOR: scales
        # The keys' scale joins the softmax's, and the values' joins the division by the sum.
        score_scale, output_scale = Float32(SCALE), Float32(1)
        if const_expr(self.fp8):
            score_scale, output_scale = SCALE * cache.scales[0], cache.scales[1]
        # ANCHOR_END: scales
        low, high = share * shares.size(), (share + 1) * shares.size()
        first, stop = requests_between(shares, low, high)
        for request in cutlass.range(first, stop, unroll=1):
            origin = shares.begin(request)
            end = cutlass.min(high, shares.end(request)) - origin
            segment = Segment(request, kv_head, cutlass.max(low - origin, 0), end)
            first_head = (request * cache.kv_heads + kv_head) * group
            queries = self.load_queries(q + first_head * HEAD_DIM, group)
            softmax = start_softmax()
            self.attend(queries, cache, shares, segment, score_scale, softmax)
            first_row = ((share + request) * cache.kv_heads + kv_head) * group
            self.store(softmax, output_scale, partials, first_row, group)

    # ANCHOR: find-rows
    def find_rows(self, cache: Cache, shares: Shares, segment: Segment, start: Int32) -> Int32:
        """Lane i finds the row of token `start + i`. Past the end it repeats the last token."""
        position = cutlass.min(start + cute.arch.lane_idx() % self.tile, segment.end - 1)
        if not self.paged:
            tokens = shares.starts[shares.batch]
            return segment.kv_head * tokens + shares.starts[segment.request] + position
        page = cache.table[position >> cache.page_bits, segment.request]
        in_page = position & ((1 << cache.page_bits) - 1)
        return ((page * cache.kv_heads + segment.kv_head) << cache.page_bits) + in_page

    # ANCHOR_END: find-rows

    @cute.jit
    def attend(
        self,
        queries: list[Int32],
        cache: Cache,
        shares: Shares,
        segment: Segment,
        scale: Float32,
        softmax: OnlineSoftmax,
    ) -> None:
        keys, values = self.allocate()
        # ANCHOR: mainloop
        # The page table is read a step ahead, so a step waits for memory only once.
        rows = self.find_rows(cache, shares, segment, segment.begin)
        next_rows = self.find_rows(cache, shares, segment, segment.begin + self.tile)
        self.load_keys(cache.k, rows, keys)
        self.load_values(cache.v, rows, values)
        for start in cutlass.range(segment.begin, segment.end, self.tile, unroll=1):
            probs = softmax.update(self.score(keys, queries), scale, segment.end - start)
            self.accumulate(values, probs, softmax.acc)
            # At the top of the loop, ptxas moves up to half of these loads behind the first MMAs.
            if start + self.tile < segment.end:
                self.load_keys(cache.k, next_rows, keys)
                self.load_values(cache.v, next_rows, values)
                next_rows = self.find_rows(cache, shares, segment, start + 2 * self.tile)
        # ANCHOR_END: mainloop

    @cute.jit
    def store(
        self,
        softmax: OnlineSoftmax,
        scale: Float32,
        partials: Partials,
        first_row: Int32,
        group: Int32,
    ) -> None:
        quad, place = quad_and_place()
        for own in cutlass.range_constexpr(2):
            output, lse = softmax.finish(own, scale)
            head = 2 * place + own
            row = partials.o + (first_row + head) * HEAD_DIM
            for index in cutlass.range_constexpr(0, len(output), 4):
                vector = output[index : index + 4]
                store_16_bytes(row + self.output_column(index), vector, head < group)
            if (quad == 0) & (head < group):
                partials.lse[first_row + head] = lse
