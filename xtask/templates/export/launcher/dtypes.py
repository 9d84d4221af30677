"""The types of a buffer's elements."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Dtype:
    in_torch: str
    element_bytes: int
    roundoff: float  # the unit of a tolerance


# An element of `i4x2` or `u4x2` is a byte of two values, the first in its low half.
DTYPES = {
    "bf16": Dtype("bfloat16", 2, 2**-8),
    "f16": Dtype("float16", 2, 2**-11),
    "f32": Dtype("float32", 4, 2**-24),
    "f64": Dtype("float64", 8, 2**-53),
    "i32": Dtype("int32", 4, 0.0),
    "e4m3": Dtype("float8_e4m3fn", 1, 2**-4),
    "e5m2": Dtype("float8_e5m2", 1, 2**-3),
    "i8": Dtype("int8", 1, 2**-8),
    "u8": Dtype("uint8", 1, 2**-9),
    "i4x2": Dtype("uint8", 1, 2**-4),
    "u4x2": Dtype("uint8", 1, 2**-5),
}
