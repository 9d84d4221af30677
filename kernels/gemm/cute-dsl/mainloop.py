"""The consumers' mainloop, which a build holds once for each width of its tile."""

import cutlass
from cutlass import BFloat16, Boolean, Float32, Int32, const_expr, cute
from cutlass.cute.nvgpu import OperandMajorMode, warpgroup
from operand import swizzled_layout
from stages import MOST_STAGES, Position, Stages, release, shared_pointer
from tile_shape import TileShape
from tiling import MMA_K, MMA_M, TILE_K


def make_mma(width: int, accumulate: Boolean | bool = True) -> cute.TiledMma:
    # ANCHOR: instruction
    instruction = warpgroup.MmaF16BF16Op(
        BFloat16,
        Float32,
        (MMA_M, width, MMA_K),  # M is always 64, but N is any multiple of 8
        warpgroup.OperandSource.SMEM,
        OperandMajorMode.K,
        OperandMajorMode.K,
    )
    # ANCHOR_END: instruction
    mma = cute.make_tiled_mma(instruction)
    mma.set(warpgroup.Field.ACCUMULATE, accumulate)
    return mma


def stage_tensor(address: Int32, rows: int, tile_k: int) -> cute.Tensor:
    layout = swizzled_layout(rows, tile_k, MOST_STAGES)
    pointer = cute.recast_ptr(shared_pointer(address), layout.inner, BFloat16)
    return cute.make_tensor(pointer, layout.outer)


def opaque(value: Int32) -> Int32:
    """The same value, which the compiler cannot use before this point.

    It would otherwise compute a deep k-tile's descriptors all at once. They then overflow the
    uniform registers, and each wgmma waits for four R2UR instructions.
    """
    return cute.arch.inline_ptx(
        "mov.b32 {$w0}, {$r0};", write_only_types=[Int32], read_only_args=[value]
    )


# ANCHOR: dispatch
@cute.jit
def multiply(
    shape: cutlass.Constexpr[TileShape],
    widths: cutlass.Constexpr[range],
    stages: Stages,
    at: Position,
    acc: cute.Tensor,
    k_tiles: Int32,
    wg_index: Int32,
) -> Position:
    """N is part of the wgmma instruction, so a binary search finds the launch's mainloop."""
    arguments = (stages, at, acc, k_tiles, wg_index)
    half = len(widths) // 2
    if const_expr(half == 0):
        at = mainloop(shape, widths[0], *arguments)
    elif stages.plan.tile_n < widths[half]:
        at = multiply(shape, widths[:half], *arguments)
    else:
        at = multiply(shape, widths[half:], *arguments)
    return at


# ANCHOR_END: dispatch


@cute.jit
def mainloop(
    shape: cutlass.Constexpr[TileShape],
    width: cutlass.Constexpr[int],
    stages: Stages,
    at: Position,
    acc: cute.Tensor,
    k_tiles: Int32,
    wg_index: Int32,
) -> Position:
    """Multiply so many k-tiles into the first `width` columns of each band of `acc`."""
    mma = make_mma(width)
    left = stage_tensor(stages.left, shape.tile_m, shape.tile_k)
    right = stage_tensor(stages.right, width, shape.tile_k)
    own_rows = cute.local_tile(left, (shape.bands * MMA_M, shape.tile_k), (wg_index, 0, None))
    left_frags = mma.make_fragment_A(mma.get_slice(0).partition_A(own_rows))
    right_frags = mma.make_fragment_B(mma.get_slice(0).partition_B(right))
    compact = cute.make_layout(mma.partition_shape_C((shape.bands * MMA_M, width)))
    layout = cute.make_layout(compact.shape, stride=(compact.stride[0], acc.shape[0], 0))
    sums = cute.make_tensor(acc.iterator, layout)

    last_stage = Int32(-1)
    # If this loop might run zero times, ptxas would serialize every wgmma.
    for _ in cutlass.range(cutlass.max(k_tiles, 1), 0, -1, unroll=1):
        cute.arch.mbarrier_wait(stages.full + at.stage, at.phase)
        warpgroup.fence()
        stage = at.stage
        for kk in cutlass.range_constexpr(shape.tile_k // MMA_K):
            # The first wgmma overwrites the sums of the tile before.
            step = make_mma(width, last_stage >= 0 if const_expr(kk == 0) else True)
            if const_expr(kk > 0 and kk * MMA_K % TILE_K == 0):
                stage = opaque(at.stage)
            part = (None, None, kk, stage)
            cute.gemm(step, sums, left_frags[part], right_frags[part], sums)
        warpgroup.commit_group()
        warpgroup.wait_group(1)
        if last_stage >= 0:
            release(stages, last_stage)
        last_stage = at.stage
        at = at.advanced(stages.plan.stages)
    warpgroup.wait_group(0)
    release(stages, last_stage)
    return at
