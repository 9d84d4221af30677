"""Before the main kernel: each query's statistics, and zeros in the sums of dq."""

import math
from dataclasses import dataclass

import cutlass
from cuda.bindings.driver import CUstream
from cutlass import Float32, Int32, Int64, const_expr, cute
from dq_sum import DqSums, thread_part
from tiling import (
    CONSUMER_THREADS,
    DELTA,
    HEAD_DIM,
    LOG2_E,
    LSE,
    TILE_Q,
    TILE_STATS,
    Problem,
    tile_start,
)

ROW_THREADS = CONSUMER_THREADS // TILE_Q
VECTOR = 8  # bf16 values in one load


def load_part_of_row(matrix: cute.Pointer, row: Int64) -> cute.TensorSSA:
    layout = cute.make_layout((VECTOR, ROW_THREADS, HEAD_DIM // ROW_THREADS // VECTOR))
    whole = cute.make_tensor(tile_start(matrix, row, HEAD_DIM), layout)
    part = whole[None, cute.arch.thread_idx()[0] % ROW_THREADS, None]
    values = cute.make_rmem_tensor(part.shape, part.element_type)
    cute.autovec_copy(part, values)
    return values.load().to(Float32)


def row_delta(o: cute.Pointer, do: cute.Pointer, row: Int64) -> Float32:
    products = load_part_of_row(o, row) * load_part_of_row(do, row)
    total = products.reduce(cute.ReductionOp.ADD, 0.0, 0)
    for offset in (1, 2):
        total += cute.arch.shuffle_sync_bfly(total, offset)
    return total


@dataclass(frozen=True)
class Preprocess:
    store_first: bool = False

    @cute.jit
    def __call__(
        self,
        o: cute.Pointer,
        do: cute.Pointer,
        lse: cute.Pointer,
        stats: cute.Pointer,
        dq_sums: cute.Pointer,
        semaphores: cute.Pointer,
        heads: Int32,
        seq: Int32,
        stream: CUstream,
    ) -> None:
        grid = (Problem(heads, seq, heads).query_tiles, heads, 1)
        self.preprocess(o, do, lse, stats, dq_sums, semaphores, seq).launch(
            grid=grid, block=(CONSUMER_THREADS, 1, 1), stream=stream
        )

    @cute.kernel
    def preprocess(
        self,
        o: cute.Pointer,
        do: cute.Pointer,
        lse: cute.Pointer,
        stats: cute.Pointer,
        dq_sums: cute.Pointer,
        semaphores: cute.Pointer,
        seq: Int32,
    ) -> None:
        thread, (query_tile, head, _) = cute.arch.thread_idx()[0], cute.arch.block_idx()
        tile = head * cute.arch.grid_dim()[0] + query_tile
        query = query_tile * TILE_Q + thread // ROW_THREADS
        row = Int64(head) * seq + cutlass.min(query, seq - 1)
        row_lse = cute.make_tensor(lse + row, 1)[0] * LOG2_E
        delta = row_delta(o, do, row)

        # An infinite log-sum-exp makes p zero for the queries past the end of the head.
        to = cute.make_tensor(tile_start(stats, tile, TILE_STATS), cute.make_layout((TILE_Q, 2)))
        if thread % ROW_THREADS == 0:
            to[thread // ROW_THREADS, LSE] = cutlass.select_(
                query < seq, row_lse, Float32(math.inf)
            )
            to[thread // ROW_THREADS, DELTA] = delta

        # ANCHOR: zeros
        if const_expr(not self.store_first):
            sums = thread_part(dq_sums, tile, 4, 256)
            zeros = cute.make_rmem_tensor(sums.shape, Float32)
            zeros.fill(0.0)
            cute.autovec_copy(zeros, sums)
        semaphore = cute.make_tensor(semaphores + tile, 1)
        if thread == 0:
            semaphore[0] = Int32(0)
        # ANCHOR_END: zeros
