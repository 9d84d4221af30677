"""One training step of the model: forward, backward and AdamW."""

from collections.abc import Callable

import torch
from graphed import Graphed
from model import VOCABULARY, Switches, Transformer
from torch import Tensor
from torch.nn import functional as F

# It returns the loss, and the gradient that has come furthest through the backward pass.
Step = Callable[[Tensor, Tensor], tuple[Tensor, Tensor]]


def inputs(batch: int, length: int) -> tuple[Tensor, Tensor]:
    tokens, targets = torch.randint(VOCABULARY, (2, batch, length), device="cuda")
    return tokens, targets


def training(
    tokens: Tensor,
    targets: Tensor,
    bf16: bool,
    fused_attention: bool,
    fused_gelu: bool,
    padded: bool,
    graphed: bool,
) -> Step:
    with torch.device("cuda"):
        model = Transformer(tokens.shape[1], Switches(fused_attention, fused_gelu, padded))
    # With a rate of zero it does the same work, and every call meets the same weights.
    optimizer = torch.optim.AdamW(model.parameters(), lr=0.0, fused=True, capturable=True)

    # ANCHOR: step
    def step(tokens: Tensor, targets: Tensor) -> tuple[Tensor, Tensor]:
        optimizer.zero_grad()
        with torch.autocast("cuda", dtype=torch.bfloat16, enabled=bf16):
            loss = F.cross_entropy(model(tokens).flatten(0, 1), targets.flatten())
        loss.backward()
        optimizer.step()
        return loss.detach(), model.positions.grad

    # ANCHOR_END: step
    return Graphed(step, tokens, targets) if graphed else step
