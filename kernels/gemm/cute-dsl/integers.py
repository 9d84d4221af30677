"""Integer arithmetic with few instructions, since the first load waits for the scheduler's."""

from typing import NamedTuple

import cutlass
from cutlass import Boolean, Int32, Uint32, Uint64


def select(condition: Boolean, if_so: Int32 | int, if_not: Int32 | int) -> Int32:
    return Int32(cutlass.select_(condition, Int32(if_so), Int32(if_not)))


class Divisor(NamedTuple):
    """Divides any Int32 that is not negative, by one multiplication and one shift."""

    value: Int32
    multiplier: Int32  # its bits are those of a Uint32
    shift: Int32

    def quotient(self, dividend: Int32) -> Int32:
        product = Uint64(Uint32(dividend)) * Uint64(Uint32(self.multiplier))
        return Int32(product >> Uint64(Uint32(self.shift)))

    def divide(self, dividend: Int32) -> tuple[Int32, Int32]:
        quotient = self.quotient(dividend)
        return quotient, dividend - quotient * self.value


def log2_ceil(value: Int32) -> Int32:
    return Int32(sum(Int32(value > 1 << bit) for bit in range(31)))


def make_divisor(value: Int32) -> Divisor:
    """For the host. The multiplier is 2 ** shift / value, rounded up."""
    shift = 31 + log2_ceil(value)
    multiplier = ((Uint64(1) << Uint64(shift)) - 1) // Uint64(value) + 1
    return Divisor(value, Int32(multiplier), shift)


def select_divisor(condition: Boolean, if_so: Divisor, if_not: Divisor) -> Divisor:
    return Divisor(*(select(condition, *pair) for pair in zip(if_so, if_not, strict=True)))
