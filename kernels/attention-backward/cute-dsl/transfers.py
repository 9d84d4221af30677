"""Tiles on their way between global and shared memory, through TMA."""

import cutlass
from cutlass import Int32, cute
from cutlass.cute.nvgpu import cpasync
from epilogue import EPILOGUE_TILE, tma_store, to_bf16
from operand import Operand, make_tma_operand, swizzled_layout
from products import make_mma
from tiling import CONSUMERS, HEAD_DIM, TILE_STATS

ROW_BYTES = 2 * HEAD_DIM
STATS_BOX = (TILE_STATS, 1)


def make_input(matrix: cute.Tensor, rows: int) -> Operand:
    return make_tma_operand(matrix, cpasync.CopyBulkTensorTileG2SOp(), (rows, HEAD_DIM))


def make_stats(stats: cute.Pointer, tiles: Int32) -> Operand:
    """A plain bulk copy would do, but racecheck reports a race in a pipeline of those."""
    data = cute.make_tensor(stats, cute.make_layout((TILE_STATS, tiles)))
    load, box = cpasync.CopyBulkTensorTileG2SOp(), cute.make_layout(STATS_BOX)
    return Operand(data, *cpasync.make_tiled_tma_atom(load, data, box, STATS_BOX))


def make_output(matrix: cute.Tensor) -> Operand:
    return make_tma_operand(matrix, cpasync.CopyBulkTensorTileS2GOp(), EPILOGUE_TILE)


@cute.jit
def expect_bytes(full: cute.Pointer, size: cutlass.Constexpr[int]) -> None:
    with cute.arch.elect_one():
        cute.arch.mbarrier_arrive_and_expect_tx(full, size)


@cute.jit
def arrive_as_warp(barrier: cute.Pointer) -> None:
    cute.arch.sync_warp()
    if cute.arch.lane_idx() == 0:
        cute.arch.mbarrier_arrive(barrier)


def load_tile(
    operand: Operand, head: Int32, tile: Int32, smem: cute.Tensor, stage: Int32, full: cute.Pointer
) -> None:
    """Rows past the end of the head arrive as zeros."""
    shape = (cute.size(smem, mode=[0]), HEAD_DIM)
    tiles = cute.local_tile(operand.coords[None, None, head], shape, (None, 0))
    to_smem, from_gmem = cpasync.tma_partition(
        operand.tma,
        0,
        cute.make_layout(1),
        cute.group_modes(smem, 0, 2),
        cute.group_modes(tiles, 0, 2),
    )
    cute.copy(operand.tma, from_gmem[None, tile], to_smem[None, stage], tma_bar_ptr=full)


def load_stats(stats: Operand, tile: Int32, smem: cute.Pointer, full: cute.Pointer) -> None:
    to_smem, from_gmem = cpasync.tma_partition(
        stats.tma,
        0,
        cute.make_layout(1),
        cute.group_modes(cute.make_tensor(smem, cute.make_layout(STATS_BOX)), 0, 2),
        cute.group_modes(cute.local_tile(stats.coords, STATS_BOX, (0, tile)), 0, 2),
    )
    cute.copy(stats.tma, from_gmem, to_smem, tma_bar_ptr=full)


def store_gradient(
    output: Operand, head: Int32, tile: Int32, acc: cute.Tensor, spare: cute.Tensor, wg_index: Int32
) -> None:
    """Start to store this warpgroup's half of 128 rows, through a tile that nobody still reads."""
    stages = HEAD_DIM // EPILOGUE_TILE[1]
    layout = swizzled_layout(*EPILOGUE_TILE, CONSUMERS * stages).outer
    smem = cute.make_tensor(spare.iterator, layout)
    row = (tile * CONSUMERS + wg_index, None)
    gmem_tiles = cute.local_tile(output.coords[None, None, head], EPILOGUE_TILE, row)
    tma_store(output.tma, gmem_tiles, 0, make_mma(HEAD_DIM), to_bf16(acc), smem, stages, wg_index)
