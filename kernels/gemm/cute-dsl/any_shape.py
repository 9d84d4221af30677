"""c[m, n] = a[m, k] @ b[n, k].T in bf16 on Hopper, for any shape.

It is warp-specialized, as gemm.py is. A build fixes the tile's height and depth, and a range of
widths. The launch decides the rest: the width, whether a and b change places (swap-AB), and which
tiles are split along K (stream-K or split-K). Rows and columns here are those of the accumulators,
which are c's columns and rows after a swap.
"""

import cutlass
from cuda.bindings.driver import CUstream
from cutlass import Boolean, Float32, GridConstant, Int32, Int64, const_expr, cute
from cutlass.experimental.cuda.tensor_map import TensorMap
from descriptors import Descriptors
from fix_up import FixUp, add_partials, exchange_flags, make_fix_up, store_partial
from integers import select
from loads import Side, Source, load_maps, make_side, prefetch_descriptors, produce
from mainloop import multiply
from output import Output, Tile, make_output, output_maps, store_tile
from schedule import Schedule, Work, make_schedule, work_of
from stages import Plan, Position, Stages, make_plan, make_stages
from tile_grid import TileGrid, make_tile_grid
from tile_shape import TileShape
from tiling import MMA_M, WARPGROUP


def address_of(condition: Boolean, if_so: cute.Pointer, if_not: cute.Pointer) -> Int64:
    return Int64(cutlass.select_(condition, if_so.toint(), if_not.toint()))


class AnyShapeGemm(TileShape):
    @cute.jit
    def __call__(
        self,
        a: cute.Pointer,
        b: cute.Pointer,
        c: cute.Pointer,
        partials: cute.Pointer,
        flags: cute.Pointer,
        m: Int32,
        n: Int32,
        k: Int32,
        swap_ab: Int32,
        tile_n: Int32,
        group_rows: Int32,
        strip_cols: Int32,
        workers: Int32,
        split_tiles: Int32,
        split_workers: Int32,
        slices: Int32,
        clip_edges: Int32,
        evict_b_first: Int32,
        stream: CUstream,
    ) -> None:
        # ANCHOR: swap-ab
        # c.T = b @ a.T, so b can be the left operand, whose tiles have `tile_m` rows.
        swapped = swap_ab != 0
        rows, cols = select(swapped, n, m), select(swapped, m, n)
        left_data, right_data = address_of(swapped, b, a), address_of(swapped, a, b)
        # ANCHOR_END: swap-ab
        clip, evict_b = clip_edges != 0, evict_b_first != 0
        left = make_side(rows, Int32(self.tile_m), clip, evict_b & swapped)
        right = make_side(cols, tile_n, clip, evict_b & (swap_ab == 0))
        output = make_output(c, m, n, swapped, tile_n)
        tile_rows, tile_cols = cute.ceil_div(rows, self.tile_m), cute.ceil_div(cols, tile_n)
        tiles, k_tiles = tile_rows * tile_cols, cute.ceil_div(k, self.tile_k)
        self.gemm(
            *load_maps(left_data, rows, k, left),
            *load_maps(right_data, cols, k, right),
            *output_maps(output, tile_n),
            left,
            right,
            make_plan(self, tile_n, one_tile=tiles <= workers),
            make_schedule(tiles, k_tiles, workers, split_tiles, split_workers, slices),
            make_tile_grid(tile_rows, tile_cols, group_rows, strip_cols),
            output,
            partials,
            flags,
        ).launch(
            grid=(workers, 1, 1),
            block=(self.consumer_threads + WARPGROUP, 1, 1),
            min_blocks_per_mp=1,
            stream=stream,
        )

    @cute.kernel
    def gemm(
        self,
        left_inner: GridConstant[TensorMap],
        left_edge: GridConstant[TensorMap],
        right_inner: GridConstant[TensorMap],
        right_edge: GridConstant[TensorMap],
        c_inner: GridConstant[TensorMap],
        c_edge: GridConstant[TensorMap],
        left_side: Side,
        right_side: Side,
        plan: Plan,
        schedule: Schedule,
        grid: TileGrid,
        output: Output,
        partials: cute.Pointer,
        flags: cute.Pointer,
    ) -> None:
        # Prologue: prefetch the TMA descriptors, and set up the stages and their barriers.
        warp_index = cute.arch.make_warp_uniform(cute.arch.warp_idx())
        left = Source(left_side, Descriptors(left_inner.get_ptr(), left_edge.get_ptr()))
        right = Source(right_side, Descriptors(right_inner.get_ptr(), right_edge.get_ptr()))
        stores = Descriptors(c_inner.get_ptr(), c_edge.get_ptr())
        if warp_index == 1:
            prefetch_descriptors(left, right)
        allocator = cutlass.memory.SmemAllocator()
        stages = make_stages(self, allocator, plan, warp_index)
        fix_up = make_fix_up(self, allocator, partials, flags, plan.tile_n, warp_index)
        cute.arch.mbarrier_init_fence()
        cute.arch.sync_threads()
        work = work_of(schedule, cute.arch.block_idx()[0])

        # In the last warpgroup, one warp is the producer and one looks after the fix-up's flags.
        producer_warp = 4 * self.consumers
        if warp_index >= producer_warp:
            if const_expr(self.consumers > 1):
                cute.arch.setmaxregister_decrease(self.producer_registers)
            if warp_index == producer_warp:
                produce(self, left, right, stores, stages, grid, work)
            elif warp_index == producer_warp + 1:
                exchange_flags(fix_up, work)
        else:
            if const_expr(self.consumers > 1):
                cute.arch.setmaxregister_increase(self.consumer_registers)
            self.consume(output, stores, stages, grid, work, fix_up, warp_index >> 2)

    @cute.jit
    def consume(
        self,
        output: Output,
        stores: Descriptors,
        stages: Stages,
        grid: TileGrid,
        work: Work,
        fix_up: FixUp,
        wg_index: Int32,
    ) -> None:
        # Each width uses the first columns of one array, so all share the fix-up and the epilogue.
        acc = cute.make_rmem_tensor((self.accumulators // self.bands, self.bands), Float32)
        acc.fill(0.0)
        at = Position(Int32(0), Int32(0))
        for index in cutlass.range(work.segment_count(), unroll=1):
            segment = work.segment(index)
            row, col = grid.coord(segment.tile)
            first_row = row * self.tile_m + wg_index * self.bands * MMA_M
            tile = Tile(acc, first_row, col, is_last=index == work.segment_count() - 1)
            k_tiles = cute.arch.make_warp_uniform(segment.stop - segment.start)
            at = multiply(self, self.widths, stages, at, acc, k_tiles, wg_index)

            # ANCHOR: fix-up
            # The worker that reaches the end of K finishes the tile.
            if segment.stop == work.schedule.k_tiles.value:
                if segment.start > 0:
                    add_partials(self, fix_up, work, acc)
                store_tile(self, output, stores, stages, tile, wg_index)
            else:
                store_partial(self, fix_up, work, acc)
            # ANCHOR_END: fix-up
        # Shared memory must outlive the TMA stores that read it.
        cute.arch.cp_async_bulk_wait_group(0, read=True)
