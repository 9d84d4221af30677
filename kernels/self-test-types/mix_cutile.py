"""Reads and writes every narrow type, and takes floats."""

import cuda.tile as ct

TILE = 256


def load(array: ct.Array) -> ct.Tile:
    return ct.load(array, (ct.bid(0),), (TILE,))


def copy(source: ct.Array, target: ct.Array) -> ct.Tile:
    values = load(source)
    ct.store(target, (ct.bid(0),), values)
    return values


@ct.kernel
def mix(
    x8: ct.Array,
    x_scale: ct.Array,
    e4m3: ct.Array,
    e5m2: ct.Array,
    i8: ct.Array,
    u8: ct.Array,
    i4: ct.Array,
    u4: ct.Array,
    y: ct.Array,
    e4m3_copy: ct.Array,
    e5m2_copy: ct.Array,
    i8_copy: ct.Array,
    u8_copy: ct.Array,
    i4_copy: ct.Array,
    u4_copy: ct.Array,
    gain: float,
    weight: float,
    n: int,
) -> None:
    floats = copy(e4m3, e4m3_copy).astype(ct.float32) + copy(e5m2, e5m2_copy).astype(ct.float32)
    integers = copy(i8, i8_copy).astype(ct.int32) + copy(u8, u8_copy).astype(ct.int32)
    integers += ((copy(i4, i4_copy).astype(ct.int32) & 0xF) ^ 8) - 8
    integers += copy(u4, u4_copy).astype(ct.int32) >> 4
    x = load(x8).astype(ct.float32) * ct.load(x_scale, (0,), (1,))
    result = gain * x + weight * (floats + integers.astype(ct.float32))
    ct.store(y, (ct.bid(0),), result.astype(ct.bfloat16))
