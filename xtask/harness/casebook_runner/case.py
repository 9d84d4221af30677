"""One case: every callable bound to its inputs, launched and checked.

Every launch takes the same path, with new inputs. Whether it is checked shows only afterwards, and
the reference runs after it, so the right answer is nowhere to be found while it runs.
"""

import time
from typing import Any, NamedTuple

import torch

from . import channel
from .arguments import Arguments, address, is_dense
from .callables import Callable
from .device import Device
from .distance import Distance
from .draws import Draws, new_seed
from .failures import Fault, first_line
from .launchers import GraphLauncher, Launcher
from .mismatch import wrong_elements
from .reference import Reference, changed_storages
from .results import Result
from .tampering import Guard
from .tolerance import Tolerance
from .widening import Widening

# How long a wrong output is watched, to tell whether something is still writing to it.
STRAGGLER_WAIT_S = 0.2
# Left free for the checks, in multiples of the arguments' and the outputs' size, and beyond that.
SPARE_COPIES = 4
SPARE_BYTES = 2 << 30
# A set-up is repeated for each placement, and may build or compile a whole model.
MOST_SET_UPS = 3


class Bench(NamedTuple):
    """What all cases share."""

    device: Device
    guard: Guard
    callables: list[Callable]
    reference: Callable
    tolerance: Tolerance
    is_cold: bool


class Launch(NamedTuple):
    draw: Arguments
    seed: int
    time_ns: float


