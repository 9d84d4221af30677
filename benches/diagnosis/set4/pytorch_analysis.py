"""Steps of scientific analysis and of fitted models, as PyTorch calls."""

import torch
import torch.nn.functional as F
from case import Launch, Pair, healthy, slow
from tensors import int32s, normal, pad_rows, uniform


def contract(left: torch.Tensor, right: torch.Tensor, tf32: bool) -> torch.Tensor:
    before = torch.backends.cuda.matmul.allow_tf32
    torch.backends.cuda.matmul.allow_tf32 = tf32
    try:
        return torch.tensordot(left, right, dims=2)
    finally:
        torch.backends.cuda.matmul.allow_tf32 = before


@slow("tf32-matmul")
def tensor_network() -> Pair:
    """Contracts two bonds of fp32 tensors with `tensordot`, without TF32."""
    left, right = (normal(*s, dtype=torch.float32) for s in ((72, 64, 40, 40), (40, 40, 56, 64)))
    return Pair(
        slow=lambda: contract(left, right, tf32=False),
        fixed=lambda: contract(left, right, tf32=True),
        tolerance=5e-3,
    )


@slow("misaligned-dimensions")
def species_gradient() -> Pair:
    """The weight gradient of a bf16 classifier of 3,129 species, whose logits have odd rows."""
    grad, x = normal(12288, 3129), normal(12288, 2048)
    padded = pad_rows(grad, 64)
    return Pair(slow=lambda: grad.T @ x, fixed=lambda: (padded.T @ x)[:3129], tolerance=1e-2)


@slow("accidental-fp64")
def cytometry_transform() -> Pair:
    """The inverse hyperbolic sine of marker counts that were parsed from text as float64."""
    counts = uniform(450_000, 40) * 200
    parsed = counts.double()
    return Pair(slow=lambda: parsed.asinh(), fixed=lambda: counts.asinh(), tolerance=1e-5)


@slow("uncoalesced-access")
def standard_errors() -> Pair:
    """The roots of the diagonals of many covariance matrices, read through a strided view."""
    diagonals = uniform(200_000, 20, 20).diagonal(dim1=1, dim2=2)
    variances = diagonals.contiguous()
    return Pair(slow=lambda: diagonals.sqrt(), fixed=lambda: variances.sqrt(), tolerance=1e-6)


@slow("underfilled-grid")
def heatmap_peaks() -> Pair:
    """The peaks of 34 heatmaps by `adaptive_max_pool2d`, which gives each one thread block."""
    heatmaps = normal(2, 17, 128, 96, dtype=torch.float32)
    return Pair(
        slow=lambda: F.adaptive_max_pool2d(heatmaps, 1),
        fixed=lambda: heatmaps.amax((2, 3), keepdim=True),
        tolerance=0,
    )


@healthy
def edge_strength() -> Launch:
    """The length of each fp32 gradient, from its two components."""
    across, down = uniform(2, 5400, 5600)
    return lambda: torch.hypot(across, down)


@healthy
def intersect_bitmaps() -> Launch:
    """The intersection of two bitmap indexes in 32-bit words."""
    first, second = int32s(1 << 30, 2, 28 << 20)
    return lambda: first & second


@healthy
def tile_means() -> Launch:
    """The mean of each fp32 map of 112 by 112."""
    maps = uniform(112, 64, 112, 112)
    return lambda: maps.mean((2, 3))


@healthy
def draft_verification() -> Launch:
    """Sixteen tokens through an fp16 linear layer, which is bound by reading the weight."""
    x, weight = (normal(rows, 6144, dtype=torch.float16) for rows in (16, 28672))
    return lambda: F.linear(x, weight)


@healthy
def input_gradient() -> Launch:
    """The input gradient of a wide bf16 layer, in which neither operand is transposed."""
    grad, weight = normal(5632, 13824), normal(13824, 4608)
    return lambda: grad @ weight
