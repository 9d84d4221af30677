"""Cross products of tables with a row for each respondent."""

import torch
from case import Launch, Pair, healthy, slow
from nvcc import Source
from sides import Side, bind
from tensors import multiprocessors, normal, pad_rows, zeros

SOURCE = Source("surveys")


def table(*shape: int) -> torch.Tensor:
    return normal(*shape, dtype=torch.float16)


def stage_bytes(tile_m: int, tile_n: int, dtype: torch.dtype = torch.float16) -> int:
    """The shared memory of one stage: 32 padded rows of both tables."""
    return 32 * (tile_m + tile_n + 16) * dtype.itemsize


@slow("matmul-without-tensor-cores")
def item_crosstabs() -> Pair:
    """Half-precision cross tables of 18 countries, with 8 x 4 fp32 sums in each thread."""
    countries, m, n, k = 18, 768, 704, 1280
    grid = (n // 64, m // 128, countries)
    sides = (
        Side("item_crosstabs", grid, 256),
        Side("item_crosstabs_v2", grid, 128, 3 * stage_bytes(128, 64)),
    )
    data = (zeros(countries, m, n), table(countries, k, m), table(countries, k, n), m, n, k)
    return bind(SOURCE, sides, *data, tolerance=1e-3)


@slow("tf32-matmul", also=("matmul-without-tensor-cores",))
def replicate_totals() -> Pair:
    """Bootstrap weights times noisy answers, tiled in registers, but on the fp32 units."""
    m, n, k = 2816, 4608, 1184
    sides = (
        Side("replicate_totals", (n // 64, m // 128), 256),
        Side(
            "replicate_totals_v2",
            (n // 128, m // 128),
            128,
            2 * stage_bytes(128, 128, torch.float32),
        ),
    )
    data = (zeros(m, n), table(k, m).float() / 3, table(k, n).float() / 3, m, n, k)
    return bind(SOURCE, sides, *data, tolerance=5e-3)


@slow("small-matmul-tiles")
def factor_loadings() -> Pair:
    """A TF32 product in tiles of 32 x 32, which reads its operands from L2 again and again."""
    m, n, k = 3072, 4224, 960
    small, large = (
        Side(name, (n // tile, m // tile), 128, 2 * stage_bytes(tile, tile, torch.float32))
        for name, tile in (("factor_loadings", 32), ("factor_loadings_v2", 128))
    )
    data = (zeros(m, n), table(k, m).float(), table(k, n).float(), m, n, k)
    return bind(SOURCE, (small, large), *data, tolerance=1e-4)


@slow("misaligned-dimensions")
def county_moments() -> Pair:
    """3,143 counties against 1,987 answers, whose odd rows are loaded two bytes at a time."""
    k = 2560
    odd = (table(k, 3143), table(k, 1987))
    padded = (pad_rows(odd[0], 128), pad_rows(odd[1], 64))
    m, n = padded[0].shape[1], padded[1].shape[1]
    shape = ((n // 64, m // 128), 128, zeros(m, n))
    shared = 3 * stage_bytes(128, 64)
    narrow, wide = (
        SOURCE.kernel(name, *shape, a, b, a.shape[1], b.shape[1], k, shared_bytes=shared)
        for name, (a, b) in (("county_moments", odd), ("county_moments_v2", padded))
    )
    return Pair(narrow, wide, 1e-4)


@slow("split-k", also=("underfilled-grid",))
def instrument_moments() -> Pair:
    """128 instruments against 320 regressors over 122,880 respondents, in ten blocks."""
    m, n, k, splits = 128, 320, 122_880, 48
    data = (128, zeros(m, n), table(k, m), table(k, n), m, n)
    shared = 4 * stage_bytes(64, 64)
    whole = SOURCE.kernel("instrument_moments", (n // 64, m // 64), *data, k, shared_bytes=shared)
    split = SOURCE.kernel(
        "instrument_moments_v2",
        (n // 64, m // 64, splits),
        *data,
        k // splits,
        shared_bytes=shared,
        accumulates=True,
    )
    return Pair(whole, split, 2e-3)


@slow("pipeline-driven-low-occupancy")
def panel_moments() -> Pair:
    """A large tile for each panel and SM, whose single stage is loaded and then multiplied."""
    panels, size, k = multiprocessors(), 128, 4800
    sides = (
        Side("panel_moments", (1, 1, panels), 128, stage_bytes(size, size)),
        Side("panel_moments_v2", (1, 1, panels), 128, 5 * stage_bytes(size, size)),
    )
    tables = (table(panels, k, size), table(panels, k, size))
    return bind(SOURCE, sides, zeros(panels, size, size), *tables, size, size, k)


@healthy
def segment_profiles() -> Launch:
    """Thirty-two weightings of a very wide table on Tensor Cores, bound by reading the table."""
    blocks, m, k = 4 * multiprocessors(), 32, 2560
    n = blocks * 128
    data = (zeros(m, n), table(k, m), table(k, n), m, n, k)
    shared = 4 * stage_bytes(32, 128)
    return SOURCE.kernel("segment_profiles", blocks, 128, *data, shared_bytes=shared)
