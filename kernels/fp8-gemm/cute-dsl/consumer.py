"""What a consumer warpgroup works with, however it accumulates."""

from typing import NamedTuple

import cutlass
from cutlass import Int32, Uint32, cute
from epilogue import EPILOGUE_TILE, tma_store
from mma import make_mma
from operand import Operand
from pipeline import Pipeline
from stages import Stages
from tiling import Tiling

EPILOGUE_STAGES = 2


class Consumer(NamedTuple):
    index: Int32  # which 64 rows of each tile are its own
    k_tiles: Int32
    stages: Stages
    pipeline: Pipeline
    c: Operand
    epilogue_smem: cute.Tensor


@cute.jit
def release(tiling: cutlass.Constexpr[Tiling], consumer: Consumer, iteration: Uint32) -> None:
    """Free a stage. One lane of each warp arrives."""
    empty = consumer.pipeline.empty + tiling.stage(iteration)
    if cute.arch.lane_idx() == 0:
        cute.arch.mbarrier_arrive(empty)


def store_tile(tiling: Tiling, consumer: Consumer, tile: Int32, rounded: cute.Tensor) -> None:
    c = consumer.c
    row, col = tiling.tile_coord(c.data, tile)
    tma_store(
        c.tma,
        cute.local_tile(c.coords, EPILOGUE_TILE, (row * tiling.consumers + consumer.index, None)),
        col * (tiling.tile_n // EPILOGUE_TILE[1]),
        make_mma(tiling),
        rounded,
        consumer.epilogue_smem,
        EPILOGUE_STAGES,
        consumer.index,
    )
