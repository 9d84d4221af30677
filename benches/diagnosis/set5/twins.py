"""Binds a CUDA kernel and its `_v2` to the same launch."""

import torch
from case import Pair
from nvcc import Argument, Dimensions, Source


def twins(
    source: Source,
    name: str,
    grid: Dimensions,
    block: Dimensions,
    output: torch.Tensor,
    *inputs: Argument,
    tolerance: float = 1e-5,
    accumulates: bool = False,
) -> Pair:
    slow, fixed = (
        source.kernel(kernel, grid, block, output, *inputs, accumulates=accumulates)
        for kernel in (name, f"{name}_v2")
    )
    return Pair(slow, fixed, tolerance)
