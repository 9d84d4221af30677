"""Reads and writes every narrow type, and takes floats."""

import cutlass
from cuda.bindings.driver import CUstream
from cutlass import BFloat16, Float32, Int32, cute

THREADS = 256


@cute.kernel
def mix(
    x8: cute.Tensor,
    x_scale: cute.Tensor,
    sources: list[cute.Tensor],
    y: cute.Tensor,
    copies: list[cute.Tensor],
    gain: Float32,
    weight: Float32,
) -> None:
    block, _, _ = cute.arch.block_idx()
    thread, _, _ = cute.arch.thread_idx()
    i = block * THREADS + thread
    if i < cute.size(y):
        e4m3, e5m2, i8, u8, i4, u4 = sources
        # A tensor forgets that its bytes are unsigned, so they are masked.
        integers = Int32(i8[i]) + (Int32(u8[i]) & 0xFF) + ((Int32(i4[i]) & 0xF) ^ 8) - 8
        integers += (Int32(u4[i]) >> 4) & 0xF
        total = Float32(e4m3[i]) + Float32(e5m2[i]) + Float32(integers)
        y[i] = BFloat16(gain * x_scale[0] * Float32(x8[i]) + weight * total)
        for index in cutlass.range_constexpr(len(sources)):
            copies[index][i] = sources[index][i]


@cute.jit
def launch(
    x8: cute.Pointer,
    x_scale: cute.Pointer,
    e4m3: cute.Pointer,
    e5m2: cute.Pointer,
    i8: cute.Pointer,
    u8: cute.Pointer,
    i4: cute.Pointer,
    u4: cute.Pointer,
    y: cute.Pointer,
    e4m3_copy: cute.Pointer,
    e5m2_copy: cute.Pointer,
    i8_copy: cute.Pointer,
    u8_copy: cute.Pointer,
    i4_copy: cute.Pointer,
    u4_copy: cute.Pointer,
    gain: Float32,
    weight: Float32,
    n: Int32,
    stream: CUstream,
) -> None:
    layout = cute.make_layout(n)
    sources = [e4m3, e5m2, i8, u8, i4, u4]
    copies = [e4m3_copy, e5m2_copy, i8_copy, u8_copy, i4_copy, u4_copy]
    mix(
        cute.make_tensor(x8, layout),
        cute.make_tensor(x_scale, cute.make_layout(1)),
        [cute.make_tensor(pointer, layout) for pointer in sources],
        cute.make_tensor(y, layout),
        [cute.make_tensor(pointer, layout) for pointer in copies],
        gain,
        weight,
    ).launch(grid=(cute.ceil_div(n, THREADS), 1, 1), block=(THREADS, 1, 1), stream=stream)
