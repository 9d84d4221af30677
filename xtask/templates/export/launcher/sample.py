"""Random inputs such as the catalog measures with, and its check of an output."""

import math
from dataclasses import dataclass, field
from typing import Any

import torch

from . import dtypes
from .description import Buffer, Names, Tolerance
from .expressions import evaluate
from .operation import Operation
from .sizes import extents_of
from .tensors import DTYPES


@dataclass(frozen=True)
class Accuracy:
    """The error against the fp64 reference, as shares of what the workload allows."""

    norm: float
    worst: float

    @property
    def passes(self) -> bool:
        return self.norm <= 1 and self.worst <= 1

    def __str__(self) -> str:
        return (
            f"{'right' if self.passes else 'WRONG'}, with {self.norm:.2f} of the allowed error "
            f"by norm and {self.worst:.2f} at the worst element"
        )


@dataclass(frozen=True)
class Check:
    """What a variant is held to."""

    reference: Operation
    tolerance: Tolerance


@dataclass(frozen=True)
class Sample:
    values: dict[str, Any]  # every input and size, by name
    variant: Operation  # the first; all take the same arguments
    reference: Operation
    tolerance: Tolerance
    quantized_checks: dict[str, Check]  # by the name of each variant that has one
    _results: dict[Operation, Any] = field(default_factory=dict)

    @property
    def arguments(self) -> tuple[Any, ...]:
        """What to call a variant with."""
        return self.arguments_of(self.variant)

    def arguments_of(self, operation: Operation) -> tuple[Any, ...]:
        return tuple(self.values[name] for name in operation.parameters)

    @property
    def expected(self) -> Any:
        return self._result_of(self.reference)

    def accuracy(self, result: Any, variant: str | None = None) -> Accuracy:
        """Takes what the variant of this name, by default the first, returned for `arguments`."""
        unquantized = Check(self.reference, self.tolerance)
        check = self.quantized_checks.get(variant or self.variant.function["name"], unquantized)
        outputs = self.variant.signature["outputs"].values()
        references = as_tuple(self._result_of(check.reference))
        each = [
            accuracy_of(actual, expected, buffer["dtype"], check.tolerance)
            for actual, expected, buffer in zip(as_tuple(result), references, outputs, strict=True)
        ]
        return Accuracy(max(one.norm for one in each), max(one.worst for one in each))

    def _result_of(self, reference: Operation) -> Any:
        if reference not in self._results:
            self._results[reference] = reference(*self.arguments_of(reference))
        return self._results[reference]


def as_tuple(result: Any) -> tuple[torch.Tensor, ...]:
    return result if isinstance(result, tuple) else (result,)


def random_input(buffer: Buffer, names: Names, scale: float, device: torch.device) -> torch.Tensor:
    extents, dtype = extents_of(buffer, names), DTYPES[buffer["dtype"]]
    if element := buffer["values"]:
        listed = [evaluate(element, names | {"i": i}) for i in range(math.prod(extents))]
        return torch.tensor(listed, dtype=dtype, device=device).reshape(extents)
    if buffer["zeroed"]:
        return torch.zeros(extents, dtype=dtype, device=device)
    if dtype in (torch.int8, torch.uint8):
        return torch.randint(256, extents, dtype=torch.uint8, device=device).view(dtype)
    normal = torch.randn(extents, device=device).mul_(scale)
    if dtype.itemsize == 1:  # FP8 saturates, where PyTorch would make it a NaN
        normal.clamp_(torch.finfo(dtype).min, torch.finfo(dtype).max)
    return (normal if dtype.is_floating_point else normal.round_()).to(dtype)


def values_of(tensor: torch.Tensor, dtype: str) -> torch.Tensor:
    """In fp64, with packed ones side by side."""
    if dtype not in ("i4x2", "u4x2"):
        return tensor.double()
    nibbles = torch.stack([tensor & 0xF, tensor >> 4], dim=-1).flatten(-2).double()
    return nibbles.where(nibbles < 8, nibbles - 16) if dtype == "i4x2" else nibbles


def accuracy_of(
    actual: torch.Tensor, expected: torch.Tensor, dtype: str, tolerance: Tolerance
) -> Accuracy:
    error = (values_of(actual, dtype) - expected).abs()
    if not error.isfinite().all():
        return Accuracy(math.inf, math.inf)
    if not error.any():
        return Accuracy(0, 0)
    squares = expected.square()
    rms = (squares.mean(-1, keepdim=True) if tolerance["by_row"] else squares.mean()).sqrt()
    # A right element of a row of zeros gives 0 / 0.
    worst = (error / (expected.abs() + rms)).nan_to_num(nan=0, posinf=math.inf).max()
    roundoff = dtypes.DTYPES[dtype].roundoff
    return Accuracy(
        norm=float(error.norm() / expected.norm() / (tolerance["norm"] * roundoff)),
        worst=float(worst / (tolerance["worst"] * roundoff)),
    )
