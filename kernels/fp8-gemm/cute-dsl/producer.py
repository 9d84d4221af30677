"""The producer: one warp that fills the stages with FP8 tiles and their block scales, by TMA."""

import cutlass
from cutlass import Int32, Uint32, cute
from cutlass.cute.nvgpu import cpasync
from operand import Operand
from pipeline import Pipeline
from scales import BlockScales, TensorScales, load_scales
from stages import Stages
from tiling import TILE_K, Tiling


def partition(operand: Operand, smem: cute.Tensor, index: Int32) -> tuple[cute.Tensor, cute.Tensor]:
    """The stages, and the k-tiles of one row of tiles, as TMA copies them."""
    k_tiles = cute.local_tile(operand.coords, (cute.size(smem, mode=[0]), TILE_K), (index, None))
    grouped = cute.group_modes(smem, 0, 2), cute.group_modes(k_tiles, 0, 2)
    to_smem, from_gmem = cpasync.tma_partition(operand.tma, 0, cute.make_layout(1), *grouped)
    return to_smem, from_gmem


@cute.jit
def produce(
    tiling: cutlass.Constexpr[Tiling],
    a: Operand,
    b: Operand,
    scales: TensorScales | BlockScales,
    c: Operand,
    stages: Stages,
    pipeline: Pipeline,
    k_tiles: Int32,
) -> None:
    iteration = Uint32(0)
    first, stop, stride = tiling.tile_range(c.data)
    for tile in cutlass.range(first, stop, stride, unroll=1):
        row, col = tiling.tile_coord(c.data, tile)
        a_to, a_from = partition(a, stages.a, row)
        b_to, b_from = partition(b, stages.b, col)
        for k_tile in cutlass.range(k_tiles, unroll=1):
            pipeline.producer_acquire(iteration, tiling.stages)
            stage = tiling.stage(iteration)
            full = pipeline.full + stage
            with cute.arch.elect_one():
                cute.arch.mbarrier_arrive_and_expect_tx(full, tiling.stage_bytes)
            cute.copy(a.tma, a_from[None, k_tile], a_to[None, stage], tma_bar_ptr=full)
            cute.copy(b.tma, b_from[None, k_tile], b_to[None, stage], tma_bar_ptr=full)
            load_scales(tiling, scales, (row, col), k_tile, stages, stage, full)
            iteration += 1
