"""c[rows of e] = a[rows of e] @ b[e].T for every expert e, in bf16, in one launch."""

import cuda.tile as ct

ZERO = ct.PaddingMode.ZERO


@ct.kernel
def grouped_gemm(
    a: ct.Array,
    b: ct.Array,
    c: ct.Array,
    starts: ct.Array,
    pad_to: int,
    tile_m: ct.Constant[int],
    tile_n: ct.Constant[int],
    tile_k: ct.Constant[int],
    latency: ct.Constant[int],
) -> None:
    """Every expert that has rows is computed as if it had at least `pad_to`. Any grid will do."""
    col_tiles = ct.cdiv(c.shape[1], tile_n)
    tiles = 0
    for each in range(b.shape[0]):
        tiles += count_row_tiles(starts, each, pad_to, tile_m) * col_tiles

    # ANCHOR: find-tile
    expert, first_tile = 0, 0
    for tile in range(ct.bid(0), tiles, ct.num_blocks(0)):
        # Walk on from the last tile's expert.
        row_tiles = count_row_tiles(starts, expert, pad_to, tile_m)
        while tile >= first_tile + row_tiles * col_tiles:
            first_tile += row_tiles * col_tiles
            expert += 1
            row_tiles = count_row_tiles(starts, expert, pad_to, tile_m)
        # ANCHOR_END: find-tile
        # ANCHOR: slices
        # A slice counts tiles from the expert's first row, and a store stops at its last.
        start, end = ct.gather(starts, expert), ct.gather(starts, expert + 1)
        a_rows, c_rows = a.slice(0, start, end), c.slice(0, start, end)
        # No tile may lie wholly outside a slice, so a tile of padding repeats the last one.
        row = min((tile - first_tile) % row_tiles, (end - start - 1) // tile_m)
        col = (tile - first_tile) // row_tiles
        compute_tile(a_rows, b, c_rows, expert, row, col, tile_m, tile_n, tile_k, latency)
        # ANCHOR_END: slices


# ANCHOR: count-tiles
def count_row_tiles(starts: ct.Array, expert: int, pad_to: int, tile_m: int) -> ct.Tile:
    size = ct.gather(starts, expert + 1) - ct.gather(starts, expert)
    return ct.where(size > 0, ct.cdiv(max(size, pad_to), tile_m), 0)


# ANCHOR_END: count-tiles


def compute_tile(
    a: ct.Array,
    b: ct.Array,
    c: ct.Array,
    expert: int,
    row: int,
    col: int,
    tile_m: int,
    tile_n: int,
    tile_k: int,
    latency: int,
) -> None:
    """`a` and `c` hold only this expert's rows, and `b` the weights of all."""
    acc = ct.zeros((tile_m, tile_n), ct.float32)
    for k_tile in range(ct.cdiv(a.shape[1], tile_k)):
        a_tile = ct.load(a, (row, k_tile), (tile_m, tile_k), padding_mode=ZERO, latency=latency)
        b_tile = ct.load(
            b, (expert, col, k_tile), (1, tile_n, tile_k), padding_mode=ZERO, latency=latency
        )
        acc = ct.mma(a_tile, ct.transpose(b_tile.reshape((tile_n, tile_k))), acc)
    ct.store(c, (row, col), acc.astype(c.dtype))
