"""Holds one result against the reference's."""

import math
from collections.abc import Callable
from typing import Any

import torch

from . import conditioning
from .arguments import same_bytes
from .distance import Chunk, Distance, Yardstick
from .failures import Fault, SetupError
from .mismatch import wrong_elements
from .results import Result
from .tolerance import Tolerance, precision_that_allows
from .widening import Widening

# The user chose neither these inputs nor a tolerance for them.
WIDENED_SLACK = 2


class Comparison:
    def __init__(
        self,
        expected: Result,
        tolerance: Tolerance,
        measure_conditioning: Callable[[], conditioning.Conditioning],
        widening: Widening | None,
    ) -> None:
        self._expected = expected
        self._tolerance = tolerance
        self._conditioning = measure_conditioning
        self._widening = widening

    def check(self, actual: Result, dtypes: dict[str, torch.dtype]) -> Distance:
        """Raises a Fault, or returns the largest error. `dtypes` are those it must have."""
        largest = Distance()
        for path in self._paths(actual):
            ours, theirs = actual.values[path], self._expected.values[path]
            if not (isinstance(ours, torch.Tensor) and isinstance(theirs, torch.Tensor)):
                _check_equal(path, ours, theirs)
                continue
            for what, has, needs in [
                ("shape", list(ours.shape), list(theirs.shape)),
                ("type", ours.dtype, dtypes.get(path, ours.dtype)),
            ]:
                if has != needs:
                    raise Fault("wrong-value", f"{path} has {what} {has}, and should have {needs}")
            if not _is_identical(ours, theirs):
                largest = largest.max(self._check_tensor(path, ours, theirs))
        return largest

    def _paths(self, actual: Result) -> list[str]:
        expected = dict(self._expected.types)
        paths = list(self._expected.values)
        # If the reference works in place and returns nothing, any return value will do.
        if expected.get("output") == "NoneType":
            del expected["output"]
            paths.remove("output")
        elif extra := [path for path in actual.types if path not in expected]:
            wanted = ", ".join(list(expected)[:4])
            raise Fault("wrong-value", f"it gives {extra[0]}, and the reference gives {wanted}")
        for path, kind in expected.items():
            if path not in actual.types:
                raise Fault("unwritten", f"it gives no {path}")
            if actual.types[path] != kind:
                raise Fault("wrong-value", f"{path} is a {actual.types[path]}, not a {kind}")
        return paths

    def _check_tensor(self, path: str, actual: torch.Tensor, expected: torch.Tensor) -> Distance:
        if self._widening and not self._widening.compares_values:
            if actual.is_floating_point():
                self._check_each(path, actual, Yardstick(expected), lambda c: c.error.isinf() * 2)
            return Distance()
        if self._tolerance.is_allclose():
            yardstick = Yardstick(expected)
            self._check_each(path, actual, yardstick, self._excess_over_allclose)
            return yardstick.distance(actual)
        if actual.is_floating_point():
            return self._check_floats(path, actual, expected)
        self._check_integers(path, actual, expected)
        return Distance()

    def _excess_over_allclose(self, chunk: Chunk) -> torch.Tensor:
        rtol, atol = self._tolerance.rtol or 0.0, self._tolerance.atol or 0.0
        allowed = atol + rtol * chunk.magnitude
        if self._widening:
            # The result may now be larger than `atol` was meant for, and its terms may cancel.
            allowed = WIDENED_SLACK * (allowed + (rtol + atol) * chunk.rms)
        return (chunk.error / allowed).nan_to_num_(0.0, math.inf)

    @staticmethod
    def _check_each(
        path: str,
        actual: torch.Tensor,
        yardstick: Yardstick,
        excess: Callable[[Chunk], torch.Tensor],
        remark: str = "",
    ) -> None:
        if any(bool(excess(chunk).max() > 1) for chunk, _ in yardstick.chunks(actual)):
            whole = torch.cat([excess(chunk).float() for chunk, _ in yardstick.chunks(actual)])
            raise wrong_elements(path, actual, yardstick.expected, whole, remark)

    def _check_floats(self, path: str, actual: torch.Tensor, expected: torch.Tensor) -> Distance:
        allowed = self._tolerance.for_type(actual.dtype)
        if self._widening:
            allowed = allowed._replace(worst=allowed.worst * WIDENED_SLACK)
        # Below its least normal value, a type's steps no longer shrink.
        least_rms = torch.finfo(actual.dtype).smallest_normal
        yardstick = Yardstick(expected, least_rms)
        distance = yardstick.distance(actual)
        if distance.is_within(allowed):
            return distance
        if math.isfinite(distance.worst):
            probe = self._conditioning()
            yardstick = Yardstick(expected, max(least_rms, probe.typical_rms(path, expected)))
            distance, allowance = yardstick.distance(actual), probe.allowance(path, yardstick)
            if not self._widening:
                allowance = Distance(*map(min, allowance, conditioning.LIMIT))
            allowed = allowed.max(allowance)
            if distance.is_within(allowed):
                return distance
        # If no element is beyond its own bound, show those that are beyond the norm's.
        bound = allowed.worst if distance.worst > allowed.worst else distance.worst / 2
        remark = _sizes(distance, allowed, actual.dtype)
        self._check_each(path, actual, yardstick, lambda c: c.relative_error() / bound, remark)
        raise Fault("wrong-value", f"{path} is wrong{remark}")

    def _check_integers(self, path: str, actual: torch.Tensor, expected: torch.Tensor) -> None:
        wrong = actual != expected
        count = int(wrong.sum())
        if count == 0:
            return
        difference = (actual.long() - expected.long()).abs()
        if difference.max() == 1:
            if count <= self._conditioning().integers_off_by_one(path, expected):
                return
        raise wrong_elements(path, actual, expected, wrong * (2 + difference.float().abs()))


def _is_identical(actual: torch.Tensor, expected: torch.Tensor) -> bool:
    ours, theirs = (tensor.reshape(-1).view(torch.uint8) for tensor in (actual, expected))
    return actual.dtype == expected.dtype and same_bytes(ours, theirs)


def _check_equal(path: str, actual: Any, expected: Any) -> None:
    if expected is not None and type(expected).__eq__ is object.__eq__ and actual is not expected:
        raise SetupError(f"{path} is a {type(expected).__name__}, which cannot be compared")
    if actual != expected:
        raise Fault("wrong-value", f"{path} is {actual!r}, and should be {expected!r}")


def _sizes(distance: Distance, allowed: Distance, dtype: torch.dtype) -> str:
    if not math.isfinite(distance.worst):
        return ""
    text = (
        f". The relative error is {distance.norm:.1e} by norm and {distance.worst:.1e} at worst,"
        f" where {allowed.norm:.1e} and {allowed.worst:.1e} are allowed"
    )
    if precision := precision_that_allows(distance, dtype):
        text += f". If it is meant to compute in {precision}, pass --precision {precision}"
    return text
