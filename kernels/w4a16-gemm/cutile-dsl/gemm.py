"""c[m, n] = a[m, k] @ b[n, k].T with bf16 activations, and weights in 4 bits or in bf16."""

import cuda.tile as ct

ZERO = ct.PaddingMode.ZERO
GROUP = 128  # weights along K that share a scale
PANEL = 64  # rows of weights that are packed together


# ANCHOR: dequantize
def dequantize(words: ct.Tile, scales: ct.Tile, rows: int) -> ct.Tile:
    """One group's packed codes and scales, as quantize.cu lays them out, to a tile of bf16."""
    # From [row, lane, word] to [row, word, pair, lane], which is the order of the columns.
    words = words.reshape((rows, 4, 4, 1)).permute((0, 2, 3, 1))
    codes = words >> (4 * ct.arange(4, dtype=ct.int32)).reshape((1, 1, 4, 1))
    # 0x4300 is 128 in bf16, whose last bit is worth 1, so each half of a word is 128 + code.
    biased = ct.unpack_from_bytes(ct.pack_to_bytes(codes & 0x000F000F | 0x43004300), ct.bfloat16)
    return (biased.reshape((rows, GROUP)) - 136) * scales.reshape((rows, 1))


# ANCHOR_END: dequantize


@ct.kernel
def gemm(
    a: ct.Array,
    b: ct.Array,
    scales: ct.Array,
    out: ct.Array,
    tile_m: ct.Constant[int],
    tile_n: ct.Constant[int],
    tile_k: ct.Constant[int],
    latency: ct.Constant[int],
    quantized: ct.Constant[bool],
) -> None:
    """The grid is (tiles of N, tiles of M, slices of K). With one slice, `out` is c."""
    ct.static_assert(tile_k == GROUP or not quantized, "a step takes one scale for each row")
    col, row, slice_index, slices = ct.bid(0), ct.bid(1), ct.bid(2), ct.num_blocks(2)
    steps = a.shape[1] // tile_k
    panels = tile_n // PANEL
    acc = ct.zeros((tile_n, tile_m), ct.float32)
    # ANCHOR: mainloop
    for step in range(steps * slice_index // slices, steps * (slice_index + 1) // slices):
        a_tile = ct.load(a, (row, step), (tile_m, tile_k), padding_mode=ZERO, latency=latency)
        if quantized:
            words = ct.load(b, (col, step, 0), (panels, PANEL, GROUP // 8), latency=latency)
            scale = ct.load(scales, (col, step), (panels, PANEL), latency=latency)
            b_tile = dequantize(words, scale, tile_n)
        else:
            b_tile = ct.load(b, (col, step), (tile_n, tile_k), latency=latency)
        acc = ct.mma(b_tile, ct.transpose(a_tile), acc)
    # ANCHOR_END: mainloop
    tile = ct.transpose(acc).astype(out.dtype)
    if out.ndim == 2:
        ct.store(out, (row, col), tile)
    else:
        ct.store(out, (slice_index, row, col), tile.reshape((1, tile_m, tile_n)))


@ct.kernel
def sum_slices(
    partials: ct.Array, c: ct.Array, slices: ct.Constant[int], width: ct.Constant[int]
) -> None:
    """A block for each `width` columns of a row."""
    col, row = ct.bid(0), ct.bid(1)
    parts = ct.load(partials, (0, row, col), (slices, 1, width), allow_tma=False)
    ct.store(c, (row, col), ct.sum(parts, axis=0).astype(c.dtype), allow_tma=False)
