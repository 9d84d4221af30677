"""The requests of evidence/run/worker/callable.rs: a callable among native kernels.

The worker owns the buffers, fills them and checks them. This side only launches and times.
"""

import functools
import itertools
import math
import sys
from collections.abc import Mapping
from typing import Any, TypedDict

import torch

from . import installation, loading, results, session, settings
from .arguments import address
from .callables import Callable
from .failures import Fault
from .set_up import set_up
from .sharing import SharedMemory

DTYPES = {
    "bf16": torch.bfloat16,
    "f16": torch.float16,
    "f32": torch.float32,
    "f64": torch.float64,
    "i32": torch.int32,
    "e4m3": torch.float8_e4m3fn,
    "e5m2": torch.float8_e5m2,
    "i8": torch.int8,
    "u8": torch.uint8,
    "i4x2": torch.uint8,
    "u4x2": torch.uint8,
}


class Buffer(TypedDict):
    handle: str
    # Of its first element in the shared memory, in bytes.
    offset: int
    dtype: str
    shape: list[int]


class Bound:
    """A callable on one copy of the buffers."""

    def __init__(self, subject: Callable) -> None:
        self.device, self.subject = session.gpu(), subject
        self.memories: list[SharedMemory] = []
        self.shared: list[torch.Tensor] = []
        self.arguments: list[Any] = []
        # The outputs that it returns, and does not write, by name.
        self.returned: dict[str, torch.Tensor] = {}
        self.function = subject.function
        self.graph: Any = None
        self.result: Any = None

    def map(self, buffer: Buffer) -> torch.Tensor:
        dtype = DTYPES[buffer["dtype"]]
        size = buffer["offset"] + math.prod(buffer["shape"]) * dtype.itemsize
        self.memories.append(SharedMemory(buffer["handle"], size))
        self.shared.append(self.memories[-1].bytes()[buffer["offset"] :])
        return self.shared[-1].view(dtype).view(buffer["shape"])

    def call(self) -> Any:
        self.result = self.function(*self.arguments)
        return self.result

    def run(self) -> None:
        if self.graph is None:
            self.call()
        else:
            self.graph.replay()

    def deliver(self) -> None:
        """Copies what it returned into the worker's outputs, off the clock."""
        self.device.synchronize()
        tensors = self._results()
        for name, output in self.returned.items():
            output.copy_(tensors[name].detach().reshape(output.shape))
        if self.graph is not None:
            # The next replay writes the same memory, and must not find its answer there.
            shared = set(map(address, self.shared))
            own = (tensor for tensor in tensors.values() if address(tensor) not in shared)
            self.device.unpin(results.poison(own))
        self.device.synchronize()

    def _results(self) -> dict[str, torch.Tensor]:
        by_name = self.result
        if not isinstance(by_name, Mapping):
            by_name = dict.fromkeys(self.returned, by_name) if len(self.returned) == 1 else {}
        for name, output in self.returned.items():
            tensor = by_name.get(name)
            if not isinstance(tensor, torch.Tensor):
                advice = "return it, in a dict by name if there are several, or take it in `args`"
                raise Fault("unwritten", f"it gives no tensor for `{name}`; {advice}")
            if _kind(tensor) != _kind(output):
                raise Fault("wrong-value", f"its `{name}` is {_kind(tensor)}, not {_kind(output)}")
        return {name: by_name[name] for name in self.returned}

    def close(self) -> None:
        self.device.synchronize()
        self.graph = self.result = self.function = None
        for memory in self.memories:
            memory.close()
        self.device.release_memory()


def _kind(tensor: torch.Tensor) -> str:
    return f"{tensor.numel()} elements of {tensor.dtype} on {tensor.device}"


_bound: dict[int, Bound] = {}
_numbers = itertools.count()


@functools.cache
def _settings_of(file: str) -> settings.Settings:
    """The switches that importing it sets, which then hold for its own callables alone."""
    loading.load_file(file)
    own = settings.current()
    settings.apply(settings.DEFAULTS)
    return own


def bind(
    function: loading.Function,
    import_folder: str,
    arguments: list[Buffer | float],
    returned: dict[str, Buffer],
    launch: str,
) -> dict[str, Any]:
    """Calls it once, and captures it if it is to be replayed and can be."""
    if import_folder not in sys.path:
        sys.path.insert(0, import_folder)
    own_settings = _settings_of(function["file"])
    bound = Bound(Callable(function["name"], loading.load_function(function), own_settings))
    device = bound.device
    free_bytes = device.free_bytes()
    try:
        bound.arguments = [bound.map(it) if isinstance(it, dict) else it for it in arguments]
        bound.returned = {name: bound.map(buffer) for name, buffer in returned.items()}
        with bound.subject.active():
            if function["setup"]:
                bound.function = set_up(bound.subject, bound.arguments)
            bound.call()
            if launch == "graph" and not device.waits_for_gpu(bound.call):
                bound.graph = device.capture(bound.call)
        bound.deliver()
    except Exception:
        bound.close()
        raise
    number = next(_numbers)
    _bound[number] = bound
    return {
        "number": number,
        "launch": "stream" if bound.graph is None else "graph",
        "own_bytes": max(0, free_bytes - device.free_bytes()),
    }


def describe(number: int) -> dict[str, Any]:
    bound = _bound[number]
    kernels = None if bound.graph is None else bound.graph.kernels
    if kernels is None:
        with bound.subject.active():
            kernels = bound.device.trace_kernels(lambda: bound.function(*bound.arguments))
    libraries = installation.versions()
    if any("cudnn" in kernel["kernel"] for kernel in kernels):
        libraries.append(f"cuDNN {_cudnn_version()}")
    return {"launches": kernels, "libraries": libraries}


def _cudnn_version() -> str:
    number = torch.backends.cudnn.version()
    # Before version 9, the minor number had one digit.
    major, rest = divmod(number, 10_000 if number >= 90_000 else 1000)
    return f"{major}.{rest // 100}.{rest % 100}"


def launch(number: int, is_cold: bool) -> float:
    """Its time. The outputs are in place when this returns."""
    bound = _bound[number]
    if is_cold:
        bound.device.unpin(bound.shared)
    with bound.subject.active():
        if bound.graph is None:
            time_ns = bound.device.time_call(bound.run, is_cold)
        else:
            time_ns = bound.device.time_replay(bound.graph, is_cold)
    bound.deliver()
    return time_ns


def repeat(number: int, counts: list[int]) -> float:
    """Runs of launches back to back, and the time of the last run."""
    bound = _bound[number]

    def run(count: int) -> None:
        for _ in range(count):
            bound.run()

    with bound.subject.active():
        times = [bound.device.time_call(functools.partial(run, n), False) for n in counts]
    return times[-1]


def run_for_profiler(number: int) -> None:
    bound = _bound[number]
    with bound.subject.active():
        bound.device.run_for_profiler(lambda: bound.function(*bound.arguments))


def release(number: int) -> None:
    _bound.pop(number).close()
