"""Markets, planning and ranking, in Triton."""

import math
from itertools import accumulate

import torch
import triton
import triton.language as tl
from case import Launch, Pair, healthy, slow
from tensors import DEVICE, int32s, integers, normal, spans, uniform, zeros
from triton.language.extra import libdevice


@triton.jit
def accessibility_kernel(
    home_ptr: tl.tensor,
    site_ptr: tl.tensor,
    out_ptr: tl.tensor,
    homes: tl.tensor,
    sites: tl.tensor,
    decay: tl.tensor,
    FAST: tl.constexpr,
) -> None:
    at = tl.program_id(0) * 512 + tl.arange(0, 512)
    x, y = tl.load(home_ptr + at), tl.load(home_ptr + homes + at)
    acc = tl.zeros((512,), tl.float32)
    for site in range(sites):
        dx, dy = x - tl.load(site_ptr + 3 * site), y - tl.load(site_ptr + 3 * site + 1)
        squared = dx * dx + dy * dy + 0.01
        if FAST:
            weight = libdevice.fast_powf(squared, -decay)
        else:
            weight = libdevice.pow(squared, -decay)
        acc += weight * tl.load(site_ptr + 3 * site + 2)
    tl.store(out_ptr + at, acc)


def accessibility(homes: torch.Tensor, sites: torch.Tensor, fast: bool) -> torch.Tensor:
    out = torch.empty_like(homes[0])
    accessibility_kernel[(len(out) // 512,)](homes, sites, out, len(out), len(sites), 0.85, fast)
    return out


@slow("slow-math-functions")
def job_accessibility() -> Pair:
    """A gravity model of travel, with a precise power of the distance to each workplace."""
    homes, sites = uniform(2, 2112 * 512), uniform(160, 3)
    return Pair(
        slow=lambda: accessibility(homes, sites, fast=False),
        fixed=lambda: accessibility(homes, sites, fast=True),
        tolerance=1e-4,
    )


@triton.jit
def state_cost_kernel(
    out_ptr: tl.tensor,
    count: tl.tensor,
    size_1: tl.tensor,
    size_2: tl.tensor,
    size_3: tl.tensor,
    size_4: tl.tensor,
) -> None:
    at = tl.program_id(0).to(tl.int64) * 1024 + tl.arange(0, 1024)
    stock_4, rest = at % size_4, at // size_4
    stock_3, rest = rest % size_3, rest // size_3
    stock_2, rest = rest % size_2, rest // size_2
    stock_1, stock_0 = rest % size_1, rest // size_1
    cost = 9 * stock_0 + 7 * stock_1 + 4 * stock_2 + 3 * stock_3 + 2 * stock_4
    tl.store(out_ptr + at, cost.to(tl.int32), mask=at < count)


def state_cost(shape: tuple[int, ...], constant: bool) -> torch.Tensor:
    count = math.prod(shape)
    out = torch.empty(count, dtype=torch.int32, device=DEVICE)
    sizes = [tl.constexpr(size) if constant else size for size in shape[1:]]
    state_cost_kernel[(triton.cdiv(count, 1024),)](out, count, *sizes)
    return out


@slow("runtime-integer-division")
def holding_costs() -> Pair:
    """The cost of each state of five warehouses, unravelled from a 64-bit index at run time."""
    shape = (48, 21, 26, 31, 51)
    return Pair(
        slow=lambda: state_cost(shape, constant=False),
        fixed=lambda: state_cost(shape, constant=True),
        tolerance=0,
    )


@triton.jit
def best_bid_kernel(
    price_ptr: tl.tensor,
    venue_ptr: tl.tensor,
    out_ptr: tl.tensor,
    VENUES: tl.constexpr,
    REDUCE: tl.constexpr,
) -> None:
    at = tl.program_id(0) * 2048 + tl.arange(0, 2048)
    price, venue = tl.load(price_ptr + at), tl.load(venue_ptr + at)
    if REDUCE:
        venues = tl.arange(0, VENUES)
        best = tl.max(tl.where(venues[:, None] == venue[None, :], price[None, :], 0), 1)
        tl.atomic_max(out_ptr + venues, best, sem="relaxed")
    else:
        tl.atomic_max(out_ptr + venue, price, sem="relaxed")


def best_bid(prices: torch.Tensor, venues: torch.Tensor, reduce: bool) -> torch.Tensor:
    out = zeros(16, dtype=torch.int32)
    best_bid_kernel[(len(prices) // 2048,)](prices, venues, out, len(out), reduce)
    return out


@slow("contended-atomics")
def highest_bids() -> Pair:
    """The highest bid at each of 16 venues, with an atomic maximum for every quote."""
    prices, venues = int32s(1 << 30, 3 << 20), int32s(16, 3 << 20)
    return Pair(
        slow=lambda: best_bid(prices, venues, reduce=False),
        fixed=lambda: best_bid(prices, venues, reduce=True),
        tolerance=0,
    )


@triton.jit
def stumps_kernel(
    bin_ptr: tl.tensor,
    split_ptr: tl.tensor,
    leaf_ptr: tl.tensor,
    out_ptr: tl.tensor,
    rows: tl.tensor,
    stumps: tl.tensor,
    IN_MEMORY: tl.constexpr,
) -> None:
    at = tl.program_id(0) * 512 + tl.arange(0, 512)
    score = tl.zeros((512,), tl.float32)
    if IN_MEMORY:
        tl.store(out_ptr + at, score)
    for stump in range(stumps):
        split = tl.load(split_ptr + stump)
        bins = tl.load(bin_ptr + (split >> 8) * rows + at)
        vote = tl.where(bins > (split & 255), tl.load(leaf_ptr + stump), 0.0)
        if IN_MEMORY:
            tl.store(out_ptr + at, tl.load(out_ptr + at) + vote)
        else:
            score += vote
    if not IN_MEMORY:
        tl.store(out_ptr + at, score)


@slow("pointer-aliasing")
def credit_scores() -> Pair:
    """Boosted stumps over binned features, each of which adds its vote to the output array."""
    rows = 2 << 20
    bins = integers(256, 8, rows, dtype=torch.uint8)
    splits, leaves = int32s(len(bins) * 256, 200), uniform(200)

    def score(in_memory: bool) -> torch.Tensor:
        out = leaves.new_empty(rows)
        stumps_kernel[(rows // 512,)](bins, splits, leaves, out, rows, len(splits), in_memory)
        return out

    return Pair(slow=lambda: score(True), fixed=lambda: score(False), tolerance=1e-5)


@triton.jit
def rank_kernel(
    score_ptr: tl.tensor, bound_ptr: tl.tensor, span_ptr: tl.tensor, out_ptr: tl.tensor
) -> None:
    span = span_ptr + 3 * tl.program_id(0)
    auction, first, end = tl.load(span), tl.load(span + 1), tl.load(span + 2)
    low, high = tl.load(bound_ptr + auction), tl.load(bound_ptr + auction + 1)
    for start in range(first, end, 128):
        at = start + tl.arange(0, 128)
        score = tl.load(score_ptr + at, mask=at < end)
        rank = tl.zeros((128,), tl.int32)
        for rival in tl.range(low, high, loop_unroll_factor=8):
            rank += (tl.load(score_ptr + rival) > score).to(tl.int32)
        tl.store(out_ptr + at, rank, mask=at < end)


@slow("load-imbalance", also=("varlen-load-balancing",))
def auction_ranks() -> Pair:
    """Ranks the bids of each auction in one program, where four auctions are far larger."""
    lengths = [2560 if auction % 1500 == 700 else 96 + auction % 33 for auction in range(6000)]
    scores = uniform(sum(lengths))
    bounds = torch.tensor([0, *accumulate(lengths)], dtype=torch.int32, device=DEVICE)
    whole, pieces = spans(lengths, max(lengths)), spans(lengths, 128)

    def rank(work: torch.Tensor) -> torch.Tensor:
        out = torch.empty_like(scores, dtype=torch.int32)
        rank_kernel[(len(work),)](scores, bounds, work, out)
        return out

    return Pair(slow=lambda: rank(whole), fixed=lambda: rank(pieces), tolerance=0)


@triton.jit
def simplex_threshold_kernel(
    x_ptr: tl.tensor, out_ptr: tl.tensor, steps: tl.tensor, WIDTH: tl.constexpr
) -> None:
    x = tl.load(x_ptr + tl.program_id(0) * WIDTH + tl.arange(0, WIDTH))
    low, step = tl.max(x) - 1.0, 0.5
    for _ in range(steps):
        mass = tl.sum(tl.maximum(x - (low + step), 0.0))
        low = tl.where(mass >= 1.0, low + step, low)
        step *= 0.5
    tl.store(out_ptr + tl.program_id(0), low)


def simplex_threshold(x: torch.Tensor, warps: int) -> torch.Tensor:
    out = x.new_empty(len(x))
    simplex_threshold_kernel[(len(x),)](x, out, 20, x.shape[1], num_warps=warps)
    return out


@slow("register-spills")
def portfolio_projection() -> Pair:
    """Bisects for the projection of 32,768 weights onto the simplex, all held by two warps."""
    weights = normal(1584, 32768, dtype=torch.float32)
    return Pair(
        slow=lambda: simplex_threshold(weights, 2),
        fixed=lambda: simplex_threshold(weights, 16),
        tolerance=1e-4,
    )


@triton.jit
def lookup_kernel(
    table_ptr: tl.tensor,
    id_ptr: tl.tensor,
    out_ptr: tl.tensor,
    WIDTH: tl.constexpr,
    IDS: tl.constexpr,
) -> None:
    rows = tl.program_id(0) * IDS + tl.arange(0, IDS)[:, None]
    cols = tl.arange(0, WIDTH)[None, :]
    features = tl.load(table_ptr + tl.load(id_ptr + rows) * WIDTH + cols)
    tl.store(out_ptr + rows * WIDTH + cols, features)


def lookup(table: torch.Tensor, ids: torch.Tensor, ids_per_program: int) -> torch.Tensor:
    out = table.new_empty(len(ids), table.shape[1])
    grid = (len(ids) // ids_per_program,)
    lookup_kernel[grid](table, ids, out, table.shape[1], ids_per_program, num_warps=2)
    return out


@slow("too-little-work-per-block")
def advertiser_features() -> Pair:
    """Looks up 32 features for each click, with a program for each."""
    table, ids = uniform(90_000, 32), int32s(90_000, 26 * 24576)
    return Pair(
        slow=lambda: lookup(table, ids, 1), fixed=lambda: lookup(table, ids, 32), tolerance=0
    )


@triton.jit
def present_value_kernel(
    discount_ptr: tl.tensor, payment_ptr: tl.tensor, out_ptr: tl.tensor, PAYMENTS: tl.constexpr
) -> None:
    at = tl.program_id(0) * 2048 + tl.arange(0, 2048)
    discount = tl.load(discount_ptr + at)
    value = tl.zeros((2048,), tl.float32)
    for month in tl.range(PAYMENTS, loop_unroll_factor=16):
        value = value * discount + tl.load(payment_ptr + PAYMENTS - 1 - month)
    tl.store(out_ptr + at, value)


@healthy
def present_values() -> Launch:
    """Discounts 720 monthly payments at many rates by Horner's rule, which fills the fp32 pipe."""
    discounts, payments = 1 - uniform(6336 * 2048) / 100, uniform(720)
    out = torch.empty_like(discounts)

    def launch() -> torch.Tensor:
        present_value_kernel[(len(out) // 2048,)](discounts, payments, out, len(payments))
        return out

    return launch


@triton.jit
def best_choice_kernel(utility_ptr: tl.tensor, out_ptr: tl.tensor, WIDTH: tl.constexpr) -> None:
    utility = tl.load(utility_ptr + tl.program_id(0) * WIDTH + tl.arange(0, WIDTH))
    tl.store(out_ptr + tl.program_id(0), tl.argmax(utility, 0))


@healthy
def best_choices() -> Launch:
    """The position of the largest of each row of 4,096 fp32 utilities."""
    utilities, out = uniform(22000, 4096), zeros(22000, dtype=torch.int32)

    def launch() -> torch.Tensor:
        best_choice_kernel[(len(out),)](utilities, out, utilities.shape[1])
        return out

    return launch
