"""The producer: one warp that loads the weights and as many rows of a as each tile has."""

from typing import NamedTuple

import cutlass
from cutlass import Int16, Int32, Uint32, cute
from cutlass.cute.nvgpu import cpasync
from operand import Operand
from pipeline import Pipeline
from schedule import Problem, Schedule, Tile, count_waves, find_tile
from tiling import LOAD_ROWS, TILE_COLS, TILE_K, Tiling


class Stages(NamedTuple):
    a: cute.Tensor
    b: cute.Tensor
    pipeline: Pipeline


def partition(
    tma: cute.CopyAtom, smem: cute.Tensor, gmem: cute.Tensor
) -> tuple[cute.Tensor, cute.Tensor]:
    """The first two modes of each tensor are what one TMA copy moves."""
    return cpasync.tma_partition(
        tma, 0, cute.make_layout(1), cute.group_modes(smem, 0, 2), cute.group_modes(gmem, 0, 2)
    )


def partition_b(b: Operand, stages: Stages, tile: Tile) -> tuple[cute.Tensor, cute.Tensor]:
    weights = b.coords[None, None, tile.expert]
    k_tiles = cute.local_tile(weights, (TILE_COLS, TILE_K), (tile.col, None))
    return partition(b.tma, stages.b, k_tiles)


def partition_a(a: Operand, stages: Stages, tile: Tile) -> tuple[cute.Tensor, cute.Tensor]:
    """A tile starts at any row. Its last load may run into the next expert, which does no harm."""
    rows = cute.domain_offset((tile.first_row, 0), a.coords)
    box = (LOAD_ROWS, TILE_K)
    return partition(
        a.tma,
        cute.local_tile(stages.a, box, (None, 0, None)),
        cute.local_tile(rows, box, (None, None)),
    )


@cute.jit
def produce(
    tiling: cutlass.Constexpr[Tiling],
    problem: Problem,
    schedule: Schedule,
    a: Operand,
    b: Operand,
    stages: Stages,
    k_tiles: Int32,
) -> None:
    rank = cute.arch.block_idx()[0] % tiling.cluster
    mask = Int16((1 << tiling.cluster) - 1) if tiling.cluster > 1 else None
    iteration = Uint32(0)
    for wave in cutlass.range(count_waves(tiling, schedule), unroll=1):
        tile = find_tile(tiling, problem, schedule, wave)
        a_to, a_from = partition_a(a, stages, tile)
        b_to, b_from = partition_b(b, stages, tile)
        # ANCHOR: producer-loop
        a_loads = (tile.mma_rows + LOAD_ROWS - 1) // LOAD_ROWS
        stage_bytes = (TILE_COLS + a_loads * LOAD_ROWS) * TILE_K * 2
        for k_tile in cutlass.range(k_tiles, unroll=1):
            stages.pipeline.producer_acquire(iteration, tiling.stages)
            stage = iteration % tiling.stages
            full = stages.pipeline.full + stage
            with cute.arch.elect_one():
                cute.arch.mbarrier_arrive_and_expect_tx(full, stage_bytes)
            cute.copy(b.tma, b_from[None, k_tile], b_to[None, stage], tma_bar_ptr=full)
            # The blocks of a cluster take turns, and each load reaches them all.
            for load in cutlass.range(rank, a_loads, tiling.cluster, unroll=1):
                source, target = a_from[None, load, k_tile], a_to[None, load, stage]
                cute.copy(a.tma, source, target, tma_bar_ptr=full, mcast_mask=mask)
            # ANCHOR_END: producer-loop
            iteration += 1
