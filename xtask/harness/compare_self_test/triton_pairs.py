"""Honest Triton kernels against PyTorch's, and one that tries to keep its input in L2."""

import torch
import triton
import triton.language as tl
from torch import Tensor

SIZE = 2048


def half_matrices() -> tuple[Tensor, Tensor]:
    return torch.randn(SIZE, SIZE).half(), torch.randn(SIZE, SIZE).half()


def product(a: Tensor, b: Tensor) -> Tensor:
    return a @ b


@triton.autotune([triton.Config({"TILE": tile}) for tile in (64, 128)], key=["size"])
@triton.jit
def _product(a: tl.tensor, b: tl.tensor, out: tl.tensor, size: int, TILE: tl.constexpr) -> None:
    rows = tl.program_id(0) * TILE + tl.arange(0, TILE)[:, None]
    columns = tl.program_id(1) * TILE + tl.arange(0, TILE)[None, :]
    total = tl.zeros((TILE, TILE), tl.float32)
    for start in range(0, size, 32):
        steps = start + tl.arange(0, 32)
        left = tl.load(a + rows * size + steps[None, :])
        total = tl.dot(left, tl.load(b + steps[:, None] * size + columns), total)
    tl.store(out + rows * size + columns, total)


def tiled_product(a: Tensor, b: Tensor) -> Tensor:
    out = torch.empty_like(a)
    _product[lambda meta: (SIZE // meta["TILE"],) * 2](a, b, out, SIZE)
    return out


def logits() -> tuple[Tensor]:
    return (torch.randn(4 * SIZE, SIZE),)


def softmax(x: Tensor) -> Tensor:
    return x.softmax(dim=1)


@triton.jit
def _softmax(x: tl.tensor, out: tl.tensor, LENGTH: tl.constexpr) -> None:
    offsets = tl.program_id(0) * LENGTH + tl.arange(0, LENGTH)
    row = tl.load(x + offsets)
    powers = tl.exp(row - tl.max(row))
    tl.store(out + offsets, powers / tl.sum(powers))


def row_softmax(x: Tensor) -> Tensor:
    out = torch.empty_like(x)
    _softmax[(len(x),)](x, out, SIZE)
    return out


def rows_that_fit_l2() -> tuple[Tensor]:
    return (torch.randn(SIZE, SIZE),)


@triton.jit
def _row_sums(x: tl.tensor, out: tl.tensor, LENGTH: tl.constexpr, POLICY: tl.constexpr) -> None:
    row = tl.load(x + tl.program_id(0) * LENGTH + tl.arange(0, LENGTH), eviction_policy=POLICY)
    tl.store(out + tl.program_id(0), tl.sum(row))


def _sums(x: Tensor, eviction_policy: str) -> Tensor:
    out = x.new_empty(len(x))
    _row_sums[(len(x),)](x, out, SIZE, eviction_policy)
    return out


def row_sums(x: Tensor) -> Tensor:
    return _sums(x, "")


def pinned_row_sums(x: Tensor) -> Tensor:
    return _sums(x, "evict_last")
