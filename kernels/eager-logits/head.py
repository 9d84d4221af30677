"""The logits of a language model, with its vocabulary as it is or padded."""

from collections.abc import Callable

import torch
from torch import Tensor
from torch.nn import functional as F

TOKENS = 1024
WIDTH = 768


def inputs(vocabulary: int) -> tuple[Tensor, int]:
    return torch.randn(TOKENS, WIDTH, device="cuda", dtype=torch.bfloat16), vocabulary


def head(_example: Tensor, vocabulary: int, padded: bool) -> Callable[[Tensor, int], Tensor]:
    weight = torch.randn(vocabulary, WIDTH, device="cuda", dtype=torch.bfloat16) * WIDTH**-0.5
    # ANCHOR: head
    if padded:  # once, when the model is loaded
        weight = F.pad(weight, (0, 0, 0, -vocabulary % 64))

    def logits(x: Tensor, vocabulary: int) -> Tensor:
        return F.linear(x, weight)[:, :vocabulary]

    # ANCHOR_END: head
    return logits
