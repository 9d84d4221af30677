"""Traffic, routes and maps."""

import torch
from case import Launch, Pair, healthy, slow
from nvcc import Source
from sides import Side, bind, same_shape
from tensors import int32s, multiprocessors, spans, uniform, zeros

SOURCE = Source("transport")
DEBUG_SOURCE = Source("transport", ("-G",))


@slow("shared-bank-conflicts")
def aircraft_separations() -> Pair:
    """The nearest other aircraft, where lanes read fields of 32-byte records in shared memory."""
    sectors = 2400
    sides = same_shape("aircraft_separations", sectors, 256)
    return bind(SOURCE, sides, zeros(sectors, 256), uniform(sectors, 256, 4))


@slow("shared-bank-conflicts")
def trip_balancing() -> Pair:
    """Proportional fitting of 64 x 64 trip tables, whose row sums all fall in one bank."""
    tables = 3000
    sides = same_shape("trip_balancing", tables, 64)
    data = (zeros(tables, 64), uniform(tables, 64, 64), 30)
    return bind(SOURCE, sides, *data, tolerance=1e-4)


@slow("warp-divergence")
def satellite_anomalies() -> Pair:
    """A warp averages 32 sightings, and then its first lane alone solves Kepler's equation."""
    satellites = 1_024_000
    sides = same_shape("satellite_anomalies", satellites // 128, 128)
    return bind(SOURCE, sides, zeros(satellites), uniform(satellites, 32), 60)


@slow("underfilled-grid")
def best_exchanges() -> Pair:
    """The best 2-opt move of 14 delivery tours, with one block for each."""
    tours = 14
    sides = (Side("best_exchanges", tours, 512), Side("best_exchanges", (tours, 36), 512))
    data = (zeros(tours, dtype=torch.int32), int32s(20_000, tours, 1536, 2).float())
    return bind(SOURCE, sides, *data, tolerance=0, accumulates=True)


@slow("wave-quantization")
def platoon_gaps() -> Pair:
    """Car-following models in blocks that each fill an SM, with three blocks left over."""
    blocks = multiprocessors() + 3
    sides = (Side("platoon_gaps", blocks, 1024), Side("platoon_gaps", blocks * 8, 128))
    return bind(SOURCE, sides, zeros(blocks * 1024), uniform(blocks * 1024), 600)


@slow("load-imbalance")
def parcel_areas() -> Pair:
    """Shoelace areas with a block for each outline, of which two are coastlines."""
    lengths = [400 + 37 * parcel % 900 for parcel in range(9000)]
    lengths[2100], lengths[6400] = 520_000, 700_000
    data = (zeros(len(lengths)), uniform(sum(lengths) + 1, 2))
    whole, cut = (
        SOURCE.kernel("parcel_areas", len(work), 256, *data, work, accumulates=True)
        for work in (spans(lengths, max(lengths)), spans(lengths, 4096))
    )
    return Pair(whole, cut, 1e-4)


@slow("too-few-resident-warps")
def road_grades() -> Pair:
    """Grades from a terrain model, launched with the shared memory of the longest road."""
    points, cells = 24_576_000, 6_000_000
    sides = (
        Side("road_grades", points // 384, 384, shared_bytes=30_000 * 4),
        Side("road_grades", points // 384, 384, shared_bytes=384 * 4),
    )
    return bind(SOURCE, sides, zeros(points), int32s(cells, points).sort().values, uniform(cells))


@slow("debug-build")
def route_deviations() -> Pair:
    """Distances from position fixes to a route of 24 legs, compiled with -G."""
    fixes, legs = 512_000, 24
    data = (zeros(fixes), uniform(fixes, 2), uniform(legs + 1, 2), legs)
    debug, optimized = (
        source.kernel("route_deviations", fixes // 256, 256, *data)
        for source in (DEBUG_SOURCE, SOURCE)
    )
    return Pair(debug, optimized, 1e-4)


@healthy
def ring_roads() -> Launch:
    """A traffic automaton on bits in registers, bound by the units that shift and mask."""
    blocks = 32 * multiprocessors()
    data = (zeros(8, blocks * 256, dtype=torch.int32), int32s(2**31 - 1, 8, blocks * 256), 200)
    return SOURCE.kernel("ring_roads", blocks, 256, *data)


@healthy
def reorder_manifests() -> Launch:
    """Records of 512 bytes written to their places in a random order, bound by DRAM."""
    records = 352_000
    output, manifests = zeros(records, 128, dtype=torch.int32), int32s(1 << 30, records, 128)
    places = uniform(records).argsort().int()
    return SOURCE.kernel("reorder_manifests", records // 16, 256, output, manifests, places)


@healthy
def nearest_rotations() -> Launch:
    """Polar factors of 3 x 3 matrices by Newton-Schulz steps, bound by fp32 arithmetic."""
    poses = 2_560_000
    data = (zeros(9, poses), uniform(9, poses), 64)
    return SOURCE.kernel("nearest_rotations", poses // 256, 256, *data)
