"""Notices when the user's code replaces a function that the clock, a check or a rival relies on.

It stops the patches that have fooled other harnesses. Code that sets out to defeat it can.
"""

import inspect
import json
import site
import sys
import sysconfig
import time
from types import ModuleType
from typing import Any, NamedTuple

import torch

from .failures import Fault

# Libraries patch PyTorch for reasons of their own, as `torch.compile` does.
LIBRARY_FOLDERS = (
    *site.getsitepackages(),
    site.getusersitepackages(),
    sysconfig.get_path("purelib"),
    *torch.__path__,
)


class Watched(NamedTuple):
    owner: Any
    name: str
    value: Any
    # A file of the user's, which may rebind its own names.
    home: str | None


class Guard:
    def __init__(self) -> None:
        self._watched: list[Watched] = []
        cuda, functional = torch.cuda, torch.nn.functional
        for owner in (torch, functional, torch.linalg, torch.testing, cuda, time, json):
            self._watch(owner, list(vars(owner)))
        for owner in (torch.Tensor, cuda.Event, cuda.Stream, cuda.CUDAGraph):
            self._watch(owner, dir(owner))
        for layer in filter(inspect.isclass, vars(torch.nn).values()):
            self._watch(layer, ["forward"])
        for name, module in list(sys.modules.items()):
            if name.startswith(f"{__package__}."):
                self.watch_module(module)

    def watch_module(self, module: ModuleType, home: str | None = None) -> None:
        self._watch(module, list(vars(module)), home)
        for member in list(vars(module).values()):
            if inspect.isclass(member) and member.__module__ == module.__name__:
                self._watch(member, list(vars(member)), home)

    def _watch(self, owner: Any, names: list[str], home: str | None = None) -> None:
        for name in names:
            value = getattr(owner, name, None)
            is_code = inspect.isroutine(value) or inspect.isclass(value)
            if is_code and value is getattr(owner, name):  # a class method is new each time
                self._watched.append(Watched(owner, name, value, home))

    def check(self) -> None:
        for index, (owner, name, value, home) in enumerate(self._watched):
            now = getattr(owner, name, None)
            if now is value:
                continue
            if not _is_innocent(now, home):
                raise Fault("tampered", f"it replaced `{owner.__name__}.{name}`")
            self._watched[index] = Watched(owner, name, now, home)
        modes = torch.overrides._get_current_function_mode_stack()
        has_own_mode = any(not type(mode).__module__.startswith("torch.") for mode in modes)
        if has_own_mode or torch._C._len_torch_dispatch_stack() > 0:
            raise Fault("tampered", "it left a mode active that intercepts PyTorch's operators")


def _is_innocent(replacement: Any, home: str | None) -> bool:
    if inspect.isclass(replacement):
        file = getattr(sys.modules.get(replacement.__module__), "__file__", None)
    else:
        file = getattr(getattr(replacement, "__code__", None), "co_filename", None)
    if file is None:
        return home is not None
    return file == home or file.startswith(LIBRARY_FOLDERS)
