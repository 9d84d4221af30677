"""Cross-entropy and its gradient with each row as one tile, which stays in registers."""

import cuda.tile as ct
from rows import LOWEST, exp, load_part, store_gradient, store_loss


def log_add_exp(left: ct.Tile, right: ct.Tile) -> ct.Tile:
    return ct.maximum(left, right) + ct.log(1 + exp(-ct.abs(left - right)))


@ct.kernel
def whole_row(
    logits: ct.Array,
    targets: ct.Array,
    losses: ct.Array,
    gradient: ct.Array,
    tile_size: ct.Constant[int],
    num_ctas: ct.Constant[int],
) -> None:
    # ANCHOR: whole-row
    # A part for each block of the cluster. Reducing the row whole takes it through shared memory.
    parts = load_part(logits, 0, tile_size).reshape((num_ctas, tile_size // num_ctas))
    target = ct.load(targets, ct.bid(0), ())
    peaks = ct.maximum(ct.max(parts, 1, keepdims=True), LOWEST)
    weights = exp(parts - peaks)
    log_sums = ct.maximum(peaks + ct.log(ct.sum(weights, 1, keepdims=True)), LOWEST)
    log_sum = ct.reduce(log_sums, 0, log_add_exp, LOWEST).reshape(())  # the one step across blocks
    softmax = weights * exp(peaks - log_sum)
    store_gradient(gradient, 0, target, softmax.reshape((1, tile_size)))
    store_loss(logits, losses, target, log_sum)
    # ANCHOR_END: whole-row
