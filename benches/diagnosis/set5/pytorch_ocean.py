"""Ocean measurements and forecasts, in PyTorch's own operators."""

import torch
from case import Launch, Pair, healthy, slow
from tensors import integers, normal, pad_rows, uniform, zeros


@slow("tf32-matmul", also=("matmul-without-tensor-cores",))
def ensemble_update() -> Pair:
    """Adds the increments of an ensemble filter with `addmm`, without TF32."""
    states, weights = normal(24_576, 768, dtype=torch.float32), uniform(768, 768)

    def update(allow_tf32: bool) -> torch.Tensor:
        before = torch.backends.cuda.matmul.allow_tf32
        torch.backends.cuda.matmul.allow_tf32 = allow_tf32
        result = torch.addmm(weights[0], states, weights)
        torch.backends.cuda.matmul.allow_tf32 = before
        return result

    return Pair(lambda: update(False), lambda: update(True), 3e-3)


@slow("misaligned-dimensions")
def buoy_covariances() -> Pair:
    """Batched bf16 covariances over the 1,461 days of four years."""
    series = normal(12, 1280, 1461)
    padded = pad_rows(series, 64)
    return Pair(lambda: series @ series.mT, lambda: padded @ padded.mT, 1e-2)


@slow("accidental-fp64")
def exceedance_levels() -> Pair:
    """The inverse error function of probabilities that a NetCDF reader gave as float64."""
    chances = uniform(12_000_000) * 0.99
    wide = chances.double()
    return Pair(wide.erfinv, chances.erfinv, 1e-5)


@slow("uncoalesced-access")
def surface_anomalies() -> Pair:
    """Subtracts the top level of two fields whose twelve depths are innermost."""
    forecast, climate = uniform(3_600_000, 12), uniform(3_600_000, 12)
    surface, usual = forecast[:, 0].contiguous(), climate[:, 0].contiguous()
    return Pair(lambda: forecast[:, 0] - climate[:, 0], lambda: surface - usual, 0)


@healthy
def highest_waves() -> Launch:
    """The larger of two fp32 fields."""
    swell, sea = uniform(26_000_000), uniform(26_000_000)
    return lambda: torch.maximum(swell, sea)


@healthy
def tracer_step() -> Launch:
    """Adds fluxes over volumes to an fp32 tracer with `addcdiv`."""
    tracer, flux, volume = uniform(20_000_000), uniform(20_000_000), uniform(20_000_000) + 1
    return lambda: torch.addcdiv(tracer, flux, volume, value=0.1)


@healthy
def tick_intervals() -> Launch:
    """Subtracts two columns of 32-bit clock ticks."""
    start, end = (integers(1 << 30, 28_000_000, dtype=torch.int32) for _ in range(2))
    return lambda: end - start


@healthy
def glider_totals() -> Launch:
    """The sum of each fp32 row of 10,240 that skips missing values."""
    readings = uniform(8448, 10_240)
    return lambda: readings.nansum(1)


@healthy
def forecast_layer() -> Launch:
    """A large fp16 product with both operands transposed, by the vendor's library."""
    a, b = normal(5120, 8448, dtype=torch.float16), normal(4096, 5120, dtype=torch.float16)
    return lambda: a.T @ b.T


@healthy
def normal_equations() -> Launch:
    """An ill-conditioned system's cross product, which is meant to be in fp64."""
    a, b = uniform(3072, 2816, dtype=torch.float64), uniform(3072, 3072, dtype=torch.float64)
    out = zeros(2816, 3072, dtype=torch.float64)
    return lambda: torch.mm(a.T, b, out=out)
