"""Cameras, scanners and tool paths on a production line."""

import math

import torch
from case import Launch, Pair, healthy, slow
from nvcc import Source
from sides import Side, bind, same_shape
from tensors import integers, multiprocessors, normal, uniform, zeros

SOURCE = Source("inspection")


@slow("contended-atomics")
def defect_confusion() -> Pair:
    """A confusion matrix by global atomics, where nine pixels in ten are background."""
    pixels = 1280 * 960
    flawed = uniform(pixels) < 0.1
    labels, predictions = (integers(12, pixels, dtype=torch.uint8) * flawed for _ in range(2))
    sides = same_shape("defect_confusion", 8 * multiprocessors(), 256)
    data = (zeros(12, 12, dtype=torch.int32), labels, predictions, pixels)
    return bind(SOURCE, sides, *data, tolerance=0, accumulates=True)


@slow("local-memory-arrays")
def tool_paths() -> Pair:
    """De Casteljau's algorithm, whose degree is an argument and indexes a private array."""
    curves, degree = 20_000, 7
    data = (zeros(curves, 256, 2), uniform(curves, degree + 1, 2), degree)
    return bind(SOURCE, same_shape("tool_paths", curves, 256), *data)


@slow("local-memory-arrays")
def lattice_thickness() -> Pair:
    """Rays through a lattice of voxels, with three small arrays indexed by the crossed axis."""
    rays = 1_024_000
    sides = same_shape("lattice_thickness", rays // 128, 128)
    return bind(SOURCE, sides, zeros(rays), uniform(rays, 4), 96)


@slow("shared-memory-tiling")
def surface_roughness() -> Pair:
    """Absolute deviations over 19 x 19 heights, each read from global memory."""
    width, height = 2560, 1440
    sides = same_shape("surface_roughness", (width // 32, height // 16), (32, 16))
    return bind(SOURCE, sides, zeros(height, width), uniform(height, width), width, height)


@slow("swizzle")
def focus_stack() -> Pair:
    """Seven taps across 12 MB slices, in a block order that lets each leave L2 before reuse."""
    slices, vectors = 12, 2048 * 1536 // 4
    sides = (
        Side("focus_stack", (vectors // 256, slices), 256),
        Side("focus_stack_v2", (slices, vectors // 256), 256),
    )
    return bind(SOURCE, sides, zeros(slices, vectors, 4), uniform(slices + 6, vectors, 4), vectors)


@slow("pointer-aliasing")
def weld_slice() -> Pair:
    """A backprojection that adds each of 240 views into the image in global memory."""
    views = 240
    angles = math.pi * uniform(views).sort().values
    directions = torch.stack((angles.cos(), angles.sin()), dim=1)
    data = (zeros(1024, 1024), uniform(views, 2048), directions, views)
    return bind(SOURCE, same_shape("weld_slice", (32, 128), (32, 8)), *data, tolerance=1e-3)


@slow("too-little-work-per-block")
def patch_gains() -> Pair:
    """A gain for each 7 x 7 feature map, with a block of 49 threads for each."""
    maps = 256 * 2048
    sides = (Side("patch_gains", maps, 49), Side("patch_gains_v2", maps * 49 // 1024, 256))
    return bind(SOURCE, sides, zeros(maps, 49), uniform(maps, 49), uniform(maps))


@healthy
def golden_image() -> Launch:
    """The median of five exposures, bound by DRAM."""
    pixels = 4096 * 3072
    return SOURCE.kernel("golden_image", pixels // 1024, 256, zeros(pixels), uniform(5, pixels))


@healthy
def pooled_features() -> Launch:
    """A 2 x 2 maximum over channels-last halves, bound by DRAM."""
    rows, columns = 160 * 56, 56
    output = zeros(rows, columns, 64, dtype=torch.float16)
    features = normal(2 * rows, 2 * columns, 64, dtype=torch.float16)
    return SOURCE.kernel("pooled_features", rows, 8 * columns, output, features)
