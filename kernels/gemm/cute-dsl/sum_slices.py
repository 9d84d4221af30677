"""The second kernel of split-K, which adds the slices in a fixed order and stores them as bf16.

A small output has too few vectors to give every thread its own. So a block has several groups of
threads, each group adds some of the slices, and the first adds the groups' sums.
"""

import cutlass
from cuda.bindings.driver import CUstream
from cutlass import BFloat16, Float32, Int32, cute
from fix_up import VECTOR, WARP
from partials import Partials, coord_of
from tile_shape import TileShape

THREADS = 512
LOADS_IN_FLIGHT = 8  # in a thread. One such batch is usually all that it has to add.


@cute.jit
def launch_sum(
    shape: cutlass.Constexpr[TileShape],
    partials: Partials,
    c: cute.Tensor,
    sms: Int32,
    overlap: Int32,
    stream: CUstream,
) -> None:
    group_warps = cute.ceil_div(partials.slice_vectors, WARP * sms)
    group_threads = cutlass.min(group_warps * WARP, THREADS)
    sum_slices(shape, partials, c).launch(
        grid=(cute.ceil_div(partials.slice_vectors, group_threads), 1, 1),
        block=(group_threads, THREADS // group_threads, 1),
        max_number_threads=(THREADS, 1, 1),
        # Left to itself, ptxas aims at 32 registers, and makes the loads wait for each other.
        min_blocks_per_mp=2,
        # Programmatic dependent launch, with shared memory sized as the first kernel has it.
        use_pdl=overlap,
        preferred_smem_carveout=100,
        stream=stream,
    )


@cute.kernel
def sum_slices(shape: cutlass.Constexpr[TileShape], partials: Partials, c: cute.Tensor) -> None:
    thread, group, _ = cute.arch.thread_idx()
    group_threads, groups, _ = cute.arch.block_dim()
    index = cute.arch.block_idx()[0] * group_threads + thread
    layout = cute.make_layout((VECTOR, THREADS))
    group_sums = cutlass.memory.SmemAllocator().allocate_tensor(Float32, layout, byte_alignment=16)

    # ANCHOR: sum
    cute.arch.griddepcontrol_wait()  # until the first kernel has ended
    total = cute.make_rmem_tensor(VECTOR, Float32)
    total.fill(0.0)
    if index < partials.slice_vectors:
        for first in cutlass.range(group, partials.slices, groups * LOADS_IN_FLIGHT, unroll=1):
            add_slices(total, partials, index, first, groups)
    cute.autovec_copy(total, group_sums[None, group * group_threads + thread])
    cute.arch.sync_threads()

    if (group == 0) & (index < partials.slice_vectors):
        for other in cutlass.range(1, groups, unroll=4):
            total.store(total.load() + group_sums[None, other * group_threads + thread].load())
        store_vector(c, total, *coord_of(shape, partials, index))
    # ANCHOR_END: sum


@cute.jit
def add_slices(
    total: cute.Tensor, partials: Partials, index: Int32, first: Int32, stride: Int32
) -> None:
    """The loads all come before the additions, so that they share one round trip to L2."""
    loaded = cute.make_rmem_tensor((VECTOR, LOADS_IN_FLIGHT), Float32)
    loaded.fill(0.0)
    for load in cutlass.range_constexpr(LOADS_IN_FLIGHT):
        if first + load * stride < partials.slices:
            cute.autovec_copy(partials.vector(first + load * stride, index), loaded[None, load])
    for load in cutlass.range_constexpr(LOADS_IN_FLIGHT):
        total.store(total.load() + loaded[None, load].load())


@cute.jit
def store_vector(c: cute.Tensor, total: cute.Tensor, first_row: Int32, first_col: Int32) -> None:
    for value in cutlass.range_constexpr(VECTOR):
        row, col = first_row + value // 2 * 8, first_col + value % 2
        if (row < c.shape[0]) & (col < c.shape[1]):
            c[row, col] = total[value].to(BFloat16)
