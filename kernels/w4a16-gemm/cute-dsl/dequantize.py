"""From packed 4-bit codes to bf16 weights, in the registers from which wgmma reads them."""

from cutlass import BFloat16, Int32, Uint16, cute
from tiling import ROW_WORDS, WARPGROUP

LANE_WORDS = ROW_WORDS // 4  # four lanes share a row


# ANCHOR: dequantize
def dequantize_pair(codes: Int32, scale_twice: Int32) -> Int32:
    """Two weights from the codes in bits 0 to 3 and 16 to 19, with no conversion instruction."""
    # 0x4300 is 128 in bf16, whose last bit is worth 1. A code in its low bits makes 128 + code.
    biased = cute.arch.lop3(codes, Int32(0x000F000F), Int32(0x43004300), 0xEA)  # a & b | c
    centred = bf16x2("sub", biased, Int32(0x43084308))  # less 136, which is exact
    return bf16x2("mul", centred, scale_twice)


# ANCHOR_END: dequantize


def bf16x2(operation: str, left: Int32, right: Int32) -> Int32:
    # The instruction takes no immediate, so a constant must first go to a register.
    return cute.arch.inline_ptx(
        "{ .reg .b32 right; mov.b32 right, {$r1}; "
        + operation
        + ".rn.bf16x2 {$w0}, {$r0}, right; }",
        write_only_types=[Int32],
        read_only_args=[left, right],
    )


def dequantize_group(packed: cute.Tensor, scales: cute.Tensor, fragments: cute.Tensor) -> None:
    """Fill a warpgroup's A operand with one group of a panel, from shared memory.

    `packed` is (word, lane of a row, row). A thread holds two rows, eight apart, and its
    registers alternate between them.
    """
    assert fragments.element_type is BFloat16
    thread = cute.arch.thread_idx()[0] % WARPGROUP
    registers = cute.recast_tensor(fragments, Int32)
    scale_bits = cute.recast_tensor(scales, Uint16)
    for half in range(2):
        row = thread // 32 * 16 + thread % 32 // 4 + 8 * half
        words = packed[None, thread % 4, row].load()
        scale = Int32(scale_bits[row])
        scale_twice = Int32(cute.arch.prmt(scale, scale, 0x1010))
        for pair in range(4 * LANE_WORDS):
            codes = words[pair // 4] >> 4 * (pair % 4)
            registers[2 * pair + half] = dequantize_pair(codes, scale_twice)
