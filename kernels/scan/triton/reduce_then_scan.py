"""y[i] = x[0] + ... + x[i] in int32, in two kernels that each read all of x.

In both, a program has one chunk, which is a run of `chunk_tiles` tiles.
"""

import triton
import triton.language as tl


@triton.jit
def reduce(
    x: tl.tensor, chunk_sums: tl.tensor, n: tl.tensor, chunk_tiles: tl.tensor, BLOCK: tl.constexpr
) -> None:
    # ANCHOR: reduce
    chunk, total = tl.program_id(0), 0
    for tile in range(chunk * chunk_tiles, (chunk + 1) * chunk_tiles):
        indices = tile * BLOCK + tl.arange(0, BLOCK)
        total += tl.sum(tl.load(x + indices, indices < n, other=0))  # the first read of x
    tl.store(chunk_sums + chunk, total)
    # ANCHOR_END: reduce


@triton.jit
def scan(
    x: tl.tensor,
    y: tl.tensor,
    chunk_sums: tl.tensor,
    n: tl.tensor,
    chunk_tiles: tl.tensor,
    BLOCK: tl.constexpr,
    MAX_CHUNKS: tl.constexpr,
) -> None:
    # ANCHOR: scan
    chunk, chunks = tl.program_id(0), tl.arange(0, MAX_CHUNKS)
    before_tile = tl.sum(tl.load(chunk_sums + chunks, chunks < chunk, other=0))
    for tile in range(chunk * chunk_tiles, (chunk + 1) * chunk_tiles):
        indices = tile * BLOCK + tl.arange(0, BLOCK)
        values = tl.load(x + indices, indices < n, other=0)  # the second read of x
        tl.store(y + indices, before_tile + tl.cumsum(values), indices < n)
        before_tile += tl.sum(values)
    # ANCHOR_END: scan
