"""Products of mass, infrared and Raman spectra."""

from dataclasses import dataclass

import torch
from case import Launch, Pair, slow
from nvcc import Source
from tensors import multiprocessors, normal, pad_rows, uniform, zeros

SOURCE = Source("spectra")
STAGE_BYTES_PER_ROW = 80


@dataclass(frozen=True)
class Tiling:
    """Repeats a kernel's own sizes. The scalar kernels have no stages."""

    kernel: str
    rows: int = 128
    columns: int = 128
    threads: int = 256
    stages: int = 0

    def bind(self, c: torch.Tensor, a: torch.Tensor, b: torch.Tensor, splits: int = 1) -> Launch:
        (m, k), n = a.shape, len(b)
        assert m % self.rows == 0 and n % self.columns == 0
        grid = (n // self.columns, m // self.rows, splits)
        shared = self.stages * (self.rows + self.columns) * STAGE_BYTES_PER_ROW
        data = (c, a, b, n, k)
        return SOURCE.kernel(
            self.kernel, grid, self.threads, *data, shared_bytes=shared, accumulates=splits > 1
        )


TENSOR_HALVES = Tiling("tensor_halves", stages=3)


def operands(
    m: int, n: int, k: int, dtype: torch.dtype = torch.float16
) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
    return zeros(m, n), normal(m, k, dtype=dtype), normal(n, k, dtype=dtype)


@slow("matmul-without-tensor-cores")
def library_search() -> Pair:
    """Half-precision mass spectra against a library, widened and multiplied in fp32."""
    data = operands(1536, 5632, 1280)
    return Pair(Tiling("scalar_halves").bind(*data), TENSOR_HALVES.bind(*data), 1e-4)


@slow("tf32-matmul", also=("matmul-without-tensor-cores",))
def calibration_transfer() -> Pair:
    """Noisy infrared spectra mapped to another instrument's, on the fp32 units."""
    data = operands(11_264, 768, 1056, torch.float32)
    tensor = Tiling("tensor_floats", stages=3)
    return Pair(Tiling("scalar_floats").bind(*data), tensor.bind(*data), 3e-3)


@slow("small-matmul-tiles")
def raman_unmixing() -> Pair:
    """Pixels of a Raman map against pure components, in pipelined tiles of 32 x 32."""
    data = operands(16_896, 1024, 1792)
    small = Tiling("tensor_halves_32", 32, 32, threads=64, stages=3)
    return Pair(small.bind(*data), TENSOR_HALVES.bind(*data), 1e-4)


@slow("misaligned-dimensions")
def infrared_matches() -> Pair:
    """Spectra of 1,869 wavenumbers, whose odd rows rule out wide and asynchronous copies."""
    c, a, b = operands(4224, 3072, 1869)
    odd = Tiling("tensor_halves_odd", stages=3).bind(c, a, b)
    return Pair(odd, TENSOR_HALVES.bind(c, pad_rows(a, 32), pad_rows(b, 32)), 1e-4)


@slow("split-k", also=("underfilled-grid",))
def batch_alignment() -> Pair:
    """192 chromatograms against 448 over 36,000 points, in 21 tiles."""
    data = operands(192, 448, 36_000, torch.float32)
    tiling = Tiling("scalar_floats_64", 64, 64)
    return Pair(tiling.bind(*data), tiling.bind(*data, splits=25), 1e-4)


@slow("pipeline-driven-low-occupancy")
def transient_projection() -> Pair:
    """Long transients onto 256 shapes, in tiles of 256 x 128 with a single stage."""
    data = operands(multiprocessors() * 128, 256, 7168)
    single = Tiling("tensor_halves_256", rows=256, stages=1)
    pipelined = Tiling("tensor_halves_256_v2", rows=256, stages=4)
    return Pair(single.bind(*data), pipelined.bind(*data), 1e-5)


@slow("register-tiling")
def peak_overlaps() -> Pair:
    """The histogram intersection of all pairs of spectra, with one pair for each thread."""
    m, n, k = 2304, 2816, 480
    data = (zeros(m, n), uniform(m, k), uniform(k, n), n, k)
    single = SOURCE.kernel("peak_overlaps", (n // 16, m // 16), 256, *data)
    tiled = SOURCE.kernel("peak_overlaps_v2", (n // 64, m // 64), 256, *data)
    return Pair(single, tiled, 1e-5)
