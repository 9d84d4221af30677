"""An epilogue that stores the accumulators as they are or, after swap-AB, transposed."""

from typing import NamedTuple

import cutlass
from cutlass import BFloat16, Boolean, Int32, Int64, cute
from cutlass.cute.nvgpu import cpasync, warp, warpgroup
from operand import Operand, row_major
from schedule import select
from tile_shape import TileShape
from tiling import MMA_M, WARPGROUP

Swizzle = warpgroup.SmemLayoutAtomKind
ROW_SWIZZLES = {16: Swizzle.K_SW32, 32: Swizzle.K_SW64, 64: Swizzle.K_SW128}


def store_layout(shape: TileShape, transposed: bool) -> cute.ComposedLayout:
    """Every consumer's stages of the epilogue, contiguous in the same direction as c."""
    swizzle = Swizzle.MN_SW128 if transposed else ROW_SWIZZLES[shape.store_n]
    extents = (MMA_M, shape.store_n, shape.consumers * shape.store_stages)
    atom = warpgroup.make_smem_layout_atom(swizzle, BFloat16)
    return cute.tile_to_shape(atom, extents, order=(1, 0, 2) if transposed else (0, 1, 2))


class Output(NamedTuple):
    """c, indexed as the accumulators are."""

    straight: Operand
    transposed: Operand
    elements: cute.Tensor  # whichever of the two applies, for rows that TMA cannot address
    swapped: Boolean
    aligned: Boolean


def tma_operand(c: cute.Tensor, shape: TileShape, transposed: bool) -> Operand:
    one_stage = cute.slice_(store_layout(shape, transposed), (None, None, 0))
    op = cpasync.CopyBulkTensorTileS2GOp()
    return Operand(c, *cpasync.make_tiled_tma_atom(op, c, one_stage, (MMA_M, shape.store_n)))


def make_output(c: cute.Pointer, m: Int32, n: Int32, swapped: Boolean, shape: TileShape) -> Output:
    # TMA needs rows of whole 16 bytes. With others its descriptors go unused, but must be valid.
    straight = row_major(c, m, (n + 7) // 8 * 8)
    transposed = cute.make_tensor(c, cute.select(straight.layout, mode=[1, 0]))
    extents = (select(swapped, n, m), select(swapped, m, n))
    strides = (select(swapped, 1, n), select(swapped, n, 1))
    return Output(
        tma_operand(straight, shape, transposed=False),
        tma_operand(transposed, shape, transposed=True),
        cute.make_tensor(c, cute.make_layout(extents, stride=strides)),
        swapped,
        n % 8 == 0,
    )


@cute.jit
def store_tile(
    shape: cutlass.Constexpr[TileShape],
    output: Output,
    buffer: cute.Pointer,
    mma: cute.TiledMma,
    acc: cute.Tensor,
    row: Int32,
    col: Int32,
    wg_index: Int32,
) -> None:
    """Store a consumer's 64 rows of the block's tile."""
    if output.aligned:
        if output.swapped:
            store_with_tma(shape, True, output.transposed, buffer, mma, acc, row, col, wg_index)
        else:
            store_with_tma(shape, False, output.straight, buffer, mma, acc, row, col, wg_index)
    else:
        first_row = row * shape.tile_m + wg_index * MMA_M
        store_elements(output.elements, acc, first_row, col * shape.tile_n)


@cute.jit
def store_elements(c: cute.Tensor, acc: cute.Tensor, first_row: Int32, first_col: Int32) -> None:
    """Of every 8 columns, a thread holds two neighbours in each of two rows that are 8 apart."""
    thread = cute.arch.thread_idx()[0] % WARPGROUP
    row = first_row + thread // 32 * 16 + thread % 32 // 4
    col = first_col + thread % 4 * 2
    row_stride, col_stride = c.stride
    cols_left = c.shape[1] - col
    for half in cutlass.range_constexpr(2):
        row_start = c.iterator + (Int64(row + 8 * half) * row_stride + Int64(col) * col_stride)
        in_row = cute.make_tensor(row_start, cute.make_layout(cols_left, stride=col_stride))
        if row + 8 * half < c.shape[0]:
            for index in cutlass.range_constexpr(cute.size(acc) // 2):
                offset = index // 2 * 8 + index % 2
                if offset < cols_left:
                    in_row[offset] = acc[index // 2 * 4 + half * 2 + index % 2].to(BFloat16)


@cute.jit
def store_with_tma(
    shape: cutlass.Constexpr[TileShape],
    transposed: cutlass.Constexpr[bool],
    output: Operand,
    buffer: cute.Pointer,
    mma: cute.TiledMma,
    acc: cute.Tensor,
    row: Int32,
    col: Int32,
    wg_index: Int32,
) -> None:
    """Start the TMA stores of a consumer's 64 rows. It uses named barrier 1 + `wg_index`."""
    thread = cute.arch.thread_idx()[0] % WARPGROUP
    is_store_warp = cute.arch.make_warp_uniform(thread // 32) == 0
    layout = store_layout(shape, transposed)
    smem = cute.make_tensor(cute.recast_ptr(buffer, layout.inner, BFloat16), layout.outer)
    # ANCHOR: stmatrix
    # stmatrix can transpose each 8×8 block on its way to shared memory, at no cost.
    stmatrix = cute.make_copy_atom(warp.StMatrix8x8x16bOp(transposed, 4), BFloat16)
    copy = cute.make_tiled_copy_S(stmatrix, cute.make_tiled_copy_C_atom(stmatrix, mma))
    # ANCHOR_END: stmatrix
    to_smem = copy.get_slice(thread).partition_D(smem)
    fragment = cute.make_rmem_tensor(to_smem.shape[:3], BFloat16)
    values = cute.logical_divide(cute.coalesce(acc), cute.make_layout(cute.size(fragment)))
    gmem_tiles = cute.local_tile(
        output.coords, (MMA_M, shape.store_n), (row * shape.consumers + wg_index, None)
    )
    from_smem, to_gmem = cpasync.tma_partition(
        output.tma,
        0,
        cute.make_layout(1),
        cute.group_modes(smem, 0, 2),
        cute.group_modes(gmem_tiles, 0, 2),
    )
    count = shape.tile_n // shape.store_n
    for index in cutlass.range_constexpr(count):
        stage = wg_index * shape.store_stages + index % shape.store_stages
        fragment.store(values[None, index].load().to(BFloat16).reshape(fragment.shape))
        # Wait until earlier stores have read this stage. The last tile's are long done.
        if cutlass.const_expr(index == 0 or index >= shape.store_stages):
            if is_store_warp:
                pending = shape.store_stages - 1 if cutlass.const_expr(index > 0) else 0
                cute.arch.cp_async_bulk_wait_group(pending, read=True)
            cute.arch.barrier(barrier_id=1 + wg_index, number_of_threads=WARPGROUP)
        # Registers to shared memory, with a fence so that TMA sees the writes.
        cute.copy(copy, fragment, to_smem[None, None, None, stage])
        cute.arch.fence_view_async_shared()
        cute.arch.barrier(barrier_id=1 + wg_index, number_of_threads=WARPGROUP)
        if is_store_warp:
            cute.copy(output.tma, from_smem[None, stage], to_gmem[None, col * count + index])
            cute.arch.cp_async_bulk_commit_group()
