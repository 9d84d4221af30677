"""Three ways from the accumulators to global memory: straight, through shared memory, or by TMA."""

from dataclasses import dataclass

from cutlass import BFloat16, Int32, Int64, cute
from cutlass.cute.nvgpu import warp
from epilogue import EPILOGUE_TILE
from operand import Operand
from pingpong import PingPongGemm
from tiling import WARPGROUP

WARP_ROWS = 16  # of a wgmma's 64


@cute.jit
def store_if_inside(c: cute.Tensor, row: Int32, col: Int32, values: cute.Tensor) -> None:
    """Store a few neighbours in one instruction. Their count divides `col` and the row's length."""
    row_start = c.iterator + cute.assume(Int64(row) * c.shape[1], divby=8)
    address = row_start + cute.assume(col, divby=cute.size(values))
    if row < c.shape[0] and col < c.shape[1]:
        cute.autovec_copy(values, cute.make_tensor(address, values.shape))


# ANCHOR: from-registers
def store_from_registers(
    c: cute.Tensor, first_row: Int32, first_col: Int32, rounded: cute.Tensor
) -> None:
    """Of every 8 columns, a thread holds two neighbours in each of two rows, 8 rows apart."""
    thread, lane = cute.arch.thread_idx()[0] % WARPGROUP, cute.arch.lane_idx()
    row = first_row + thread // 32 * WARP_ROWS + lane // 4
    col = first_col + lane % 4 * 2
    pairs = cute.make_tensor(rounded.iterator, (2, 2, cute.size(rounded) // 4))
    for group in range(cute.size(pairs, mode=[2])):
        store_if_inside(c, row, col + 8 * group, pairs[None, 0, group])
        store_if_inside(c, row + 8, col + 8 * group, pairs[None, 1, group])


# ANCHOR_END: from-registers


# ANCHOR: through-shared
def store_through_shared(
    c: cute.Tensor,
    first_row: Int32,
    first_col: Int32,
    mma: cute.TiledMma,
    rounded: cute.Tensor,
    buffer: cute.Tensor,
) -> None:
    """Each warp regroups its rows in `buffer`, so that a thread can store 16 bytes at a time."""
    thread, lane = cute.arch.thread_idx()[0] % WARPGROUP, cute.arch.lane_idx()
    stmatrix = cute.make_copy_atom(warp.StMatrix8x8x16bOp(False, 4), BFloat16)
    copy = cute.make_tiled_copy_S(stmatrix, cute.make_tiled_copy_C_atom(stmatrix, mma))
    to_smem = copy.get_slice(thread).partition_D(buffer)
    fragment = cute.make_rmem_tensor(to_smem.shape, BFloat16)
    values = cute.logical_divide(cute.coalesce(rounded), cute.make_layout(cute.size(fragment)))
    # Eight lanes cover the 128 bytes of a row, so an instruction covers four rows.
    rows = [thread // 32 * WARP_ROWS + lane // 8 + step for step in range(0, WARP_ROWS, 4)]
    vectors = [cute.make_rmem_tensor(8, BFloat16) for _ in rows]
    for index in range(cute.size(values, mode=[1])):
        fragment.store(values[None, index].load().reshape(fragment.shape))
        cute.copy(copy, fragment, to_smem)
        cute.arch.sync_warp()
        for row, vector in zip(rows, vectors, strict=True):
            cute.autovec_copy(cute.local_tile(buffer, (1, 8), (row, lane % 8))[0, None], vector)
        cute.arch.sync_warp()  # the next columns overwrite the buffer
        col = first_col + index * EPILOGUE_TILE[1] + lane % 8 * 8
        for row, vector in zip(rows, vectors, strict=True):
            store_if_inside(c, first_row + row, col, vector)


# ANCHOR_END: through-shared


@dataclass(frozen=True)
class StorePathGemm(PingPongGemm):
    tma_store: bool
    through_shared: bool  # without TMA, whether threads regroup their outputs first

    def store(
        self,
        c: Operand,
        first_row: Int32,
        first_col: Int32,
        mma: cute.TiledMma,
        rounded: cute.Tensor,
        c_smem: cute.Tensor,
        wg_index: Int32,
    ) -> None:
        # ANCHOR: choose-store
        if self.tma_store:
            super().store(c, first_row, first_col, mma, rounded, c_smem, wg_index)
        elif self.through_shared:
            buffer = c_smem[None, None, wg_index * self.store_buffers]
            store_through_shared(c.data, first_row, first_col, mma, rounded, buffer)
        else:
            store_from_registers(c.data, first_row, first_col, rounded)
        # ANCHOR_END: choose-store
