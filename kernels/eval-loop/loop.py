"""The mean loss of a linear classifier over some batches, read back after each or at the end."""

import torch
from torch import Tensor
from torch.nn import functional as F

WIDTH = 2048
CLASSES = 2048


def inputs(batches: int, rows: int) -> tuple[Tensor, Tensor, Tensor]:
    features = torch.randn(batches, rows, WIDTH, device="cuda", dtype=torch.bfloat16)
    labels = torch.randint(CLASSES, (batches, rows), device="cuda")
    weight = torch.randn(CLASSES, WIDTH, device="cuda", dtype=torch.bfloat16) * WIDTH**-0.5
    return features, labels, weight


# ANCHOR: loss
def batch_loss(x: Tensor, y: Tensor, weight: Tensor) -> Tensor:
    return F.cross_entropy(F.linear(x, weight), y, reduction="none").mean(dtype=torch.float32)
    # ANCHOR_END: loss


def read_each_batch(features: Tensor, labels: Tensor, weight: Tensor) -> float:
    # ANCHOR: each-batch
    total = 0.0
    for x, y in zip(features, labels, strict=True):
        total += batch_loss(x, y, weight).item()
    return total / len(labels)
    # ANCHOR_END: each-batch


def read_once(features: Tensor, labels: Tensor, weight: Tensor) -> float:
    # ANCHOR: once
    total = torch.zeros((), device="cuda")
    for x, y in zip(features, labels, strict=True):
        total += batch_loss(x, y, weight)
    return total.item() / len(labels)
    # ANCHOR_END: once
