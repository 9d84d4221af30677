"""Activations from bf16 to FP8, with a scale for every 128 values of a row."""

import triton
import triton.language as tl

LARGEST_E4M3 = tl.constexpr(448.0)
LEAST_AMAX = tl.constexpr(1e-30)  # a block of zeros must not divide by zero


@triton.jit
def quantize_rows(
    a: tl.tensor, a8: tl.tensor, a_scales: tl.tensor, m: tl.tensor, k: tl.tensor, ROWS: tl.constexpr
) -> None:
    k_tiles = tl.cdiv(k, 128)
    k_tile = tl.program_id(0) % k_tiles
    rows = tl.program_id(0) // k_tiles * ROWS + tl.arange(0, ROWS)
    cols = k_tile * 128 + tl.arange(0, 128)
    offsets = rows[:, None].to(tl.int64) * k + cols
    inside = (rows[:, None] < m) & (cols < k)
    # ANCHOR: quantize
    values = tl.load(a + offsets, mask=inside, other=0.0).to(tl.float32)
    amax = tl.maximum(tl.max(tl.abs(values), axis=1), LEAST_AMAX)
    scales = tl.div_rn(amax, LARGEST_E4M3)
    tl.store(a_scales + k_tile * m + rows, scales, mask=rows < m)
    scaled = values * tl.div_rn(1.0, scales)[:, None]
    tl.store(a8 + offsets, scaled.to(tl.float8e4nv), mask=inside)
    # ANCHOR_END: quantize
