"""A function that builds, compiles or captures off the clock, and returns what is timed."""

import sys
import weakref
from collections.abc import Sequence
from typing import Any, NamedTuple

from . import channel, trees
from .arguments import Arguments, is_dense
from .callables import Callable
from .device import Device
from .failures import SetupError

# Past its limit, which is 8, `torch.compile` would run a function's next set-up eagerly.
RECOMPILE_LIMIT = 128


class Binding(NamedTuple):
    function: Any
    # Gives the tuple for one call.
    arguments: Any


# By the callable and the identity of the arena, for as long as that lives.
_bindings: dict[tuple[Callable, int], Binding] = {}


def set_up(subject: Callable, arguments: Sequence[Any]) -> Any:
    timed = subject.function(*arguments)
    if not callable(timed):
        raise SetupError(f"{subject.name} has `setup`, so it must return the callable to time")
    dynamo = sys.modules.get("torch._dynamo")
    if dynamo is not None:
        dynamo.config.cache_size_limit = max(dynamo.config.cache_size_limit, RECOMPILE_LIMIT)
    return timed


def binding(subject: Callable, arena: Arguments, device: Device) -> Binding:
    """What to call on this copy of the arguments."""
    if subject.setup_seed is None:
        return Binding(subject.function, arena.build)
    key = (subject, id(arena))
    if key not in _bindings:
        # Every variant draws the same weights.
        for generator in device.generators:
            generator.manual_seed(subject.setup_seed)
        _bindings[key] = _set_up_on(subject, arena.build())
        weakref.finalize(arena, _bindings.pop, key)
    return _bindings[key]


def _set_up_on(subject: Callable, arguments: tuple[Any, ...]) -> Binding:
    """It may keep the tensors, as an optimizer does, so every call gets these very ones."""
    channel.step("its set-up", subject.name)
    with subject.active():
        timed = set_up(subject, arguments)
        tensors = [leaf for _, leaf in trees.leaves(arguments, "") if is_dense(leaf)]
        without_gradient = [tensor for tensor in tensors if tensor.grad is None]
        timed(*arguments)  # compiles, if it is going to

    def cleared() -> tuple[Any, ...]:
        for tensor in without_gradient:
            tensor.grad = None
        return arguments

    return Binding(timed, cleared)
