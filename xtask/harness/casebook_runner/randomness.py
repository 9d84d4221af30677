"""Watches an inputs function: varies the seeds that it sets, and sees what is plain noise."""

from typing import Any

import torch

from .arguments import address, is_dense
from .results import poison

NOISE = {"randn", "randn_like", "normal_", "rand", "rand_like", "uniform_"}
CONVERSIONS = {"to", "cuda", "half", "bfloat16", "float", "double", "clone", "contiguous", "type"}
SCALINGS = {"mul", "div", "truediv", "rmul", "imul", "idiv", "itruediv"}
UNINITIALIZED = {"empty", "empty_like", "empty_strided", "new_empty"}
SEED_BITS = 2**62 - 1


class RandomnessWatch(torch.overrides.TorchFunctionMode):
    def __init__(self, generators: list[torch.Generator], seed: int) -> None:
        super().__init__()
        self._generators = generators
        self._seed = seed
        self._issued = {seed}
        # The addresses of storages that came from `rand` or `randn`, at most cast or scaled since.
        # Such values have no structure that a kernel could rely on.
        self.noise: set[int] = set()
        for generator in generators:
            generator.manual_seed(seed)

    def __torch_function__(
        self, function: Any, types: Any, args: Any = (), kwargs: Any = None
    ) -> Any:
        kwargs = kwargs or {}
        for generator in (*self._generators, kwargs.get("generator")):
            if generator is not None and generator.initial_seed() not in self._issued:
                mixed = (generator.initial_seed() * 0x9E3779B97F4A7C15 + self._seed) & SEED_BITS
                generator.manual_seed(mixed)
                self._issued.add(mixed)
        result = function(*args, **kwargs)
        name = getattr(function, "__name__", "")
        if name in UNINITIALIZED and is_dense(result):
            poison([result])  # or what it happens to hold would pass for new values
        self._follow(name, args, result)
        return result

    def _follow(self, name: str, args: Any, result: Any) -> None:
        tensors = [value for value in args if is_dense(value)]
        sources = [address(tensor) for tensor in tensors]
        if name == "__setitem__":
            self.noise.difference_update(sources[:1])
        is_in_place = name.startswith("__i") or (name.endswith("_") and not name.endswith("__"))
        keeps_noise = name.strip("_") in CONVERSIONS | SCALINGS and len(sources) == 1
        for tensor in filter(is_dense, result if isinstance(result, tuple) else (result,)):
            if address(tensor) in sources and (not is_in_place or name == "requires_grad_"):
                continue  # a view
            if name in NOISE or (keeps_noise and sources[0] in self.noise):
                self.noise.add(address(tensor))
            else:
                self.noise.discard(address(tensor))
