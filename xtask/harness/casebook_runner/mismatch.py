"""Says where a tensor is wrong, and by how much."""

import torch

from .failures import Fault
from .results import POISON

# Wrong elements that span more of a dimension than this say nothing about it.
SCATTERED_SHARE = 0.9


def wrong_elements(
    path: str, actual: torch.Tensor, expected: torch.Tensor, excess: torch.Tensor, remark: str = ""
) -> Fault:
    """`excess` is each element's error over what it is allowed."""
    excess = excess.reshape(actual.shape)
    wrong = excess > 1
    worst = [int(index) for index in torch.unravel_index(excess.argmax(), actual.shape)]
    element = actual[tuple(worst)]
    ours, theirs = (_number(tensor[tuple(worst)]) for tensor in (actual, expected))
    place = f"{path}{worst}" if worst else path
    kind, example = "wrong-value", f"{place} is {ours}, and should be {theirs}"
    if actual.is_floating_point() and not element.double().isfinite():
        kind = "not-finite"
        if bool((element.reshape(1).view(torch.uint8) == POISON).all()):
            kind, example = "unwritten", f"{place} was never written"
    count = int(wrong.sum())
    if count > 1:
        example += f"; {count:,} of {actual.numel():,} elements are wrong{_region(wrong)}"
    return Fault(kind, example + remark)


def _number(element: torch.Tensor) -> str:
    if not element.is_floating_point():
        return str(element.item())
    return f"{element.double().item():.{15 if element.itemsize == 8 else 7}g}"


def _region(wrong: torch.Tensor) -> str:
    """The slice that holds them all, if that is not the whole."""
    slices = []
    for dimension, length in enumerate(wrong.shape):
        along = wrong.movedim(dimension, 0).reshape(length, -1).any(dim=1).to(torch.uint8)
        start, stop = int(along.argmax()), length - int(along.flip(0).argmax())
        is_scattered = stop - start > SCATTERED_SHARE * length
        slices.append(":" if is_scattered else f"{start}:{stop}")
    return "" if set(slices) == {":"} else f", all within [{', '.join(slices)}]"
