"""From one group's packed codes and scales, as quantize.cu lays them out, to a tile of bf16."""

import triton
import triton.language as tl


# ANCHOR: pair
@triton.jit
def dequantize_pair(codes: tl.tensor, scale: tl.tensor, BIT_TRICK: tl.constexpr) -> tl.tensor:
    """The two weights whose codes are in bits 0 to 3 and 16 to 19, along a new last axis."""
    if BIT_TRICK:
        # 0x4300 is 128 in bf16, whose last bit is worth 1, so this makes 128 + code. 0x4308 is 136.
        low, high = tl.inline_asm_elementwise(
            """{ .reg .b32 pair, offset, scales;
            mov.b32 offset, 0x43084308;
            mov.b32 scales, {$3, $3};
            lop3.b32 pair, $2, 0x000F000F, 0x43004300, 0xEA;
            sub.rn.bf16x2 pair, pair, offset;
            mul.rn.bf16x2 pair, pair, scales;
            mov.b32 {$0, $1}, pair; }""",
            "=h,=h,r,h",
            [codes, scale],
            (tl.bfloat16, tl.bfloat16),
            is_pure=True,
            pack=1,
        )
    else:
        low = ((codes & 15) - 8).to(tl.bfloat16) * scale
        high = ((codes >> 16 & 15) - 8).to(tl.bfloat16) * scale
    return tl.join(low, high)


# ANCHOR_END: pair


# ANCHOR: group
@triton.jit
def dequantize(words: tl.tensor, scales: tl.tensor, BIT_TRICK: tl.constexpr) -> tl.tensor:
    """`words` is [row, 16]. Each thread ends with the columns that the MMA expects it to hold."""
    ROWS: tl.constexpr = words.shape[0]
    pair_0 = dequantize_pair(words, scales, BIT_TRICK)
    pair_1 = dequantize_pair(words >> 4, scales, BIT_TRICK)
    pair_2 = dequantize_pair(words >> 8, scales, BIT_TRICK)
    pair_3 = dequantize_pair(words >> 12, scales, BIT_TRICK)
    weights = tl.join(tl.join(pair_0, pair_2), tl.join(pair_1, pair_3))
    # From [row, lane, word, half, pair] to the order of the columns, [row, word, pair, lane, half].
    return weights.reshape(ROWS, 4, 4, 2, 4).permute(0, 2, 4, 1, 3).reshape(ROWS, 128)


# ANCHOR_END: group
