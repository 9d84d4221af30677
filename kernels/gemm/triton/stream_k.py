"""c[m, n] = a[m, k] @ b[n, k].T in bf16, with stream-K and a fix-up inside the kernel."""

import triton
import triton.language as tl
from tile_order import rasterize

# Only this value means that a flag is set, and its reader clears it, so flags need no memset.
FLAG_SET = tl.constexpr(0x7FA5_C3E1_7F96_D2B4)


@triton.jit
def gemm(
    a: tl.tensor_descriptor,
    b: tl.tensor_descriptor,
    c: tl.tensor_descriptor,
    partials: tl.tensor,
    flags: tl.tensor,
    m: tl.tensor,
    n: tl.tensor,
    k: tl.tensor,
    split_tiles: tl.tensor,
    BLOCK_M: tl.constexpr,
    BLOCK_N: tl.constexpr,
    BLOCK_K: tl.constexpr,
    GROUP_M: tl.constexpr,
) -> None:
    """The last `split_tiles` tiles are shared out by k-tiles, of which each block must get one."""
    block, blocks = tl.program_id(0), tl.num_programs(0)
    tile_rows, tile_cols, k_tiles = tl.cdiv(m, BLOCK_M), tl.cdiv(n, BLOCK_N), tl.cdiv(k, BLOCK_K)
    whole_tiles = tile_rows * tile_cols - split_tiles
    for tile in range(block, whole_tiles, blocks):
        row, col = rasterize(tile, tile_rows, tile_cols, GROUP_M)
        acc = multiply(a, b, row, col, 0, k_tiles)
        store_in_halves(c, acc, row * BLOCK_M, col * BLOCK_N)

    flags = flags.to(tl.pointer_type(tl.int64))
    # ANCHOR: share
    # This block's share of the k-tiles, from its last tile to its first.
    total = split_tiles * k_tiles
    start, stop = block * total // blocks, (block + 1) * total // blocks
    while start < stop:
        split_tile = (stop - 1) // k_tiles
        tile_start = split_tile * k_tiles
        row, col = rasterize(whole_tiles + split_tile, tile_rows, tile_cols, GROUP_M)
        acc = multiply(a, b, row, col, tl.maximum(start - tile_start, 0), stop - tile_start)
        # ANCHOR_END: share
        # ANCHOR: fix-up
        if stop < tile_start + k_tiles:
            tl.store(partial_of(partials, block, BLOCK_M, BLOCK_N), acc)
            tl.debug_barrier()  # one thread sets the flag, after every thread's stores
            tl.atomic_xchg(flags + block, FLAG_SET, sem="release")
        else:
            first_block = ((tile_start + 1) * blocks - 1) // total
            for earlier in tl.range(first_block, block, num_stages=1):
                while tl.atomic_xchg(flags + earlier, 0, sem="acquire") != FLAG_SET:
                    pass
                partial = partial_of(partials, earlier, BLOCK_M, BLOCK_N)
                acc += tl.load(partial, cache_modifier=".cg")
            store_in_halves(c, acc, row * BLOCK_M, col * BLOCK_N)
        # ANCHOR_END: fix-up
        stop = tile_start


@triton.jit
def multiply(
    a: tl.tensor_descriptor,
    b: tl.tensor_descriptor,
    row: tl.tensor,
    col: tl.tensor,
    start: tl.tensor,
    stop: tl.tensor,
) -> tl.tensor:
    """One tile's sums over the k-tiles from `start` up to `stop`."""
    BLOCK_M: tl.constexpr = a.block_shape[0]
    BLOCK_N: tl.constexpr = b.block_shape[0]
    BLOCK_K: tl.constexpr = a.block_shape[1]
    acc = tl.zeros((BLOCK_M, BLOCK_N), tl.float32)
    for k_tile in range(start, stop):
        a_tile = a.load([row * BLOCK_M, k_tile * BLOCK_K])
        b_tile = b.load([col * BLOCK_N, k_tile * BLOCK_K])
        acc = tl.dot(a_tile, b_tile.T, acc)
    return acc


@triton.jit
def store_in_halves(
    c: tl.tensor_descriptor, acc: tl.tensor, first_row: tl.tensor, first_col: tl.tensor
) -> None:
    """A store passes through shared memory, and a whole tile there would cost a stage."""
    halves = acc.to(tl.bfloat16).reshape(c.block_shape[0], 2, c.block_shape[1])
    left, right = halves.permute(0, 2, 1).split()
    c.store([first_row, first_col], left)
    c.store([first_row, first_col + c.block_shape[1]], right)


@triton.jit
def partial_of(
    partials: tl.tensor, block: tl.tensor, BLOCK_M: tl.constexpr, BLOCK_N: tl.constexpr
) -> tl.tensor:
    """Pointers to a block's tile of fp32 partial sums."""
    offsets = tl.arange(0, BLOCK_M)[:, None] * BLOCK_N + tl.arange(0, BLOCK_N)[None, :]
    return partials + block * (BLOCK_M * BLOCK_N) + offsets
