"""The second kernel: it merges the partial results of each request by their log-sum-exp (LSE)."""

import math
from functools import reduce

import cutlass
from cuda.bindings.driver import CUstream
from cutlass import BFloat16, Float32, Int32, cute
from fragments import HEAD_DIM
from online_softmax import exp2
from shares import Shares

WARPS = 4
VECTOR = HEAD_DIM // 32
SLOTS_AT_ONCE = 4  # their loads overlap, which a long request needs


@cute.jit
def merge(
    partial_o: cute.Pointer,
    lse: cute.Pointer,
    starts: cute.Pointer,
    o: cute.Pointer,
    batch: Int32,
    heads: Int32,
    shares: Int32,
    setup: Int32,
    stream: CUstream,
) -> None:
    merge_head(
        cute.make_tensor(partial_o, cute.make_layout((VECTOR, 32, heads, shares + batch))),
        cute.make_tensor(lse, cute.make_layout((heads, shares + batch))),
        cute.make_tensor(o, cute.make_layout((VECTOR, 32, heads, batch))),
        Shares(cute.make_tensor(starts, cute.make_layout(batch + 1)), batch, shares, setup),
    ).launch(grid=(batch, cute.ceil_div(heads, WARPS), 1), block=(32, WARPS, 1), stream=stream)


@cute.kernel
def merge_head(partial_o: cute.Tensor, lse: cute.Tensor, o: cute.Tensor, shares: Shares) -> None:
    """A warp takes one head of one request."""
    lane, warp, _ = cute.arch.thread_idx()
    request, block, _ = cute.arch.block_idx()
    head = block * WARPS + warp
    first = shares.begin(request) // shares.size() + request
    last = (shares.end(request) - 1) // shares.size() + request
    if head < lse.shape[0]:
        largest, total = Float32(-math.inf), Float32(0)
        merged = cute.full(VECTOR, 0.0, Float32)
        for start in cutlass.range(first, last + 1, SLOTS_AT_ONCE, unroll=1):
            slots = [cutlass.min(start + index, last) for index in range(SLOTS_AT_ONCE)]
            slot_lse = [lse[head, slot] for slot in slots]
            slot_o = [partial_o[None, lane, head, slot].load() for slot in slots]
            new_largest = reduce(cute.arch.fmax, slot_lse, largest)
            correction = exp2(largest - new_largest)
            largest, total, merged = new_largest, total * correction, merged * correction
            for index in cutlass.range_constexpr(SLOTS_AT_ONCE):
                weight = exp2(slot_lse[index] - largest) * Float32(start + index <= last)
                total, merged = total + weight, merged + slot_o[index] * weight
        o[None, lane, head, request].store((merged * (1.0 / total)).to(BFloat16))
