"""An epilogue that stores the accumulators as they are or, after swap-AB, transposed."""

from typing import NamedTuple

import cutlass
from cutlass import BFloat16, Boolean, Int32, Int64, const_expr, cute
from cutlass.cute.nvgpu import warp, warpgroup
from cutlass.experimental import primitives
from cutlass.experimental.cuda import tensor_map
from descriptors import Descriptors
from integers import select
from mainloop import make_mma
from stages import BF16_BYTES, SHARED_BYTES, STORE_SLOT_BYTES, Stages, shared_pointer
from tile_shape import TileShape
from tiling import MMA_M, WARPGROUP

STORE_N = 64  # accumulator columns in one TMA store
STMATRIX_N = 16  # and in one stmatrix
ALL_CONSUMERS = 4  # a named barrier. Consumer i has 1 + i to itself.


class Output(NamedTuple):
    elements: cute.Tensor  # c, indexed as the accumulators are
    swapped: Boolean
    aligned: Boolean  # whether TMA can address its rows
    last_col: Int32  # in tiles


def make_output(c: cute.Pointer, m: Int32, n: Int32, swapped: Boolean, tile_n: Int32) -> Output:
    rows, cols = select(swapped, n, m), select(swapped, m, n)
    strides = (select(swapped, 1, n), select(swapped, n, 1))
    elements = cute.make_tensor(c, cute.make_layout((rows, cols), stride=strides))
    return Output(elements, swapped, n % 8 == 0, (cols - 1) // tile_n)


# ANCHOR: output-map
def output_map(
    output: Output, first_col: Int32, width: Int32, tiles: Int32
) -> tensor_map.TensorMap:
    """So many tiles' columns, with a dimension that counts the tiles.

    TMA drops what lies outside any one dimension, so a store stops at its tile's edge.
    """
    swapped, (rows, cols) = output.swapped, output.elements.shape
    # Strides are in units of 16 bytes. With other rows the map is unused, but must be valid.
    pitch = cute.ceil_div(select(swapped, rows, cols), 8)
    offset = Int64(first_col) * select(swapped, pitch * 8, 1) * BF16_BYTES
    straight = (width, tiles, rows, cute.ceil_div(width, 8), pitch, 1, MMA_M)
    transposed = (rows, width, tiles, pitch, pitch * width, cutlass.min(width, STORE_N), 1)
    chosen = [select(swapped, *pair) for pair in zip(transposed, straight, strict=True)]
    return tensor_map.create_tensor_map_tiled(
        output.elements.iterator.toint() + offset,
        BFloat16,
        global_dims=[Int64(extent) for extent in chosen[:3]],
        global_strides=chosen[3:5],
        box_dims=[STORE_N, *chosen[5:]],
        swizzle=tensor_map.TensorMapSwizzle.s128b,
    )


def output_maps(output: Output, tile_n: Int32) -> tuple[tensor_map.TensorMap, ...]:
    """One for the last column of tiles, which may be narrower, and one for those before it."""
    cols, last_start = output.elements.shape[1], output.last_col * tile_n
    return (
        output_map(output, Int32(0), cutlass.min(tile_n, cols), cutlass.max(output.last_col, 1)),
        output_map(output, last_start, cols - last_start, Int32(1)),
    )


# ANCHOR_END: output-map


class Tile(NamedTuple):
    """A consumer's part of a finished tile."""

    acc: cute.Tensor
    first_row: Int32
    col: Int32  # in tiles
    is_last: Boolean  # of this block


@cute.jit
def store_tile(
    shape: cutlass.Constexpr[TileShape],
    output: Output,
    descriptors: Descriptors,
    stages: Stages,
    tile: Tile,
    wg_index: Int32,
) -> None:
    if output.aligned:
        if output.swapped:
            store_with_tma(shape, True, output, descriptors, stages, tile, wg_index)
        else:
            store_with_tma(shape, False, output, descriptors, stages, tile, wg_index)
    else:
        tile_n = stages.plan.tile_n
        for band in cutlass.range_constexpr(shape.bands):
            row = tile.first_row + band * MMA_M
            store_elements(output.elements, tile.acc[None, band], row, tile.col * tile_n, tile_n)


@cute.jit
def store_elements(
    c: cute.Tensor, acc: cute.Tensor, first_row: Int32, first_col: Int32, width: Int32
) -> None:
    """Of every 8 columns, a thread holds two neighbours in each of two rows that are 8 apart."""
    thread = cute.arch.thread_idx()[0] % WARPGROUP
    row = first_row + thread // 32 * 16 + thread % 32 // 4
    col = first_col + thread % 4 * 2
    row_stride, col_stride = c.stride
    cols_left = cutlass.min(c.shape[1], first_col + width) - col
    for half in cutlass.range_constexpr(2):
        row_start = c.iterator + (Int64(row + 8 * half) * row_stride + Int64(col) * col_stride)
        in_row = cute.make_tensor(row_start, cute.make_layout(cols_left, stride=col_stride))
        if row + 8 * half < c.shape[0]:
            for index in cutlass.range_constexpr(cute.size(acc) // 2):
                offset = index // 2 * 8 + index % 2
                if offset < cols_left:
                    in_row[offset] = acc[index // 2 * 4 + half * 2 + index % 2].to(BFloat16)


def write_slot(transposed: bool, acc: cute.Tensor, first_col: int, slot: cute.Pointer) -> None:
    """Round up to 64 columns of a band, and lay them out contiguous in the same direction as c."""
    kinds = warpgroup.SmemLayoutAtomKind
    atom = warpgroup.make_smem_layout_atom(
        kinds.MN_SW128 if transposed else kinds.K_SW128, BFloat16
    )
    layout = cute.tile_to_shape(atom, (MMA_M, STORE_N), order=(1, 0) if transposed else (0, 1))
    smem = cute.make_tensor(cute.recast_ptr(slot, layout.inner, BFloat16), layout.outer)
    # ANCHOR: stmatrix
    # stmatrix can transpose each 8×8 block on its way to shared memory, at no cost.
    stmatrix = cute.make_copy_atom(warp.StMatrix8x8x16bOp(transposed, 4), BFloat16)
    copy = cute.make_tiled_copy_S(
        stmatrix, cute.make_tiled_copy_C_atom(stmatrix, make_mma(STORE_N))
    )
    # ANCHOR_END: stmatrix
    to_smem = copy.get_slice(cute.arch.thread_idx()[0] % WARPGROUP).partition_D(smem)
    parts = cute.logical_divide(acc, cute.make_layout(8))  # a thread's values for each stmatrix
    first_part = first_col // STMATRIX_N
    for part in range(min(STORE_N // STMATRIX_N, cute.size(acc) // 8 - first_part)):
        fragment = cute.make_rmem_tensor(to_smem[None, 0, part].shape, BFloat16)
        fragment.store(parts[None, first_part + part].load().to(BFloat16).reshape(fragment.shape))
        cute.copy(stmatrix, fragment, to_smem[None, 0, part])


@cute.jit
def store_with_tma(
    shape: cutlass.Constexpr[TileShape],
    transposed: cutlass.Constexpr[bool],
    output: Output,
    descriptors: Descriptors,
    stages: Stages,
    tile: Tile,
    wg_index: Int32,
) -> None:
    is_store_warp = stages.warp == 0
    slots = stages.plan.store_slots
    first_slot = SHARED_BYTES - (wg_index + 1) * slots * STORE_SLOT_BYTES
    if is_store_warp:
        cute.arch.cp_async_bulk_wait_group(0, read=True)  # the tile before, which is long done
    if tile.is_last:
        # Once every consumer has read its last stage, the stages have room for the whole tile.
        cute.arch.barrier(barrier_id=ALL_CONSUMERS, number_of_threads=shape.consumer_threads)
        slots = Int32(shape.bands * cute.ceil_div(shape.most_n, STORE_N))
        first_slot = wg_index * slots * STORE_SLOT_BYTES
    else:
        cute.arch.barrier(barrier_id=1 + wg_index, number_of_threads=WARPGROUP)

    is_edge = tile.col == output.last_col
    descriptor, col = descriptors.of(is_edge), select(is_edge, 0, tile.col)
    stores, slot = Int32(0), Int32(0)
    for band in cutlass.range_constexpr(shape.bands):
        for first_col in cutlass.range_constexpr(0, shape.most_n, STORE_N):
            if first_col < stages.plan.tile_n:
                if stores >= slots:
                    wait_for_slot(slots, is_store_warp, wg_index)
                source = shared_pointer(stages.left + first_slot + slot * STORE_SLOT_BYTES)
                write_slot(transposed, tile.acc[None, band], first_col, source)
                cute.arch.fence_view_async_shared()  # so that TMA sees the writes
                cute.arch.barrier(barrier_id=1 + wg_index, number_of_threads=WARPGROUP)
                if is_store_warp:
                    row = tile.first_row + band * MMA_M
                    coords = (
                        (row, first_col, col) if const_expr(transposed) else (first_col, col, row)
                    )
                    with cute.arch.elect_one():
                        primitives.cp_async_bulk_tensor_global_shared_cta(
                            descriptor, source.llvm_ptr, list(coords)
                        )
                    cute.arch.cp_async_bulk_commit_group()
                stores += 1
                slot = select(slot == slots - 1, 0, slot + 1)


@cute.jit
def wait_for_slot(slots: Int32, is_store_warp: Boolean, wg_index: Int32) -> None:
    """Wait until an earlier store has read the slot that comes next."""
    if is_store_warp:
        if slots > 1:
            cute.arch.cp_async_bulk_wait_group(1, read=True)
        else:
            cute.arch.cp_async_bulk_wait_group(0, read=True)
    cute.arch.barrier(barrier_id=1 + wg_index, number_of_threads=WARPGROUP)
