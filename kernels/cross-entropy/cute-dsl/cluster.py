"""A reduction over the warps of a thread block cluster, through distributed shared memory."""

from functools import reduce

import cutlass
from cutlass import Float32, Int32, cute
from cutlass.cute.arch import WARP_SIZE
from log_sum import Partial


# ANCHOR: load-remote
def load_remote(partial: cute.Pointer, block: Int32) -> Partial:
    """Read what lies at the same place in the shared memory of `block` of the cluster."""
    peak, total = cute.arch.inline_ptx(
        "{ .reg .b32 at; mapa.shared::cluster.u32 at, {$r0}, {$r1};"
        " ld.shared::cluster.v2.f32 { {$w0}, {$w1} }, [at]; }",
        write_only_types=[Float32, Float32],
        read_only_args=[partial.toint(), block],
    )
    return Partial(peak, total)


# ANCHOR_END: load-remote


@cute.jit
def merge_cluster(mine: Partial, partials: cute.Tensor, cluster: cutlass.Constexpr[int]) -> Partial:
    """Give every thread the merge of all. `partials` is (field, warp), in shared memory.

    With `cluster` above 1, the block must call `cute.arch.cluster_wait` before it exits.
    """
    lane, warp, warps = cute.arch.lane_idx(), cute.arch.warp_idx(), partials.shape[1]
    lanes = min(cluster * warps, WARP_SIZE)
    mine = mine.merge_lanes()
    if lane == 0:
        partials[0, warp], partials[1, warp] = mine.peak, mine.total

    if cutlass.const_expr(cluster == 1):
        cute.arch.sync_threads()
        return Partial(partials[0, lane % warps], partials[1, lane % warps]).merge_lanes(lanes)

    # ANCHOR: exchange
    cute.arch.cluster_arrive()  # every warp of the cluster has written its partial result
    cute.arch.cluster_wait()
    # Each warp reads them all, so that none has to wait for a broadcast.
    sources = [first + lane % lanes for first in range(0, cluster * warps, lanes)]
    theirs = [load_remote(partials[None, at % warps].iterator, at // warps) for at in sources]
    row = reduce(Partial.merge, theirs).merge_lanes(lanes)
    cute.arch.cluster_arrive_relaxed()  # this warp is done with the other blocks' memory
    # ANCHOR_END: exchange
    return row
