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
from integers import select
from schedule import Work
from tile_shape import WIDTH_STEP, TileShape

WARP = 32
VECTOR = 4  # floats in a 16-byte access, which are a thread's part of 8 columns
OTHER_REGISTERS = 40  # what a consumer needs beside its sums and its loads
FLAG_SET = 0x7FA5_C3E1_7F96_D2B4  # two signalling NaNs, which no fp32 arithmetic writes


class FixUp(NamedTuple):
    partials: cute.Pointer  # a tile of fp32 for each share
    flags: cute.Pointer  # an Int64 for each share
    written: cute.Pointer  # an mbarrier: this block's partial sums have been stored
    ready: cute.Pointer  # an mbarrier: those that it needs can be loaded
    tile_n: Int32


@cute.jit
def make_fix_up(
    shape: cutlass.Constexpr[TileShape],
    allocator: cutlass.Constexpr,
    partials: cute.Pointer,
    flags: cute.Pointer,
    tile_n: Int32,
    warp_index: Int32,
) -> FixUp:
    barriers = allocator.allocate_array(Int64, 2, byte_alignment=8)
    if warp_index == 0:
        with cute.arch.elect_one():
            cute.arch.mbarrier_init(barriers, shape.consumer_threads)
            cute.arch.mbarrier_init(barriers + 1, WARP)
    flags = cute.recast_ptr(flags, dtype=Int64)
    return FixUp(partials, flags, barriers, barriers + 1, tile_n)


def partial_of(shape: TileShape, fix_up: FixUp, share: Int32) -> cute.Tensor:
    """This thread's (value, band, vector) of a share's sums. A warp's accesses coalesce."""
    row = VECTOR * shape.consumer_threads
    offset = share * shape.tile_m * fix_up.tile_n + cute.arch.thread_idx()[0] * VECTOR
    extents = (VECTOR, shape.bands, shape.most_n // WIDTH_STEP)
    layout = cute.make_layout(extents, stride=(1, row, row * shape.bands))
    return cute.make_tensor(fix_up.partials + cute.assume(offset, divby=VECTOR), layout)


def as_vectors(acc: cute.Tensor) -> cute.Tensor:
    values, bands = acc.shape
    layout = cute.make_layout((VECTOR, bands, values // VECTOR), stride=(1, values, VECTOR))
    return cute.make_tensor(acc.iterator, layout)


# ANCHOR: flags
@cute.jit
def exchange_flags(fix_up: FixUp, work: Work) -> None:
    """A spare warp runs this, so that the consumers wait for no fence and poll no flag."""
    lane = cute.arch.lane_idx()
    if work.leaves_a_partial():
        cute.arch.mbarrier_wait(fix_up.written, 0)
        if lane == 0:
            flag = fix_up.flags + work.share
            cute.arch.store(flag, Int64(FLAG_SET), sem="release", scope="gpu")
    cute.arch.sync_warp()
    if work.needs_partials():
        for share in cutlass.range(work.first_share() + lane, work.share, WARP, unroll=1):
            flag = fix_up.flags + share
            seen = Int64(0)
            while seen != FLAG_SET:
                seen = cute.arch.load(flag, Int64, sem="acquire", scope="gpu")
            cute.arch.store(flag, Int64(0), sem="relaxed", scope="gpu")
        cute.arch.mbarrier_arrive(fix_up.ready)


# ANCHOR_END: flags


# ANCHOR: store-partial
@cute.jit
def store_partial(
    shape: cutlass.Constexpr[TileShape], fix_up: FixUp, work: Work, acc: cute.Tensor
) -> None:
    sums, partial = as_vectors(acc), partial_of(shape, fix_up, work.share)
    for vector in cutlass.range_constexpr(sums.shape[2]):
        if vector * WIDTH_STEP < fix_up.tile_n:
            cute.autovec_copy(sums[None, None, vector], partial[None, None, vector])
    cute.arch.mbarrier_arrive(fix_up.written)


# ANCHOR_END: store-partial


@cute.jit
def load_vectors(
    partial: cute.Tensor, vectors: cutlass.Constexpr[range], width: Int32
) -> cute.Tensor:
    """Those beyond `width` columns are zeros."""
    loaded = cute.make_rmem_tensor((VECTOR, partial.shape[1], len(vectors)), Float32)
    loaded.fill(0.0)
    for index in cutlass.range_constexpr(len(vectors)):
        if vectors[index] * WIDTH_STEP < width:
            cute.autovec_copy(partial[None, None, vectors[index]], loaded[None, None, index])
    return loaded


def add_shares(shape: TileShape, fix_up: FixUp, work: Work, acc: cute.Tensor, first: Int32) -> None:
    """Each batch of loads costs a round trip to L2, so it takes all the spare registers."""
    sums = as_vectors(acc)
    count, batch = sums.shape[2], spare_registers(shape) // (VECTOR * shape.bands)
    for start in range(0, count, batch):
        vectors = range(start, min(start + batch, count))
        loads = [
            load_vectors(
                partial_of(shape, fix_up, share),
                vectors,
                select(share < work.share, fix_up.tile_n, 0),
            )
            for share in [first + index for index in range(shares_at_once(shape))]
        ]
        for loaded in loads:
            for index, vector in enumerate(vectors):
                total = sums[None, None, vector]
                total.store(total.load() + loaded[None, None, index].load())


def spare_registers(shape: TileShape) -> int:
    return min(shape.consumer_registers - shape.accumulators - OTHER_REGISTERS, 128)


def shares_at_once(shape: TileShape) -> int:
    return max(spare_registers(shape) // shape.accumulators, 1)


@cute.jit
def add_partials(
    shape: cutlass.Constexpr[TileShape], fix_up: FixUp, work: Work, acc: cute.Tensor
) -> None:
    first = work.first_share()
    cute.arch.mbarrier_wait(fix_up.ready, 0)
    for share in cutlass.range(first, work.share, shares_at_once(shape), unroll=1):
        add_shares(shape, fix_up, work, acc, share)
