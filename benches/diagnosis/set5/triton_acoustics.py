"""Speech, music and rooms, in Triton."""

import torch
import triton
import triton.language as tl
from case import Launch, Pair, healthy, slow
from tensors import multiprocessors, normal, uniform, zeros
from triton.language.extra import libdevice


@triton.jit
def frames_kernel(
    x_ptr: tl.tensor,
    weight_ptr: tl.tensor,
    out_ptr: tl.tensor,
    hop: tl.tensor,
    taps: tl.tensor,
    filters: tl.tensor,
    M: tl.constexpr,
    N: tl.constexpr,
    DEPTH: tl.constexpr,
) -> None:
    frames = tl.program_id(1) * M + tl.arange(0, M)[:, None]
    columns = tl.program_id(0) * N + tl.arange(0, N)[None, :]
    acc = tl.zeros((M, N), tl.float32)
    for start in range(0, taps, DEPTH):
        inner = start + tl.arange(0, DEPTH)
        x = tl.load(x_ptr + frames * hop + inner[None, :])
        acc = tl.dot(x, tl.load(weight_ptr + columns * taps + inner[:, None]), acc)
    tl.store(out_ptr + frames * filters + columns, tl.abs(acc).to(out_ptr.dtype.element_ty))


def filter_frames(
    x: torch.Tensor, weight: torch.Tensor, hop: int, tile: tuple[int, int], warps: int, stages: int
) -> torch.Tensor:
    """The rectified responses of a bank of filters to frames that start `hop` apart."""
    filters, taps = weight.shape
    frames = (x.numel() - taps) // hop + 1
    assert frames % tile[0] == 0 and filters % tile[1] == 0
    out = x.new_empty(frames, filters)
    frames_kernel[(filters // tile[1], frames // tile[0])](
        x, weight, out, hop, taps, filters, *tile, 64, num_warps=warps, num_stages=stages
    )
    return out


@slow("small-matmul-tiles")
def learned_filterbank() -> Pair:
    """Overlapping frames of a waveform through 768 filters, in tiles of 16 by 32."""
    x, weight = normal(22_527 * 320 + 1280), normal(768, 1280)
    return Pair(
        slow=lambda: filter_frames(x, weight, 320, (16, 32), 2, 3),
        fixed=lambda: filter_frames(x, weight, 320, (128, 128), 8, 3),
        tolerance=1e-2,
    )


@slow("pipeline-driven-low-occupancy")
def room_responses() -> Pair:
    """Long clips against 512 impulse responses, in tiles of 256 by 128 and one stage."""
    x = normal(multiprocessors() * 128, 6144, dtype=torch.float16)
    weight = normal(512, 6144, dtype=torch.float16)
    return Pair(
        slow=lambda: filter_frames(x, weight, 6144, (256, 128), 8, 1),
        fixed=lambda: filter_frames(x, weight, 6144, (256, 128), 8, 4),
        tolerance=2e-3,
    )


@healthy
def codec_layer() -> Launch:
    """A rectified bf16 layer in tiles of 128 by 256, in five full waves."""
    x, weight = normal(multiprocessors() * 128, 5120), normal(1280, 5120)
    return lambda: filter_frames(x, weight, 5120, (128, 256), 8, 4)


@healthy
def chroma_features() -> Launch:
    """Long fp16 frames onto 32 filters, as fast as they can be read."""
    x = normal(multiprocessors() * 512, 2560, dtype=torch.float16)
    weight = normal(32, 2560, dtype=torch.float16)
    return lambda: filter_frames(x, weight, 2560, (128, 32), 4, 4)


@triton.jit
def mel_kernel(
    power_ptr: tl.tensor,
    bank_ptr: tl.tensor,
    out_ptr: tl.tensor,
    frames: tl.tensor,
    bin_count: tl.tensor,
    BANDS: tl.constexpr,
    BLOCK: tl.constexpr,
    WIDEN: tl.constexpr,
) -> None:
    times = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)[None, :]
    bands = tl.arange(0, BANDS)[:, None]
    acc = tl.zeros((BANDS, BLOCK), tl.float32)
    for start in range(0, bin_count, 16):
        bins = start + tl.arange(0, 16)
        bank = tl.load(bank_ptr + bins[None, :] * BANDS + bands)
        power = tl.load(power_ptr + bins[:, None] * frames + times)
        if WIDEN:
            acc = tl.dot(bank.to(tl.float32), power.to(tl.float32), acc, input_precision="ieee")
        else:
            acc = tl.dot(bank, power, acc)
    tl.store(out_ptr + bands * frames + times, acc.to(tl.float16))


