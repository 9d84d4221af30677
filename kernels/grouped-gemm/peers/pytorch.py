"""The peer: PyTorch's grouped GEMM, which on Hopper is a kernel of CUTLASS."""

import torch


def grouped_mm(a: torch.Tensor, b: torch.Tensor, starts: torch.Tensor) -> torch.Tensor:
    # It takes the weights as (experts, k, n), and the row at which each expert ends.
    return torch._grouped_mm(a, b.transpose(1, 2), offs=starts[1:])
