"""Shops, stock and recommendations, in Triton."""

import torch
import triton
import triton.language as tl
from case import Launch, Pair, healthy, slow
from tensors import int32s, integers, multiprocessors, normal, spans, uniform, zeros
from triton.language.extra import libdevice


@triton.jit
def stock_kernel(
    orders_ptr: tl.tensor,
    out_ptr: tl.tensor,
    item_stride: tl.tensor,
    week_stride: tl.tensor,
    WEEKS: tl.constexpr,
    BLOCK: tl.constexpr,
) -> None:
    items = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    stock = tl.full((BLOCK,), 4.0, tl.float32)
    lost = tl.zeros((BLOCK,), tl.float32)
    for week in tl.range(WEEKS, loop_unroll_factor=5):
        stock += 0.5 - tl.load(orders_ptr + items * item_stride + week * week_stride)
        lost += tl.maximum(-stock, 0.0)
        stock = tl.maximum(stock, 0.0)
    tl.store(out_ptr + items, lost)


@slow("uncoalesced-access")
def lost_sales() -> Pair:
    """A lane for each item steps through 105 weeks of orders that are stored by item."""
    items, weeks = 409_600, 105
    by_item = uniform(items, weeks)
    by_week = by_item.T.contiguous().T

    def run(orders: torch.Tensor) -> torch.Tensor:
        out = orders.new_empty(items)
        stock_kernel[(items // 256,)](orders, out, *orders.stride(), weeks, 256, num_warps=8)
        return out

    return Pair(lambda: run(by_item), lambda: run(by_week), 1e-6)


@triton.jit
def ratings_kernel(
    stars_ptr: tl.tensor, out_ptr: tl.tensor, BLOCK: tl.constexpr, PRIVATE: tl.constexpr
) -> None:
    stars = tl.load(stars_ptr + tl.program_id(0) * BLOCK + tl.arange(0, BLOCK))
    if PRIVATE:
        tl.atomic_add(out_ptr + tl.arange(0, 32), tl.histogram(stars, 32), sem="relaxed")
    else:
        tl.atomic_add(out_ptr + stars, 1, sem="relaxed")


@slow("contended-atomics")
def rating_counts() -> Pair:
    """Counts ratings in ten half-star steps, with a global atomic for each review."""
    stars = int32s(10, 2048 * 800)

    def run(private: bool) -> torch.Tensor:
        out = stars.new_zeros(32)
        ratings_kernel[(800,)](stars, out, 2048, private)
        return out

    return Pair(lambda: run(False), lambda: run(True), 0)


@triton.jit
def markdown_kernel(
    prices_ptr: tl.tensor,
    costs_ptr: tl.tensor,
    out_ptr: tl.tensor,
    length: tl.tensor,
    BLOCK: tl.constexpr,
) -> None:
    store = tl.program_id(0) * length
    for start in range(tl.program_id(1) * BLOCK, length, tl.num_programs(1) * BLOCK):
        at = store + start + tl.arange(0, BLOCK)
        tl.store(out_ptr + at, tl.maximum(0.7 * tl.load(prices_ptr + at), tl.load(costs_ptr + at)))


@slow("underfilled-grid")
def markdowns() -> Pair:
    """Cuts prices down to their costs, with one program for each of 26 stores."""
    stores, length = 26, 4096 * 160
    prices, costs = uniform(stores, length), uniform(stores, length)

    def run(programs: int) -> torch.Tensor:
        out = torch.empty_like(prices)
        markdown_kernel[(stores, programs)](prices, costs, out, length, 4096, num_warps=8)
        return out

    return Pair(lambda: run(1), lambda: run(160), 0)


@triton.jit
def sizes_kernel(
    demand_ptr: tl.tensor,
    curve_ptr: tl.tensor,
    out_ptr: tl.tensor,
    SIZES: tl.constexpr,
    STYLES: tl.constexpr,
) -> None:
    styles = tl.program_id(0) * STYLES + tl.arange(0, STYLES)[:, None]
    at = styles * SIZES + tl.arange(0, SIZES)[None, :]
    tl.store(out_ptr + at, tl.ceil(tl.load(demand_ptr + styles) * tl.load(curve_ptr + at) * 90))


@slow("too-little-work-per-block")
def size_orders() -> Pair:
    """Spreads each style's demand over 16 sizes, with a program for each style."""
    styles = 768_000
    demand, curves = uniform(styles), uniform(styles, 16)

    def run(per_program: int) -> torch.Tensor:
        out = torch.empty_like(curves)
        sizes_kernel[(styles // per_program,)](demand, curves, out, 16, per_program)
        return out

    return Pair(lambda: run(1), lambda: run(64), 1e-6)


@triton.jit
def reviews_kernel(
    spans_ptr: tl.tensor,
    vectors_ptr: tl.tensor,
    out_ptr: tl.tensor,
    WIDTH: tl.constexpr,
    BLOCK: tl.constexpr,
) -> None:
    span = spans_ptr + 3 * tl.program_id(0)
    end = tl.load(span + 2)
    features = tl.arange(0, WIDTH)
    peak = tl.zeros((BLOCK, WIDTH), tl.float32)
    for start in range(tl.load(span + 1), end, BLOCK):
        rows = start + tl.arange(0, BLOCK)[:, None]
        vectors = tl.load(vectors_ptr + rows * WIDTH + features, mask=rows < end, other=0.0)
        peak = tl.maximum(peak, vectors.to(tl.float32))
    tl.atomic_max(out_ptr + tl.load(span) * WIDTH + features, tl.max(peak, 0), sem="relaxed")


@slow("load-imbalance")
def pooled_reviews() -> Pair:
    """Max-pools each product's reviews in one program, where three products are bestsellers."""
    counts = [70_000 if product % 1000 == 333 else 60 + product % 250 for product in range(3000)]
    vectors = normal(sum(counts), 128)
    whole, cut = spans(counts, max(counts)), spans(counts, 512)

    def run(rows: torch.Tensor) -> torch.Tensor:
        out = zeros(len(counts), 128)
        reviews_kernel[(len(rows),)](rows, vectors, out, 128, 32)
        return out

    return Pair(lambda: run(whole), lambda: run(cut), 0)


@triton.jit
def adoption_kernel(
    appeal_ptr: tl.tensor,
    out_ptr: tl.tensor,
    weeks: tl.tensor,
    BLOCK: tl.constexpr,
    FAST: tl.constexpr,
) -> None:
    at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    appeal = tl.load(appeal_ptr + at)
    level = tl.zeros((BLOCK,), tl.float32)
    for _ in range(weeks):
        drive = appeal + 0.5 * level
        if FAST:
            level += 0.05 * (libdevice.fast_logf(1 + libdevice.fast_expf(drive)) - level)
        else:
            level += 0.05 * (libdevice.log1p(libdevice.exp(drive)) - level)
    tl.store(out_ptr + at, level)


@slow("slow-math-functions")
def word_of_mouth() -> Pair:
    """A softplus recurrence of demand, with the precise `exp` and `log1p` in every week."""
    appeal = uniform(2_048_000)

    def run(fast: bool) -> torch.Tensor:
        out = torch.empty_like(appeal)
        adoption_kernel[(len(appeal) // 512,)](appeal, out, 78, 512, fast)
        return out

    return Pair(lambda: run(False), lambda: run(True), 1e-4)


@triton.jit
def check_digit_kernel(
    codes_ptr: tl.tensor,
    out_ptr: tl.tensor,
    base: tl.tensor,
    BASE: tl.constexpr,
    BLOCK: tl.constexpr,
) -> None:
    at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    code = tl.load(codes_ptr + at).to(tl.uint64)
    divisor = tl.cast(base if BASE is None else BASE, tl.uint64)
    total = tl.zeros((BLOCK,), tl.int32)
    for place in tl.static_range(17):
        total += (code % divisor).to(tl.int32) * (3 - place % 2 * 2)
        code //= divisor
    tl.store(out_ptr + at, total.to(tl.uint64) % divisor)


@slow("runtime-integer-division")
def barcode_checks() -> Pair:
    """Weighted digit sums of 64-bit barcodes, in a base that is passed at run time."""
    codes = integers(10**17, 8_192_000)

    def run(constant: int | None) -> torch.Tensor:
        out = torch.empty_like(codes, dtype=torch.int32)
        check_digit_kernel[(len(codes) // 256,)](codes, out, 10, constant, 256)
        return out

    return Pair(lambda: run(None), lambda: run(10), 0)


@triton.jit
def balance_kernel(
    flows_ptr: tl.tensor,
    out_ptr: tl.tensor,
    rounds: tl.tensor,
    ROWS: tl.constexpr,
    COLUMNS: tl.constexpr,
) -> None:
    rows = tl.program_id(0) * ROWS + tl.arange(0, ROWS)[:, None]
    at = rows * COLUMNS + tl.arange(0, COLUMNS)[None, :]
    flows = tl.load(flows_ptr + at)
    for _ in range(rounds):
        flows = tl.maximum(flows - (tl.sum(flows, 1)[:, None] / COLUMNS - 0.25), 0.0)
    tl.store(out_ptr + at, flows)


@slow("register-spills")
def shelf_shares() -> Pair:
    """Shifts and clips rows toward a budget, 128 values to a thread, capped at 80 registers."""
    flows = uniform(50_688, 512)

    def run(registers: int) -> torch.Tensor:
        out = torch.empty_like(flows)
        balance_kernel[(len(flows) // 32,)](flows, out, 16, 32, 512, maxnreg=registers)
        return out

    return Pair(lambda: run(80), lambda: run(255), 1e-5)


@triton.jit
def smoothing_kernel(
    level_ptr: tl.tensor,
    trend_ptr: tl.tensor,
    sales_ptr: tl.tensor,
    out_ptr: tl.tensor,
    BLOCK: tl.constexpr,
) -> None:
    at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    expected = tl.load(level_ptr + at) + 0.9 * tl.load(trend_ptr + at)
    tl.store(out_ptr + at, expected + 0.3 * (tl.load(sales_ptr + at) - expected))


@healthy
def damped_levels() -> Launch:
    """A step of Holt's damped smoothing, which reads three arrays and writes one."""
    level, trend, sales, out = (uniform(2048 * 10_000) for _ in range(4))

    def run() -> torch.Tensor:
        smoothing_kernel[(10_000,)](level, trend, sales, out, 2048, num_warps=8)
        return out

    return run


@triton.jit
def factorization_kernel(
    fields_ptr: tl.tensor, out_ptr: tl.tensor, FIELDS: tl.constexpr, WIDTH: tl.constexpr
) -> None:
    rows = tl.program_id(0) * FIELDS + tl.arange(0, FIELDS)[:, None]
    fields = tl.load(fields_ptr + rows * WIDTH + tl.arange(0, WIDTH)[None, :])
    total = tl.sum(fields, 0)
    pairs = tl.sum(total * total - tl.sum(fields * fields, 0))
    tl.store(out_ptr + tl.program_id(0), 0.5 * pairs)


@healthy
def field_interactions() -> Launch:
    """The pairwise term of a factorization machine, which reads each embedding once."""
    fields, out = uniform(20_000, 8, 512), zeros(20_000)

    def run() -> torch.Tensor:
        factorization_kernel[(len(out),)](fields, out, 8, 512)
        return out

    return run


@triton.jit
def available_kernel(
    stock_ptr: tl.tensor, reserved_ptr: tl.tensor, out_ptr: tl.tensor, BLOCK: tl.constexpr
) -> None:
    at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    free = tl.load(stock_ptr + at) - tl.load(reserved_ptr + at)
    tl.store(out_ptr + at, tl.minimum(tl.maximum(free, 0), 99).to(tl.int8))


@healthy
def shown_stock() -> Launch:
    """Free stock from two 16-bit columns, clipped to a byte."""
    stock, reserved = (integers(200, 4096 * 15_000, dtype=torch.int16) for _ in range(2))
    out = torch.empty_like(stock, dtype=torch.int8)

    def run() -> torch.Tensor:
        available_kernel[(15_000,)](stock, reserved, out, 4096, num_warps=8)
        return out

    return run


@triton.jit
def cobweb_kernel(
    slopes_ptr: tl.tensor, out_ptr: tl.tensor, steps: tl.tensor, BLOCK: tl.constexpr
) -> None:
    at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    slope = 2 + tl.load(slopes_ptr + at)
    price = tl.full((BLOCK,), 0.1, tl.float32)
    for _ in tl.range(steps, loop_unroll_factor=16):
        price *= slope - price * price
    tl.store(out_ptr + at, price)


@healthy
def cobweb_prices() -> Launch:
    """Iterates a cubic price map in registers, at the rate of the fp32 pipe."""
    programs = multiprocessors() * 32
    slopes, out = uniform(programs * 1024) * 0.9, zeros(programs * 1024)

    def run() -> torch.Tensor:
        cobweb_kernel[(programs,)](slopes, out, 1440, 1024)
        return out

    return run


@triton.jit
def triplet_kernel(
    table_ptr: tl.tensor, picks_ptr: tl.tensor, out_ptr: tl.tensor, WIDTH: tl.constexpr
) -> None:
    picks = picks_ptr + 3 * tl.program_id(0)
    features = table_ptr + tl.arange(0, WIDTH)
    user = tl.load(features + tl.load(picks) * WIDTH)
    liked = tl.load(features + tl.load(picks + 1) * WIDTH)
    other = tl.load(features + tl.load(picks + 2) * WIDTH)
    tl.store(out_ptr + tl.program_id(0), tl.sum(user * (liked - other)))


@healthy
def ranking_margins() -> Launch:
    """The margin of each triplet of scattered 4 KB rows, each of which is read once."""
    table, out = uniform(84_000, 1024), zeros(28_000)
    picks = torch.randperm(len(table), dtype=torch.int32, device=table.device)

    def run() -> torch.Tensor:
        triplet_kernel[(len(out),)](table, picks, out, 1024)
        return out

    return run
