"""c[m, n] = a[m, k] @ b[n, k].T, from scaled FP8 operands to bf16, through tensor descriptors."""

import triton
import triton.language as tl

SCALE_BLOCK = tl.constexpr(128)  # values along K that share a scale, and rows of b that do


@triton.jit
def per_tensor_gemm(
    a: tl.tensor_descriptor,
    b: tl.tensor_descriptor,
    a_scale: tl.tensor,
    b_scale: tl.tensor,
    c: tl.tensor_descriptor,
    m: tl.tensor,
    n: tl.tensor,
    k: tl.tensor,
    BLOCK_M: tl.constexpr,
    BLOCK_N: tl.constexpr,
    GROUP_M: tl.constexpr,
    PROMOTE: tl.constexpr,
    PERSISTENT: tl.constexpr,
) -> None:
    scale = tl.load(a_scale) * tl.load(b_scale)
    tiles = tl.cdiv(m, BLOCK_M) * tl.cdiv(n, BLOCK_N)
    for tile in tl.range(tl.program_id(0), tiles, tl.num_programs(0), flatten=PERSISTENT):
        first_row, first_col = tile_origin(tile, m, n, BLOCK_M, BLOCK_N, GROUP_M)
        # ANCHOR: per-tensor
        acc = tl.zeros((BLOCK_M, BLOCK_N), tl.float32)
        for k_tile in range(tl.cdiv(k, 128)):
            a_tile = a.load([first_row, k_tile * 128])
            b_tile = b.load([first_col, k_tile * 128])
            if PROMOTE:
                acc = tl.dot(a_tile, b_tile.T, acc, max_num_imprecise_acc=128)
            else:
                acc = tl.dot(a_tile, b_tile.T, acc)  # on Hopper, this never promotes
        out = (acc * scale).to(tl.bfloat16)
        # ANCHOR_END: per-tensor
        # In halves, the store needs half as much shared memory, which leaves room for a stage.
        left, right = out.reshape(BLOCK_M, 2, BLOCK_N // 2).permute(0, 2, 1).split()
        c.store([first_row, first_col], left)
        c.store([first_row, first_col + BLOCK_N // 2], right)


@triton.jit
def block_scaled_gemm(
    a: tl.tensor_descriptor,
    b: tl.tensor_descriptor,
    a_scales: tl.tensor,
    b_scales: tl.tensor,
    c: tl.tensor_descriptor,
    m: tl.tensor,
    n: tl.tensor,
    k: tl.tensor,
    BLOCK_M: tl.constexpr,
    BLOCK_N: tl.constexpr,
    GROUP_M: tl.constexpr,
    LOOP_STAGES: tl.constexpr,
) -> None:
    """The scales are a_scales[k / 128, m] and b_scales[n / 128, k / 128], as cuBLASLt has them."""
    tl.static_assert(BLOCK_N <= SCALE_BLOCK, "a k-tile of b must have a single scale")
    first_row, first_col = tile_origin(tl.program_id(0), m, n, BLOCK_M, BLOCK_N, GROUP_M)
    k_tiles = tl.cdiv(k, SCALE_BLOCK)
    rows = first_row + tl.arange(0, BLOCK_M)
    b_scales += first_col // SCALE_BLOCK * tl.cdiv(k_tiles, 4) * 4  # its rows are padded
    # ANCHOR: block-scales
    acc = tl.zeros((BLOCK_M, BLOCK_N), tl.float32)
    # Only a loop with its own num_stages also prefetches loads that feed no tl.dot.
    for k_tile in tl.range(k_tiles, num_stages=LOOP_STAGES if LOOP_STAGES else None):
        a_tile = a.load([first_row, k_tile * SCALE_BLOCK])
        b_tile = b.load([first_col, k_tile * SCALE_BLOCK])
        row_scales = tl.load(a_scales + k_tile * m + rows, mask=rows < m)
        scales = row_scales * tl.load(b_scales + k_tile)
        acc += tl.dot(a_tile, b_tile.T) * scales[:, None]
    # ANCHOR_END: block-scales
    c.store([first_row, first_col], acc.to(tl.bfloat16))


@triton.jit
def tile_origin(
    tile: tl.tensor,
    m: tl.tensor,
    n: tl.tensor,
    BLOCK_M: tl.constexpr,
    BLOCK_N: tl.constexpr,
    GROUP_M: tl.constexpr,
) -> tuple[tl.tensor, tl.tensor]:
    """The first row and column of a tile. Tiles go down GROUP_M tile rows, then step right."""
    rows, cols = tl.cdiv(m, BLOCK_M), tl.cdiv(n, BLOCK_N)
    row, col = tl.swizzle2d(tile // cols, tile % cols, rows, cols, GROUP_M)
    return row * BLOCK_M, col * BLOCK_N
