"""Loads and stores of a thread block's own row, in parts of `tile_size` columns."""

import cuda.tile as ct

LOWEST = -1e30  # the maximum of no logits, since -inf would give NaN


def exp(power: ct.Tile) -> ct.Tile:
    return ct.exp(power, rounding_mode=ct.RoundingMode.APPROX)


def load_part(logits: ct.Array, part: ct.Tile | int, tile_size: int) -> ct.Tile:
    index, padding = (ct.bid(0), part), ct.PaddingMode.NEG_INF
    values = ct.load(logits, index, (1, tile_size), padding_mode=padding, allow_tma=False)
    return values.astype(ct.float32)


def store_loss(logits: ct.Array, losses: ct.Array, target: ct.Tile, log_sum: ct.Tile) -> None:
    target_logit = ct.load(logits, (ct.bid(0), target), ()).astype(ct.float32)
    ct.store(losses, ct.bid(0), (log_sum - target_logit).astype(losses.dtype))


def store_gradient(
    gradient: ct.Array, part: ct.Tile | int, target: ct.Tile, softmax: ct.Tile
) -> None:
    tile_size = softmax.shape[1]
    col = ct.arange(tile_size, dtype=ct.int32).reshape((1, tile_size))
    result = softmax - (col == target - part * tile_size).astype(ct.float32)
    ct.store(gradient, (ct.bid(0), part), result.astype(gradient.dtype), allow_tma=False)
