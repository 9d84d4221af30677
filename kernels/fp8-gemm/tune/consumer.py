"""What a consumer warpgroup works with, however it accumulates."""

from typing import NamedTuple

import cutlass
from cutlass import BFloat16, Int32, Uint32, cute
from cutlass.cute.nvgpu import cpasync, warpgroup
from epilogue import tma_store
from mma import make_mma
from operand import Operand
from pipeline import Pipeline
from stages import Stages
from tiling import Tiling


def output_layout(tiling: Tiling, stages: int) -> cute.ComposedLayout:
    kinds = warpgroup.SmemLayoutAtomKind
    atom = warpgroup.make_smem_layout_atom(
        kinds.K_SW128 if tiling.store_n == 64 else kinds.K_SW64, BFloat16
    )
    return cute.tile_to_shape(atom, (64, tiling.store_n, stages), order=(0, 1, 2))


def make_output(data: cute.Tensor, tiling: Tiling) -> Operand:
    one_stage = cute.slice_(output_layout(tiling, 1), (None, None, 0))
    op = cpasync.CopyBulkTensorTileS2GOp()
    return Operand(data, *cpasync.make_tiled_tma_atom(op, data, one_stage, (64, tiling.store_n)))


def allocate_output(allocator: cutlass.memory.SmemAllocator, tiling: Tiling) -> cute.Tensor:
    layout = output_layout(tiling, tiling.consumers * tiling.store_stages)
    return allocator.allocate_tensor(BFloat16, layout.outer, 1024, layout.inner)


class Consumer(NamedTuple):
    index: Int32  # which 64 rows of each tile are its own
    k_tiles: Int32
    stages: Stages
    pipeline: Pipeline
    c: Operand
    epilogue_smem: cute.Tensor


@cute.jit
def release(tiling: cutlass.Constexpr[Tiling], consumer: Consumer, iteration: Uint32) -> None:
    """Free a stage, by arriving at every block of the cluster that multicasts into it."""
    empty = consumer.pipeline.empty + tiling.stage(iteration)
    lane = cute.arch.lane_idx()
    if lane < tiling.cluster:
        cute.arch.mbarrier_arrive(empty, lane if tiling.cluster > 1 else None)


def store_tile(tiling: Tiling, consumer: Consumer, tile: Int32, rounded: cute.Tensor) -> None:
    c = consumer.c
    row, col = tiling.tile_coord(c.data, tile)
    tma_store(
        c.tma,
        cute.local_tile(
            c.coords, (64, tiling.store_n), (row * tiling.consumers + consumer.index, None)
        ),
        col * (tiling.tile_n // tiling.store_n),
        make_mma(tiling),
        rounded,
        consumer.epilogue_smem,
        tiling.store_stages,
        consumer.index,
    )
