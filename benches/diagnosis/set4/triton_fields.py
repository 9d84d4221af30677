"""Geometry, signals and physical fields, in Triton."""

import torch
import triton
import triton.language as tl
from case import Launch, Pair, healthy, slow
from tensors import int32s, integers, normal, uniform, zeros


@triton.jit
def shrink_kernel(
    x_ptr: tl.tensor,
    out_ptr: tl.tensor,
    count: tl.tensor,
    threshold: tl.tensor,
    BLOCK: tl.constexpr,
) -> None:
    for start in range(tl.program_id(0) * BLOCK, count, tl.num_programs(0) * BLOCK):
        at = start + tl.arange(0, BLOCK)
        x = tl.load(x_ptr + at, mask=at < count)
        tl.store(out_ptr + at, x - tl.clamp(x, -threshold, threshold), mask=at < count)


def shrink(x: torch.Tensor, programs: int) -> torch.Tensor:
    out = torch.empty_like(x)
    shrink_kernel[(programs,)](x, out, len(x), 0.4, 4096, num_warps=8)
    return out


@slow("underfilled-grid")
def wavelet_shrinkage() -> Pair:
    """Soft-thresholds coefficients in a grid-stride loop, on the 40 programs of a smaller GPU."""
    x = normal(30_000_000, dtype=torch.float32)
    return Pair(slow=lambda: shrink(x, 40), fixed=lambda: shrink(x, 1056), tolerance=0)


@triton.jit
def hull_distance_kernel(
    point_ptr: tl.tensor,
    plane_ptr: tl.tensor,
    out_ptr: tl.tensor,
    points: tl.tensor,
    planes: tl.tensor,
    BLOCK: tl.constexpr,
) -> None:
    at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    x = tl.load(point_ptr + at)
    y = tl.load(point_ptr + points + at)
    z = tl.load(point_ptr + 2 * points + at)
    distance = tl.full((BLOCK,), float("-inf"), tl.float32)
    for index in tl.range(planes, loop_unroll_factor=4):
        plane = plane_ptr + 4 * index
        side = tl.load(plane + 3) + x * tl.load(plane) + y * tl.load(plane + 1)
        distance = tl.maximum(distance, side + z * tl.load(plane + 2))
    tl.store(out_ptr + at, distance)