@slow("matmul-without-tensor-cores", also=("tf32-matmul",))
def learned_bands() -> Pair:
    """A dense fp16 bank of 128 bands over a spectrogram, widened for an IEEE fp32 product."""
    bins, frames = 640, 101_376
    power, bank = (uniform(bins, size, dtype=torch.float16) for size in (frames, 128))

    def run(widen: bool) -> torch.Tensor:
        out = power.new_empty(128, frames)
        mel_kernel[(frames // 64,)](power, bank, out, frames, bins, 128, 64, widen)
        return out

    return Pair(lambda: run(True), lambda: run(False), 2e-3)


@triton.jit
def wiener_kernel(
    speech_ptr: tl.tensor, noise_ptr: tl.tensor, out_ptr: tl.tensor, BLOCK: tl.constexpr
) -> None:
    at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    speech = tl.load(speech_ptr + at).to(tl.float32)
    gain = speech / (speech + tl.load(noise_ptr + at).to(tl.float32) + 1e-3)
    tl.store(out_ptr + at, gain.to(tl.float16))


@healthy
def wiener_gains() -> Launch:
    """Gains from two fp16 power spectra, whose division hides behind DRAM."""
    speech, noise, out = (uniform(2048 * 27_000, dtype=torch.float16) for _ in range(3))

    def run() -> torch.Tensor:
        wiener_kernel[(27_000,)](speech, noise, out, 2048)
        return out

    return run


@triton.jit
def centroid_kernel(power_ptr: tl.tensor, out_ptr: tl.tensor, BINS: tl.constexpr) -> None:
    bins = tl.arange(0, BINS)
    power = tl.load(power_ptr + tl.program_id(0) * BINS + bins)
    tl.store(out_ptr + tl.program_id(0), tl.sum(power * bins) / tl.sum(power))


@healthy
def spectral_centroids() -> Launch:
    """The centroid of each fp32 spectrum of 2,048 bins, which is read once."""
    power, out = uniform(42_000, 2048), zeros(42_000)

    def run() -> torch.Tensor:
        centroid_kernel[(len(out),)](power, out, 2048)
        return out

    return run


@triton.jit
def feedback_kernel(
    phase_ptr: tl.tensor, out_ptr: tl.tensor, steps: tl.tensor, BLOCK: tl.constexpr
) -> None:
    at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    phase = tl.load(phase_ptr + at)
    level = tl.zeros((BLOCK,), tl.float32)
    for _ in tl.range(steps, loop_unroll_factor=8):
        level = libdevice.fast_sinf(phase + 2.7 * level)
    tl.store(out_ptr + at, level)


@healthy
def feedback_oscillators() -> Launch:
    """Iterates feedback FM, which needs a hardware sine in every step."""
    programs = multiprocessors() * 64
    phases, out = uniform(programs * 512), zeros(programs * 512)

    def run() -> torch.Tensor:
        feedback_kernel[(programs,)](phases, out, 400, 512)
        return out

    return run


@triton.jit
def mid_side_kernel(
    left_ptr: tl.tensor,
    right_ptr: tl.tensor,
    out_ptr: tl.tensor,
    samples: tl.tensor,
    BLOCK: tl.constexpr,
) -> None:
    at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    left, right = tl.load(left_ptr + at), tl.load(right_ptr + at)
    tl.store(out_ptr + at, (left + right) * 0.5)
    tl.store(out_ptr + samples + at, (left - right) * 0.5)


@healthy
def mid_and_side() -> Launch:
    """Turns two fp32 channels into their sum and difference."""
    samples = 1024 * 21_000
    left, right, out = uniform(samples), uniform(samples), zeros(2, samples)

    def run() -> torch.Tensor:
        mid_side_kernel[(samples // 1024,)](left, right, out, samples, 1024)
        return out

    return run
