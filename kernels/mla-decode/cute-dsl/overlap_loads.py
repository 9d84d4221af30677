"""The TMA loads of the overlapped kernel, which has no registers left for a producer warp.

Each output warpgroup refills its own half of a stage, as soon as it has multiplied by it.
"""

from typing import NamedTuple

import cutlass
from cutlass import Int16, Int32, Uint32, const_expr, cute
from cutlass.cute.nvgpu import cpasync
from operand import Operand
from operand_buffer import expect_elements
from overlap_storage import HALF, RIGHT, STAGES, TILE, Problem, SharedStorage, Source, half_of
from path import ROPE_DIM

QUERIES = -1  # in place of a KV tile's index


class NextLoad(NamedTuple):
    """What a warpgroup loads next. Dividing the iteration to find it would delay every load."""

    item: Int32
    request: Int32
    row_tile: Int32
    kv_tile: Int32


def first_load(problem: Problem, item: Int32) -> NextLoad:
    return NextLoad(item, *problem.locate(item), Int32(QUERIES))


@cute.jit
def advance(problem: Problem, load: NextLoad) -> NextLoad:
    load = NextLoad(load.item, load.request, load.row_tile, load.kv_tile + 1)
    if load.kv_tile == problem.kv_tiles:
        load = first_load(problem, load.item + cute.arch.grid_dim()[0])
    return load


@cute.jit
def load_half(
    problem: Problem,
    storage: SharedStorage,
    load: NextLoad,
    iteration: Uint32,
    half: cutlass.Constexpr[int],
    cluster: cutlass.Constexpr[int],
) -> None:
    """One warp waits until the half is empty in the whole cluster, and starts its loads."""
    if load.item < problem.items:
        pipeline, stage = storage.halves[half], iteration % STAGES
        pipeline.producer_acquire(iteration, STAGES)
        expect_elements(pipeline.full + stage, TILE * (HALF + ROPE_DIM * (half == RIGHT)))
        if load.kv_tile == QUERIES:
            start_loads(problem.queries, (load.row_tile, load.request), storage, stage, half, 1)
        else:
            start_loads(problem.keys, (load.kv_tile, load.request), storage, stage, half, cluster)


def start_loads(
    source: Source,
    where: tuple[Int32, Int32],
    storage: SharedStorage,
    stage: Uint32,
    half: int,
    blocks: int,
) -> None:
    (tile, request), full = where, storage.halves[half].full + stage
    latent = half_of(storage, half)[None, None, stage]
    load_tile(source.latent, (tile, half, request), latent, full, blocks)
    if half == RIGHT:
        load_tile(source.rope, (tile, 0, request), storage.rope[None, None, stage], full, blocks)


def load_tile(
    operand: Operand, coord: tuple, smem: cute.Tensor, full: cute.Pointer, blocks: int
) -> None:
    """Start this block's part of a load that `blocks` blocks share."""
    matrix = operand.coords[None, None, coord[2]]
    gmem = cute.local_tile(matrix, cute.product_each(smem.shape), coord[:2])
    to_smem, from_gmem = cpasync.tma_partition(
        operand.tma,
        cute.arch.block_idx()[0] % blocks if blocks > 1 else 0,
        cute.make_layout(blocks),
        cute.group_modes(smem, 0, 2),
        cute.group_modes(gmem, 0, 2),
    )
    all_blocks = Int16(2**blocks - 1) if blocks > 1 else None
    cute.copy(operand.tma, from_gmem, to_smem, tma_bar_ptr=full, mcast_mask=all_blocks)


@cute.jit
def release(empty: cute.Pointer, cluster: cutlass.Constexpr[int]) -> None:
    """One arrival for the whole warp, at every block that loads into this stage."""
    cute.arch.sync_warp()
    lane = cute.arch.lane_idx()
    if lane < cluster:
        cute.arch.mbarrier_arrive(empty, lane if const_expr(cluster > 1) else None)
