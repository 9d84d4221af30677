"""The two warps that fill a stage: one loads the FP8 tiles with TMA, and one their scales."""

import cutlass
from cutlass import Float32, Int16, Int32, Uint32, cute
from cutlass.cute.nvgpu import cpasync
from operand import Operand
from pipeline import Pipeline
from stages import Stages
from tiling import SCALE_BLOCK, TILE_K, WARP, Tiling


def partition(
    operand: Operand, smem: cute.Tensor, index: Int32, rank: Int32, sharers: int
) -> tuple[cute.Tensor, cute.Tensor]:
    """This block's part of each stage, and of each k-tile in a row of tiles."""
    k_tiles = cute.local_tile(operand.coords, (cute.size(smem, mode=[0]), TILE_K), (index, None))
    grouped = cute.group_modes(smem, 0, 2), cute.group_modes(k_tiles, 0, 2)
    to_smem, from_gmem = cpasync.tma_partition(
        operand.tma, rank, cute.make_layout(sharers), *grouped
    )
    return to_smem, from_gmem


@cute.jit
def load_tiles(
    tiling: cutlass.Constexpr[Tiling],
    a: Operand,
    b: Operand,
    sa: Operand | None,
    sb: Operand | None,
    c: Operand,
    stages: Stages,
    pipeline: Pipeline,
    k_tiles: Int32,
) -> None:
    stage_bytes = (tiling.tile_m + tiling.tile_n) * TILE_K
    if cutlass.const_expr(tiling.tma_scales):
        stage_bytes += 4 * (tiling.tile_m + 4 * tiling.chunks)
    whole_cluster = Int16((1 << tiling.cluster) - 1) if tiling.cluster > 1 else None
    iteration = Uint32(0)
    first, stop, stride = tiling.tile_range(c.data)
    for tile in cutlass.range(first, stop, stride, unroll=1):
        row, col = tiling.tile_coord(c.data, tile)
        a_to, a_from = partition(
            a, stages.a, row, tiling.rank() // tiling.cluster_m, tiling.cluster_n
        )
        b_to, b_from = partition(
            b, stages.b, col, tiling.rank() % tiling.cluster_m, tiling.cluster_m
        )
        for k_tile in cutlass.range(k_tiles, unroll=1):
            pipeline.producer_acquire(iteration, tiling.stages)
            stage = tiling.stage(iteration)
            full = pipeline.full + stage
            with cute.arch.elect_one():
                cute.arch.mbarrier_arrive_and_expect_tx(full, stage_bytes)
            cute.copy(
                a.tma,
                a_from[None, k_tile],
                a_to[None, stage],
                tma_bar_ptr=full,
                mcast_mask=whole_cluster if tiling.share_a else None,
            )
            b_tile, b_stage = b_from[None, k_tile], b_to[None, stage]
            cute.copy(
                b.tma,
                b_tile,
                b_stage,
                tma_bar_ptr=full,
                mcast_mask=None if tiling.share_a else whole_cluster,
            )
            if cutlass.const_expr(tiling.tma_scales):
                copy_box(
                    sa,
                    (tiling.tile_m, 1),
                    (row, k_tile),
                    stages.a_scales[None, stage].iterator,
                    full,
                )
                copy_box(
                    sb,
                    (4, tiling.chunks),
                    (k_tile // 4, col * tiling.tile_n // SCALE_BLOCK // tiling.chunks),
                    stages.b_scales[None, stage].iterator,
                    full,
                )
            iteration += 1


def copy_box(
    operand: Operand,
    box: tuple[int, int],
    index: tuple[Int32, Int32],
    smem: cute.Pointer,
    full: cute.Pointer,
) -> None:
    target = cute.make_tensor(smem, cute.make_layout(box))
    source = cute.local_tile(operand.coords, box, index)
    to_smem, from_gmem = cpasync.tma_partition(
        operand.tma,
        0,
        cute.make_layout(1),
        cute.group_modes(target, 0, 2),
        cute.group_modes(source, 0, 2),
    )
    cute.copy(operand.tma, from_gmem, to_smem, tma_bar_ptr=full)


def copy_scale(source: cute.Pointer, destination: cute.Pointer) -> None:
    """One float, with cp.async."""
    atom = cute.make_copy_atom(cpasync.CopyG2SOp(), Float32, num_bits_per_copy=32)
    one = cute.make_layout(1)
    cute.copy(atom, cute.make_tensor(source, one), cute.make_tensor(destination, one))


@cute.jit
def load_scales(
    tiling: cutlass.Constexpr[Tiling],
    a_scales: cute.Pointer,
    b_scales: cute.Pointer,
    c: Operand,
    stages: Stages,
    pipeline: Pipeline,
    k_tiles: Int32,
) -> None:
    """Beyond the matrix it repeats the last scale, since those outputs are never stored."""
    m, n = c.data.shape
    b_pitch = cute.ceil_div(k_tiles, 4) * 4
    lane = cute.arch.lane_idx()
    iteration = Uint32(0)
    first, stop, stride = tiling.tile_range(c.data)
    for tile in cutlass.range(first, stop, stride, unroll=1):
        row, col = tiling.tile_coord(c.data, tile)
        b_block = cutlass.min(col * tiling.tile_n + lane * tiling.mma_n, n - 1) // SCALE_BLOCK
        for k_tile in cutlass.range(k_tiles, unroll=1):
            pipeline.producer_acquire(iteration, tiling.stages)
            stage = tiling.stage(iteration)
            # ANCHOR: scale-copies
            a_stage = stages.a_scales[None, stage].iterator
            for first_row in cutlass.range_constexpr(0, tiling.tile_m, WARP):
                a_row = cutlass.min(row * tiling.tile_m + first_row + lane, m - 1)
                copy_scale(a_scales + k_tile * m + a_row, a_stage + first_row + lane)
            if lane < tiling.chunks:
                b_stage = stages.b_scales[None, stage].iterator
                copy_scale(b_scales + b_block * b_pitch + k_tile, b_stage + lane)
            # Each lane's arrival is counted once its own copies have landed.
            cute.arch.cp_async_mbarrier_arrive_noinc(pipeline.full + stage)
            # ANCHOR_END: scale-copies
            iteration += 1
    cute.arch.cp_async_commit_group()
    cute.arch.cp_async_wait_group(0)
