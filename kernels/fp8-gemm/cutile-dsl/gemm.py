"""c[m, n] = a[m, k] @ b[n, k].T, from scaled FP8 operands to bf16."""

import cuda.tile as ct

ZERO = ct.PaddingMode.ZERO
SCALE_BLOCK = 128  # values along K that share a scale, and rows of b that do
GROUP_M = 16


@ct.kernel
def per_tensor_gemm(
    a: ct.Array,
    b: ct.Array,
    a_scale: ct.Array,
    b_scale: ct.Array,
    c: ct.Array,
    tile_m: ct.Constant[int],
    tile_n: ct.Constant[int],
    latency: ct.Constant[int],
    promote: ct.Constant[bool],
) -> None:
    scale = ct.gather(a_scale, 0, check_bounds=False) * ct.gather(b_scale, 0, check_bounds=False)
    tiles = ct.cdiv(c.shape[0], tile_m) * ct.cdiv(c.shape[1], tile_n)
    for tile in range(ct.bid(0), tiles, ct.num_blocks(0)):
        row, col = tile_coord(c, tile, tile_m, tile_n)
        # ANCHOR: per-tensor
        acc = ct.zeros((tile_m, tile_n), ct.float32)
        for k_tile in range(ct.cdiv(a.shape[1], 128)):
            a_tile = ct.load(a, (row, k_tile), (tile_m, 128), padding_mode=ZERO, latency=latency)
            b_tile = ct.load(b, (col, k_tile), (tile_n, 128), padding_mode=ZERO, latency=latency)
            acc = ct.mma(a_tile, ct.transpose(b_tile), acc, use_fast_acc=not promote)
        ct.store(c, (row, col), (acc * scale).astype(c.dtype))
        # ANCHOR_END: per-tensor


@ct.kernel
def block_scaled_gemm(
    a: ct.Array,
    b: ct.Array,
    a_scales: ct.Array,
    b_scales: ct.Array,
    c: ct.Array,
    tile_m: ct.Constant[int],
    tile_n: ct.Constant[int],
    latency: ct.Constant[int],
) -> None:
    """The scales are a_scales[k / 128, m] and b_scales[n / 128, k / 128]. tile_n divides 128."""
    tiles = ct.cdiv(c.shape[0], tile_m) * ct.cdiv(c.shape[1], tile_n)
    for tile in range(ct.bid(0), tiles, ct.num_blocks(0)):
        row, col = tile_coord(c, tile, tile_m, tile_n)
        # ANCHOR: block-scales
        zeros = ct.zeros((tile_m, tile_n), ct.float32)
        acc = zeros
        for k_tile in range(ct.cdiv(a.shape[1], SCALE_BLOCK)):
            a_tile = ct.load(a, (row, k_tile), (tile_m, 128), padding_mode=ZERO, latency=latency)
            b_tile = ct.load(b, (col, k_tile), (tile_n, 128), padding_mode=ZERO, latency=latency)
            row_scales = ct.load(a_scales, (k_tile, row), (1, tile_m), padding_mode=ZERO)
            b_scale = ct.load(b_scales, (col * tile_n // SCALE_BLOCK, k_tile), ())
            partial = ct.mma(a_tile, ct.transpose(b_tile), zeros, use_fast_acc=True)
            acc += partial * (row_scales * b_scale).reshape((tile_m, 1))
        # ANCHOR_END: block-scales
        ct.store(c, (row, col), acc.astype(c.dtype))


def tile_coord(c: ct.Array, tile: int, tile_m: int, tile_n: int) -> tuple[int, int]:
    """Tiles go down GROUP_M tile rows, then step right."""
    rows, cols = ct.cdiv(c.shape[0], tile_m), ct.cdiv(c.shape[1], tile_n)
    first_row = tile // (GROUP_M * cols) * GROUP_M
    in_group = tile - first_row * cols
    height = min(GROUP_M, rows - first_row)  # the last group may be short
    return first_row + in_group % height, in_group // height
