"""New inputs for every launch, from the user's inputs function."""

import contextlib
import random
import time
from collections.abc import Mapping
from typing import Any

import torch

from . import channel, trees
from .arguments import Arguments, address, is_dense, same_bytes
from .callables import Callable
from .device import Device
from .failures import SetupError
from .randomness import RandomnessWatch

# A function that takes longer is not called for every launch. A few draws are kept and rescaled.
QUICK_S = 0.004
POOL_S = 1.0
POOL_SIZE = 4
POOL_BYTES = 4 << 30
RESCALING = (0.75, 1.0)
LEAST_NOTED_BYTES = 1 << 20

# The user's code can seed `random`, but not this.
entropy = random.SystemRandom()


def new_seed() -> int:
    return entropy.getrandbits(62)


class InputsFunction:
    def __init__(self, maker: Callable, device: Device, is_for_cpu: bool) -> None:
        """`is_for_cpu` says that it is known to make all its tensors on the CPU."""
        self.name = maker.name
        self._maker = maker
        self._device = device
        self._moves = self._redirects = is_for_cpu
        cases, _ = self._call()
        tensors = [leaf for _, leaf in trees.leaves(cases, "") if is_dense(leaf)]
        if not any(tensor.device == device.place for tensor in tensors):
            self._moves = self._redirects = True
        # None stands for the one case of a function that returns a tuple.
        self.keys = list(cases)

    def draw(self, key: Any) -> tuple[Arguments, set[int]]:
        """The arguments, and the numbers of their storages that hold plain noise."""
        cases, noise = self._call()
        if key not in cases:
            raise SetupError(f"`{self.name}` must return the same cases every time")
        arguments = Arguments.of(cases[key])
        floats = arguments.float_types()
        noisy = {number for number in floats if address(arguments.storages[number]) in noise}
        for storage in arguments.storages:
            if storage.device.type != "cpu" and storage.device != self._device.place:
                advice = "choose the GPU with CUDA_VISIBLE_DEVICES"
                raise SetupError(f"`{self.name}` returns a tensor on {storage.device}; {advice}")
        return (arguments.moved(self._device.place) if self._moves else arguments), noisy

    def _call(self) -> tuple[dict[Any, Any], set[int]]:
        if self._redirects:
            # Drawing on the GPU is far quicker, but not every function can be made to.
            with contextlib.suppress(Exception), self._device.place:
                return self._call_as_it_is()
            self._redirects = False
        return self._call_as_it_is()

    def _call_as_it_is(self) -> tuple[dict[Any, Any], set[int]]:
        channel.step(f"calling `{self.name}`")
        with self._maker.active(), RandomnessWatch(self._device.generators, new_seed()) as watch:
            result = self._maker.function()
        if isinstance(result, torch.Tensor):
            result = (result,)
        cases = dict(result) if isinstance(result, Mapping) else {None: result}
        if not cases or not all(isinstance(case, tuple | list) for case in cases.values()):
            raise SetupError(
                f"`{self.name}` must return a tuple of arguments, or a dict of such tuples by name"
            )
        return cases, watch.noise


class Draws:
    """The inputs of one case."""

    def __init__(self, function: InputsFunction, key: Any, device: Device, is_exact: bool) -> None:
        self._function, self._key, self._device = function, key, device
        self.notes: list[str] = []
        self._cost_s = float("inf")
        self.first, noisy = self._timed_draw()
        self._pool = [self.first]
        self._fill_pool()
        self.varying = {
            number
            for number, storage in enumerate(self.first.storages)
            if not all(same_bytes(storage, other.storages[number]) for other in self._pool[1:])
        }
        self._is_quick = bool(self.varying) and self._cost_s <= QUICK_S
        # The storages whose values may be changed without making the inputs invalid.
        self.noisy = set() if is_exact else noisy
        self._rescaled = self.noisy
        if not (self.noisy or self.varying or is_exact):
            self._rescaled = set(self.first.float_types())
        if self._rescaled and self._is_large(1):
            del self._pool[1:]  # the checks need the memory
        self._changing = self.varying | (self._rescaled if self.are_rescaled() else set())

    def remarks(self, written: set[int]) -> list[str]:
        """`written` has the numbers of the storages that are outputs."""
        if not self._changing:
            return [*self.notes, "the inputs never change, so a replay could pass for work"]
        constant = [
            path
            for path, view in self.first.views().items()
            if view.storage not in self._changing | written
            and len(self.first.storages[view.storage]) >= LEAST_NOTED_BYTES
        ]
        remark = f"work on {', '.join(constant)} alone could be cached, as it never changes"
        return self.notes + ([remark] if constant else [])

    def _timed_draw(self) -> tuple[Arguments, set[int]]:
        started = time.perf_counter()
        draw = self._function.draw(self._key)
        self._device.synchronize()
        self._cost_s = min(self._cost_s, time.perf_counter() - started)
        return draw

    def _fill_pool(self) -> None:
        for count in range(1, POOL_SIZE):
            if count > 1 and (self._cost_s * count > POOL_S or self._is_large(count)):
                return
            draw, _ = self._timed_draw()
            if self.first.fits(draw):
                self._pool.append(draw)
        if len(self._pool) == 1:
            self.notes.append("the shapes or other arguments vary, so the first draw's are kept")

    def _is_large(self, count: int) -> bool:
        return self.first.size() * (count + 1) > POOL_BYTES

    def are_rescaled(self) -> bool:
        return not self._is_quick and bool(self._rescaled)

    def next(self) -> Arguments:
        return self.unseen() if self._is_quick else self._from_pool()

    def unseen(self) -> Arguments:
        """From the function itself, if that gives new values in reasonable time."""
        if self.varying and (self._cost_s < POOL_S or not self._rescaled):
            draw, _ = self._function.draw(self._key)
            if self.first.fits(draw):
                return draw
        return self._from_pool()

    def _from_pool(self) -> Arguments:
        draw = entropy.choice(self._pool)
        return draw.changed(self._rescaled, lambda values: values * entropy.uniform(*RESCALING))
