"""One config at one shape on one GPU: whether it can run, and what it launches."""

import contextlib
import math
from dataclasses import dataclass

from .description import Config, Expression, Extents, Function, Names, Step
from .dtypes import DTYPES
from .errors import UnsupportedError
from .expressions import evaluate, evaluate_float, with_values
from .sizes import INT32_MAX, Problem, extents_of

ALIGNMENT_BYTES = 16
LARGEST_GRID = (INT32_MAX, 65535, 65535)


@dataclass(frozen=True)
class Call:
    step: Step
    integers: dict[int, int]  # by position among the arguments
    floats: dict[int, float]  # likewise
    grid: Extents
    block: Extents
    shared_bytes: int


@dataclass(frozen=True)
class Plan:
    config: Config
    extents: dict[str, Extents]  # of every buffer, scratch included
    calls: list[Call]


def make_plan(function: Function, config: Config, problem: Problem, gpu: Names) -> Plan:
    names = gpu | problem.sizes
    steps = [(step, names_of_step(step, names)) for step in config["steps"]]
    for step, step_names in steps:
        check_requirements(step, step_names)

    extents = dict(problem.extents)
    scratch_names = names | config["params"]
    for _, step_names in steps:
        scratch_names = step_names | scratch_names  # a name keeps its first meaning
    for name, buffer in config["scratch"].items():
        extents[name] = extents_of(buffer, scratch_names)
    for name, of_buffer in extents.items():
        if math.prod(of_buffer) > function["most_elements"]:
            raise UnsupportedError(
                f"{name} would have {math.prod(of_buffer)} elements, "
                "and the kernels may compute their offsets in 32 bits"
            )
    signature = function["signature"]
    buffers = signature["outputs"] | signature["inputs"] | config["scratch"]
    for step in config["steps"]:
        for name in buffers_with_aligned_rows(step, extents):
            multiple = ALIGNMENT_BYTES // DTYPES[buffers[name]["dtype"]].element_bytes
            if extents[name][-1] % multiple:
                raise UnsupportedError(
                    f"the last extent of {name} is {extents[name][-1]}, "
                    f"and the kernel is compiled for multiples of {multiple}"
                )
    return Plan(config, extents, [make_call(step, step_names) for step, step_names in steps])


def names_of_step(step: Step, names: Names) -> Names:
    """A value that cannot be computed is a fault only where it is used."""
    names = names | step["params"]
    for name, expression in step["values"]:
        with contextlib.suppress(UnsupportedError):
            names[name] = evaluate(expression, names)
    return names


def check_requirements(step: Step, names: Names) -> None:
    for rule in step["requires"]:
        if not evaluate(rule, names):
            raise UnsupportedError(f"it requires {with_values(rule, names)}")


def buffers_with_aligned_rows(step: Step, extents: dict[str, Extents]) -> list[str]:
    """Those whose rows the compiler, or TMA, takes to be multiples of 16 bytes."""
    buffers = []
    for argument in step["arguments"]:
        if argument["kind"] == "array" and argument["aligned_rows"]:
            buffers.append(argument["buffer"])
        elif argument["kind"] == "descriptor" and len(extents[argument["buffer"]]) > 1:
            buffers.append(argument["buffer"])
    return buffers


def make_call(step: Step, names: Names) -> Call:
    def within(least: int, most: int, expression: Expression, role: str) -> int:
        value = evaluate(expression, names)
        if not least <= value <= most:
            raise UnsupportedError(
                f"{role} {with_values(expression, names)} is {value}, outside {least} to {most}"
            )
        return value

    def triple(sizes: list[Expression], role: str) -> Extents:
        given = zip(sizes, LARGEST_GRID, strict=False)
        return (*(within(1, most, size, role) for size, most in given), 1, 1, 1)[:3]

    integers = {
        position: within(-INT32_MAX - 1, INT32_MAX, argument["value"], "the argument")
        for position, argument in enumerate(step["arguments"])
        if argument["kind"] == "integer"
    }
    floats = {}
    for position, argument in enumerate(step["arguments"]):
        if argument["kind"] == "float":
            floats[position] = evaluate_float(argument["value"], names)
        elif argument["kind"] == "constant":
            floats[position] = argument["value"]
    shared = step["shared_bytes"]
    return Call(
        step,
        integers,
        floats,
        grid=triple(step["grid"], "the grid's size"),
        block=triple(step["block"], "the block's size"),
        shared_bytes=within(0, INT32_MAX, shared, "the shared memory") if shared else 0,
    )
