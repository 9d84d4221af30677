"""A stack of linear layers, launched from Python or replayed as a CUDA graph."""

from collections.abc import Callable

import torch
from graphed import Graphed
from torch import Tensor, nn

WIDTH = 1024
LAYERS = 16


def inputs(rows: int) -> tuple[Tensor]:
    return (torch.randn(rows, WIDTH, device="cuda", dtype=torch.bfloat16),)


def network() -> nn.Module:
    layers = []
    for _ in range(LAYERS):
        linear = nn.Linear(WIDTH, WIDTH, bias=False, device="cuda", dtype=torch.bfloat16)
        nn.init.kaiming_normal_(linear.weight)
        layers += [linear, nn.ReLU()]
    return nn.Sequential(*layers).requires_grad_(False)


def forward(example: Tensor, graphed: bool) -> Callable[[Tensor], Tensor]:
    model = network()
    # ANCHOR: forward
    return Graphed(model, example) if graphed else model
    # ANCHOR_END: forward
