"""A variant, the reference or `prepare`, as a function of tensors."""

import functools
import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import torch

from . import search
from .choice import Choice
from .description import Extents, Function
from .errors import UnsupportedError
from .gpu import Gpu
from .plan import Plan, make_plan
from .programs import Tensors
from .sizes import INT32_MAX, Problem, solve
from .tensors import DTYPES, check_output, check_tensor, common_device

REMEMBERED_SHAPES = 4096

# A config's number, None to time them on the first call at a shape, "search" to time them
# now, or "nearest" to time nothing.
ConfigChoice = int | Literal["search", "nearest"] | None


@dataclass
class Case:
    """What is known of one shape on one GPU."""

    problem: Problem
    plans: dict[int, Plan]  # by config, for those that can run
    refusals: dict[int, str]  # for the others
    choice: Choice


class Operation:
    def __init__(self, function: Function, gpu_at: Callable[[int], Gpu]) -> None:
        self.function = function
        self.signature = function["signature"]
        self.parameters = [*self.signature["inputs"], *self.signature["given_sizes"]]
        self._gpu_at = gpu_at
        self._case = functools.lru_cache(REMEMBERED_SHAPES)(self._make_case)
        # Tensors that differ only in how their first axis is split share a choice.
        self._choices: dict[tuple[Gpu, frozenset[tuple[str, int]]], Choice] = {}

    def __call__(self, *arguments: Any, out: Any = None, config: ConfigChoice = None) -> Any:
        """Takes `parameters`. Returns the output, or a tuple if there are several."""
        try:
            outputs = self._run(arguments, out, config)
        except UnsupportedError as error:
            raise UnsupportedError(f"{self.function['name']}: {error}") from None
        return outputs[0] if len(outputs) == 1 else tuple(outputs)

    def _run(self, arguments: Sequence[Any], out: Any, config: ConfigChoice) -> list[torch.Tensor]:
        inputs, outputs = self.signature["inputs"], self.signature["outputs"]
        named = dict(zip(self.parameters, arguments, strict=True))
        tensors = {name: named[name] for name in inputs} | self._given_outputs(out)
        for name, tensor in tensors.items():
            check_tensor(name, tensor, inputs.get(name) or outputs[name])
        gpu = self._gpu_at(common_device(tensors))
        shapes = tuple(tuple(tensors[name].shape) for name in inputs)
        sizes = tuple(as_size(name, named[name]) for name in self.signature["given_sizes"])
        case = self._case(gpu, shapes, sizes)
        if isinstance(case, str):
            raise UnsupportedError(case)

        for (name, buffer), shape in zip(outputs.items(), case.problem.output_shapes, strict=True):
            if out is None:
                tensors[name] = torch.empty(shape, dtype=DTYPES[buffer["dtype"]], device=gpu.device)
            else:
                check_output(name, shape, tensors)
            if buffer["zeroed"]:  # what `prepare` accumulates into
                tensors[name].zero_()
        gpu.run(self._choose(case, config, gpu, tensors), tensors)
        return [tensors[name] for name in outputs]

    def _given_outputs(self, out: Any) -> Tensors:
        if out is None:
            return {}
        names = list(self.signature["outputs"])
        given = out if isinstance(out, tuple | list) else [out]
        if len(given) != len(names):
            raise TypeError(f"out must hold a tensor for each of {', '.join(names)}")
        return dict(zip(names, given, strict=True))

    def _make_case(
        self, gpu: Gpu, shapes: tuple[Extents, ...], sizes: tuple[int, ...]
    ) -> Case | str:
        """Or why no config can run. That is returned and not raised, so that it is remembered."""
        problem = solve(
            self.signature,
            dict(zip(self.signature["inputs"], shapes, strict=True)),
            dict(zip(self.signature["given_sizes"], sizes, strict=True)),
            gpu.names,
        )
        plans, refusals = {}, {}
        for number, config in enumerate(self.function["configs"]):
            if obstacle := config["obstacles"].get(gpu.architecture):
                refusals[number] = obstacle
                continue
            try:
                plans[number] = make_plan(self.function, config, problem, gpu.names)
            except UnsupportedError as error:
                refusals[number] = str(error)
        if not plans:
            return "; or ".join(dict.fromkeys(refusals.values()))
        key = gpu, frozenset(problem.sizes.items())
        if key not in self._choices:
            names = gpu.names | problem.sizes
            self._choices[key] = Choice(self.function, plans, names, gpu.architecture, gpu.name)
        return Case(problem, plans, refusals, self._choices[key])

    def _choose(self, case: Case, config: ConfigChoice, gpu: Gpu, tensors: Tensors) -> Plan:
        if config == "nearest":
            return case.plans[case.choice.nearest]
        if config is None or config == "search":
            fastest = functools.partial(search.fastest, gpu, case.plans, tensors)
            # A graph must hold the config that the calls before its capture ran.
            again = config == "search" and not gpu.is_capturing()
            return case.plans[case.choice.settle(fastest, again=again)]
        if config in case.refusals:
            raise UnsupportedError(f"config {config}: {case.refusals[config]}")
        if config not in case.plans:
            last = len(self.function["configs"]) - 1
            raise ValueError(f'config must be from 0 to {last}, "search", "nearest" or None')
        return case.plans[config]


def as_size(name: str, value: Any) -> int:
    try:
        size = int(operator.index(value))
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}") from None
    if not 0 <= size <= INT32_MAX:
        raise UnsupportedError(f"{name} is {size}, outside 0 to {INT32_MAX}")
    return size