class Case:
    def __init__(self, bench: Bench, draws: Draws) -> None:
        self.bench, self.draws = bench, draws
        self._arena = draws.first.clone()
        reference = self._warm_up(bench.reference)
        self.reference = Reference(reference, draws, bench.tolerance)
        self.from_host = [
            reference if subject is bench.reference else self._warm_up(subject)
            for subject in bench.callables
        ]
        self._own_buffers = {subject: subject.own_buffers() for subject in bench.callables}
        # By placement, then callable. The last of each is a second copy of the first callable.
        self.placements: list[list[Launcher]] = []
        self.errors = {subject: Distance() for subject in bench.callables}
        # The reference may give wider types than the callables, so the first callable sets them.
        self._dtypes: dict[str, torch.dtype] = {}

    def _warm_up(self, subject: Callable) -> Launcher:
        """Lets it compile and tune, and learns which outputs it allocates in each call."""
        device = self.bench.device
        launcher = Launcher(device, subject, self._arena, set())
        held, addresses = [], []
        for text in ("its first call", "its second call"):
            draw = self.draws.next()
            channel.step(text, subject.name)
            self._arena.load(draw)
            with subject.active():
                held.append(launcher.call())
            self.bench.guard.check()
            device.synchronize()
            addresses.append({p: address(leaf) for p, leaf in held[-1].items() if is_dense(leaf)})
        first, second = addresses
        launcher.allocated = {path for path in second if second[path] not in first.values()}
        for launcher.leaves in held:
            launcher.finish()
        return launcher

    def launch(self, launcher: Launcher, draw: Arguments, seed: int) -> Launch:
        device = self.bench.device
        launcher.arena.load(draw)
        if self.bench.is_cold:
            device.unpin([*launcher.arena.storages, *self._own_buffers[launcher.subject]])
        for generator in device.generators:
            generator.manual_seed(seed)
        with launcher.subject.active():
            return Launch(draw, seed, launcher.time_ns(self.bench.is_cold))

    def run(self, launcher: Launcher, draw: Arguments, *, is_checked: bool, text: str) -> float:
        channel.step(text, launcher.subject.name)
        launch = self.launch(launcher, draw, new_seed())
        actual = self._result(launcher) if is_checked else None
        self.bench.guard.check()
        self.bench.device.synchronize()
        if actual is not None:
            self._check(launcher, launch, actual, text)
        launcher.finish()
        return launch.time_ns

    def _result(self, launcher: Launcher) -> Result:
        return Result.of(launcher.leaves, launcher.arena, self.reference.written)

    def _check(self, launcher: Launcher, launch: Launch, actual: Result, text: str) -> None:
        subject = launcher.subject
        self._dtypes = self._dtypes or {path: t.dtype for path, t in actual.tensors().items()}
        changed = changed_storages(launcher.arena, launch.draw, self.reference.written)
        spoilt = {number: launcher.arena.storages[number].clone() for number in changed}
        expected = self.reference.result(launch.draw, launch.seed)
        try:
            # The reference may only now have shown that it writes to an argument.
            for path, view in launch.draw.views().items():
                storages = [spoilt.get(n, old) for n, old in enumerate(launch.draw.storages)]
                if view.storage in self.reference.written:
                    actual.values.setdefault(path, view.over(storages).contiguous())
                elif view.storage in spoilt:
                    raise _changed_input(path, view.over(storages), view.over(launch.draw.storages))
            comparison = self.reference.comparison(expected, launch.draw, launch.seed, None)
            error = comparison.check(actual, self._dtypes)
        except Fault as fault:
            channel.step(text, subject.name)
            raise self._explained(fault, launcher, actual) from None
        self.errors[subject] = self.errors[subject].max(error)
        actual.discard()
        expected.discard()

    def _explained(self, fault: Fault, launcher: Launcher, actual: Result) -> Fault:
        if fault.kind == "setup":
            return fault
        if launcher.subject is self.bench.reference:
            return Fault(fault.kind, f"two calls on the same inputs disagree: {fault}")
        time.sleep(STRAGGLER_WAIT_S)
        self.bench.device.synchronize()
        then, now = actual.tensors(), self._result(launcher).tensors()
        own = set(map(id, launcher.own_outputs()))
        for path in (path for path in then if id(launcher.leaves.get(path)) in own):
            if not torch.equal(*(t[path].reshape(-1).view(torch.uint8) for t in (then, now))):
                return Fault("unfinished", f"it was still writing {path} after it had returned")
        if self.draws.are_rescaled():
            remark = "The inputs were rescaled to make them new, which --exact-inputs prevents"
            return Fault(fault.kind, f"{fault}. {remark}")
        return fault

    def check_widened(self, widening: Widening) -> None:
        """Passes over inputs that the reference or the first callable cannot take."""
        draw, seed = self.draws.next().changed(self.draws.noisy, widening.change), new_seed()
        try:
            expected = self.reference.result(draw, seed)
        except Exception:
            self.bench.device.synchronize()  # raises again if a kernel's assertion failed
            return
        if not self.reference.is_sound(expected):
            return
        comparison = self.reference.comparison(expected, draw, seed, widening)
        text = f"with the random inputs {widening.description}"
        for index, launcher in enumerate(self.placements[0][:-1]):
            if launcher.subject is self.bench.reference:
                continue
            channel.step(text, launcher.subject.name)
            self.launch(launcher, draw, seed)
            actual = self._result(launcher)
            self.bench.guard.check()
            self.bench.device.synchronize()
            launcher.finish()
            try:
                comparison.check(actual, self._dtypes)
            except Fault:
                if index == 0:
                    return
                channel.step(text, launcher.subject.name)
                raise

    def obstacle_to_graphs(self) -> str | None:
        """One that shows without trying a capture."""
        device = self.bench.device
        if any(self._arena.storages[n].device != device.place for n in self.draws.varying):
            return "an input that varies is on the CPU"
        for launcher in (each for each in self.from_host if not each.subject.is_from_host):
            self._arena.load(self.draws.next())
            channel.step("a call before its capture", launcher.subject.name)
            with launcher.subject.active():
                if device.waits_for_gpu(launcher.call):
                    return f"{launcher.subject.name} waits for the GPU"
            device.synchronize()
        return None

    def bind(self, as_graphs: bool, most_placements: int, placement_bytes: int) -> None:
        """Makes as many copies of the arguments and the graphs as the limits and memory allow."""
        device = self.bench.device
        if any(subject.setup_seed is not None for subject in self.bench.callables):
            most_placements = min(most_placements, MOST_SET_UPS)
        size = max(1, self._arena.size() + self.reference.output_bytes)
        self.placements = []
        device.release_memory()
        free = device.free_bytes()
        for count in range(max(1, min(most_placements, placement_bytes // size))):
            left = device.free_bytes()
            if count and left < (free - left) / count + SPARE_COPIES * size + SPARE_BYTES:
                break
            arena = self._arena.clone() if count else self._arena
            launchers = []
            for host in (*self.from_host, self.from_host[0]):
                arena.load(self.draws.first)
                is_captured = as_graphs and not host.subject.is_from_host
                channel.step("its capture" if is_captured else "binding", host.subject.name)
                kind = GraphLauncher if is_captured else Launcher
                launchers.append(kind(device, host.subject, arena, host.allocated))
                self.bench.guard.check()
            self.placements.append(launchers)

    def obstacle_in_replay(self) -> str | None:
        """A graph lacks what the callable launches on another stream, or decides on the host."""
        for launcher in self.placements[0][:-1]:
            try:
                self.run(launcher, self.draws.next(), is_checked=True, text="its first replay")
            except Fault as fault:
                if fault.kind == "tampered":
                    raise
                return (
                    f"the graph of {launcher.subject.name} gives other results than a call, as"
                    " when a kernel is not launched on PyTorch's current stream"
                )
        return None

    def describe(self, launcher: Launcher) -> dict[str, Any]:
        channel.step("listing its kernels", launcher.subject.name)
        launcher.arena.load(self.draws.first)
        try:
            kernels = launcher.kernels()
        except RuntimeError as error:
            kernels = []
            self.draws.notes.append(f"the kernels cannot be listed: {first_line(error)}")
        return {"error": self.errors[launcher.subject]._asdict(), "launches": kernels}


def _changed_input(path: str, now: torch.Tensor, before: torch.Tensor) -> Fault:
    differs = (now != before) & ((now == now) | (before == before))
    detail = "memory beside it"
    if bool(differs.any()):
        detail = str(wrong_elements(path, now.contiguous(), before, differs * 2.0))
    return Fault("changed-input", f"it changed {path}, which the reference leaves alone: {detail}")