def hull_distance(points: torch.Tensor, planes: torch.Tensor, block: int) -> torch.Tensor:
    out = torch.empty_like(points[0])
    hull_distance_kernel[(len(out) // block,)](points, planes, out, len(out), len(planes), block)
    return out


@slow("register-tiling")
def convex_clearance() -> Pair:
    """Tests points against 400 planes, one point to a thread, so four loads to three products."""
    points, planes = uniform(3, 2112 * 1024), normal(400, 4, dtype=torch.float32)
    return Pair(
        slow=lambda: hull_distance(points, planes, 128),
        fixed=lambda: hull_distance(points, planes, 1024),
        tolerance=1e-5,
    )


@triton.jit
def blend_kernel(
    weight_ptr: tl.tensor,
    shape_ptr: tl.tensor,
    out_ptr: tl.tensor,
    coordinates: tl.tensor,
    SHAPES: tl.constexpr,
    DOT: tl.constexpr,
) -> None:
    frames = tl.program_id(0) * 64 + tl.arange(0, 64)[:, None]
    frame_count = tl.num_programs(0) * 64
    cols = tl.program_id(1) * 128 + tl.arange(0, 128)[None, :]
    acc = tl.zeros((64, 128), tl.float32)
    if DOT:
        for start in range(0, SHAPES, 32):
            shapes = start + tl.arange(0, 32)
            weights = tl.load(weight_ptr + shapes[None, :] * frame_count + frames)
            acc = tl.dot(weights, tl.load(shape_ptr + shapes[:, None] * coordinates + cols), acc)
    else:
        for shape in range(SHAPES):
            weight = tl.load(weight_ptr + shape * frame_count + frames).to(tl.float32)
            acc += weight * tl.load(shape_ptr + shape * coordinates + cols).to(tl.float32)
    tl.store(out_ptr + frames * coordinates + cols, acc)


def blend(weights: torch.Tensor, shapes: torch.Tensor, dot: bool) -> torch.Tensor:
    count, coordinates = shapes.shape
    out = shapes.new_empty(weights.shape[1], coordinates)
    grid = (len(out) // 64, coordinates // 128)
    blend_kernel[grid](weights, shapes, out, coordinates, count, dot)
    return out


@slow("matmul-without-tensor-cores")
def blend_shapes() -> Pair:
    """Animates a face as a weighted sum of 160 fp16 shapes, which are added one at a time."""
    weights, shapes = uniform(160, 960, dtype=torch.float16), normal(160, 46080).half()
    return Pair(
        slow=lambda: blend(weights, shapes, dot=False),
        fixed=lambda: blend(weights, shapes, dot=True),
        tolerance=2e-3,
    )


@triton.jit
def kinship_kernel(
    genotype_ptr: tl.tensor,
    out_ptr: tl.tensor,
    people: tl.tensor,
    variants: tl.tensor,
    share: tl.tensor,
) -> None:
    rows = tl.program_id(0) * 64 + tl.arange(0, 64)[:, None]
    cols = tl.program_id(1) * 64 + tl.arange(0, 64)[None, :]
    acc = tl.zeros((64, 64), tl.int32)
    for start in range(0, share, 128):
        inner = tl.program_id(2) * share + start + tl.arange(0, 128)
        left = tl.load(genotype_ptr + rows * variants + inner[None, :])
        right = tl.load(genotype_ptr + cols * variants + inner[:, None])
        acc = tl.dot(left, right, acc, out_dtype=tl.int32)
    tl.atomic_add(out_ptr + rows * people + cols, acc, sem="relaxed")


def kinship(genotypes: torch.Tensor, splits: int) -> torch.Tensor:
    people, variants = genotypes.shape
    out = zeros(people, people, dtype=torch.int32)
    grid = (people // 64, people // 64, splits)
    kinship_kernel[grid](genotypes, out, people, variants, variants // splits, num_stages=4)
    return out


@slow("split-k", also=("underfilled-grid",))
def kinship_matrix() -> Pair:
    """The int8 products of 320 people's genotypes, in 25 tiles that each sum over every variant."""
    genotypes = integers(3, 320, 15 * 128 * 251, dtype=torch.int8)
    return Pair(
        slow=lambda: kinship(genotypes, 1), fixed=lambda: kinship(genotypes, 15), tolerance=0
    )


@triton.jit
def correlation_kernel(
    left_ptr: tl.tensor,
    right_ptr: tl.tensor,
    out_ptr: tl.tensor,
    pixels: tl.tensor,
    channels: tl.tensor,
    ROWS: tl.constexpr,
    COLS: tl.constexpr,
) -> None:
    pair = tl.program_id(2)
    rows = pair * pixels + tl.program_id(1) * ROWS + tl.arange(0, ROWS)[:, None]
    cols = tl.program_id(0) * COLS + tl.arange(0, COLS)[None, :]
    acc = tl.zeros((ROWS, COLS), tl.float32)
    for start in range(0, channels, 64):
        inner = start + tl.arange(0, 64)
        left = tl.load(left_ptr + rows * channels + inner[None, :])
        right = tl.load(right_ptr + (pair * pixels + cols) * channels + inner[:, None])
        acc = tl.dot(left, right, acc)
    tl.store(out_ptr + rows * pixels + cols, acc)


def correlation(features: torch.Tensor, rows: int, cols: int) -> torch.Tensor:
    _, pairs, pixels, channels = features.shape
    out = features.new_empty(pairs, pixels, pixels)
    grid = (pixels // cols, pixels // rows, pairs)
    correlation_kernel[grid](*features, out, pixels, channels, rows, cols)
    return out


@slow("small-matmul-tiles")
def flow_cost_volume() -> Pair:
    """Correlates all pairs of pixels for optical flow, in tiles of 32 by 16."""
    features = normal(2, 6, 2304, 768)
    return Pair(
        slow=lambda: correlation(features, 32, 16),
        fixed=lambda: correlation(features, 128, 128),
        tolerance=1e-2,
    )


@triton.jit
def kalman_kernel(
    mean_ptr: tl.tensor,
    variance_ptr: tl.tensor,
    reading_ptr: tl.tensor,
    out_ptr: tl.tensor,
    count: tl.tensor,
    noise: tl.tensor,
) -> None:
    at = tl.program_id(0) * 1024 + tl.arange(0, 1024)
    mean, variance = tl.load(mean_ptr + at), tl.load(variance_ptr + at)
    gain = variance / (variance + noise)
    tl.store(out_ptr + at, mean + gain * (tl.load(reading_ptr + at) - mean))
    tl.store(out_ptr + count + at, variance - gain * variance)


@healthy
def fuse_depths() -> Launch:
    """A scalar Kalman update of each cell of a map, which reads three arrays and writes two."""
    count = 17 << 20
    inputs, out = uniform(3, count), zeros(2, count)

    def launch() -> torch.Tensor:
        kalman_kernel[(count // 1024,)](*inputs, out, count, 0.05, num_warps=8)
        return out

    return launch


@triton.jit
def orbit_kernel(
    real_ptr: tl.tensor, imaginary_ptr: tl.tensor, out_ptr: tl.tensor, steps: tl.tensor
) -> None:
    at = tl.program_id(0) * 512 + tl.arange(0, 512)
    real, imaginary = tl.load(real_ptr + at), tl.load(imaginary_ptr + at)
    x, y = real, imaginary
    for _ in tl.range(steps, loop_unroll_factor=8):
        x, y = tl.fma(x, x, real - y * y), tl.fma(x + x, y, imaginary)
    tl.store(out_ptr + at, x)


@healthy
def deep_zoom() -> Launch:
    """Iterates the quadratic map at points so close that only fp64 can tell them apart."""
    real, imaginary = uniform(2, 8448 * 512, dtype=torch.float64) * 1e-9
    real, imaginary, out = real - 0.1, imaginary + 0.64, torch.empty_like(real)

    def launch() -> torch.Tensor:
        orbit_kernel[(len(out) // 512,)](real, imaginary, out, 400)
        return out

    return launch


@triton.jit
def subsidence_kernel(
    site_ptr: tl.tensor, well_ptr: tl.tensor, out_ptr: tl.tensor, sites: tl.tensor, wells: tl.tensor
) -> None:
    at = tl.program_id(0) * 1024 + tl.arange(0, 1024)
    x, y = tl.load(site_ptr + at), tl.load(site_ptr + sites + at)
    acc = tl.zeros((1024,), tl.float32)
    for index in tl.range(wells, loop_unroll_factor=4):
        well = well_ptr + 3 * index
        dx, dy = x - tl.load(well), y - tl.load(well + 1)
        acc += tl.load(well + 2) * tl.rsqrt(tl.fma(dx, dx, tl.fma(dy, dy, 0.01)))
    tl.store(out_ptr + at, acc)


@healthy
def ground_subsidence() -> Launch:
    """Sums the pull of 384 wells on each site, which needs a reciprocal root for every pair."""
    sites, wells = uniform(2, 4224 * 1024), uniform(384, 3)
    out = torch.empty_like(sites[0])

    def launch() -> torch.Tensor:
        subsidence_kernel[(len(out) // 1024,)](sites, wells, out, len(out), len(wells))
        return out

    return launch


@triton.jit
def project_kernel(
    spectrum_ptr: tl.tensor,
    basis_ptr: tl.tensor,
    out_ptr: tl.tensor,
    BANDS: tl.constexpr,
    COMPONENTS: tl.constexpr,
) -> None:
    rows = tl.program_id(0) * 128 + tl.arange(0, 128)[:, None]
    bands, cols = tl.arange(0, BANDS), tl.arange(0, COMPONENTS)[None, :]
    spectra = tl.load(spectrum_ptr + rows * BANDS + bands[None, :])
    basis = tl.load(basis_ptr + cols * BANDS + bands[:, None])
    tl.store(out_ptr + rows * COMPONENTS + cols, tl.dot(spectra, basis))


@healthy
def principal_components() -> Launch:
    """Projects fp16 spectra of 128 bands onto 16 components, as fast as they can be read."""
    spectra, basis = (normal(rows, 128, dtype=torch.float16) for rows in (1_280_000, 16))
    out = zeros(len(spectra), 16, dtype=torch.float16)

    def launch() -> torch.Tensor:
        project_kernel[(len(out) // 128,)](spectra, basis, out, 128, 16)
        return out

    return launch


@triton.jit
def parity_kernel(
    stripe_ptr: tl.tensor, out_ptr: tl.tensor, words: tl.tensor, DISKS: tl.constexpr
) -> None:
    at = tl.program_id(0) * 512 + tl.arange(0, 512)
    parity = tl.zeros((512,), tl.int32)
    for disk in tl.static_range(DISKS):
        parity ^= tl.load(stripe_ptr + disk * words + at)
    tl.store(out_ptr + at, parity)


@healthy
def stripe_parity() -> Launch:
    """The exclusive or of seven stripes of recorded samples."""
    stripes, out = int32s(1 << 30, 7, 11 << 20), zeros(11 << 20, dtype=torch.int32)

    def launch() -> torch.Tensor:
        parity_kernel[(len(out) // 512,)](stripes, out, len(out), len(stripes))
        return out

    return launch
