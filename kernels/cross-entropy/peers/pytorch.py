"""The peer: the loss and its gradient in PyTorch's operators, which `torch.compile` fuses."""

from collections.abc import Callable

import torch
from torch import Tensor


def cross_entropy(logits: Tensor, targets: Tensor) -> dict[str, Tensor]:
    # Autograd would give a forward graph and a backward graph, which cannot be fused.
    log_sums = logits.float().logsumexp(dim=1, keepdim=True)
    targets = targets[:, None]
    losses = log_sums - logits.gather(1, targets.long()).float()
    is_target = torch.arange(logits.shape[1], device=logits.device) == targets
    gradient = (logits.float() - log_sums).exp() - is_target.float()
    return {"losses": losses.to(logits.dtype), "gradient": gradient.to(logits.dtype)}


def compiled(*_examples: Tensor) -> Callable[..., dict[str, Tensor]]:
    return torch.compile(cross_entropy, dynamic=False, fullgraph=True)
