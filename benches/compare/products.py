"""Two callables whose times stand as 21 to 20, because one launches a product twice."""

import os

import torch
from torch import Tensor

PRODUCTS = 20
ROWS, DEPTH, COLUMNS = 2048, 4096, 2048


def inputs() -> tuple[Tensor, Tensor]:
    a = torch.randn(PRODUCTS, ROWS, DEPTH, dtype=torch.bfloat16, device="cuda")
    return a, torch.randn(DEPTH, COLUMNS, dtype=torch.bfloat16, device="cuda")


def trials() -> dict[str, tuple[Tensor, Tensor]]:
    """A case for each trial."""
    return dict.fromkeys(map(str, range(int(os.environ["TRIALS"]))), inputs())


def _products(a: Tensor, b: Tensor, launches: int) -> Tensor:
    out = a.new_empty(PRODUCTS, ROWS, COLUMNS)
    for launch in range(launches):
        torch.mm(a[launch % PRODUCTS], b, out=out[launch % PRODUCTS])
    return out


def twenty(a: Tensor, b: Tensor) -> Tensor:
    return _products(a, b, PRODUCTS)


def twenty_one(a: Tensor, b: Tensor) -> Tensor:
    return _products(a, b, PRODUCTS + 1)
