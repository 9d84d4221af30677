"""What a call left behind: the values that it returned, gradients, and changed arguments."""

import dataclasses
import numbers
from collections.abc import Iterable
from typing import Any

import torch

from . import trees
from .arguments import PLAIN_TENSORS, Arguments, storage_bytes

# By path, such as `output[0]` or `args[1].grad`.
Leaves = dict[str, Any]

# All bits set: a NaN that arithmetic does not produce.
POISON = 0xFF


def call(function: Any, arguments: tuple[Any, ...]) -> Leaves:
    """Unpacks the result at once, so that a container cannot put its work off."""
    return dict(trees.leaves(function(*arguments), "output"))


def gradients(arguments: tuple[Any, ...]) -> Leaves:
    return {
        f"{path}.grad": leaf.grad
        for path, leaf in trees.leaves(arguments, "args")
        if type(leaf) in PLAIN_TENSORS and leaf.is_leaf and leaf.grad is not None
    }


def poison(tensors: Iterable[torch.Tensor]) -> list[torch.Tensor]:
    return [storage_bytes(tensor).fill_(POISON) for tensor in tensors]


@dataclasses.dataclass
class Result:
    """A copy that the callable cannot reach."""

    # Contiguous tensors, and other values as they were.
    values: Leaves
    # Of what was returned, such as `Tensor`.
    types: dict[str, str]

    @staticmethod
    def of(leaves: Leaves, arena: Arguments, written: set[int]) -> "Result":
        """`written` has the numbers of the storages that count as outputs."""
        values = {path: _copy(leaf) for path, leaf in leaves.items()}
        for path, view in arena.views().items():
            if view.storage in written:
                values[path] = _copy(view.over(arena.storages))
        return Result(values, {path: _type_name(leaf) for path, leaf in leaves.items()})

    def tensors(self) -> dict[str, torch.Tensor]:
        return {path: v for path, v in self.values.items() if type(v) is torch.Tensor}

    def discard(self) -> None:
        """Leaves no right answer in freed memory."""
        poison(self.tensors().values())


def _type_name(leaf: Any) -> str:
    if type(leaf) in PLAIN_TENSORS:
        return f"Tensor on {leaf.device}"
    return "number" if isinstance(leaf, numbers.Number) else type(leaf).__name__


def _copy(leaf: Any) -> Any:
    if isinstance(leaf, float):
        # It has usually come from a tensor, by `item()`.
        return torch.tensor(leaf, dtype=torch.float32, device="cpu")
    if type(leaf).__module__ == "numpy":
        leaf = torch.as_tensor(leaf)
    if not isinstance(leaf, torch.Tensor):
        return leaf
    # A subclass gets no chance to compute its values now.
    with torch._C.DisableTorchFunctionSubclass():
        if leaf.layout != torch.strided:
            return torch.Tensor.to_dense(torch.detach(leaf))
        copy = torch.clone(torch.detach(leaf), memory_format=torch.contiguous_format)
    return torch.view_as_real(copy) if copy.is_complex() else copy
