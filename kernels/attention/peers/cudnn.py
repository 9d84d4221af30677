"""The peer: cuDNN's fused attention, as PyTorch calls it."""

import torch
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.nn.functional import scaled_dot_product_attention


def attend(
    q: torch.Tensor, k: torch.Tensor, v: torch.Tensor, batch: int, causal: int
) -> torch.Tensor:
    q, k, v = (matrix.unflatten(0, (batch, -1)) for matrix in (q, k, v))
    # With one backend allowed, PyTorch raises an error where it would fall back on another.
    with sdpa_kernel(SDPBackend.CUDNN_ATTENTION):
        return scaled_dot_product_attention(q, k, v, is_causal=bool(causal))
