"""The peer: FlashAttention-4's Hopper kernel, set up as for `window_size=(window - 1, 0)`."""

from cuda.bindings.driver import CUstream
from cutlass import BFloat16, Float32, Int32, cute
from flash_attn.cute.config import SM90_TMA_REGISTERS, select_sm90_tile
from flash_attn.cute.flash_fwd_sm90 import FlashAttentionForwardSm90

DIM = 128


def local_attention() -> FlashAttentionForwardSm90:
    tile_m, tile_n, in_registers, overlap = select_sm90_tile(DIM, DIM, False, True, None)
    return FlashAttentionForwardSm90(
        BFloat16, DIM, DIM, is_local=True, pack_gqa=False, tile_m=tile_m, tile_n=tile_n,
        num_stages=2, intra_wg_overlap=overlap, mma_pv_is_rs=in_registers,
        registers=SM90_TMA_REGISTERS[tile_m // 64],
    )  # fmt: skip


@cute.jit
def attend(
    q: cute.Pointer,
    k: cute.Pointer,
    v: cute.Pointer,
    o: cute.Pointer,
    heads: Int32,
    seq: Int32,
    window: Int32,
    stream: CUstream,
) -> None:
    # It indexes [batch, seq, head, dim], and takes any strides.
    batch = Int32(1)
    layout = cute.make_ordered_layout((batch, seq, heads, DIM), order=(3, 1, 2, 0))
    tensors = [cute.make_tensor(pointer, layout) for pointer in (q, k, v, o)]
    local_attention()(
        *tensors,
        None,
        Float32(DIM**-0.5),
        window_size_left=window - 1,
        window_size_right=Int32(0),
        stream=stream,
    )
