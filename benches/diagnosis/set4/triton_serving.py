"""Layers and buffers of served models, in Triton."""

import torch
import triton
import triton.language as tl
from case import Launch, Pair, healthy, slow
from tensors import DEVICE, integers, normal, uniform, zeros


@triton.jit
def token_shift_kernel(
    x_ptr: tl.tensor,
    mix_ptr: tl.tensor,
    out_ptr: tl.tensor,
    width: tl.tensor,
    TOKENS: tl.constexpr,
    CHANNELS: tl.constexpr,
) -> None:
    channels = tl.program_id(0) * CHANNELS + tl.arange(0, CHANNELS)[None, :]
    tokens = tl.program_id(1) * TOKENS + tl.arange(0, TOKENS)[:, None]
    at = tokens * width + channels
    x = tl.load(x_ptr + at).to(tl.float32)
    previous = tl.load(x_ptr + at - width, mask=tokens > 0, other=0.0).to(tl.float32)
    tl.store(out_ptr + at, x + (previous - x) * tl.load(mix_ptr + channels))


def token_shift(x: torch.Tensor, mix: torch.Tensor, tokens: int, channels: int) -> torch.Tensor:
    out = torch.empty_like(x)
    grid = (len(mix) // channels, len(x) // tokens)
    token_shift_kernel[grid](x, mix, out, len(mix), tokens, channels)
    return out


@slow("uncoalesced-access")
def time_mixing() -> Pair:
    """Mixes each token with the one before, with lanes along time in a tensor stored by token."""
    x, mix = normal(10240, 2560), uniform(2560)
    return Pair(
        slow=lambda: token_shift(x, mix, 2048, 1),
        fixed=lambda: token_shift(x, mix, 8, 256),
        tolerance=1e-3,
    )


# The length changes with each batch, and is left unspecialized to avoid compiling again.
@triton.jit(do_not_specialize=["length"])
def document_mask_kernel(
    document_ptr: tl.tensor, out_ptr: tl.tensor, length: tl.tensor, ALIGNED: tl.constexpr
) -> None:
    if ALIGNED:
        length = length // 16 * 16
    rows = tl.program_id(1) * 16 + tl.arange(0, 16)[:, None]
    cols = tl.program_id(0) * 512 + tl.arange(0, 512)[None, :]
    visible = tl.load(document_ptr + rows) == tl.load(document_ptr + cols)
    tl.store(out_ptr + rows * length + cols, visible.to(tl.int8))


def document_mask(documents: torch.Tensor, aligned: bool) -> torch.Tensor:
    length = len(documents)
    out = documents.new_empty(length, length, dtype=torch.int8)
    document_mask_kernel[(length // 512, length // 16)](documents, out, length, aligned)
    return out


@slow("vectorized-access")
def packing_mask() -> Pair:
    """Writes an attention mask byte by byte, as the compiler is not told that rows are aligned."""
    documents = torch.arange(13312, dtype=torch.int32, device=DEVICE) // 900
    return Pair(
        slow=lambda: document_mask(documents, aligned=False),
        fixed=lambda: document_mask(documents, aligned=True),
        tolerance=0,
    )


@triton.jit
def head_projection_kernel(
    x_ptr: tl.tensor,
    weight_ptr: tl.tensor,
    out_ptr: tl.tensor,
    n: tl.tensor,
    k: tl.tensor,
    EXTRA: tl.constexpr,
) -> None:
    # A tile has 256 columns and EXTRA more, since each block's size must be a power of two.
    rows = tl.program_id(0) * 128 + tl.arange(0, 128)[:, None]
    first = tl.program_id(1) * (256 + EXTRA)
    cols = first + tl.arange(0, 256)[None, :]
    acc = tl.zeros((128, 256), tl.float32)
    if EXTRA:
        extra_cols = first + 256 + tl.arange(0, EXTRA)[None, :]
        extra = tl.zeros((128, EXTRA), tl.float32)
    for start in range(0, k, 64):
        inner = start + tl.arange(0, 64)
        x = tl.load(x_ptr + rows * k + inner[None, :])
        acc = tl.dot(x, tl.load(weight_ptr + cols * k + inner[:, None]), acc)
        if EXTRA:
            extra = tl.dot(x, tl.load(weight_ptr + extra_cols * k + inner[:, None]), extra)
    tl.store(out_ptr + rows * n + cols, acc)
    if EXTRA:
        tl.store(out_ptr + rows * n + extra_cols, extra)


def head_projection(x: torch.Tensor, weight: torch.Tensor, extra: int) -> torch.Tensor:
    n, k = weight.shape
    out = x.new_empty(len(x), n)
    grid = (len(x) // 128, n // (256 + extra))
    head_projection_kernel[grid](x, weight, out, n, k, extra, num_warps=8, num_stages=4)
    return out


@slow("wave-quantization")
def prefill_projection() -> Pair:
    """A bf16 layer of 144 tiles that each fill an SM, so that twelve run in a second wave."""
    x, weight = normal(2048, 9216), normal(2304, 9216)
    return Pair(
        slow=lambda: head_projection(x, weight, 0),
        fixed=lambda: head_projection(x, weight, 32),
        tolerance=1e-2,
    )


@triton.jit
def tall_layer_kernel(
    x_ptr: tl.tensor,
    weight_ptr: tl.tensor,
    out_ptr: tl.tensor,
    m: tl.tensor,
    n: tl.tensor,
    k: tl.tensor,
    GROUP: tl.constexpr,
) -> None:
    row_tile, col_tile = tl.program_id(0) % (m // 256), tl.program_id(0) // (m // 256)
    if GROUP:
        within = tl.program_id(0) % (GROUP * (n // 128))
        row_tile = tl.program_id(0) // (GROUP * (n // 128)) * GROUP + within % GROUP
        col_tile = within // GROUP
    rows = row_tile * 256 + tl.arange(0, 256)[:, None]
    cols = col_tile * 128 + tl.arange(0, 128)[None, :]
    acc = tl.zeros((256, 128), tl.float32)
    for start in range(0, k, 64):
        inner = start + tl.arange(0, 64)
        frames = tl.load(x_ptr + rows * k + inner[None, :])
        acc = tl.dot(frames, tl.load(weight_ptr + cols * k + inner[:, None]), acc)
    tl.store(out_ptr + rows * n + cols, acc)


def tall_layer(x: torch.Tensor, weight: torch.Tensor, group: int) -> torch.Tensor:
    m, (n, k) = len(x), weight.shape
    out = x.new_empty(m, n)
    grid = (m // 256 * (n // 128),)
    tall_layer_kernel[grid](x, weight, out, m, n, k, group, num_warps=8, num_stages=4)
    return out


@slow("swizzle")
def speech_bottleneck() -> Pair:
    """Tiles in column order, so that 346 MB of frames are read again for each 128 features."""
    x, weight = normal(33792, 5120), normal(640, 5120)
    return Pair(
        slow=lambda: tall_layer(x, weight, 0),
        fixed=lambda: tall_layer(x, weight, 4),
        tolerance=1e-5,
    )


@healthy
def vision_connector() -> Launch:
    """A bf16 layer in grouped tiles of 256 by 128, in four full waves."""
    x, weight = normal(3072, 10240), normal(5632, 10240)
    return lambda: tall_layer(x, weight, 12)


@triton.jit
def expert_kernel(
    x_ptr: tl.tensor,
    token_ptr: tl.tensor,
    weight_ptr: tl.tensor,
    out_ptr: tl.tensor,
    n: tl.tensor,
    k: tl.tensor,
    scale: tl.tensor,
) -> None:
    slots = (tl.program_id(2) * tl.num_programs(0) + tl.program_id(0)) * 128 + tl.arange(0, 128)
    cols = tl.program_id(1) * 256 + tl.arange(0, 256)[None, :]
    tokens = tl.load(token_ptr + slots)[:, None]
    weight_ptr += tl.program_id(2) * n * k
    acc = tl.zeros((128, 256), tl.float32)
    for start in range(0, k, 128):
        inner = start + tl.arange(0, 128)
        routed = tl.load(x_ptr + tokens * k + inner[None, :])
        acc = tl.dot(routed, tl.load(weight_ptr + cols * k + inner[:, None]), acc)
    tl.store(out_ptr + slots[:, None] * n + cols, acc * scale)


@slow("pipeline-driven-low-occupancy")
def routed_experts() -> Pair:
    """Four fp8 experts over the tokens that are routed to them, in a loop of one stage."""
    experts, capacity, n, k = 4, 1024, 2048, 7168
    x, weights = (normal(rows, k).to(torch.float8_e4m3fn) for rows in (2048, experts * n))
    tokens = integers(len(x), experts * capacity, dtype=torch.int32)

    def apply(stages: int) -> torch.Tensor:
        out = x.new_empty(len(tokens), n, dtype=torch.bfloat16)
        grid = (capacity // 128, n // 256, experts)
        expert_kernel[grid](x, tokens, weights, out, n, k, 0.01, num_warps=8, num_stages=stages)
        return out

    return Pair(slow=lambda: apply(1), fixed=lambda: apply(4), tolerance=1e-2)


@triton.jit
def copy_pages_kernel(
    cache_ptr: tl.tensor, page_ptr: tl.tensor, out_ptr: tl.tensor, PAGE: tl.constexpr
) -> None:
    within = tl.program_id(0) * 2048 + tl.arange(0, 2048)
    page = tl.load(page_ptr + tl.program_id(1))
    tl.store(out_ptr + tl.program_id(1) * PAGE + within, tl.load(cache_ptr + page * PAGE + within))


@healthy
def stage_pages() -> Launch:
    """Gathers scattered cache pages of 32 KB into a buffer for sending."""
    cache, out = normal(6500, 16384), zeros(5000, 16384, dtype=torch.bfloat16)
    pages = torch.randperm(len(cache), device=DEVICE)[: len(out)]

    def launch() -> torch.Tensor:
        copy_pages_kernel[(16384 // 2048, len(out))](cache, pages, out, 16384)
        return out

    return launch


@triton.jit
def split_precision_kernel(x_ptr: tl.tensor, high_ptr: tl.tensor, low_ptr: tl.tensor) -> None:
    at = tl.program_id(0) * 1024 + tl.arange(0, 1024)
    x = tl.load(x_ptr + at)
    high = x.to(tl.bfloat16)
    tl.store(high_ptr + at, high)
    tl.store(low_ptr + at, x - high.to(tl.float32))


@healthy
def split_weights() -> Launch:
    """Splits fp32 weights into a bf16 value and a bf16 remainder."""
    x, out = uniform(40 << 20), zeros(2, 40 << 20, dtype=torch.bfloat16)

    def launch() -> torch.Tensor:
        split_precision_kernel[(len(x) // 1024,)](x, *out)
        return out

    return launch


@triton.jit
def reward_kernel(
    hidden_ptr: tl.tensor, head_ptr: tl.tensor, out_ptr: tl.tensor, WIDTH: tl.constexpr
) -> None:
    cols = tl.arange(0, WIDTH)
    hidden = tl.load(hidden_ptr + tl.program_id(0) * WIDTH + cols).to(tl.float32)
    tl.store(out_ptr + tl.program_id(0), tl.sum(hidden * tl.load(head_ptr + cols).to(tl.float32)))


@healthy
def token_rewards() -> Launch:
    """A value head: the product of each token's 8,192 bf16 features with one vector."""
    hidden, head, out = normal(21000, 8192), normal(8192), zeros(21000)

    def launch() -> torch.Tensor:
        reward_kernel[(len(out),)](hidden, head, out, len(head), num_warps=8)
        return out

    return launch
