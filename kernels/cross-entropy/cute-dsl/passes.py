"""The two passes of a thread block over its part of a row of logits.

A part is (value of a vector, vector). Thread t takes the vectors t, t + threads, and so on.
"""

import cutlass
from cutlass import BFloat16, Float32, Int32, cute
from cutlass.cute.nvgpu import CacheEvictionPriority as Eviction
from log_sum import LOG2_E, LOWEST, Partial, exp2

VECTOR = 8  # bf16 values in an access of 16 bytes
BATCH = 4  # vectors that a thread loads before it uses the first


@cute.jit
def load_batch(
    part: cute.Tensor,
    first: Int32,
    threads: cutlass.Constexpr[int],
    eviction: cutlass.Constexpr[Eviction] = Eviction.EVICT_NORMAL,
) -> cute.Tensor:
    batch = cute.make_rmem_tensor((VECTOR, BATCH), BFloat16)
    batch.fill(-float("inf"))
    for step in cutlass.range_constexpr(BATCH):
        vector = first + step * threads
        if vector < part.shape[1]:
            cute.autovec_copy(part[None, vector], batch[None, step], l1c_evict_priority=eviction)
    return batch


@cute.jit
def store_batch(
    batch: cute.Tensor,
    part: cute.Tensor,
    first: Int32,
    threads: cutlass.Constexpr[int],
    eviction: cutlass.Constexpr[Eviction],
) -> None:
    for step in cutlass.range_constexpr(BATCH):
        vector = first + step * threads
        if vector < part.shape[1]:
            cute.autovec_copy(batch[None, step], part[None, vector], l1c_evict_priority=eviction)


@cute.jit
def sum_exponentials(logits: cute.Tensor, threads: cutlass.Constexpr[int]) -> Partial:
    """This thread's share of the sum."""
    peak, total = Float32(LOWEST), Float32(0)
    thread = cute.arch.thread_idx()[0]
    for first in cutlass.range(thread, logits.shape[1], BATCH * threads, unroll=1):
        batch = load_batch(logits, first, threads)
        peak, total = Partial(peak, total).add_logits(batch.load().to(Float32))
    return Partial(peak, total)


@cute.jit
def store_softmax(
    logits: cute.Tensor,
    gradient: cute.Tensor,
    log2_sum: Float32,
    threads: cutlass.Constexpr[int],
    evict_first: cutlass.Constexpr[bool],
) -> None:
    eviction = Eviction.EVICT_FIRST if evict_first else Eviction.EVICT_NORMAL
    batches = cute.ceil_div(logits.shape[1], BATCH * threads)
    for done in cutlass.range(batches, unroll=1):
        # Backwards, since the end of the first pass is the likeliest to be still in L2.
        first = (batches - 1 - done) * BATCH * threads + cute.arch.thread_idx()[0]
        batch = load_batch(logits, first, threads, eviction)
        batch.store(exp2(batch.load().to(Float32) * LOG2_E - log2_sum).to(BFloat16))
        store_batch(batch, gradient, first, threads, eviction)
