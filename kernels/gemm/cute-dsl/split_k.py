"""c[m, n] = a[m, k] @ b[n, k].T in bf16 on Hopper, for few tiles and a long K.

Each block multiplies one slice of K for one tile, with the mainloop of any_shape.py, and stores its
fp32 accumulators. A second kernel adds the slices on all the SMs. No block waits for another of its
own grid, so there are no flags, and the blocks need not be resident together.
"""

import cutlass
from any_shape import address_of
from cuda.bindings.driver import CUstream
from cutlass import Float32, GridConstant, Int32, Int64, Uint8, cute
from cutlass.experimental.cuda.tensor_map import TensorMap
from descriptors import Descriptors
from fix_up import WARP
from integers import Divisor, make_divisor
from loads import Box, Side, Source, box_of, load_box, load_maps, make_side, prefetch_descriptors
from mainloop import multiply
from output import make_output
from partials import Partials, make_partials, store_slice
from stages import BF16_BYTES, MOST_STAGES, Plan, Position, Stages, init_barriers
from sum_slices import launch_sum
from tile_shape import TileShape

# This leaves room on the SM for a block of the second kernel, which can then start early.
STAGES_BYTES = 216 * 1024


class SplitKGemm(TileShape):
    @cute.jit
    def __call__(
        self,
        a: cute.Pointer,
        b: cute.Pointer,
        c: cute.Pointer,
        scratch: cute.Pointer,
        m: Int32,
        n: Int32,
        k: Int32,
        swap_ab: Int32,
        tile_n: Int32,
        slices: Int32,
        most_stages: Int32,
        evict_b_first: Int32,
        sms: Int32,
        overlap: Int32,
        stream: CUstream,
    ) -> None:
        swapped, evict_b, clip = swap_ab != 0, evict_b_first != 0, cutlass.Boolean(True)
        c_elements = make_output(c, m, n, swapped, tile_n).elements
        rows, cols = c_elements.shape
        left = make_side(rows, Int32(self.tile_m), clip, evict_b & swapped)
        right = make_side(cols, tile_n, clip, evict_b & (swap_ab == 0))
        tile_rows, tile_cols = cute.ceil_div(rows, self.tile_m), cute.ceil_div(cols, tile_n)
        partials = make_partials(self, scratch, tile_rows, tile_cols, tile_n, slices)
        stage_bytes = (self.tile_m + tile_n) * self.tile_k * BF16_BYTES
        stages = cutlass.min(STAGES_BYTES // stage_bytes, most_stages)
        self.multiply_slices(
            *load_maps(address_of(swapped, b, a), rows, k, left),
            *load_maps(address_of(swapped, a, b), cols, k, right),
            left,
            right,
            Plan(tile_n, stages, store_slots=Int32(0)),
            cute.ceil_div(k, self.tile_k),
            make_divisor(slices),
            partials,
        ).launch(
            # Neighbours take one slice of different tiles, so they read the same data.
            grid=(tile_cols, tile_rows, slices),
            block=(self.consumer_threads + WARP, 1, 1),
            min_blocks_per_mp=1,
            stream=stream,
        )
        launch_sum(self, partials, c_elements, sms, overlap, stream)

    @cute.kernel
    def multiply_slices(
        self,
        left_inner: GridConstant[TensorMap],
        left_edge: GridConstant[TensorMap],
        right_inner: GridConstant[TensorMap],
        right_edge: GridConstant[TensorMap],
        left_side: Side,
        right_side: Side,
        plan: Plan,
        k_tiles: Int32,
        slices: Divisor,
        partials: Partials,
    ) -> None:
        warp_index = cute.arch.make_warp_uniform(cute.arch.warp_idx())
        left = Source(left_side, Descriptors(left_inner.get_ptr(), left_edge.get_ptr()))
        right = Source(right_side, Descriptors(right_inner.get_ptr(), right_edge.get_ptr()))
        if warp_index == 1:
            prefetch_descriptors(left, right)
        stages = self.make_stages(plan, warp_index)
        cute.arch.mbarrier_init_fence()
        cute.arch.sync_threads()
        cute.arch.griddepcontrol_launch_dependents()

        col, row, slice_index = cute.arch.block_idx()
        # The slices take the k-tiles in turn, so together they read each row from start to end.
        own_k_tiles = slices.quotient(k_tiles - slice_index + slices.value - 1)
        if warp_index == 4 * self.consumers:
            left_box, right_box = box_of(left, row, stages.left), box_of(right, col, stages.right)
            self.produce(left_box, right_box, stages, slice_index, k_tiles, slices.value)
        else:
            # The first wgmma overwrites these, so they need no zeros.
            acc = cute.make_rmem_tensor((self.accumulators, 1), Float32)
            at = Position(Int32(0), Int32(0))
            multiply(self, self.widths, stages, at, acc, own_k_tiles, warp_index >> 2)
            store_slice(self, partials, acc, row, col, slice_index)

    @cute.jit
    def make_stages(self, plan: Plan, warp_index: Int32) -> Stages:
        allocator = cutlass.memory.SmemAllocator()
        left = allocator.allocate_array(Uint8, STAGES_BYTES, byte_alignment=1024).toint()
        full = allocator.allocate_array(Int64, 2 * MOST_STAGES, byte_alignment=8)
        empty = full + MOST_STAGES
        if warp_index == 0:
            init_barriers(full, Int32(1))
            init_barriers(empty, Int32(self.consumers))
        right = left + plan.stages * (self.tile_m * self.tile_k * BF16_BYTES)
        return Stages(plan, warp_index & 3, left, right, full, empty)

    @cute.jit
    def produce(
        self, left: Box, right: Box, stages: Stages, start: Int32, stop: Int32, step: Int32
    ) -> None:
        at = Position(Int32(0), Int32(1))  # every stage starts empty, so the first pass is free
        stage_bytes = (left.rows + right.rows) * (self.tile_k * BF16_BYTES)
        for k_tile in cutlass.range(start, stop, step, unroll=1):
            cute.arch.mbarrier_wait(stages.empty + at.stage, at.phase)
            full = stages.full + at.stage
            with cute.arch.elect_one():
                cute.arch.mbarrier_arrive_and_expect_tx(full, stage_bytes)
                load_box(self, left, k_tile, at.stage, full)
                load_box(self, right, k_tile, at.stage, full)
            at = at.advanced(stages.plan.stages)
