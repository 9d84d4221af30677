"""Policies, claims and portfolios."""

import math

import torch
from case import Launch, Pair, healthy, slow
from nvcc import Source, blocks
from sides import Side, bind, same_shape
from tensors import int32s, uniform, zeros

SOURCE = Source("insurance")


@slow("uncoalesced-access")
def worst_losses() -> Pair:
    """The maximum of each column, by a warp whose lanes go down the rows."""
    books, years, policies = 100, 320, 2304
    sides = (
        Side("worst_losses", (policies // 8, books), 256),
        Side("worst_losses_v2", (policies // 256, books), 256),
    )
    data = (zeros(books, policies), uniform(books, years, policies), years, policies)
    return bind(SOURCE, sides, *data, tolerance=0)


@slow("divergent-constant-reads")
def annuity_values() -> Pair:
    """Life annuities from a mortality table in constant memory, read at each holder's age."""
    holders, table = 1_024_000, 0.05 * uniform(128)
    SOURCE.set_constant("mortality", table)
    sides = same_shape("annuity_values", holders // 256, 256)
    return bind(SOURCE, sides, zeros(holders), 20 + int32s(60, holders), table, 40)


@slow("runtime-integer-division")
def tariff_cells() -> Pair:
    """A premium for each mix of ten rating factors, decoded by dividing by their level counts."""
    levels = [3, 5, 6, 7, 5, 9, 3, 7, 11, 5]
    cells = math.prod(levels)
    SOURCE.set_constant("levels", torch.tensor(levels, dtype=torch.int32))
    sides = same_shape("tariff_cells", blocks(cells, 1024), 256)
    return bind(SOURCE, sides, zeros(cells), cells)


@slow("register-tiling")
def rating_migrations() -> Pair:
    """Repeated squares of 64 x 64 matrices in shared memory, one output at a time."""
    count = 2300
    matrices = uniform(count, 64, 64)
    data = (zeros(count, 64, 64), matrices / matrices.sum(-1, keepdim=True), 5)
    return bind(SOURCE, same_shape("rating_migrations", count, 256), *data, tolerance=1e-4)


@slow("warp-shuffle-reduction")
def portfolio_weights() -> Pair:
    """Projections onto the simplex by bisection, with a shared tree for each trial sum."""
    portfolios = 36_000
    sides = same_shape("portfolio_weights", portfolios, 128)
    data = (zeros(portfolios, 128), uniform(portfolios, 128), 24)
    return bind(SOURCE, sides, *data, tolerance=1e-4)


@healthy
def present_values() -> Launch:
    """Cash flows that nearly cancel, by compensated Horner steps, bound by double arithmetic."""
    rates = 4_096_000
    SOURCE.set_constant("cash_flows", uniform(120, dtype=torch.float64) - 0.5)
    data = (zeros(rates, dtype=torch.float64), 0.9 + 0.1 * uniform(rates, dtype=torch.float64))
    return SOURCE.kernel("present_values", rates // 256, 256, *data)


@healthy
def layer_losses() -> Launch:
    """Losses cut to each treaty's retention and limit, bound by DRAM."""
    treaties, events = 450, 102_400
    data = (zeros(treaties, events), uniform(treaties, events), uniform(treaties, 2))
    return SOURCE.kernel("layer_losses", (events // 2048, treaties), 512, *data)
