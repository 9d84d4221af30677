"""A cluster of blocks with neighbouring tiles. Its shape is an argument of the launch."""

from typing import NamedTuple

from cutlass import Int32, cute
from integers import log2_ceil

MOST_CLUSTER = 8  # blocks


class Cluster(NamedTuple):
    """Its rows and columns are powers of two, and ranks run down the columns."""

    rows: Int32
    cols: Int32
    size: Int32
    row_bits: Int32
    size_bits: Int32
    first_row_mask: Int32  # a bit for each block of the first row

    def worker(self) -> Int32:
        """The index of this block's cluster in the grid."""
        return cute.arch.block_idx()[0] >> self.size_bits

    def rank(self) -> Int32:
        return cute.arch.block_idx()[0] & (self.size - 1)

    def row(self) -> Int32:
        return cute.arch.block_idx()[0] & (self.rows - 1)

    def col(self) -> Int32:
        return self.rank() >> self.row_bits

    def row_mask(self) -> Int32:
        return self.first_row_mask << self.row()

    def col_mask(self) -> Int32:
        return ((1 << self.rows) - 1) << (self.rank() - self.row())


def make_cluster(rows: Int32, cols: Int32) -> Cluster:
    size = rows * cols
    first_row_mask = ((1 << size) - 1) // ((1 << rows) - 1)
    return Cluster(rows, cols, size, log2_ceil(rows), log2_ceil(size), first_row_mask)


def single_block() -> Cluster:
    """In constants, so that a build with no clusters spends no instruction on them."""
    return Cluster(*map(Int32, (1, 1, 1, 0, 0, 1)))
