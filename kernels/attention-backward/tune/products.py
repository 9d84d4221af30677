"""A warpgroup's matrix products. Each starts one group of wgmmas, and does not wait for it.

Element i of a thread's accumulator is in row `thread_row() + i // 2 % 2 * 8`, and in column
`thread_column() + i // 4 * 8 + i % 2`.
"""

from cutlass import BFloat16, Float32, Int32, cute
from cutlass.cute.nvgpu import OperandMajorMode, warpgroup
from tiling import HEAD_DIM, MMA_M

K_MAJOR, MN_MAJOR = OperandMajorMode.K, OperandMajorMode.MN
SMEM, RMEM = warpgroup.OperandSource.SMEM, warpgroup.OperandSource.RMEM


def thread_row() -> Int32:
    """Counted through both consumer warpgroups."""
    thread = cute.arch.thread_idx()[0]
    return thread // 32 * 16 + thread % 32 // 4


def thread_column() -> Int32:
    return cute.arch.thread_idx()[0] % 4 * 2


def make_mma(
    n: int,
    a_source: warpgroup.OperandSource = SMEM,
    a_major: OperandMajorMode = K_MAJOR,
    b_major: OperandMajorMode = K_MAJOR,
) -> cute.TiledMma:
    op = warpgroup.MmaF16BF16Op(BFloat16, Float32, (MMA_M, n, 16), a_source, a_major, b_major)
    return cute.make_tiled_mma(op)


def accumulator(n: int) -> cute.Tensor:
    return cute.make_rmem_tensor(make_mma(n).partition_shape_C((MMA_M, n)), Float32)


def transposed(tile: cute.Tensor) -> cute.Tensor:
    rows, columns = cute.size(tile, mode=[0]), cute.size(tile, mode=[1])
    return cute.composition(tile, cute.make_ordered_layout((columns, rows), order=(1, 0)))


def to_operand(acc: cute.Tensor) -> cute.Tensor:
    """Round to bf16. An accumulator already has the layout of an A operand in registers."""
    columns = 2 * cute.size(acc)
    shape = make_mma(HEAD_DIM, RMEM).partition_shape_A((MMA_M, columns))
    operand = cute.make_rmem_tensor(shape, BFloat16)
    operand.store(acc.load().to(BFloat16).reshape(operand.shape))
    return operand


def issue(
    mma: cute.TiledMma, acc: cute.Tensor, a: cute.Tensor, b_smem: cute.Tensor, accumulate: bool
) -> None:
    b = mma.make_fragment_B(mma.get_slice(0).partition_B(b_smem))
    warpgroup.fence()
    for kk in range(cute.size(a, mode=[2])):
        mma.set(warpgroup.Field.ACCUMULATE, accumulate or kk > 0)
        cute.gemm(mma, acc, a[None, None, kk], b[None, None, kk], acc)
    warpgroup.commit_group()


def start_product(a: cute.Tensor, b: cute.Tensor, major: OperandMajorMode = K_MAJOR) -> cute.Tensor:
    """a @ b.T, both from shared memory."""
    n = cute.size(b, mode=[0])
    mma, acc = make_mma(n, SMEM, major, major), accumulator(n)
    issue(mma, acc, mma.make_fragment_A(mma.get_slice(0).partition_A(a)), b, accumulate=False)
    return acc


def start_update(acc: cute.Tensor, a: cute.Tensor, b: cute.Tensor) -> None:
    """acc += a @ b, with a from registers and b from shared memory."""
    issue(make_mma(HEAD_DIM, RMEM, K_MAJOR, MN_MAJOR), acc, a, transposed(b), accumulate=True)
