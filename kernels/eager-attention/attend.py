"""Attention with no mask, written out of PyTorch's operators or called as one."""

import torch
from torch import Tensor
from torch.nn import functional as F

HEADS = 16
HEAD_SIZE = 64


def inputs(batch: int, queries: int, keys: int) -> tuple[Tensor, ...]:
    return tuple(
        torch.randn(batch, HEADS, length, HEAD_SIZE, device="cuda", dtype=torch.bfloat16)
        for length in (queries, keys, keys)
    )


def by_hand(q: Tensor, k: Tensor, v: Tensor) -> Tensor:
    # ANCHOR: by-hand
    scores = q @ k.transpose(-2, -1) * HEAD_SIZE**-0.5
    return scores.softmax(dim=-1) @ v
    # ANCHOR_END: by-hand


def fused(q: Tensor, k: Tensor, v: Tensor) -> Tensor:
    # ANCHOR: fused
    return F.scaled_dot_product_attention(q, k, v)
    # ANCHOR_END: fused
