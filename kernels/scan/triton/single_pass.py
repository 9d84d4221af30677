"""y[i] = x[0] + ... + x[i] in int32, in one pass, with decoupled look-back.

Each tile has a 64-bit status, with a flag in the high half and a sum in the low. One access moves
both, so relaxed order is enough. The statuses must start as zeros. A program waits only for those
of a lower index, so like CUB this relies on the GPU starting them in the order of their indices.
"""

import triton
import triton.language as tl

EMPTY = tl.constexpr(0)
AGGREGATE = tl.constexpr(1)  # the sum is of this tile alone
PREFIX = tl.constexpr(2)  # the sum is of this tile and all before it


@triton.jit
def scan(
    x: tl.tensor,
    y: tl.tensor,
    statuses: tl.tensor,
    n: tl.tensor,
    BLOCK: tl.constexpr,
    WINDOW: tl.constexpr,
) -> None:
    statuses = statuses.to(tl.pointer_type(tl.int64))
    # ANCHOR: single-pass
    tile = tl.program_id(0)
    indices = tile * BLOCK + tl.arange(0, BLOCK)
    values = tl.load(x + indices, indices < n, other=0)
    aggregate = tl.sum(values)
    publish(statuses + tile, AGGREGATE, aggregate)
    sums = tl.cumsum(values)  # meanwhile, the earlier tiles publish theirs
    before_tile = look_back(statuses, tile, WINDOW)
    publish(statuses + tile, PREFIX, before_tile + aggregate)
    tl.store(y + indices, before_tile + sums, indices < n)
    # ANCHOR_END: single-pass


# ANCHOR: publish
@triton.jit
def publish(status: tl.tensor, FLAG: tl.constexpr, total: tl.tensor) -> None:
    word = total.to(tl.uint32).to(tl.int64) | (FLAG << 32)
    tl.atomic_xchg(status, word, sem="relaxed")


# ANCHOR_END: publish


@triton.jit
def look_back(statuses: tl.tensor, tile: tl.tensor, WINDOW: tl.constexpr) -> tl.tensor:
    """The sum of the tiles before `tile`.

    WINDOW must be at least the number of threads. Warps would each load a copy of a smaller
    tensor, could see different statuses, and would then leave the loop at different times.
    """
    # ANCHOR: look-back
    distance = tl.arange(0, WINDOW)
    total, end, found = 0, tile, False
    while not found:
        earlier = end - 1 - distance
        # Before the first tile, the prefix is 0.
        words = tl.load(statuses + earlier, earlier >= 0, other=PREFIX << 32, volatile=True)
        # Add the sums up to the nearest prefix, but stop at a tile that has none yet.
        empty = tl.min(tl.where(words >> 32 == EMPTY, distance, WINDOW))
        prefix = tl.min(tl.where(words >> 32 == PREFIX, distance, WINDOW))
        usable = tl.minimum(empty, prefix + 1)
        total += tl.sum(tl.where(distance < usable, words.to(tl.int32), 0))
        end -= usable
        found = prefix < empty
    # ANCHOR_END: look-back
    return total
