"""GELU's tanh form, written out of PyTorch's operators or called as one."""

import math
from collections.abc import Callable
from functools import partial

import torch
from torch.nn import functional as F

SCALE = math.sqrt(2 / math.pi)


def inputs(n: int) -> tuple[torch.Tensor]:
    return (torch.randn(n, device="cuda"),)


# ANCHOR: gelu
def gelu(x: torch.Tensor, fused: bool) -> torch.Tensor:
    if fused:
        return F.gelu(x, approximate="tanh")
    return 0.5 * x * (1 + torch.tanh(SCALE * (x + 0.044715 * x**3)))


# ANCHOR_END: gelu


def compiled(x: torch.Tensor, fused: bool) -> Callable[[torch.Tensor], torch.Tensor]:
    return partial(torch.compile(gelu, dynamic=False), fused=fused)
