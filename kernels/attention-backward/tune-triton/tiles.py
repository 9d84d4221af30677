"""What the kernels of the backward pass share: constants, tile accesses and the block order."""

import math

import triton
import triton.language as tl

HEAD_DIM = tl.constexpr(128)
SCALE = tl.constexpr(1 / math.sqrt(128))
LOG2_E = tl.constexpr(math.log2(math.e))


@triton.jit
def head_and_rank(heads: tl.tensor, tiles: tl.tensor, head_group: tl.tensor) -> tl.tuple:
    """A few heads run at once, to stay in L2. Their programs start in the order of their rank."""
    first_head = tl.program_id(0) // (head_group * tiles) * head_group
    in_group = tl.program_id(0) % (head_group * tiles)
    group_heads = min(head_group, heads - first_head)  # the last group may be short
    return first_head + in_group % group_heads, in_group // group_heads


@triton.jit
def load_tile(matrix: tl.tensor_descriptor, head: tl.tensor, first_row: tl.tensor) -> tl.tensor:
    """Rows past the end of the head arrive as zeros."""
    tile = matrix.load([head, first_row, 0])
    return tile.reshape(tile.shape[1], HEAD_DIM)


@triton.jit
def store_tile(
    matrix: tl.tensor_descriptor, head: tl.tensor, first_row: tl.tensor, tile: tl.tensor
) -> None:
    matrix.store([head, first_row, 0], tile.to(matrix.dtype).reshape(1, tile.shape[0], HEAD_DIM))


@triton.jit
def load_stats(
    stats: tl.tensor, head: tl.tensor, queries: tl.tensor, padded: tl.tensor
) -> tl.tuple:
    """The log-sum-exp in base 2, and delta = sum(do * o). `stats` is [heads, 2, padded]."""
    lse = stats + 2 * head * padded + queries
    return tl.load(lse), tl.load(lse + padded)
