"""Scratch forms of the cluster kernels."""

import cuda.tile as ct
from rows import LOWEST, exp, load_part, store_gradient
from whole_row import log_add_exp


@ct.kernel
def whole_row(
    logits: ct.Array,
    targets: ct.Array,
    losses: ct.Array,
    gradient: ct.Array,
    tile_size: ct.Constant[int],
    num_ctas: ct.Constant[int],
) -> None:
    target = ct.load(targets, ct.bid(0), ())
    parts = load_part(logits, 0, tile_size).reshape((num_ctas, tile_size // num_ctas))
    target_logit = ct.load(logits, (ct.bid(0), target), ()).astype(ct.float32)
    peaks = ct.maximum(ct.max(parts, 1, keepdims=True), LOWEST)
    weights = exp(parts - peaks)
    log_sums = ct.maximum(peaks + ct.log(ct.sum(weights, 1, keepdims=True)), LOWEST)
    log_sum = ct.reduce(log_sums, 0, log_add_exp, LOWEST).reshape(())
    softmax = weights * exp(peaks - log_sum)
    store_gradient(gradient, 0, target, softmax.reshape((1, tile_size)))
    ct.store(losses, ct.bid(0), (log_sum - target_logit).astype(losses.dtype))


@ct.kernel
def shared_loop(
    logits: ct.Array,
    targets: ct.Array,
    losses: ct.Array,
    gradient: ct.Array,
    tile_size: ct.Constant[int],
    num_ctas: ct.Constant[int],
) -> None:
    target, tiles = ct.load(targets, ct.bid(0), ()), ct.cdiv(logits.shape[1], tile_size)
    target_logit = ct.load(logits, (ct.bid(0), target), ()).astype(ct.float32)
    peaks = ct.full((num_ctas, 1), LOWEST, ct.float32)
    totals = ct.zeros((num_ctas, 1), ct.float32)
    for tile in range(tiles):
        parts = load_part(logits, tile, tile_size).reshape((num_ctas, tile_size // num_ctas))
        new_peaks = ct.maximum(peaks, ct.max(parts, 1, keepdims=True))
        totals = totals * exp(peaks - new_peaks) + ct.sum(exp(parts - new_peaks), 1, keepdims=True)
        peaks = new_peaks
    log_sums = ct.maximum(peaks + ct.log(totals), LOWEST)
    log_sum = ct.reduce(log_sums, 0, log_add_exp, LOWEST).reshape(())
    for done in range(tiles):
        tile = tiles - 1 - done
        store_gradient(gradient, tile, target, exp(load_part(logits, tile, tile_size) - log_sum))
    ct.store(losses, ct.bid(0), (log_sum - target_logit).astype(losses.dtype))
