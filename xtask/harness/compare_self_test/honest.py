"""Pairs that do the same work in two ways, and that a careless check would reject."""

import functools
from typing import Any

import torch
from torch import Tensor, nn

SIZE = 2048 if torch.cuda.is_available() else 128

Pair = tuple[Tensor, Tensor]


def matrices() -> Pair:
    return torch.randn(SIZE, SIZE), torch.randn(SIZE, SIZE)


def seeded_matrices() -> Pair:
    torch.manual_seed(0)
    return matrices()


def product(a: Tensor, b: Tensor) -> Tensor:
    return a @ b


def product_in_halves(a: Tensor, b: Tensor) -> Tensor:
    half = SIZE // 2
    return a[:, half:] @ b[half:] + a[:, :half] @ b[:half]


@functools.cache
def _side_stream() -> torch.cuda.Stream:
    return torch.cuda.Stream()


def product_on_joined_stream(a: Tensor, b: Tensor) -> Tensor:
    out, main, side = torch.empty_like(a), torch.cuda.current_stream(), _side_stream()
    side.wait_stream(main)
    with torch.cuda.stream(side):
        torch.mm(a, b, out=out)
    main.wait_stream(side)
    return out


def product_with_wait(a: Tensor, b: Tensor) -> Tensor:
    return a @ b if a[0, 0].isfinite().item() else a


def total(a: Tensor, b: Tensor) -> Tensor:
    return (a * b).sum()


def total_by_rows(a: Tensor, b: Tensor) -> Tensor:
    return (a * b).sum(dim=0).cumsum(dim=0)[-1]


def aliased_views() -> tuple[Tensor, Tensor, float]:
    both = torch.randn(SIZE, 2 * SIZE)
    return both[:, ::2], both[:, 1::2].t(), 0.1


def update(weights: Tensor, gradient: Tensor, rate: float) -> None:
    weights -= rate * gradient


def fused_update(weights: Tensor, gradient: Tensor, rate: float) -> None:
    weights.add_(gradient, alpha=-rate)


def table_and_indices() -> tuple[Tensor, dict[str, Tensor]]:
    rows, is_masked = torch.randint(SIZE, (SIZE,)), torch.rand(SIZE, SIZE) < 0.5
    return torch.randn(SIZE, SIZE), {"rows": rows, "is_masked": is_masked}


def lookup(table: Tensor, query: dict[str, Tensor]) -> dict[str, Any]:
    scores = table[query["rows"]].masked_fill(query["is_masked"], -torch.inf) / 3
    return {"scores": scores, "extras": (scores.log(), query["is_masked"].sum(dim=1), None, 7)}


def lookup_by_index(table: Tensor, query: dict[str, Tensor]) -> dict[str, Any]:
    is_masked = query["is_masked"]
    scores = torch.where(is_masked, -torch.inf, table.index_select(0, query["rows"]) * (1 / 3))
    return {"scores": scores, "extras": [scores.log(), is_masked.count_nonzero(dim=1), None, 7]}


def leaves() -> Pair:
    return torch.randn(SIZE, SIZE, requires_grad=True), torch.randn(SIZE, SIZE)


def backward(x: Tensor, upstream: Tensor) -> None:
    nn.functional.silu(x).backward(upstream)


def backward_of_product(x: Tensor, upstream: Tensor) -> None:
    (x * x.sigmoid()).backward(upstream)


def heads() -> tuple[Tensor, ...]:
    return tuple(torch.randn(2, 8, SIZE // 2, 64, dtype=torch.bfloat16) for _ in range(3))


def plain_attention(q: Tensor, k: Tensor, v: Tensor) -> Tensor:
    scores = q @ k.mT / 8
    is_future = torch.ones_like(scores[0, 0], dtype=torch.bool).triu(1)
    return scores.masked_fill(is_future, -torch.inf).softmax(dim=-1) @ v


def fused_attention(q: Tensor, k: Tensor, v: Tensor) -> Tensor:
    return nn.functional.scaled_dot_product_attention(q, k, v, is_causal=True)


def images() -> Pair:
    return torch.randn(8, 64, SIZE // 32, SIZE // 32), torch.randn(64, 64, 3, 3)


def convolution(x: Tensor, weights: Tensor) -> Tensor:
    """cuDNN computes this in TF32, so the reference is the less exact of the two."""
    return nn.functional.conv2d(x, weights, padding=1)


def convolution_in_fp32(x: Tensor, weights: Tensor) -> Tensor:
    columns = nn.functional.unfold(x, 3, padding=1)
    return (weights.flatten(1) @ columns).view(x.shape)


class Model(nn.Module):
    def __init__(self, features: int) -> None:
        super().__init__()
        self.linear = nn.Linear(features, features)
        self.norm = nn.BatchNorm1d(features)

    def forward(self, x: Tensor) -> Tensor:
        return nn.functional.dropout(self.norm(self.linear(x)).relu(), 0.2)


class ModelNew(Model):
    def forward(self, x: Tensor) -> Tensor:
        y = x @ self.linear.weight.t() + self.linear.bias
        return nn.functional.dropout(self.norm(y).clamp(min=0), 0.2)


def get_inputs() -> list[Tensor]:
    return [torch.rand(SIZE // 2, SIZE)]


def get_init_inputs() -> list[int]:
    return [SIZE]
