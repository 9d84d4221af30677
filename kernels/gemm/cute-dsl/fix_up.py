"""The fix-up: how the workers that share a tile add their sums, inside the kernel.

A block whose share stops inside a tile writes its accumulators to global memory, and sets a flag.
The block that finishes the tile adds them to its own, in a fixed order. It waits only for blocks
of a lower index, which write before they wait for anything, so there is no cycle.

A flag counts as set only if it holds one 64-bit pattern, and its reader clears it. So the flags
need no memset before a launch. Launches that may overlap need buffers of their own.
"""

from typing import NamedTuple

import cutlass
from cutlass import Float32, Int32, Int64, cute
from schedule import Work

WARP = 32
VECTOR = 4  # floats in a 16-byte access
FLAG_SET = 0x7FA5_C3E1_7F96_D2B4  # two signalling NaNs, which no fp32 arithmetic writes


class FixUp(NamedTuple):
    partials: cute.Pointer  # a tile of fp32 for each slot
    flags: cute.Pointer  # an Int64 for each slot
    written: cute.Pointer  # an mbarrier: this block's partial sums have been stored
    ready: cute.Pointer  # an mbarrier: those that it needs can be loaded


@cute.jit
def make_fix_up(
    allocator: cutlass.Constexpr,
    partials: cute.Pointer,
    flags: cute.Pointer,
    consumer_threads: cutlass.Constexpr[int],
) -> FixUp:
    barriers = allocator.allocate_array(Int64, 2, byte_alignment=8)
    if cute.arch.thread_idx()[0] == 0:
        cute.arch.mbarrier_init(barriers, consumer_threads)
        cute.arch.mbarrier_init(barriers + 1, WARP)
    return FixUp(partials, cute.recast_ptr(flags, dtype=Int64), barriers, barriers + 1)


def partial_of(fix_up: FixUp, slot: Int32, values: int, threads: int) -> cute.Tensor:
    """This thread's values in a block's partial sums. They lie in register order, coalesced."""
    offset = (slot * (values // VECTOR) * threads + cute.arch.thread_idx()[0]) * VECTOR
    layout = cute.make_layout((VECTOR, values // VECTOR), stride=(1, VECTOR * threads))
    return cute.make_tensor(fix_up.partials + cute.assume(offset, divby=VECTOR), layout)


def as_vectors(acc: cute.Tensor) -> cute.Tensor:
    return cute.make_tensor(acc.iterator, cute.make_layout((VECTOR, cute.size(acc) // VECTOR)))


def slot_of(share: Int32, cluster: int) -> Int32:
    """Where the block of this one's rank, in the worker that has the share, leaves its sums."""
    return share * cluster + cute.arch.block_idx()[0] % cluster


def earlier_slots(work: Work, cluster: int) -> tuple[Int32, Int32]:
    """The range of slots for the tile that this block finishes, in steps of `cluster`."""
    first_share = work.schedule.first_share_of(work.first_split_tile)
    return slot_of(first_share, cluster), slot_of(work.share, cluster)


# ANCHOR: flags
@cute.jit
def exchange_flags(fix_up: FixUp, work: Work, cluster: cutlass.Constexpr[int]) -> None:
    """A spare warp runs this, so that the consumers wait for no fence and poll no flag."""
    lane = cute.arch.lane_idx()
    if work.leaves_a_partial():
        cute.arch.mbarrier_wait(fix_up.written, 0)
        if lane == 0:
            flag = fix_up.flags + slot_of(work.share, cluster)
            cute.arch.store(flag, Int64(FLAG_SET), sem="release", scope="gpu")
    cute.arch.sync_warp()
    if work.needs_partials():
        first, stop = earlier_slots(work, cluster)
        for slot in cutlass.range(first + lane * cluster, stop, WARP * cluster, unroll=1):
            seen = Int64(0)
            while seen != FLAG_SET:
                seen = cute.arch.load(fix_up.flags + slot, Int64, sem="acquire", scope="gpu")
            cute.arch.store(fix_up.flags + slot, Int64(0), sem="relaxed", scope="gpu")
        cute.arch.mbarrier_arrive(fix_up.ready)


# ANCHOR_END: flags


# ANCHOR: partials
def store_partial(fix_up: FixUp, work: Work, acc: cute.Tensor, threads: int, cluster: int) -> None:
    partial = partial_of(fix_up, slot_of(work.share, cluster), cute.size(acc), threads)
    cute.autovec_copy(as_vectors(acc), partial)
    cute.arch.mbarrier_arrive(fix_up.written)


@cute.jit
def add_partials(
    fix_up: FixUp,
    work: Work,
    acc: cute.Tensor,
    threads: cutlass.Constexpr[int],
    cluster: cutlass.Constexpr[int],
) -> None:
    # Small tiles are loaded several at a time, or each would cost a round trip to L2.
    batch = min(max(96 // cute.size(acc), 1), 8)
    sums = as_vectors(acc)
    loaded = [cute.make_rmem_tensor(sums.shape, Float32) for _ in range(batch)]
    first, stop = earlier_slots(work, cluster)
    cute.arch.mbarrier_wait(fix_up.ready, 0)
    for first_of_batch in cutlass.range(first, stop, batch * cluster, unroll=1):
        for index in cutlass.range_constexpr(batch):
            slot = first_of_batch + index * cluster
            loaded[index].fill(0.0)
            if slot < stop:
                cute.autovec_copy(partial_of(fix_up, slot, cute.size(acc), threads), loaded[index])
        for index in cutlass.range_constexpr(batch):
            sums.store(sums.load() + loaded[index].load())


# ANCHOR_END: partials
