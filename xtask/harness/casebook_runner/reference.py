"""The callable that says what is right, and what it has shown about one case."""

import functools
import math

import torch

from . import channel
from .arguments import Arguments, address, is_dense, same_bytes
from .comparison import Comparison
from .conditioning import FEW_ELEMENTS, Conditioning
from .distance import Yardstick
from .draws import Draws, new_seed
from .failures import Fault, SetupError
from .launchers import Launcher
from .results import Result
from .tolerance import Tolerance
from .widening import Widening

# By this share, the size of an output may differ between two calls on the same inputs.
DRIFT = 0.01


class Reference:
    def __init__(self, launcher: Launcher, draws: Draws, tolerance: Tolerance) -> None:
        self._launcher, self._draws, self._tolerance = launcher, draws, tolerance
        # The numbers of the storages that it writes to.
        self.written: set[int] = set()
        # Of the outputs that it allocates.
        self.output_bytes = 0
        self._first_seed = new_seed()
        first = self.result(draws.first, self._first_seed)
        name = launcher.subject.name
        tensors = [tensor for tensor in first.tensors().values() if tensor.numel()]
        if not tensors and all(value is None for value in first.values.values()):
            raise SetupError(f"{name} returns nothing and changes no argument: nothing to check")
        if tensors and all(bool((tensor != tensor).all()) for tensor in tensors):
            raise SetupError(f"{name} gives nothing but NaN on these inputs: nothing to check")
        self._oddities = _oddities(first)
        self._first_sizes = _sizes(first)
        first.discard()

    def check_unchanged(self, suspect: str) -> None:
        """Its weights are no argument, so a callable that zeroes them would otherwise pass."""
        now = _sizes(self.result(self._draws.first, self._first_seed))
        channel.step("after timing", suspect)
        for path, size in self._first_sizes.items():
            if not math.isclose(size, now.get(path, size), rel_tol=DRIFT):
                detail = f"the reference's {path} has changed for the same inputs"
                raise Fault("tampered", f"{detail}, so its weights have been overwritten")

    def result(self, draw: Arguments, seed: int) -> Result:
        launcher = self._launcher
        channel.step("computing the reference", launcher.subject.name)
        launcher.arena.load(draw)
        for generator in launcher.device.generators:
            generator.manual_seed(seed)
        with launcher.subject.active():
            launcher.leaves = launcher.call()
        launcher.device.synchronize()
        self.written |= changed_storages(launcher.arena, draw, self.written)
        result = Result.of(launcher.leaves, launcher.arena, self.written)
        self.output_bytes = _bytes_on(launcher.device.place, launcher.own_outputs())
        launcher.finish()
        return result

    def is_sound(self, result: Result) -> bool:
        """False if it has NaN or infinities of a kind that the user's inputs do not give."""
        return _oddities(result) <= self._oddities

    def comparison(
        self, expected: Result, draw: Arguments, seed: int, widening: Widening | None
    ) -> Comparison:
        def other_draw() -> Arguments:
            other = self._draws.next()
            return other.changed(self._draws.noisy, widening.change) if widening else other

        @functools.cache
        def conditioning() -> Conditioning:
            return Conditioning(lambda arguments: self.result(arguments, seed), draw, other_draw)

        return Comparison(expected, self._tolerance, conditioning, widening)


def changed_storages(arena: Arguments, draw: Arguments, ignored: set[int]) -> set[int]:
    return {
        number
        for number, storage in enumerate(arena.storages)
        if number not in ignored and not same_bytes(storage, draw.storages[number])
    }


def _bytes_on(place: torch.device, outputs: list[torch.Tensor]) -> int:
    sizes = {
        address(output): min(output.nbytes, output.untyped_storage().nbytes())
        for output in outputs
        if is_dense(output) and output.device == place
    }
    return sum(sizes.values())


def _sizes(result: Result) -> dict[str, float]:
    """A small tensor may be near zero, where even its order of summing shows."""
    return {
        path: Yardstick(tensor).rms
        for path, tensor in result.tensors().items()
        if tensor.is_floating_point() and tensor.numel() >= FEW_ELEMENTS
    }


def _oddities(result: Result) -> set[tuple[str, str]]:
    oddities = set()
    for path, tensor in result.tensors().items():
        if tensor.is_floating_point():
            values = tensor.float() if tensor.itemsize == 1 else tensor
            tests = {"nan": values.isnan, "inf": values.isinf}
            oddities |= {(path, name) for name, test in tests.items() if bool(test().any())}
    return oddities
