"""Wind farms, meters and power devices."""

import torch
from case import Launch, Pair, healthy, slow
from nvcc import Source
from sides import Side, bind, same_shape
from tensors import int32s, multiprocessors, uniform, zeros

SOURCE = Source("energy")


@slow("uncoalesced-access")
def load_features() -> Pair:
    """Spline features of temperatures, where each thread writes its own row of 32."""
    rows, knots = 1_536_000, 32
    sides = same_shape("load_features", rows // 256, 256)
    return bind(SOURCE, sides, zeros(rows, knots), uniform(rows), knots)


@slow("accidental-fp64")
def wake_deficits() -> Pair:
    """The wakes of 96 turbines, whose polynomial profile is written with double literals."""
    sites = 1_920_000
    sides = same_shape("wake_deficits", sites // 192, 192)
    return bind(SOURCE, sides, zeros(sites), uniform(sites, 2), uniform(96, 2), tolerance=1e-4)


@slow("accidental-fp64")
def transistor_sweeps() -> Pair:
    """Gate sweeps of a transistor model, whose literals select the double exp and log."""
    devices = 1_280_000
    sides = same_shape("transistor_sweeps", devices // 128, 128)
    return bind(SOURCE, sides, zeros(devices), uniform(devices), 48, tolerance=1e-4)


@slow("slow-math-functions")
def annual_yields() -> Pair:
    """Energy from Weibull winds, with a powf and an expf for each bin of speed."""
    sites = 2_048_000
    sides = same_shape("annual_yields", sites // 256, 256)
    return bind(SOURCE, sides, zeros(sites), uniform(sites, 2), 56, tolerance=1e-4)


@slow("contended-atomics", also=("warp-shuffle-reduction",))
def feeder_totals() -> Pair:
    """Readings sorted by feeder, so that all lanes of a warp add to the same total."""
    meters, feeders = 1_024_000, 1500
    data = (zeros(feeders), int32s(feeders, meters).sort().values, uniform(meters))
    sides = same_shape("feeder_totals", meters // 512, 512)
    return bind(SOURCE, sides, *data, tolerance=1e-4, accumulates=True)


@slow("underfilled-grid")
def regulation_mileage() -> Pair:
    """The total variation of a signal, in one block so that no second pass is needed."""
    samples = 3_000_000
    name = "regulation_mileage"
    sides = (Side(name, 1, 1024), Side(name, 2 * multiprocessors(), 1024))
    data = (zeros(1), uniform(samples + 1), samples)
    return bind(SOURCE, sides, *data, tolerance=1e-4, accumulates=True)


@healthy
def cell_charges() -> Launch:
    """A clamped step of battery charges in doubles, bound by DRAM."""
    cells = 10_240_000
    inputs = (uniform(cells, dtype=torch.float64) for _ in range(3))
    output = zeros(cells, dtype=torch.float64)
    return SOURCE.kernel("cell_charges", cells // 512, 256, output, *inputs)


@healthy
def overload_counts() -> Launch:
    """The hours in which each line exceeds its rating, with a warp for each, bound by DRAM."""
    lines = 44_000
    data = (zeros(lines, dtype=torch.int32), uniform(lines, 2048), uniform(lines))
    return SOURCE.kernel("overload_counts", lines // 4, 128, *data)


@healthy
def block_jacobi() -> Launch:
    """A preconditioner of 8 x 8 blocks, bound by reading them."""
    buses = 1_024_000
    data = (zeros(buses, 8), uniform(buses, 8, 8), uniform(buses, 8))
    return SOURCE.kernel("block_jacobi", buses // 64, 256, *data)


@healthy
def ground_potentials() -> Launch:
    """Potentials under 1,024 charges, bound by one reciprocal square root for each pair."""
    blocks = 12 * multiprocessors()
    data = (zeros(blocks * 1024), uniform(blocks * 1024, 2), uniform(1024, 4) + 0.1)
    return SOURCE.kernel("ground_potentials", blocks, 256, *data)
