"""The two kinds of scales, and the way of block scales from global memory to registers.

Block scales have cuBLASLt's layout: a_scales[k / 128, m], and b_scales[n / 128, k / 128] with its
rows padded to a multiple of 4. Per-tensor scales are one float each.
"""

from typing import NamedTuple

from cutlass import Float32, Int32, cute
from cutlass.cute.nvgpu import cpasync
from operand import Operand
from stages import Stages
from tiling import BOX_K_TILES, SCALE_BLOCK, TILE_K, WARP, Tiling


class TensorScales(NamedTuple):
    a: cute.Pointer
    b: cute.Pointer


class BlockScales(NamedTuple):
    a: Operand  # (row, k-tile)
    b: Operand  # (k-tile, block of 128 rows)


def make_scales(
    tiling: Tiling, a: cute.Pointer, b: cute.Pointer, m: Int32, n: Int32, k: Int32
) -> TensorScales | BlockScales:
    if not tiling.block_scales:
        return TensorScales(a, b)
    k_tiles = cute.ceil_div(k, TILE_K)
    b_shape = (cute.ceil_div(k_tiles, BOX_K_TILES) * BOX_K_TILES, cute.ceil_div(n, SCALE_BLOCK))
    return BlockScales(
        make_scale_operand(a, (m, k_tiles), tiling.a_scale_box),
        make_scale_operand(b, b_shape, tiling.b_scale_box),
    )


def make_scale_operand(
    scales: cute.Pointer, shape: tuple[Int32, Int32], box: tuple[int, int]
) -> Operand:
    pitch = cute.assume(shape[0], divby=4)  # TMA needs a multiple of 16 bytes
    data = cute.make_tensor(scales, cute.make_layout(shape, stride=(1, pitch)))
    load = cpasync.CopyBulkTensorTileG2SOp()
    return Operand(data, *cpasync.make_tiled_tma_atom(load, data, cute.make_layout(box), box))


def load_scales(
    tiling: Tiling,
    scales: TensorScales | BlockScales,
    tile: tuple[Int32, Int32],
    k_tile: Int32,
    stages: Stages,
    stage: Int32,
    full: cute.Pointer,
) -> None:
    """Start the copies of a k-tile's block scales, which complete on the `full` barrier."""
    if isinstance(scales, TensorScales):
        return
    row, col = tile
    # ANCHOR: scale-copies
    a_box = cute.local_tile(scales.a.coords, tiling.a_scale_box, (row, k_tile))
    b_index = (k_tile // BOX_K_TILES, col * tiling.mma_n // SCALE_BLOCK)
    b_box = cute.local_tile(scales.b.coords, tiling.b_scale_box, b_index)
    copy_box(scales.a.tma, a_box, stages.a_scales[None, stage].iterator, full)
    copy_box(scales.b.tma, b_box, stages.b_scales[None, stage].iterator, full)
    # ANCHOR_END: scale-copies


def copy_box(tma: cute.CopyAtom, box: cute.Tensor, smem: cute.Pointer, full: cute.Pointer) -> None:
    target = cute.make_tensor(smem, cute.make_layout(box.shape))
    grouped = cute.group_modes(target, 0, 2), cute.group_modes(box, 0, 2)
    to_smem, from_gmem = cpasync.tma_partition(tma, 0, cute.make_layout(1), *grouped)
    cute.copy(tma, from_gmem, to_smem, tma_bar_ptr=full)


# ANCHOR: read-scales
def read_scales(
    tiling: Tiling, stages: Stages, stage: Int32, k_tile: Int32, scales: cute.Tensor
) -> None:
    """Into registers: the scales of this thread's two rows, and then those of the chunks."""
    if tiling.block_scales:
        thread = cute.arch.thread_idx()[0]
        upper_row = thread // WARP * 16 + thread % WARP // 4
        scales[0] = stages.a_scales[upper_row, stage]
        scales[1] = stages.a_scales[upper_row + 8, stage]
        in_box = k_tile & (BOX_K_TILES - 1)
        for chunk in range(tiling.chunks):
            scales[2 + chunk] = stages.b_scales[BOX_K_TILES * chunk + in_box, stage]


# ANCHOR_END: read-scales


def multiply_scales(tiling: Tiling, scales: cute.Tensor) -> list[list[Float32]]:
    """For each chunk, the factors of this thread's two rows."""
    if not tiling.block_scales:
        return [[Float32(1)] * 2] * tiling.chunks  # per-tensor scales wait for the epilogue
    return [[scales[row] * scales[2 + chunk] for row in range(2)] for chunk in range(tiling.chunks)]
