"""One step of `torch.optim.AdamW`, in each of its three implementations."""

from collections.abc import Callable

import torch
from torch import Tensor

# So late in training the bias corrections are 1, and every call computes the same update.
STEPS_TAKEN = 100_000.0


def inputs(tensors: int, size: int) -> tuple[Tensor, Tensor]:
    """The parameters with their two moments, which a step updates, and the gradients."""
    state = torch.randn(3, tensors, size, device="cuda")
    state[2].abs_().add_(0.1)  # the second moment is a mean of squares
    return state, torch.randn(tensors, size, device="cuda")


def adamw(state: Tensor, gradients: Tensor, foreach: bool, fused: bool) -> Callable[..., None]:
    params, first_moments, second_moments = (list(part) for part in state)
    # ANCHOR: optimizer
    optimizer = torch.optim.AdamW(params, lr=0.01, foreach=foreach, fused=fused)
    # ANCHOR_END: optimizer
    for index, param in enumerate(params):
        param.grad = gradients[index]
        optimizer.state[param] = {
            "step": torch.tensor(STEPS_TAKEN, device="cuda" if fused else "cpu"),
            "exp_avg": first_moments[index],
            "exp_avg_sq": second_moments[index],
        }
    return lambda *_inputs: optimizer.step()
