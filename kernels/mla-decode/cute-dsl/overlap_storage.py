"""The shared memory of the overlapped kernel, and the order in which tiles pass through it.

A work item is 64 rows of one request. Its queries are as large as a tile of keys, so they take
the first of its iterations in the same pipeline, and each KV tile takes one more.
"""

from typing import NamedTuple

import cutlass
from cutlass import BFloat16, Float32, Int32, Uint32, cute
from cutlass.cute.nvgpu import warpgroup
from mma import MMA_K, WARPGROUP
from operand import Operand, allocate_stages
from path import LATENT_DIM, ROPE_DIM
from pipeline import Pipeline, make_pipeline

TILE, STAGES, HALF = 64, 3, LATENT_DIM // 2
LEFT, RIGHT = 0, 1  # the halves of the latent columns, and the warpgroups that accumulate them
WARPS = 4  # of a warpgroup
# wgmma's operands start at register 24. Beside the scores, that leaves 124 for the queries.
Q_IN_REGISTERS = LATENT_DIM - MMA_K


class Options(NamedTuple):
    overlap: bool  # the softmax runs during the previous tile's p @ v, and not after it
    ordered: bool  # p @ v waits until the next tile's q @ k.T has been issued
    cluster: int  # the blocks that share each load of keys


class Source(NamedTuple):
    """The queries or the keys, as [row, column, request]. A TMA load takes one of the halves."""

    latent: Operand
    rope: Operand


class Problem(NamedTuple):
    queries: Source
    keys: Source
    o: Operand
    lse: cute.Tensor  # each row's log-sum-exp, in base 2
    batch: Int32
    rows: Int32  # of one request; a row is one token of one head
    tokens: Int32
    length: Int32

    @property
    def row_tiles(self) -> Uint32:
        return Uint32(self.rows + TILE - 1) // TILE

    @property
    def kv_tiles(self) -> Int32:
        """At least 1, or ptxas serializes every wgmma."""
        return cutlass.max((self.length + TILE - 1) // TILE, 1)

    @property
    def items(self) -> Int32:
        return self.batch * Int32(self.row_tiles)

    def locate(self, item: Int32) -> tuple[Int32, Int32]:
        """A work item's request, and which tile of its rows."""
        return Int32(Uint32(item) // self.row_tiles), Int32(Uint32(item) % self.row_tiles)


class SharedStorage(NamedTuple):
    latent: cute.Tensor  # [row, column, stage]
    rope: cute.Tensor  # after q @ k.T, p overwrites it
    # The columns of the queries for which no registers are left.
    q_rope: cute.Tensor
    q_tail: cute.Tensor
    corrections: cute.Tensor  # [row, stage]: the factor for the output so far
    halves: tuple[Pipeline, Pipeline]  # the right one also carries `rope`
    # These use only their full barriers, which complete once in every iteration.
    scored: Pipeline  # p and its corrections are written, or the queries have been read
    pv_may_start: Pipeline


def allocate_storage(allocator: cutlass.memory.SmemAllocator, cluster: int) -> SharedStorage:
    """It takes all but 64 bytes of the 227 KiB that a block may have."""
    atom = warpgroup.make_smem_layout_atom(warpgroup.SmemLayoutAtomKind.K_SW32, BFloat16)
    tail = cute.tile_to_shape(atom, (TILE, LATENT_DIM - Q_IN_REGISTERS, 1), order=(0, 1, 2))
    return SharedStorage(
        allocate_stages(allocator, TILE, LATENT_DIM, STAGES),
        allocate_stages(allocator, TILE, ROPE_DIM, STAGES),
        allocate_stages(allocator, TILE, ROPE_DIM, 1),
        allocator.allocate_tensor(BFloat16, tail.outer, 1024, tail.inner),
        allocator.allocate_tensor(Float32, cute.make_layout((TILE, STAGES)), 16),
        # Each warp that reads a half frees it, in every block of the cluster. Both read p.
        (
            make_pipeline(allocator, STAGES, 1, WARPS * cluster),
            make_pipeline(allocator, STAGES, 1, 2 * WARPS * cluster),
        ),
        make_pipeline(allocator, STAGES, WARPGROUP, 1),
        make_pipeline(allocator, STAGES, WARPS, 1),
    )


def half_of(storage: SharedStorage, half: int) -> cute.Tensor:
    """[row, column, stage]"""
    return cute.local_tile(storage.latent, (TILE, HALF), (0, half, None))
