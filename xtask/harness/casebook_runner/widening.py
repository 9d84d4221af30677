"""Other distributions for inputs that are plain noise, to catch a kernel that fits only theirs."""

from collections.abc import Callable
from typing import NamedTuple

import torch

# Past what exp() can take in fp32, though its square still fits in fp16.
LARGE = 128.0


class Widening(NamedTuple):
    # Follows "with the random inputs".
    description: str
    change: Callable[[torch.Tensor], torch.Tensor]
    # If not, the result need only be finite where the reference's is.
    compares_values: bool


def _with_random_signs(values: torch.Tensor) -> torch.Tensor:
    return torch.where(torch.empty_like(values, dtype=torch.bool).bernoulli_(), values, -values)


def _shifted(values: torch.Tensor) -> torch.Tensor:
    return torch.add(values.abs().mean(), values, alpha=3)


def _large(values: torch.Tensor) -> torch.Tensor:
    return values * max(1.0, LARGE / max(1.0, values.abs().max().item()))


WIDENINGS = [
    Widening("given random signs", _with_random_signs, compares_values=True),
    Widening("tripled and shifted", _shifted, compares_values=True),
    Widening(f"scaled up to ±{LARGE:.0f}", _large, compares_values=False),
]
