"""What a stage of the pipeline holds: a k-tile of each operand in FP8, and their scales."""

from typing import NamedTuple

import cutlass
from cutlass import Float8E4M3FN, Float32, Int32, cute
from cutlass.cute.nvgpu import cpasync, warpgroup
from operand import Operand
from tiling import BOX_K_TILES, TILE_K, Tiling

TMA_ALIGNMENT = 128  # bytes, of a copy's place in shared memory


class Stages(NamedTuple):
    """Shared memory. The last mode of each tensor is the stage."""

    a: cute.Tensor
    b: cute.Tensor
    a_scales: cute.Tensor  # one for each row of the tile
    b_scales: cute.Tensor  # for each chunk of its columns, those of four k-tiles


def swizzled_layout(rows: int, stages: int) -> cute.ComposedLayout:
    atom = warpgroup.make_smem_layout_atom(warpgroup.SmemLayoutAtomKind.K_SW128, Float8E4M3FN)
    return cute.tile_to_shape(atom, (rows, TILE_K, stages), order=(0, 1, 2))


def allocate(allocator: cutlass.memory.SmemAllocator, tiling: Tiling) -> Stages:
    def tiles(rows: int) -> cute.Tensor:
        layout = swizzled_layout(rows, tiling.stages)
        return allocator.allocate_tensor(Float8E4M3FN, layout.outer, 1024, layout.inner)

    def scales(count: int) -> cute.Tensor:
        layout = cute.make_layout((max(count, TMA_ALIGNMENT // 4), tiling.stages))
        return allocator.allocate_tensor(Float32, layout, TMA_ALIGNMENT)

    return Stages(
        tiles(tiling.tile_m),
        tiles(tiling.tile_n),
        scales(tiling.tile_m),
        scales(BOX_K_TILES * tiling.chunks),
    )


def make_fp8_operand(values: cute.Pointer, rows: Int32, k: Int32, tile_rows: int) -> Operand:
    layout = cute.make_layout((rows, k), stride=(cute.assume(k, divby=16), 1))
    data = cute.make_tensor(values, layout)
    tma, coords = cpasync.make_tiled_tma_atom(
        cpasync.CopyBulkTensorTileG2SOp(),
        data,
        cute.slice_(swizzled_layout(tile_rows, 1), (None, None, 0)),
        (tile_rows, TILE_K),
    )
    return Operand(data, tma, coords)
