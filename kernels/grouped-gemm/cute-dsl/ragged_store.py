"""The epilogue: transposes a warpgroup's accumulators, and stores only the tile's own rows."""

import cutlass
from cutlass import BFloat16, Int32, cute
from cutlass.cute.nvgpu import cpasync, warp
from operand import Operand, make_tma_operand
from producer import partition
from schedule import Tile
from tiling import CONSUMERS, MMA_M, WARPGROUP

STORE_ROWS, STORE_COLS = 64, MMA_M  # what one store writes
STORE_STAGES = 2  # for each warpgroup
STMATRIX_ROWS = 16
WINDOW = 256  # rows, and no fewer than a tile has


# ANCHOR: window
def make_ragged_output(c: cute.Pointer, rows: Int32, n: Int32) -> Operand:
    """Views c as (row in a window, column, the row at which that window ends).

    TMA drops what lies outside any one dimension. A store that runs past the end of its window
    is therefore clipped, and one descriptor can end at any expert's last row.
    """
    pitch = cute.assume(n, divby=8)
    layout = cute.make_layout((WINDOW, n, rows + 1), stride=(pitch, 1, pitch))
    windows = cute.make_tensor(c + cute.assume(-WINDOW * n, divby=8), layout)
    return make_tma_operand(windows, cpasync.CopyBulkTensorTileS2GOp(), (STORE_ROWS, STORE_COLS))


# ANCHOR_END: window


def transposed(smem: cute.Tensor) -> cute.Tensor:
    order = cute.make_ordered_layout((STORE_COLS, STORE_ROWS), order=(1, 0))
    return cute.composition(smem, order)


@cute.jit
def store_tile(
    c: Operand,
    tile: Tile,
    mma: cute.TiledMma,
    acc: cute.Tensor,
    store_smem: cute.Tensor,
    wg_index: Int32,
) -> None:
    """Each warpgroup owns STORE_STAGES stages of `store_smem`, and named barrier 1 + `wg_index`."""
    thread = cute.arch.thread_idx()[0] % WARPGROUP
    is_store_warp = cute.arch.make_warp_uniform(thread // 32) == 0
    stmatrix = cute.make_copy_atom(warp.StMatrix8x8x16bOp(True, 4), BFloat16)
    copy = cute.make_tiled_copy_S(stmatrix, cute.make_tiled_copy_C_atom(stmatrix, mma))
    parts = cute.logical_divide(cute.coalesce(acc), cute.make_layout(8))  # one stmatrix each
    part_count = cute.size(acc) // 8
    parts_per_store = STORE_ROWS // STMATRIX_ROWS

    col = tile.col * CONSUMERS + wg_index
    first_in_window = WINDOW - (tile.end_row - tile.first_row)
    for store in cutlass.range_constexpr(cute.ceil_div(part_count, parts_per_store)):
        smem = store_smem[None, None, wg_index * STORE_STAGES + store % STORE_STAGES]
        # Wait until the last store from this stage has read it. Every tile starts at stage 0.
        if is_store_warp:
            cute.arch.cp_async_bulk_wait_group(min(store, STORE_STAGES - 1), read=True)
        cute.arch.barrier(barrier_id=1 + wg_index, number_of_threads=WARPGROUP)

        to_smem = copy.get_slice(thread).partition_D(transposed(smem))
        first_part = store * parts_per_store
        for part in cutlass.range_constexpr(min(parts_per_store, part_count - first_part)):
            fragment = cute.make_rmem_tensor(to_smem[None, 0, part].shape, BFloat16)
            values = parts[None, first_part + part].load()
            fragment.store(values.to(BFloat16).reshape(fragment.shape))
            cute.copy(stmatrix, fragment, to_smem[None, 0, part])
        cute.arch.fence_view_async_shared()
        cute.arch.barrier(barrier_id=1 + wg_index, number_of_threads=WARPGROUP)

        row_in_window = first_in_window + store * STORE_ROWS
        if is_store_warp:
            # ANCHOR: clipped-store
            window = cute.domain_offset((row_in_window, 0), c.coords[None, None, tile.end_row])
            box = cute.local_tile(window, (STORE_ROWS, STORE_COLS), (0, col))
            cute.copy(c.tma, *partition(c.tma, smem, box))
            cute.arch.cp_async_bulk_commit_group()
            # ANCHOR_END: clipped-store
