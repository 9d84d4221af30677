"""A warpgroup's wgmmas: 64 rows of a k-tile of a, times one chunk of the k-tile of b."""

from cutlass import Float8E4M3FN, Float32, Int32, cute
from cutlass.cute.nvgpu import OperandMajorMode, warpgroup
from stages import Stages
from tiling import MMA_K, MMA_M, TILE_K, Tiling


def make_mma(tiling: Tiling, accumulate: bool = True) -> cute.TiledMma:
    # ANCHOR: instruction
    instruction = warpgroup.MmaF8Op(
        Float8E4M3FN,
        Float8E4M3FN,
        Float32,
        (MMA_M, tiling.mma_n, MMA_K),
        warpgroup.OperandSource.SMEM,
        OperandMajorMode.K,  # in FP8, wgmma cannot transpose either operand
        OperandMajorMode.K,
    )
    # ANCHOR_END: instruction
    mma = cute.make_tiled_mma(instruction)
    mma.set(warpgroup.Field.ACCUMULATE, accumulate)
    return mma


def make_accumulator(tiling: Tiling, columns: int) -> cute.Tensor:
    return cute.make_rmem_tensor(make_mma(tiling).partition_shape_C((MMA_M, columns)), Float32)


def make_a_fragments(tiling: Tiling, stages: Stages, wg_index: Int32) -> cute.Tensor:
    """The descriptors of this warpgroup's rows of a, in every stage."""
    mma = make_mma(tiling)
    rows = cute.local_tile(stages.a, (MMA_M, TILE_K), (wg_index, 0, None))
    return mma.make_fragment_A(mma.get_slice(0).partition_A(rows))


def multiply(
    tiling: Tiling,
    a_fragments: cute.Tensor,
    stages: Stages,
    stage: Int32,
    chunk: int,
    sums: cute.Tensor,
    overwrite: bool,
) -> None:
    """Start the k-tile's four wgmmas as one group. They add to `sums`, or overwrite it."""
    mma = make_mma(tiling)
    b_chunk = cute.local_tile(stages.b, (tiling.mma_n, TILE_K), (chunk, 0, None))
    b = mma.make_fragment_B(mma.get_slice(0).partition_B(b_chunk))[None, None, None, stage]
    a = a_fragments[None, None, None, stage]
    warpgroup.fence()
    for kk in range(TILE_K // MMA_K):
        mma = make_mma(tiling, accumulate=kk > 0 or not overwrite)
        cute.gemm(mma, sums, a[None, None, kk], b[None, None, kk], sums)
    warpgroup.commit_group()
