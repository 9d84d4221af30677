"""Reads and writes every narrow type, three of them through descriptors, and takes floats."""

import triton
import triton.language as tl

BLOCK = tl.constexpr(256)


@triton.jit
def copy(source: tl.tensor, target: tl.tensor, offsets: tl.tensor, n: tl.tensor) -> tl.tensor:
    values = tl.load(source + offsets, mask=offsets < n)
    tl.store(target + offsets, values, mask=offsets < n)
    return values


@triton.jit
def mix(
    x8: tl.tensor_descriptor,
    x_scale: tl.tensor,
    e4m3: tl.tensor,
    e5m2: tl.tensor,
    i8: tl.tensor_descriptor,
    u8: tl.tensor,
    i4: tl.tensor,
    u4: tl.tensor_descriptor,
    y: tl.tensor,
    e4m3_copy: tl.tensor,
    e5m2_copy: tl.tensor,
    i8_copy: tl.tensor,
    u8_copy: tl.tensor,
    i4_copy: tl.tensor,
    u4_copy: tl.tensor,
    gain: tl.tensor,
    weight: tl.tensor,
    n: tl.tensor,
) -> None:
    first = tl.program_id(0) * BLOCK
    offsets = first + tl.arange(0, BLOCK)
    signed_bytes, unsigned_pairs = i8.load([first]), u4.load([first])
    tl.store(i8_copy + offsets, signed_bytes, mask=offsets < n)
    tl.store(u4_copy + offsets, unsigned_pairs, mask=offsets < n)
    floats = copy(e4m3, e4m3_copy, offsets, n).to(tl.float32)
    floats += copy(e5m2, e5m2_copy, offsets, n).to(tl.float32)
    integers = signed_bytes.to(tl.int32) + copy(u8, u8_copy, offsets, n).to(tl.int32)
    integers += ((copy(i4, i4_copy, offsets, n).to(tl.int32) & 0xF) ^ 8) - 8
    integers += unsigned_pairs.to(tl.int32) >> 4
    x = x8.load([first]).to(tl.float32) * tl.load(x_scale)
    tl.store(y + offsets, (gain * x + weight * (floats + integers)).to(tl.bfloat16), offsets < n)
