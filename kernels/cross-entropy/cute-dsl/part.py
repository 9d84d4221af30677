"""The part of a row that one thread block takes, and its copy in shared memory."""

from cutlass import Int32, Int64, cute
from passes import VECTOR

VECTOR_BYTES = 16


def vectors_per_block(classes: Int32, cluster: int) -> Int32:
    """A multiple of 8, so that no two parts of an aligned row share a line of 128 bytes."""
    return cute.ceil_div(classes // VECTOR, 8 * cluster) * 8


def as_vectors(start: cute.Pointer, vectors: Int32) -> cute.Tensor:
    return cute.make_tensor(start, cute.make_layout((VECTOR, vectors), stride=(1, VECTOR)))


def part_of(
    matrix: cute.Pointer, row: Int32, classes: Int32, first: Int32, vectors: Int32
) -> cute.Tensor:
    offset = Int64(row) * classes + first * VECTOR
    return as_vectors(matrix + cute.assume(offset, divby=VECTOR), vectors)


@cute.jit
def bulk_load(part: cute.Tensor, copy: cute.Tensor, arrived: cute.Pointer) -> None:
    """Fetch the whole part with one TMA copy, which needs no tensor map, and wait for it."""
    size = part.shape[1] * VECTOR_BYTES
    if cute.arch.thread_idx()[0] == 0:
        cute.arch.mbarrier_init(arrived, 1)
        cute.arch.mbarrier_init_fence()
        cute.arch.fence_proxy("async.shared", space="cta")
        cute.arch.mbarrier_arrive_and_expect_tx(arrived, size)
        if size > 0:
            cute.arch.inline_ptx(
                "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes"
                " [{$r0}], [{$r1}], {$r2}, [{$r3}];",
                read_only_args=[
                    copy.iterator.toint(),
                    part.iterator.toint(),
                    size,
                    arrived.toint(),
                ],
            )
    cute.arch.sync_threads()
    cute.arch.mbarrier_wait(arrived, 0)
