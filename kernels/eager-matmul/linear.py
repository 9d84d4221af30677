"""A linear layer over fp32 tensors, with or without TF32."""

import torch
from torch import Tensor
from torch.nn import functional as F


def inputs(rows: int, width: int) -> tuple[Tensor, Tensor]:
    return torch.randn(rows, width, device="cuda"), torch.randn(width, width, device="cuda")


def linear(x: Tensor, weight: Tensor, tf32: bool) -> Tensor:
    # ANCHOR: precision
    torch.set_float32_matmul_precision("high" if tf32 else "highest")
    return F.linear(x, weight)
    # ANCHOR_END: precision
