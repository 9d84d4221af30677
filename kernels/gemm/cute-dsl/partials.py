"""The partial sums of split-K in global memory: for each slice, every tile's accumulators.

They stay in the order of the registers, so that a warp writes and reads 512 bytes in a row. A
vector is a thread's four values of 8 columns: two neighbours in each of two rows that are 8 apart.
"""

from typing import NamedTuple

import cutlass
from cutlass import Int32, Uint32, cute
from fix_up import VECTOR, WARP, as_vectors
from integers import Divisor, make_divisor
from tile_shape import WIDTH_STEP, TileShape


class Partials(NamedTuple):
    data: cute.Pointer
    slices: Int32
    slice_vectors: Int32
    tile_vectors: Divisor
    tile_cols: Divisor
    tile_n: Int32

    def vector(self, slice_index: Int32, index: Int32) -> cute.Tensor:
        offset = (slice_index * self.slice_vectors + index) * VECTOR
        return cute.make_tensor(self.data + cute.assume(offset, divby=VECTOR), VECTOR)


def make_partials(
    shape: TileShape,
    data: cute.Pointer,
    tile_rows: Int32,
    tile_cols: Int32,
    tile_n: Int32,
    slices: Int32,
) -> Partials:
    assert shape.bands == 1
    tile_vectors = shape.tile_m * tile_n // VECTOR
    slice_vectors = tile_rows * tile_cols * tile_vectors
    return Partials(
        data, slices, slice_vectors, make_divisor(tile_vectors), make_divisor(tile_cols), tile_n
    )


@cute.jit
def store_slice(
    shape: cutlass.Constexpr[TileShape],
    partials: Partials,
    acc: cute.Tensor,
    tile_row: Int32,
    tile_col: Int32,
    slice_index: Int32,
) -> None:
    tile = tile_row * partials.tile_cols.value + tile_col
    first = tile * partials.tile_vectors.value + cute.arch.thread_idx()[0]
    sums = as_vectors(acc)
    for step in cutlass.range_constexpr(sums.shape[2]):
        if step * WIDTH_STEP < partials.tile_n:
            target = partials.vector(slice_index, first + step * shape.consumer_threads)
            cute.autovec_copy(sums[None, 0, step], target)


def coord_of(shape: TileShape, partials: Partials, index: Int32) -> tuple[Int32, Int32]:
    """The output's row and column for the first value of a slice's vector."""
    tile, in_tile = partials.tile_vectors.divide(index)
    tile_row, tile_col = partials.tile_cols.divide(tile)
    unsigned = Uint32(in_tile)  # so that a division is one shift
    step, thread = unsigned // shape.consumer_threads, unsigned % shape.consumer_threads
    row, col = thread // WARP * 16 + thread % WARP // 4, step * WIDTH_STEP + thread % 4 * 2
    return tile_row * shape.tile_m + Int32(row), tile_col * partials.tile_n + Int32(col)
