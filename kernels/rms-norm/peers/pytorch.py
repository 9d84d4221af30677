"""The peer: PyTorch's addition and RMSNorm, which `torch.compile` fuses."""

from collections.abc import Callable

import torch
from torch import Tensor
from torch.nn import functional as F


def add_rms_norm(x: Tensor, residual: Tensor, weight: Tensor) -> dict[str, Tensor]:
    summed = x + residual
    return {"summed": summed, "y": F.rms_norm(summed, x.shape[1:], weight[0], eps=1e-6)}


def compiled(*_examples: Tensor) -> Callable[..., dict[str, Tensor]]:
    return torch.compile(add_rms_norm, dynamic=False, fullgraph=True)
