"""The PTX instructions that work on a warp's raw registers. An `Int32` holds 2 or 4 values."""

from collections.abc import Sequence

from cutlass import Boolean, Float32, Int32, cute


def load_16_bytes(address: cute.Pointer) -> Sequence[Int32]:
    """For data that is read once, and so need not stay in L1."""
    return cute.arch.inline_ptx(
        "ld.global.nc.L1::no_allocate.L2::128B.v4.b32 { {$w0}, {$w1}, {$w2}, {$w3} }, [{$r0}];",
        write_only_types=[Int32] * 4,
        read_only_args=[address.toint()],
    )


def store_16_bytes(address: cute.Pointer, values: Sequence[Float32], wanted: Boolean) -> None:
    cute.arch.inline_ptx(
        "st.global.v4.f32 [{$r0}], { {$r1}, {$r2}, {$r3}, {$r4} };",
        read_only_args=[address.toint(), *values],
        predicate=wanted,
    )


def mma(
    dtype: str, a: Sequence[Int32], b: Sequence[Int32], c: Sequence[Float32]
) -> Sequence[Float32]:
    """c + a @ b, where a is 16×16 and b is 16×8. `dtype` is "bf16" or "f16"."""
    return cute.arch.inline_ptx(
        f"mma.sync.aligned.m16n8k16.row.col.f32.{dtype}.{dtype}.f32"
        " { {$w0}, {$w1}, {$w2}, {$w3} }, { {$r0}, {$r1}, {$r2}, {$r3} }, { {$r4}, {$r5} },"
        " { {$r6}, {$r7}, {$r8}, {$r9} };",
        write_only_types=[Float32] * 4,
        read_only_args=[*a, *b, *c],
    )


def transpose_8x8(pair: Int32) -> Int32:
    return cute.arch.inline_ptx(
        "movmatrix.sync.aligned.m8n8.trans.b16 {$w0}, {$r0};",
        write_only_types=[Int32],
        read_only_args=[pair],
    )


def pack(dtype: str, low: Float32, high: Float32) -> Int32:
    return cute.arch.inline_ptx(
        f"cvt.rn.{dtype}x2.f32" + " {$w0}, {$r1}, {$r0};",
        write_only_types=[Int32],
        read_only_args=[low, high],
    )


def bf16_to_f16(pair: Int32) -> Int32:
    return cute.arch.inline_ptx(
        "{ .reg .b32 low, high; shl.b32 low, {$r0}, 16; and.b32 high, {$r0}, 0xffff0000;"
        " cvt.rn.f16x2.f32 {$w0}, high, low; }",
        write_only_types=[Int32],
        read_only_args=[pair],
    )


# ANCHOR: widen
def e4m3_to_f16(four: Int32) -> Sequence[Int32]:
    """Two pairs. It is exact, and takes one instruction for each pair."""
    return cute.arch.inline_ptx(
        "{ .reg .b16 low, high; mov.b32 {low, high}, {$r0};"
        " cvt.rn.f16x2.e4m3x2 {$w0}, low; cvt.rn.f16x2.e4m3x2 {$w1}, high; }",
        write_only_types=[Int32] * 2,
        read_only_args=[four],
    )


# ANCHOR_END: widen
