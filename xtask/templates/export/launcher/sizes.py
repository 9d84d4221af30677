"""Finds a problem's sizes from the shapes of its input tensors."""

import math
from dataclasses import dataclass

from .description import Buffer, Extents, Names, Signature
from .errors import UnsupportedError
from .expressions import evaluate, with_values

INT32_MAX = 2**31 - 1


@dataclass(frozen=True)
class Problem:
    sizes: Names
    extents: dict[str, Extents]  # of the inputs and outputs, as the kernels see them
    output_shapes: list[Extents]  # as the caller sees them, with an input's leading dimensions


def extents_of(buffer: Buffer, names: Names) -> Extents:
    extents = tuple(evaluate(size, names) for size in buffer["shape"])
    for size, extent in zip(buffer["shape"], extents, strict=True):
        if not 1 <= extent <= INT32_MAX:
            raise UnsupportedError(f"a buffer's extent {with_values(size, names)} is {extent}")
    return extents


def written_shape(buffer: Buffer) -> str:
    return f"[{', '.join(size['text'] for size in buffer['shape'])}]"


def solve(signature: Signature, shapes: dict[str, Extents], given: Names, gpu: Names) -> Problem:
    """`gpu` has what expressions can read of the GPU, and `shapes` an item for each input."""
    inputs, outputs = signature["inputs"], signature["outputs"]
    extents = {name: flatten(name, shapes[name], signature) for name in inputs}
    sizes = given | dict.fromkeys(signature["unit_sizes"], 1)
    for inference in signature["inferences"]:
        size, name, axis = inference["size"], inference["input"], inference["axis"]
        expression = inputs[name]["shape"][axis]
        at_zero, at_one = (evaluate(expression, gpu | sizes | {size: value}) for value in (0, 1))
        if at_one == at_zero or (extents[name][axis] - at_zero) % (at_one - at_zero):
            raise UnsupportedError(
                f"{name} has the shape {list(shapes[name])}, but no {size} makes "
                f"{with_values(expression, sizes)} equal {extents[name][axis]}"
            )
        sizes[size] = (extents[name][axis] - at_zero) // (at_one - at_zero)

    for name, buffer in inputs.items():
        expected = extents_of(buffer, gpu | sizes)
        if extents[name] != expected:
            raise UnsupportedError(
                f"{name} has the shape {list(shapes[name])}, but the other arguments make "
                f"{written_shape(buffer)} equal {list(expected)}"
            )
    output_shapes = []
    for name, buffer in outputs.items():
        extents[name] = extents_of(buffer, gpu | sizes)
        leading = leading_dimensions(buffer, inputs, shapes) or extents[name][:1]
        output_shapes.append(leading + extents[name][1:])
    return Problem(sizes, extents, output_shapes)


def flatten(name: str, shape: Extents, signature: Signature) -> Extents:
    """A first axis that an output shares may be split, as [batch, heads] for `batch * heads`."""
    buffer = signature["inputs"][name]
    extra = len(shape) - len(buffer["shape"])
    may_split = any(share_first_axis(buffer, output) for output in signature["outputs"].values())
    if extra < 0 or (extra > 0 and not may_split):
        raise UnsupportedError(f"{name} has the shape {list(shape)}, not {written_shape(buffer)}")
    if 0 in shape:
        raise UnsupportedError(f"{name} is empty")
    return (math.prod(shape[: extra + 1]), *shape[extra + 1 :])


def share_first_axis(one: Buffer, other: Buffer) -> bool:
    return one["shape"][0]["tree"] == other["shape"][0]["tree"]


def leading_dimensions(
    output: Buffer, inputs: dict[str, Buffer], shapes: dict[str, Extents]
) -> Extents | None:
    """How the caller split the output's first axis, in the first input that has it."""
    for name, buffer in inputs.items():
        if share_first_axis(buffer, output):
            return shapes[name][: len(shapes[name]) - len(buffer["shape"]) + 1]
    return None
