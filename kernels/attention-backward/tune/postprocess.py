"""After the main kernel: scale the sums of dq, round them to bf16, and put them in row order."""

from dataclasses import dataclass

import cutlass
from cuda.bindings.driver import CUstream
from cutlass import Int32, cute
from dq_sum import thread_part
from epilogue import EPILOGUE_TILE, tma_store, to_bf16
from operand import Operand, allocate_stages
from products import accumulator, make_mma
from tiling import CONSUMER_THREADS, CONSUMERS, HEAD_DIM, SCALE, Problem
from transfers import make_output

COLUMNS = HEAD_DIM // CONSUMERS  # of one warpgroup


@dataclass(frozen=True)
class Postprocess:
    alternate: bool = False

    @cute.jit
    def __call__(
        self, dq_sums: cute.Pointer, dq: cute.Pointer, heads: Int32, seq: Int32, stream: CUstream
    ) -> None:
        problem = Problem(heads, seq, heads)
        self.postprocess(dq_sums, make_output(problem.matrix(dq))).launch(
            grid=(problem.query_tiles, heads, 1), block=(128 if self.alternate else 256, 1, 1), stream=stream
        )

    @cute.kernel
    def postprocess(self, dq_sums: cute.Pointer, dq: Operand) -> None:
        """Each thread reads back the sums of the same thread of the main kernel."""
        # ANCHOR: read-sums
        query_tile, head, _ = cute.arch.block_idx()
        sums = thread_part(dq_sums, head * cute.arch.grid_dim()[0] + query_tile, 4, 128 if self.alternate else 256)
        acc = accumulator(128 if self.alternate else 64)
        cute.autovec_copy(sums, cute.make_tensor(acc.iterator, cute.make_layout(sums.shape)))
        acc.store(acc.load() * SCALE)
        # ANCHOR_END: read-sums

        wg_index = cute.arch.make_warp_uniform(cute.arch.warp_idx()) // 4
        smem = allocate_stages(cutlass.memory.SmemAllocator(), *EPILOGUE_TILE, CONSUMERS)
        gmem_tiles = cute.local_tile(dq.coords[None, None, head], EPILOGUE_TILE, (query_tile, None))
        tma_store(dq.tma, gmem_tiles, wg_index, make_mma(128 if self.alternate else 64), to_bf16(acc), smem, 2 if self.alternate else 1, wg_index)
        cute.arch.cp_async_bulk_wait_group(0, read=True)
