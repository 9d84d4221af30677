"""The mainloop of gemm.py, for kernels that bring an epilogue of their own."""

import cuda.tile as ct


def load_rows(
    matrix: ct.Array, index: int, k_tile: int, rows: int, tile_k: int, latency: int
) -> ct.Tile:
    return ct.load(
        matrix, (index, k_tile), (rows, tile_k), padding_mode=ct.PaddingMode.ZERO, latency=latency
    )


def multiply(
    a: ct.Array,
    b: ct.Array,
    row: int,
    col: int,
    tile_m: int,
    tile_n: int,
    tile_k: int,
    latency: int,
) -> ct.Tile:
    """The fp32 accumulators of one tile."""
    acc = ct.zeros((tile_m, tile_n), ct.float32)
    for k_tile in range(ct.cdiv(a.shape[1], tile_k)):
        a_tile = load_rows(a, row, k_tile, tile_m, tile_k, latency)
        b_tile = load_rows(b, col, k_tile, tile_n, tile_k, latency)
        acc = ct.mma(a_tile, ct.transpose(b_tile), acc)
    return acc
