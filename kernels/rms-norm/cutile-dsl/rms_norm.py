"""y = RMSNorm(summed) * weight, with a block for each row. `fused` also computes `summed`."""

import cuda.tile as ct

EPSILON = 1e-6


def load_part(matrix: ct.Array, part: ct.Tile | int, tile_size: int) -> ct.Tile:
    zero = ct.PaddingMode.ZERO
    return ct.load(matrix, (ct.bid(0), part), (1, tile_size), padding_mode=zero, allow_tma=False)


def store_part(matrix: ct.Array, part: ct.Tile | int, values: ct.Tile) -> None:
    ct.store(matrix, (ct.bid(0), part), values.astype(matrix.dtype), allow_tma=False)


def load_gain(weight: ct.Array, part: ct.Tile | int, tile_size: int) -> ct.Tile:
    return ct.load(weight, (0, part), (1, tile_size), allow_tma=False).astype(ct.float32)


def get_sum(
    x: ct.Array,
    residual: ct.Array,
    summed: ct.Array,
    part: ct.Tile | int,
    tile_size: int,
    fused: bool,
) -> ct.Tile:
    # ANCHOR: get-sum
    if fused:
        row = load_part(x, part, tile_size) + load_part(residual, part, tile_size)
        store_part(summed, part, row)  # for the next layer; this one keeps it in registers
    else:
        row = load_part(summed, part, tile_size)  # an earlier kernel wrote it
    # ANCHOR_END: get-sum
    return row.astype(ct.float32)


@ct.kernel
def add(x: ct.Array, residual: ct.Array, summed: ct.Array, tile_size: ct.Constant[int]) -> None:
    """The addition alone, on a grid of rows by tiles."""
    get_sum(x, residual, summed, ct.bid(1), tile_size, fused=True)


@ct.kernel
def whole_row(
    x: ct.Array,
    residual: ct.Array,
    weight: ct.Array,
    summed: ct.Array,
    y: ct.Array,
    tile_size: ct.Constant[int],
    fused: ct.Constant[bool],
) -> None:
    # ANCHOR: normalize
    gain = load_gain(weight, 0, tile_size)
    row = get_sum(x, residual, summed, 0, tile_size, fused)
    scale = ct.rsqrt(ct.sum(row * row) / x.shape[1] + EPSILON)
    store_part(y, 0, row * scale * gain)
    # ANCHOR_END: normalize


@ct.kernel
def long_row(
    x: ct.Array,
    residual: ct.Array,
    weight: ct.Array,
    summed: ct.Array,
    y: ct.Array,
    tile_size: ct.Constant[int],
    fused: ct.Constant[bool],
) -> None:
    """For a row that registers cannot hold, and that must therefore be read back."""
    # ANCHOR: long-row
    parts = ct.cdiv(x.shape[1], tile_size)
    squares = ct.zeros((1, tile_size), ct.float32)
    for part in range(parts):
        values = get_sum(x, residual, summed, part, tile_size, fused)
        squares += values * values
    scale = ct.rsqrt(ct.sum(squares) / x.shape[1] + EPSILON)
    for part in range(parts):
        values = load_part(summed, part, tile_size).astype(ct.float32)
        store_part(y, part, values * scale * load_gain(weight, part, tile_size))
    # ANCHOR_END: long-row
