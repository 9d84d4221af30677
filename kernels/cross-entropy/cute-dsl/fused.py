"""The cross-entropy of each row and its gradient, in one kernel with a cluster for each row.

Each block keeps its part of the row in shared memory between the two passes, so the logits are
read from global memory once. No register holds more than a batch, and rows may have any length.
"""

from dataclasses import dataclass

import cutlass
from cluster import merge_cluster
from cuda.bindings.driver import CUstream
from cutlass import BFloat16, Float32, Int32, Int64, const_expr, cute
from cutlass.cute.arch import WARP_SIZE
from log_sum import LOG2_E, exp2
from part import VECTOR_BYTES, as_vectors, bulk_load, part_of, vectors_per_block
from passes import VECTOR, store_softmax, sum_exponentials

HEADER_BYTES = 384  # of shared memory before the part: a barrier, and 32 warps' partial results


@dataclass(frozen=True)
class CrossEntropy:
    threads: int
    cluster: int  # blocks that share a row
    held: bool  # keep the part in shared memory; else the second pass loads it again
    evict_first: bool  # mark the second pass's accesses, so that L2 keeps the rows that still wait

    @cute.jit
    def __call__(
        self,
        logits: cute.Pointer,
        targets: cute.Pointer,
        losses: cute.Pointer,
        gradient: cute.Pointer,
        rows: Int32,
        classes: Int32,
        stream: CUstream,
    ) -> None:
        assert not (self.held and self.evict_first)
        # ANCHOR: launch
        part_bytes = vectors_per_block(classes, self.cluster) * VECTOR_BYTES if self.held else 0
        self.cross_entropy(logits, targets, losses, gradient, classes).launch(
            grid=(rows * self.cluster, 1, 1),
            block=(self.threads, 1, 1),
            cluster=(self.cluster, 1, 1) if self.cluster > 1 else None,
            smem=HEADER_BYTES + part_bytes,
            stream=stream,
        )
        # ANCHOR_END: launch

    @cute.kernel
    def cross_entropy(
        self,
        all_logits: cute.Pointer,
        targets: cute.Pointer,
        losses: cute.Pointer,
        all_gradients: cute.Pointer,
        classes: Int32,
    ) -> None:
        # Find this block's part. The last ones of a very short row are empty.
        block = cute.arch.block_idx()[0]
        row, rank = block // self.cluster, block % self.cluster
        share = vectors_per_block(classes, self.cluster)
        first = rank * share
        vectors = cutlass.max(cutlass.min(share, classes // VECTOR - first), 0)
        logits = part_of(all_logits, row, classes, first, vectors)
        gradient = part_of(all_gradients, row, classes, first, vectors)

        allocator = cutlass.memory.SmemAllocator()
        arrived = allocator.allocate_array(Int64, 1, byte_alignment=8)
        partials_layout = cute.make_layout((2, self.threads // WARP_SIZE))
        partials = allocator.allocate_tensor(Float32, partials_layout, byte_alignment=8)
        start = cute.arch.get_dyn_smem(BFloat16, alignment=128) + HEADER_BYTES // 2

        # ANCHOR: passes
        if const_expr(self.held):  # else both passes read global memory
            copy = as_vectors(start, vectors)
            bulk_load(logits, copy, arrived)
            logits = copy
        mine = sum_exponentials(logits, self.threads)
        log2_sum = merge_cluster(mine, partials, self.cluster).log2_sum()
        store_softmax(logits, gradient, log2_sum, self.threads, self.evict_first)
        target = (targets + row).load() - first * VECTOR
        self.finish_target(logits, gradient, target, log2_sum, losses + row)
        if const_expr(self.cluster > 1):
            cute.arch.cluster_wait()  # another block may still be reading this one's `partials`
        # ANCHOR_END: passes

    @cute.jit
    def finish_target(
        self,
        logits: cute.Tensor,
        gradient: cute.Tensor,
        target: Int32,
        log2_sum: Float32,
        loss: cute.Pointer,
    ) -> None:
        # ANCHOR: target
        # The thread that stored the target's softmax overwrites it, so no barrier is needed.
        in_part = (target >= 0) & (target < cute.size(logits))
        if in_part & (target // VECTOR % self.threads == cute.arch.thread_idx()[0]):
            log2_softmax = Float32(logits[target]) * LOG2_E - log2_sum
            gradient[target] = BFloat16(exp2(log2_softmax) - 1)
            loss.store(BFloat16(log2_softmax * (-1 / LOG2_E)))
        # ANCHOR_END: target
