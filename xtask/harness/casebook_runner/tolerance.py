"""How far a result may be from the reference's."""

from typing import NamedTuple

import torch

from .distance import Distance

# The largest relative error of rounding once.
ROUNDOFF = {"fp32": 2.0**-24, "tf32": 2.0**-11, "fp16": 2.0**-11, "bf16": 2.0**-8, "fp8": 2.0**-4}
# In multiples of that. A narrow type is summed in fp32 and rounded a few times. A wide one is
# summed in itself, so its error grows with the length and order of the sum.
NARROW = Distance(norm=2, worst=8)
WIDE = Distance(norm=512, worst=8192)
# A type that the user allows has its inputs rounded too, or cut off, as Triton does for TF32.
ALLOWED_TYPE = Distance(norm=4, worst=16)


class Tolerance(NamedTuple):
    # A key of ROUNDOFF: the arithmetic may be this coarse, whatever the output's type.
    precision: str | None = None
    # With either, the rule of `torch.allclose` takes the place of all others.
    rtol: float | None = None
    atol: float | None = None

    def is_allclose(self) -> bool:
        return self.rtol is not None or self.atol is not None

    def for_type(self, dtype: torch.dtype) -> Distance:
        allowed = _multiples(torch.finfo(dtype).eps / 2, NARROW)
        if self.precision is None:
            return allowed
        return allowed.max(_multiples(ROUNDOFF[self.precision], ALLOWED_TYPE))


def _multiples(roundoff: float, narrow: Distance) -> Distance:
    return (WIDE if roundoff <= ROUNDOFF["fp32"] else narrow).times(roundoff)


def precision_that_allows(distance: Distance, dtype: torch.dtype) -> str | None:
    names = ["fp32", "tf32" if dtype == torch.float32 else "fp16", "bf16"]
    return next((n for n in names if distance.is_within(Tolerance(n).for_type(dtype))), None)
