"""The tiles of the backward pass, its options, and the order of its thread blocks."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import cutlass
from cutlass import Int32, cute

HEAD_DIM = 128
WARPGROUP = 128
MMA_M = 64
CONSUMERS = 2  # warpgroups
CONSUMER_THREADS = CONSUMERS * WARPGROUP
CONSUMER_WARPS = CONSUMER_THREADS // 32
CONSUMER_REGISTERS, PRODUCER_REGISTERS = 240, 24
TILE_K, TILE_Q = CONSUMERS * MMA_M, 64  # keys that a block owns, and queries in one step
DIAGONAL_STEPS = TILE_K // TILE_Q  # those that need the causal mask

SCALE = 1 / math.sqrt(HEAD_DIM)
LOG2_E = math.log2(math.e)

# A query tile's statistics: its rows' log-sum-exp in base 2, then their delta = sum(do * o).
LSE, DELTA = 0, 1
TILE_STATS = 2 * TILE_Q
TILE_SUMS = TILE_Q * HEAD_DIM  # a query tile's fp32 sums of dq


@dataclass(frozen=True)
class Options:
    with_dq: bool = True  # if not, a second pass computes dq
    bulk: bool = True  # add to dq through TMA, and not with atomics from registers
    vector: int = 4  # floats that a thread adds or stores at once
    ordered: bool = False  # the key tiles add in order, which makes dq deterministic
    descending: bool = True  # walk from the last query tile back to the diagonal
    stages: int = 2
    dq_stages: int = 2
    alternate: bool = False
    dk_first: bool = False
    store_first: bool = False
    finish: bool = False

    def __post_init__(self) -> None:
        assert self.vector in (1, 4)
        assert self.bulk or not self.ordered, "only the reducer warps can wait for a semaphore"
        assert 1 <= self.dq_stages <= 3, "each has one of the producer warpgroup's spare warps"

    @property
    def dq_threads(self) -> int:
        return WARPGROUP if self.alternate else CONSUMER_THREADS

    @property
    def has_reducers(self) -> bool:
        return self.with_dq and self.bulk


class Problem(NamedTuple):
    heads: Int32
    seq: Int32
    head_group: Int32  # heads whose blocks are ordered together

    @property
    def key_tiles(self) -> Int32:
        return cute.ceil_div(self.seq, TILE_K)

    @property
    def query_tiles(self) -> Int32:
        """The queries are padded as far as the keys, so every block has its diagonal steps."""
        return self.key_tiles * DIAGONAL_STEPS

    def matrix(self, data: cute.Pointer) -> cute.Tensor:
        layout = cute.make_ordered_layout((self.seq, HEAD_DIM, self.heads), order=(1, 0, 2))
        return cute.make_tensor(data, layout)


def head_and_rank(problem: Problem) -> tuple[Int32, Int32]:
    """A head's blocks start in the order of their rank, and rank 0 has the most work.

    Only a few heads run at once, so that their q, do and sums of dq stay in L2.
    """
    block, group_blocks = cute.arch.block_idx()[0], problem.head_group * problem.key_tiles
    first_head, in_group = block // group_blocks * problem.head_group, block % group_blocks
    heads = cutlass.min(problem.head_group, problem.heads - first_head)  # the last may be short
    return first_head + in_group % heads, in_group // heads


class KeyBlock(NamedTuple):
    """A thread block's keys, and its walk over the query tiles that see them."""

    head: Int32
    key_tile: Int32
    query_tiles: Int32

    @property
    def steps(self) -> Int32:
        return self.query_tiles - self.key_tile * DIAGONAL_STEPS

    # ANCHOR: walk
    def query_tile(self, options: Options, step: Int32) -> Int32:
        if options.descending:
            return self.query_tiles - 1 - step
        return self.key_tile * DIAGONAL_STEPS + step

    # ANCHOR_END: walk

    def scratch_tile(self, options: Options, step: Int32) -> Int32:
        """The same tile, counted through all the heads."""
        return self.head * self.query_tiles + self.query_tile(options, step)


def tile_start(scratch: cute.Pointer, tile: Int32, size: int) -> cute.Pointer:
    return scratch + cute.assume(cutlass.Int64(tile) * size, divby=size)
