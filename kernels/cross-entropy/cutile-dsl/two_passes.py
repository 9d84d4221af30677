"""Cross-entropy with a block for each row, which it walks twice: in two kernels, or in one."""

import cuda.tile as ct
from rows import LOWEST, exp, load_part, store_gradient, store_loss


def log_sum_exp(logits: ct.Array, tile_size: int) -> ct.Tile:
    # ANCHOR: log-sum-exp
    peak, total = ct.full((), LOWEST, ct.float32), ct.zeros((), ct.float32)
    for part in range(ct.cdiv(logits.shape[1], tile_size)):
        values = load_part(logits, part, tile_size)
        new_peak = ct.maximum(peak, ct.max(values))
        total = total * exp(peak - new_peak) + ct.sum(exp(values - new_peak))
        peak = new_peak
    return peak + ct.log(total)
    # ANCHOR_END: log-sum-exp


def second_pass(
    logits: ct.Array, gradient: ct.Array, target: ct.Tile, log_sum: ct.Tile, tile_size: int
) -> None:
    # ANCHOR: second-pass
    parts = ct.cdiv(logits.shape[1], tile_size)
    for done in range(parts):
        part = parts - 1 - done  # the end of the first pass is the likeliest to be still in L2
        store_gradient(gradient, part, target, exp(load_part(logits, part, tile_size) - log_sum))
    # ANCHOR_END: second-pass


@ct.kernel
def forward(
    logits: ct.Array,
    targets: ct.Array,
    losses: ct.Array,
    log_sums: ct.Array,
    tile_size: ct.Constant[int],
) -> None:
    # ANCHOR: forward
    target, log_sum = ct.load(targets, ct.bid(0), ()), log_sum_exp(logits, tile_size)
    store_loss(logits, losses, target, log_sum)
    ct.store(log_sums, ct.bid(0), log_sum)  # for the backward kernel, which reads the row again
    # ANCHOR_END: forward


@ct.kernel
def backward(
    logits: ct.Array,
    targets: ct.Array,
    log_sums: ct.Array,
    gradient: ct.Array,
    tile_size: ct.Constant[int],
) -> None:
    # ANCHOR: backward
    target, log_sum = ct.load(targets, ct.bid(0), ()), ct.load(log_sums, ct.bid(0), ())
    second_pass(logits, gradient, target, log_sum, tile_size)
    # ANCHOR_END: backward


@ct.kernel
def fused(
    logits: ct.Array,
    targets: ct.Array,
    losses: ct.Array,
    gradient: ct.Array,
    tile_size: ct.Constant[int],
) -> None:
    # ANCHOR: fused
    target, log_sum = ct.load(targets, ct.bid(0), ()), log_sum_exp(logits, tile_size)
    second_pass(logits, gradient, target, log_sum, tile_size)  # at once, while the row is in L2
    store_loss(logits, losses, target, log_sum)
    # ANCHOR_END: fused
