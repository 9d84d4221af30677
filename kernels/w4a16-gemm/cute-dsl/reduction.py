"""The epilogue: add up the partial sums over K in shared memory, and store them transposed."""

import cutlass
from cutlass import BFloat16, Float32, Int32, cute
from tiling import PANEL, WARPGROUP, Tiling

VECTOR = 4  # columns of c that a thread adds at once


def partial_sums(tiling: Tiling, stages: cute.Tensor) -> cute.Tensor:
    """(column, row, slice) of the tile, in the memory of stages that are no longer needed."""
    pitch = tiling.tile_n + VECTOR  # so that a warp's writes fall in 32 different banks
    layout = cute.make_layout((pitch, tiling.tile_m, tiling.slices))
    assert 4 * cute.cosize(layout) <= 2 * cute.size(stages), "too few stages"
    start = cute.make_ptr(
        Float32, stages.iterator.toint(), cutlass.AddressSpace.smem, assumed_align=16
    )
    return cute.make_tensor(start, layout)


def write_partial_sums(
    acc: cute.Tensor, partials: cute.Tensor, panel: Int32, slice_: Int32
) -> None:
    """The accumulator's rows are columns of c."""
    thread = cute.arch.thread_idx()[0] % WARPGROUP
    column = panel * PANEL + thread // 32 * 16 + thread % 32 // 4
    row = thread % 4 * 2
    for index in range(cute.size(acc)):
        at = (column + index // 2 % 2 * 8, row + index // 4 * 8 + index % 2, slice_)
        partials[at] = acc[index]


def load_vector(tiling: Tiling, address: Int32, split: int) -> cute.TensorSSA:
    """Read from the shared memory of block `split` of the cluster."""
    if tiling.splits == 1:
        at = cute.make_ptr(Float32, address, cutlass.AddressSpace.smem, assumed_align=16)
        return cute.make_tensor(at, VECTOR).load()
    # A tensor in distributed shared memory has no `load`.
    values = cute.arch.inline_ptx(
        "{ .reg .b32 at; mapa.shared::cluster.u32 at, {$r0}, {$r1};"
        " ld.shared::cluster.v4.f32 { {$w0}, {$w1}, {$w2}, {$w3} }, [at]; }",
        write_only_types=[Float32] * VECTOR,
        read_only_args=[address, split],
    )
    vector = cute.make_rmem_tensor(VECTOR, Float32)
    for index, value in enumerate(values):
        vector[index] = value
    return vector.load()


def add_partial_sums(
    tiling: Tiling, partials: cute.Tensor, row: Int32, col: Int32
) -> cute.TensorSSA:
    """Add up one vector over the splits and the slices of K, in a fixed order."""
    total = cute.full(VECTOR, 0.0, Float32)
    for split in range(tiling.splits):
        for slice_ in range(tiling.slices):
            at = partials.iterator + partials.layout((col, row, slice_))
            total += load_vector(tiling, at.toint(), split)
    return total


@cute.jit
def store_totals(
    tiling: cutlass.Constexpr[Tiling], partials: cute.Tensor, c: cute.Tensor, thread: Int32
) -> None:
    """The consumers of a cluster share the tile. A thread has one vector in each of its rows."""
    split, tile_col, tile_row = cute.arch.block_idx()
    row_vectors = tiling.tile_n // VECTOR
    block_rows = tiling.consumers * WARPGROUP // row_vectors  # that a block covers at once
    row_stride = tiling.splits * block_rows
    first_row, col = split * block_rows + thread // row_vectors, thread % row_vectors * VECTOR
    count = (tiling.tile_m + row_stride - 1) // row_stride
    rows = cutlass.min(tiling.tile_m, c.shape[0] - tile_row * tiling.tile_m)
    c_col = tile_col * tiling.tile_n + col
    if first_row < rows and c_col < c.shape[1]:
        # Load everything first, so that the round trips to the other block overlap.
        totals = cute.make_rmem_tensor((VECTOR, count), BFloat16)
        for index in cutlass.range_constexpr(count):
            row = cutlass.min(first_row + index * row_stride, tiling.tile_m - 1)
            totals[None, index].store(add_partial_sums(tiling, partials, row, col).to(BFloat16))
        for index in cutlass.range_constexpr(count):
            row = first_row + index * row_stride
            if row < rows:
                offset = cutlass.Int64(tile_row * tiling.tile_m + row) * c.shape[1] + c_col
                to = c.iterator + cute.assume(offset, divby=VECTOR)
                cute.make_tensor(to, VECTOR).store(totals[None, index].load())
