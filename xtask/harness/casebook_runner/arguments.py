"""A call's arguments, held as whole storages, so that strides and aliases survive a copy."""

import dataclasses
from collections.abc import Callable, Iterable
from typing import Any

import torch

from . import trees

PLAIN_TENSORS = (torch.Tensor, torch.nn.Parameter)
FLOATS = (torch.float16, torch.bfloat16, torch.float32, torch.float64)


def is_dense(value: Any) -> bool:
    """Whether it is a tensor whose storage and strides say all about it."""
    return (
        type(value) in PLAIN_TENSORS
        and value.layout == torch.strided
        and not (value.is_nested or value.is_quantized or value.is_meta)
        and not (value.is_conj() or value.is_neg())
    )


def address(tensor: torch.Tensor) -> int:
    return tensor.untyped_storage().data_ptr()


def storage_bytes(tensor: torch.Tensor) -> torch.Tensor:
    return torch.empty(0, dtype=torch.uint8, device=tensor.device).set_(tensor.untyped_storage())


def typed(storage: torch.Tensor, dtype: torch.dtype) -> torch.Tensor:
    return storage[: len(storage) - len(storage) % dtype.itemsize].view(dtype)


def same_bytes(one: torch.Tensor, other: torch.Tensor) -> bool:
    word = torch.int64 if len(one) % 8 == 0 else torch.uint8
    return torch.equal(one.view(word), other.view(word))


class View:
    """Where a tensor lies in one of the storages."""

    def __init__(self, tensor: torch.Tensor, storage: int) -> None:
        self.storage = storage
        self.dtype = tensor.dtype
        self.geometry = (tuple(tensor.shape), tensor.stride(), tensor.storage_offset())
        self.requires_grad = tensor.requires_grad

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and vars(self) == vars(other)

    def over(self, storages: list[torch.Tensor]) -> torch.Tensor:
        return typed(storages[self.storage], self.dtype).as_strided(*self.geometry).detach()


@dataclasses.dataclass(frozen=True)
class Arguments:
    # The tuple, with a View in the place of each tensor.
    template: tuple[Any, ...]
    storages: list[torch.Tensor]

    @staticmethod
    def of(values: Iterable[Any]) -> "Arguments":
        storages: list[torch.Tensor] = []
        numbers: dict[int, int] = {}
        views: dict[int, View] = {}

        def describe(value: Any) -> Any:
            if not is_dense(value):
                return value
            number = numbers.setdefault(address(value) or id(value), len(storages))
            if number == len(storages):
                storages.append(storage_bytes(value))
            return views.setdefault(id(value), View(value, number))

        return Arguments(trees.map_leaves(tuple(values), describe), storages)

    def build(self) -> tuple[Any, ...]:
        """New tensors over the storages, with no gradient or history from an earlier call."""
        tensors: dict[int, torch.Tensor] = {}

        def tensor(leaf: Any) -> Any:
            if not isinstance(leaf, View):
                return leaf
            if id(leaf) not in tensors:
                tensors[id(leaf)] = leaf.over(self.storages).requires_grad_(leaf.requires_grad)
            return tensors[id(leaf)]

        return trees.map_leaves(self.template, tensor)

    def views(self) -> dict[str, View]:
        leaves = trees.leaves(self.template, "args")
        return {path: leaf for path, leaf in leaves if isinstance(leaf, View)}

    def float_types(self) -> dict[int, torch.dtype]:
        """By storage, for those that hold floats of one type."""
        types: dict[int, set[torch.dtype]] = {}
        for view in self.views().values():
            types.setdefault(view.storage, set()).add(view.dtype)
        single = {number: kinds.pop() for number, kinds in types.items() if len(kinds) == 1}
        return {n: kind for n, kind in single.items() if kind in FLOATS and len(self.storages[n])}

    def changed(
        self, numbers: Iterable[int], change: Callable[[torch.Tensor], torch.Tensor]
    ) -> "Arguments":
        """With `change` applied to the values of these storages of floats."""
        storages, types = list(self.storages), self.float_types()
        for number in numbers:
            storages[number] = change(storages[number].view(types[number])).view(torch.uint8)
        return Arguments(self.template, storages)

    def moved(self, place: torch.device) -> "Arguments":
        return Arguments(self.template, [storage.to(place) for storage in self.storages])

    def clone(self) -> "Arguments":
        return Arguments(self.template, [_clone(storage) for storage in self.storages])

    def load(self, source: "Arguments") -> None:
        for storage, values in zip(self.storages, source.storages, strict=True):
            storage.copy_(values)

    def size(self) -> int:
        return sum(map(len, self.storages))

    def fits(self, other: "Arguments") -> bool:
        """Whether the other's tensors can be loaded into these, and go with the other arguments."""
        ours, theirs = (dict(trees.leaves(each.template, "")) for each in (self, other))
        return (
            list(map(len, self.storages)) == list(map(len, other.storages))
            and ours.keys() == theirs.keys()
            and all(_is_interchangeable(ours[path], theirs[path]) for path in ours)
        )


def _clone(storage: torch.Tensor) -> torch.Tensor:
    """A plain clone of pinned memory would be pageable."""
    return storage.clone().pin_memory() if storage.is_pinned() else storage.clone()


def _is_interchangeable(one: Any, other: Any) -> bool:
    # A module or a function is made anew by each draw, and the first serves for all.
    return one is other or callable(one) or (type(one) is type(other) and _is_equal(one, other))


def _is_equal(one: Any, other: Any) -> bool:
    try:
        return bool(one == other)
    except (RuntimeError, ValueError):  # an array, or a sparse tensor
        return False
