"""Decoupled look-back: how a tile learns the sum of all the values before it.

Each tile has a 64-bit status, with a flag in the high half and a sum in the low. One access moves
both, so relaxed order is enough and there is no fence. The statuses must start as zeros.
"""

import cutlass
from cutlass import Int32, Int64, cute
from tile import WARP, sum_over_lanes

EMPTY = 0
AGGREGATE = 1  # the sum is of this tile alone
PREFIX = 2  # the sum is of this tile and all before it


# ANCHOR: publish
@cute.jit
def publish(
    status: cute.Pointer,
    flag: cutlass.Constexpr[int],
    total: Int32,
    atomic: cutlass.Constexpr[bool],
) -> None:
    if cute.arch.lane_idx() == 0:
        word = (Int64(total) & 0xFFFF_FFFF) | (flag << 32)
        if cutlass.const_expr(atomic):
            cute.arch.atomic_exch(status, word, sem="relaxed", scope="gpu")
        else:
            cute.arch.store(status, word, sem="relaxed", scope="gpu")


# ANCHOR_END: publish


def first_lane(condition: cutlass.Boolean) -> Int32:
    """The lowest lane in which `condition` holds, or 32."""
    lane = Int32(cutlass.select_(condition, cute.arch.lane_idx(), Int32(WARP)))
    return cute.arch.warp_redux_sync(lane, "min")


@cute.jit
def look_back(statuses: cute.Pointer, tile: Int32) -> Int32:
    """The sum of the tiles before `tile`. A whole warp calls it, and reads 32 statuses at once."""
    # ANCHOR: look-back
    total, end, found = Int32(0), tile, cutlass.Boolean(False)
    while not found:
        earlier = end - 1 - cute.arch.lane_idx()
        word = Int64(PREFIX << 32)  # before the first tile, the prefix is 0
        if earlier >= 0:
            word = cute.arch.load(statuses + earlier, Int64, sem="relaxed", scope="gpu")
        # Add the sums up to the nearest prefix, but stop at a tile that has none yet.
        empty, prefix = first_lane(word >> 32 == EMPTY), first_lane(word >> 32 == PREFIX)
        usable = cutlass.min(empty, prefix + 1)
        total += sum_over_lanes(Int32(word), usable)
        end -= usable
        found = prefix < empty
    # ANCHOR_END: look-back
    return total
