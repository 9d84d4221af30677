"""The user's functions and KernelBench's models, ready to be called."""

import contextlib
import functools
import inspect
import random
from collections.abc import Iterator
from typing import Any

import torch

from . import channel, loading, settings, trees
from .arguments import is_dense, storage_bytes
from .device import Device
from .tampering import Guard

# Smaller tensors gain nothing from staying in L2.
LEAST_PINNED_BYTES = 64 * 1024

# As importing each left them. A module is imported once, however many loaders ask for it.
_settings_by_module: dict[str, settings.Settings] = {}


class Callable:
    def __init__(self, name: str, function: Any, own_settings: settings.Settings) -> None:
        self.name = name
        self.function = function
        self._settings = own_settings
        # Whether it is launched from the host even where the others are replayed.
        self.is_from_host = False
        # Set if `function` only makes the callable that is timed. It seeds that call.
        self.setup_seed: int | None = None

    @contextlib.contextmanager
    def active(self) -> Iterator[None]:
        """Its own switches are in force within."""
        settings.apply(self._settings)
        yield
        self._settings = settings.current()
        settings.apply(settings.DEFAULTS)

    def own_buffers(self) -> list[torch.Tensor]:
        """The weights and other tensors that it holds itself, as far as they can be seen."""
        target = self.function.func
        held = [target, getattr(target, "__self__", None), getattr(target, "__dict__", None)]
        if inspect.isfunction(target):
            with contextlib.suppress(ValueError):  # a cell that is still empty
                variables = inspect.getclosurevars(target)
                held += [variables.globals, variables.nonlocals]
        tensors = []
        with contextlib.suppress(RecursionError):
            for _, leaf in trees.leaves(held, ""):
                is_module = isinstance(leaf, torch.nn.Module)
                tensors += [*leaf.parameters(), *leaf.buffers()] if is_module else [leaf]
        buffers = map(storage_bytes, filter(is_dense, tensors))
        return list({b.data_ptr(): b for b in buffers if len(b) >= LEAST_PINNED_BYTES}.values())


class Loader:
    def __init__(self, device: Device, guard: Guard, files: list[str], seed: int) -> None:
        """Models take their arguments from the first of `files` that has any."""
        self._device, self._guard = device, guard
        self._files, self._seed = files, seed
        self._watched_modules: set[str] = set()
        self.has_models = False

    def load(self, name: str, function: loading.Function, who: str | None) -> Callable:
        channel.step(f"importing {function['file']}", who)
        self._reseed()
        module = loading.load_file(function["file"])
        self._guard.check()
        if module.__name__ not in self._watched_modules:
            self._watched_modules.add(module.__name__)
            self._guard.watch_module(module, home=module.__file__)
        settings.apply(_settings_by_module.setdefault(module.__name__, settings.current()))
        target, keywords = loading.find(function), function["keywords"]
        if inspect.isclass(target) and issubclass(target, torch.nn.Module):
            channel.step(f"constructing `{function['name']}`", who)
            target, keywords = self._construct(target, keywords), {}
            torch.set_grad_enabled(False)
            self._guard.check()
        loaded = Callable(name, functools.partial(target, **keywords), settings.current())
        loaded.setup_seed = self._seed if function.get("setup") else None
        settings.apply(settings.DEFAULTS)
        return loaded

    def _construct(self, model: Any, keywords: dict[str, Any]) -> torch.nn.Module:
        self.has_models = True
        self._reseed()
        makers = (getattr(loading.load_file(file), "get_init_inputs", None) for file in self._files)
        arguments: Any = next(filter(None, makers), list)()
        place = self._device.place
        arguments = trees.map_leaves(arguments, lambda a: a.to(place) if is_dense(a) else a)
        self._reseed()
        return model(*arguments, **keywords).to(place)

    def _reseed(self) -> None:
        random.seed(self._seed)
        for generator in self._device.generators:
            generator.manual_seed(self._seed)
