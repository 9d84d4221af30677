"""Binds the two sides of a CUDA case to the same arguments."""

from dataclasses import dataclass

import torch
from case import Pair
from nvcc import Argument, Dimensions, Source


@dataclass(frozen=True)
class Side:
    kernel: str
    grid: Dimensions
    block: Dimensions
    shared_bytes: int = 0


def same_shape(kernel: str, grid: Dimensions, block: Dimensions) -> tuple[Side, Side]:
    """A kernel and its `_v2`, launched alike."""
    return Side(kernel, grid, block), Side(f"{kernel}_v2", grid, block)


def bind(
    source: Source,
    sides: tuple[Side, Side],
    output: torch.Tensor,
    *inputs: Argument,
    tolerance: float = 1e-5,
    accumulates: bool = False,
) -> Pair:
    slow, fixed = (
        source.kernel(
            side.kernel,
            side.grid,
            side.block,
            output,
            *inputs,
            shared_bytes=side.shared_bytes,
            accumulates=accumulates,
        )
        for side in sides
    )
    return Pair(slow, fixed, tolerance)
