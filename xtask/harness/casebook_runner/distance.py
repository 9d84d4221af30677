"""How far one tensor of floats is from another, by the two measures of the catalog's tolerances."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import torch

# Bounds the memory that a comparison needs.
CHUNK_ELEMENTS = 1 << 25
# Shorter rows say too little about their own scale.
LEAST_ROW = 16
# A least value below this is taken for a mask's fill value, which must not set the scale.
MASK_LIMIT = -1e4


class Distance(NamedTuple):
    # ‖actual − expected‖ / ‖expected‖
    norm: float = 0.0
    # The largest |actual − expected| / (|expected| + rms)
    worst: float = 0.0

    def max(self, other: "Distance") -> "Distance":
        return Distance(max(self.norm, other.norm), max(self.worst, other.worst))

    def times(self, factor: float) -> "Distance":
        return Distance(self.norm * factor, self.worst * factor)

    def is_within(self, allowed: "Distance") -> bool:
        return self.norm <= allowed.norm and self.worst <= allowed.worst


class Chunk(NamedTuple):
    # Zero where both have the same NaN or infinity, and infinite where only one has.
    error: torch.Tensor
    magnitude: torch.Tensor
    # The rms of the whole tensor or of the row, whichever is larger.
    rms: torch.Tensor | float

    def relative_error(self) -> torch.Tensor:
        return (self.error / (self.magnitude + self.rms)).nan_to_num_(0.0, math.inf)


class Yardstick:
    """The expected values, and the scale against which an error in them counts."""

    def __init__(self, expected: torch.Tensor, least_rms: float = 0.0) -> None:
        self.expected = expected
        self._has_rows = expected.dim() > 1 and LEAST_ROW <= expected.shape[-1] <= CHUNK_ELEMENTS
        least, most = (0.0, 0.0) if not expected.numel() else self._range()
        self.is_finite = math.isfinite(least) and math.isfinite(most)
        if not self.is_finite:
            least = min(part.nan_to_num(0.0, 0.0, 0.0).min().item() for part in self._parts())
        self._mask = least if least <= MASK_LIMIT and expected.numel() > LEAST_ROW else None
        total = math.hypot(*(_norm(self._ordinary(part, part)) for part in self._parts()))
        self.rms = max(least_rms, total / math.sqrt(max(1, expected.numel())))

    def _range(self) -> tuple[float, float]:
        values = self.expected.float() if self.expected.itemsize == 1 else self.expected
        least, most = torch.aminmax(values)
        return least.item(), most.item()

    def _parts(self, tensor: torch.Tensor | None = None) -> Iterator[torch.Tensor]:
        tensor = self.expected if tensor is None else tensor
        width = tensor.shape[-1] if self._has_rows else 1
        is_narrow = self.expected.is_floating_point() and self.expected.itemsize < 8
        for part in tensor.reshape(-1, width).split(CHUNK_ELEMENTS // width):
            yield part.to(torch.float32 if is_narrow else torch.float64)

    def _ordinary(self, values: torch.Tensor, expected: torch.Tensor) -> torch.Tensor:
        """With zeros where the expected value is masked or not finite."""
        if not self.is_finite:
            values = values.where(expected.isfinite(), 0.0)
        return values if self._mask is None else values.where(expected != self._mask, 0.0)

    def chunks(self, actual: torch.Tensor) -> Iterator[tuple[Chunk, torch.Tensor]]:
        """Each with its expected values."""
        for ours, expected in zip(self._parts(actual), self._parts(), strict=True):
            error = (ours - expected).abs_().nan_to_num_(math.inf, math.inf)
            magnitude = expected.abs()
            if not self.is_finite:
                error.masked_fill_((ours == expected) | (ours.isnan() & expected.isnan()), 0.0)
                magnitude.nan_to_num_(0.0, 0.0)
            rms: torch.Tensor | float = self.rms
            if self._has_rows:
                rows = torch.linalg.vector_norm(self._ordinary(expected, expected), dim=1)
                rows = rows.nan_to_num_(0.0, 0.0)[:, None] / math.sqrt(expected.shape[1])
                rms = rows.clamp_(min=self.rms)
            yield Chunk(error, magnitude, rms), expected

    def distance(self, actual: torch.Tensor) -> Distance:
        if not actual.numel():
            return Distance()
        total = worst = 0.0
        for chunk, expected in self.chunks(actual):
            total = math.hypot(total, _norm(self._ordinary(chunk.error, expected)))
            worst = max(worst, chunk.relative_error().max().item())
        size = self.rms * math.sqrt(actual.numel())
        return Distance(total / size if size else (math.inf if total else 0.0), worst)


def _norm(values: torch.Tensor) -> float:
    norm = torch.linalg.vector_norm(values).item()
    if 1e-12 < norm < math.inf:
        return norm
    return torch.linalg.vector_norm(values.double()).item()  # the squares left fp32's range
