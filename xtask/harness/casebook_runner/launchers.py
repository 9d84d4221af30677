"""A callable bound to one copy of the arguments, to be launched from the host or as a graph."""

from typing import Any

import torch

from . import results
from .arguments import Arguments, address, is_dense
from .callables import Callable
from .device import Device
from .results import Leaves
from .set_up import binding
from .tracing import chrome_trace


class Launcher:
    """Calls it from the host."""

    def __init__(
        self, device: Device, subject: Callable, arena: Arguments, allocated: set[str]
    ) -> None:
        """`allocated` has the paths of the outputs that each call allocates anew."""
        self.device = device
        self.subject = subject
        self.arena = arena
        self.allocated = allocated
        self._function, self._arguments = binding(subject, arena, device)
        # Of the last launch.
        self.leaves: Leaves = {}

    def call(self) -> Leaves:
        arguments = self._arguments()
        return results.call(self._function, arguments) | results.gradients(arguments)

    def time_ns(self, is_cold: bool) -> float:
        arguments = self._arguments()

        def call() -> None:
            self.leaves = results.call(self._function, arguments)

        time_ns = self.device.time_call(call, is_cold)
        self.leaves |= results.gradients(arguments)
        return time_ns

    def trace(self, calls: int) -> bytes:
        """Of calls in a row, with no wait between them, as in a user's loop."""
        arguments = self._arguments()

        def work() -> None:
            for _ in range(calls):
                self._function(*arguments)
            self.device.synchronize()

        with self.subject.active():
            work()  # a host that runs ahead may need more memory than one call does
            return chrome_trace(work, with_host=True)

    def own_outputs(self) -> list[torch.Tensor]:
        inputs = set(map(address, self.arena.storages))
        outputs = (self.leaves.get(path) for path in self.allocated)
        return [output for output in filter(is_dense, outputs) if address(output) not in inputs]

    def poison(self) -> None:
        """Leaves the next launch nothing of this one's results."""
        self.device.unpin(results.poison(self.own_outputs()))

    def finish(self) -> None:
        self.poison()
        self.leaves = {}

    def kernels(self) -> list[dict[str, Any]]:
        with self.subject.active():
            return self.device.trace_kernels(self.call)


class GraphLauncher(Launcher):
    """Replays its kernels. None of its Python runs again."""

    def __init__(
        self, device: Device, subject: Callable, arena: Arguments, allocated: set[str]
    ) -> None:
        super().__init__(device, subject, arena, allocated)
        with subject.active():
            self._graph = device.capture(self.call)
        self.leaves = self._graph.result
        self.poison()

    def time_ns(self, is_cold: bool) -> float:
        return self.device.time_replay(self._graph, is_cold)

    def finish(self) -> None:
        self.poison()

    def kernels(self) -> list[dict[str, Any]]:
        return super().kernels() if self._graph.kernels is None else self._graph.kernels
