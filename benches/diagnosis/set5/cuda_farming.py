"""Fields, crops and the rasters that describe them."""

import itertools

import torch
from case import Launch, Pair, healthy, slow
from nvcc import Source
from tensors import DEVICE, int32s, integers, multiprocessors, uniform, zeros
from twins import twins

SOURCE = Source("farming")


@slow("uncoalesced-access")
def dry_spells() -> Pair:
    """The longest dry spell, with a thread for each field and each field's days in a row."""
    fields, days = 256_000, 183
    longest, rain = zeros(fields, dtype=torch.int32), uniform(fields, days)
    launch = ("dry_spells", fields // 256, 256, longest)
    by_field = SOURCE.kernel(*launch, rain, days, days, 1)
    by_day = SOURCE.kernel(*launch, rain.T.contiguous(), days, 1, fields)
    return Pair(by_field, by_day, 0)


@slow("contended-atomics")
def parcel_centroids() -> Pair:
    """The moments of 45 labels, with three global atomics for each pixel."""
    rows, width = 600, 1280
    data = (zeros(45, 3, dtype=torch.int32), int32s(45, rows, width), width)
    return twins(SOURCE, "parcel_centroids", (width // 640, rows), 640, *data, accumulates=True)


@slow("swizzle")
def season_changes() -> Pair:
    """Differences of all pairs of nine rasters, whose block order reads each eight times."""
    seasons, chunks = 9, 1200
    combinations = list(itertools.combinations(range(seasons), 2))
    pairs = torch.tensor(combinations, dtype=torch.int32, device=DEVICE)
    data = (zeros(len(pairs), chunks), uniform(seasons, chunks, 8192), pairs, chunks)
    by_pair = SOURCE.kernel("season_changes", (chunks, len(pairs)), 256, *data)
    by_chunk = SOURCE.kernel("season_changes_v2", (len(pairs), chunks), 256, *data)
    return Pair(by_pair, by_chunk, 1e-6)


@slow("vectorized-access")
def fill_clouds() -> Pair:
    """Fills the gaps of a land-cover map from an earlier one, one byte at a time."""
    cells = 36_000_000
    today, earlier = (integers(12, cells, dtype=torch.uint8) for _ in range(2))
    data = (zeros(cells, dtype=torch.uint8), today, earlier, cells)
    return twins(SOURCE, "fill_clouds", multiprocessors() * 16, 256, *data)


@slow("shared-memory-tiling")
def elevation_ranks() -> Pair:
    """Each cell's rank among 23 x 23 neighbors, all read from global memory."""
    rows, width = 1600, 2400
    data = (zeros(rows, width, dtype=torch.int32), uniform(rows, width), width, rows)
    return twins(SOURCE, "elevation_ranks", (width // 32, rows // 16), (32, 16), *data)


@slow("warp-shuffle-reduction")
def robust_yields() -> Pair:
    """Huber's estimate of 512 samples, with a shared tree of nine levels in each iteration."""
    fields = 6000
    data = (zeros(fields), uniform(fields, 512), 20)
    return twins(SOURCE, "robust_yields", fields, 512, *data)


@slow("too-little-work-per-block")
def irrigation_needs() -> Pair:
    """A weekly water balance, with a block for each field and a thread for each week."""
    fields, weeks = 384_000, 52
    data = (zeros(fields, weeks), uniform(fields, weeks), uniform(fields, weeks), uniform(fields))
    small, large = (
        SOURCE.kernel("irrigation_needs", fields * weeks // block, block, *data)
        for block in (weeks, 512)
    )
    return Pair(small, large, 1e-6)


@slow("too-few-resident-warps")
def flow_steps() -> Pair:
    """Differences along passes of 768 readings, with shared room for the longest of 20,000."""
    passes, length = 44_000, 768
    data = (zeros(passes, length), uniform(passes, length), length)
    generous, exact = (
        SOURCE.kernel("flow_steps", passes, 192, *data, shared_bytes=4 * room)
        for room in (20_000, length)
    )
    return Pair(generous, exact, 0)


@slow("runtime-integer-division")
def sampling_sites() -> Pair:
    """Halton points, whose digits come from dividing by bases that are arguments."""
    sites = 8_192_000
    return twins(SOURCE, "sampling_sites", sites // 256, 256, zeros(sites, 2), 2, 3)


@slow("pointer-aliasing")
def sprinkler_depths() -> Pair:
    """Water from 140 sprinklers, where each store forces the cell to be loaded again."""
    cells, heads = 1_280_000, 140
    data = (zeros(cells), uniform(cells, 2), uniform(heads, 4), heads)
    return twins(SOURCE, "sprinkler_depths", cells // 256, 256, *data)


@healthy
def vegetation_index() -> Launch:
    """The enhanced vegetation index of three bands, bound by DRAM."""
    cells = 20_480_000
    bands = [uniform(cells) for _ in range(3)]
    return SOURCE.kernel("vegetation_index", cells // 1280, 320, zeros(cells), *bands)


@healthy
def likeliest_crops() -> Launch:
    """The best of eleven planes of scores, bound by DRAM."""
    cells = 7_680_000
    data = (zeros(cells, dtype=torch.uint8), uniform(11, cells))
    return SOURCE.kernel("likeliest_crops", cells // 512, 128, *data)


@healthy
def soil_carbon() -> Launch:
    """A step of two pools whose slow decay needs doubles, bound by DRAM."""
    cells = 6_144_000
    data = [uniform(cells, 2, dtype=torch.float64) for _ in range(3)]
    return SOURCE.kernel("soil_carbon", cells // 512, 512, *data)


@healthy
def mixed_spectra() -> Launch:
    """Blends of random pairs of 4 KB rows, bound by DRAM."""
    library, mixes = 64_000, 24_000
    picks = torch.randperm(library, dtype=torch.int32, device=DEVICE)[: 2 * mixes]
    data = (zeros(mixes, 1024), uniform(library, 1024), picks, uniform(mixes))
    return SOURCE.kernel("mixed_spectra", mixes, 256, *data)


@healthy
def zone_indicators() -> Launch:
    """One-hot rows for 64 zones, bound by writing DRAM."""
    cells = 1_280_000
    return SOURCE.kernel("zone_indicators", cells // 64, 256, zeros(cells, 64), int32s(64, cells))
