"""Map tiles, gravity fields and satellite codes."""

import torch
from case import Launch, Pair, healthy, slow
from nvcc import Source
from tensors import int32s, multiprocessors, uniform, zeros

SOURCE = Source("geodesy")
DEBUG = Source("geodesy", ("-G",))


@slow("debug-build")
def hilbert_keys() -> Pair:
    """Positions along a Hilbert curve, compiled with -G."""
    cells = 4_096_000
    data = (zeros(cells, dtype=torch.int32), int32s(4096, cells, 2))
    debug, release = (
        source.kernel("hilbert_keys", cells // 256, 256, *data) for source in (DEBUG, SOURCE)
    )
    return Pair(debug, release, 0)


@healthy
def pendulum_phases() -> Launch:
    """Gravimeter pendulums in very short steps, bound by the double precision that they need."""
    threads = multiprocessors() * 6144
    ends, starts = (uniform(threads, 2, dtype=torch.float64) for _ in range(2))
    return SOURCE.kernel("pendulum_phases", threads // 192, 192, ends, starts, 800)


@healthy
def ranging_codes() -> Launch:
    """Chained rounds of Simon, bound by the units that rotate and XOR."""
    codes = multiprocessors() * 16_384
    return SOURCE.kernel(
        "ranging_codes", codes // 256, 256, zeros(codes, 2, dtype=torch.int32), 512
    )


@healthy
def datum_shift() -> Launch:
    """A similarity transform of 16-byte points, bound by DRAM."""
    points = 10_752_000
    data = (zeros(points, 4), uniform(points, 4), 1.001, 0.002)
    return SOURCE.kernel("datum_shift", points // 384, 384, *data)


@healthy
def station_scatter() -> Launch:
    """The mean and variance of each station's residuals by one warp, bound by DRAM."""
    stations = 56_000
    data = (zeros(stations, 2), uniform(stations, 1536))
    return SOURCE.kernel("station_scatter", stations // 4, 128, *data)


@healthy
def requantize_samples() -> Launch:
    """16-bit samples cut to eight bits, eight in each thread, bound by DRAM."""
    threads = 12_800_000
    data = (zeros(threads, 2, dtype=torch.int32), int32s(1 << 30, threads, 4))
    return SOURCE.kernel("requantize_samples", threads // 512, 512, *data)


@healthy
def interpolate_clocks() -> Launch:
    """Lagrange interpolation between eight tables, bound by DRAM."""
    receivers = 9_216_000
    data = (zeros(receivers), uniform(8, receivers), uniform(8))
    return SOURCE.kernel("interpolate_clocks", receivers // 1024, 256, *data)
