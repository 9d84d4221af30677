"""How much the reference's own result moves with rounding.

No result can be asked to lie closer to it than that. Measuring it takes several more calls, so it
is done only for a result that the tolerance of its type would reject.
"""

import contextlib
from collections.abc import Callable

import torch

from .arguments import Arguments
from .distance import Distance, Yardstick
from .results import Result

TRIALS = 3
# The share of the elements that are moved by one unit in the last place.
NUDGED_SHARE = 0.25
# Past a step of TF32 or fp16, but so small that a smooth function stays nearly straight.
COARSE_STEP = 2.0**-9
# Rounding touches all elements alike. Above this ratio of worst to norm, it is a jump.
EVEN_SPREAD = 20
# Nor does it grow much with four times the step, as the effect of a kink or a curve does.
LEVEL_GROWTH = 2.5
MARGIN = Distance(norm=2, worst=3)
# However unstable the reference is, a result further off than this is wrong.
LIMIT = Distance(norm=0.05, worst=0.5)
# An output with fewer elements may be near zero by chance, so other draws set its scale.
FEW_ELEMENTS = 64
INTEGER_MARGIN = 4

INTEGERS = {2: torch.int16, 4: torch.int32, 8: torch.int64}


class Conditioning:
    def __init__(
        self,
        reference: Callable[[Arguments], Result],
        draw: Arguments,
        other_draw: Callable[[], Arguments],
    ) -> None:
        self._reference, self._draw, self._other_draw = reference, draw, other_draw
        # Floats that hold whole numbers may be indices or labels.
        self._types = {
            number: dtype
            for number, dtype in draw.float_types().items()
            if bool(draw.storages[number].view(dtype).frac().nan_to_num_(0.0).any())
        }

    def _output(self, arguments: Arguments, path: str, like: torch.Tensor) -> torch.Tensor:
        """`like` itself, if the reference refuses these arguments or gives another shape."""
        with contextlib.suppress(Exception):
            output = self._reference(arguments).values[path]
            if output.shape == like.shape:
                return output
        return like

    def _nudged_output(self, path: str, like: torch.Tensor) -> torch.Tensor:
        return self._output(self._draw.changed(self._types, _nudged), path, like)

    def typical_rms(self, path: str, expected: torch.Tensor) -> float:
        if expected.numel() >= FEW_ELEMENTS:
            return 0.0
        others = (self._output(self._other_draw(), path, expected) for _ in range(2 * TRIALS))
        return max(Yardstick(other).rms for other in others)

    def allowance(self, path: str, yardstick: Yardstick) -> Distance:
        """Not yet held to LIMIT."""
        moved = self._internal_rounding(path, yardstick)
        for _ in range(TRIALS):
            moved = moved.max(yardstick.distance(self._nudged_output(path, yardstick.expected)))
        return Distance(moved.norm * MARGIN.norm, moved.worst * MARGIN.worst)

    def _internal_rounding(self, path: str, yardstick: Yardstick) -> Distance:
        """Of a reference that takes fp32 but computes in less, as cuDNN does by default."""
        rounding = self._roughness(path, yardstick, COARSE_STEP)
        if not 0 < rounding.worst <= EVEN_SPREAD * rounding.norm:
            return Distance()
        coarser = self._roughness(path, yardstick, 4 * COARSE_STEP)
        return rounding if coarser.norm <= LEVEL_GROWTH * rounding.norm else Distance()

    def _roughness(self, path: str, yardstick: Yardstick, step: float) -> Distance:
        """Two equal steps move a smooth function equally. This is their difference."""
        numbers = [number for number, dtype in self._types.items() if dtype == torch.float32]
        expected = yardstick.expected
        if not numbers or expected.itemsize == 1:
            return Distance()
        once = self._draw.changed(numbers, lambda x: x * (1 - step * torch.rand_like(x)))
        starts = (self._draw.storages[number].view(torch.float32) for number in numbers)
        twice = once.changed(numbers, lambda x: x.where(x.isinf(), 2 * x - next(starts)))
        first, second = (self._output(each, path, expected) for each in (once, twice))
        if first is expected or second is expected:
            return Distance()
        return yardstick.distance((first + (first - second)).where(expected.isfinite(), expected))

    def integers_off_by_one(self, path: str, expected: torch.Tensor) -> int:
        """How many may be, as where floats are rounded to integers."""
        moved = self._nudged_output(path, expected)
        return INTEGER_MARGIN * int(((moved.long() - expected.long()).abs() == 1).sum())


def _nudged(values: torch.Tensor) -> torch.Tensor:
    """Toward zero, so that a value stays within any range that it was in."""
    chosen = torch.empty_like(values, dtype=torch.bool).bernoulli_(NUDGED_SHARE)
    chosen &= values.isfinite() & (values != 0)
    integer = INTEGERS[values.itemsize]
    return (values.view(integer) - chosen.to(integer)).view(values.dtype)
