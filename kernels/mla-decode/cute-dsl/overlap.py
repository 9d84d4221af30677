"""Compute-bound latent attention on Hopper, with the softmax overlapped with wgmma.

One warpgroup computes the scores and their softmax, and two accumulate half of the output each.
The Tensor Cores alternate between q @ k.T of one KV tile and p @ v of the tile before, which
covers the softmax. That keeps two tiles in use while a third loads. Shared memory holds three
only because the queries stay in the score warpgroup's registers.
"""

from dataclasses import dataclass

import cutlass
from cuda.bindings.driver import CUstream
from cutlass import Int32, cute
from cutlass.cute.nvgpu import cpasync
from epilogue import EPILOGUE_TILE
from mma import WARPGROUP
from operand import make_tma_operand
from overlap_outputs import compute_outputs
from overlap_scores import compute_scores
from overlap_storage import (
    HALF,
    LEFT,
    RIGHT,
    TILE,
    WARPS,
    Options,
    Problem,
    Source,
    allocate_storage,
)
from path import LATENT_DIM, ROPE_DIM, matrices

# A block starts with 168 registers a thread, so its three warpgroups have 504 to divide.
SCORE_REGISTERS, OUTPUT_REGISTERS = 184, 160


def make_source(
    latent: cute.Pointer, rope: cute.Pointer, rows: Int32, batch: Int32, blocks: int
) -> Source:
    """With more than one of `blocks`, each loads a part of a tile and multicasts it."""
    alone, shared = cpasync.CopyBulkTensorTileG2SOp, cpasync.CopyBulkTensorTileG2SMulticastOp
    load = shared() if blocks > 1 else alone()
    return Source(
        make_tma_operand(matrices(latent, rows, LATENT_DIM, batch), load, (TILE, HALF), blocks),
        make_tma_operand(matrices(rope, rows, ROPE_DIM, batch), load, (TILE, ROPE_DIM), blocks),
    )


@dataclass(frozen=True)
class Overlapped:
    overlap: bool = True
    ordered: bool = True
    cluster: int = 1

    @cute.jit
    def __call__(
        self,
        q: cute.Pointer,
        q_rope: cute.Pointer,
        z: cute.Pointer,
        rope: cute.Pointer,
        o: cute.Pointer,
        lse: cute.Pointer,
        batch: Int32,
        rows: Int32,
        tokens: Int32,
        length: Int32,
        blocks: Int32,
        stream: CUstream,
    ) -> None:
        store = cpasync.CopyBulkTensorTileS2GOp()
        problem = Problem(
            make_source(q, q_rope, rows, batch, 1),
            make_source(z, rope, length, batch, self.cluster),
            make_tma_operand(matrices(o, rows, LATENT_DIM, batch), store, EPILOGUE_TILE),
            cute.make_tensor(lse, cute.make_layout((rows, batch))),
            batch,
            rows,
            tokens,
            length,
        )
        self.overlapped(problem).launch(
            grid=(blocks, 1, 1),
            block=(3 * WARPGROUP, 1, 1),
            cluster=(self.cluster, 1, 1) if self.cluster > 1 else None,
            min_blocks_per_mp=1,
            stream=stream,
        )

    @cute.kernel
    def overlapped(self, problem: Problem) -> None:
        options = Options(self.overlap, self.ordered, self.cluster)
        storage = allocate_storage(cutlass.memory.SmemAllocator(), self.cluster)
        self.sync_cluster()
        wg_index = cute.arch.make_warp_uniform(cute.arch.warp_idx()) // WARPS
        if wg_index == 0:
            cute.arch.setmaxregister_increase(SCORE_REGISTERS)
            compute_scores(options, problem, storage)
        else:
            cute.arch.setmaxregister_decrease(OUTPUT_REGISTERS)
            if wg_index == 1:
                compute_outputs(options, problem, storage, LEFT)
            else:
                compute_outputs(options, problem, storage, RIGHT)
        self.sync_cluster()  # a neighbour may still arrive on this block's barriers

    def sync_cluster(self) -> None:
        if self.cluster > 1:
            cute.arch.cluster_arrive_relaxed()
            cute.arch.cluster_wait()
        else:
            cute.arch.sync_threads()
