"""Everything that needs a GPU. The tests put a stand-in for the CPU in its place."""

import contextlib
import gc
import json
import random
import statistics
import time
import uuid
import warnings
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple
from unittest import mock

import torch

from . import driver
from .failures import SetupError
from .tracing import chrome_trace

# Long enough for Python to queue a replay and its events.
HOLD_CYCLES = 400_000
# Replacement is not strictly by age, so reading L2's size once would leave lines behind.
EVICTION_FACTOR = 3
THREADS = 256
BYTES_PER_THREAD = 16
LINE_BYTES = 128
# After a launch the GPU is watched for up to this long, in case another thread gives it work.
WATCH_S = 0.0006
# A wait for an idle GPU takes far less than this longer than usual.
BUSY_WAIT_S = 0.00005


class Graph(NamedTuple):
    replay: Callable[[], None]
    result: Any
    # None with a driver that cannot name them.
    kernels: list[dict[str, Any]] | None


class Device:
    """The first visible GPU."""

    def __init__(self) -> None:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            if torch.version.cuda is None:
                raise SetupError(f"no GPU: PyTorch {torch.__version__} is built without CUDA")
            if not torch.cuda.is_available():
                raise SetupError("PyTorch finds no GPU; check `nvidia-smi`")
        self.place = torch.device("cuda", 0)
        torch.zeros(1, device=self.place)  # makes the context
        self.generators = [torch.default_generator, torch.cuda.default_generators[0]]
        self._driver = driver.Driver()
        self._start, self._end = self._driver.event(), self._driver.event()
        self._capture_stream = torch.cuda.Stream()
        self._properties = torch.cuda.get_device_properties(0)
        self._load_kernels()
        block_bytes = THREADS * BYTES_PER_THREAD
        self._blocks = EVICTION_FACTOR * self._driver.attribute(driver.L2_BYTES) // block_bytes
        self._zeros = torch.zeros(self._blocks * block_bytes, dtype=torch.uint8, device=self.place)
        self._idle_wait_s = statistics.median(self._wait_s() for _ in range(25))
        self._random = random.Random()
        gc.freeze()  # spares every collection the objects of PyTorch's import

    def _load_kernels(self) -> None:
        ptx = Path(__file__).with_name("support.ptx").read_text()
        can_pin = self._properties.major >= 8
        if not can_pin:
            ptx = ptx.partition("// From Ampere on:")[0]
        target = "sm_80" if can_pin else "sm_60"
        module = self._driver.load(f".version 7.4\n.target {target}\n.address_size 64\n{ptx}")
        self._hold = self._driver.function(module, "casebook_hold")
        self._evict = self._driver.function(module, "casebook_evict")
        self._unpin = self._driver.function(module, "casebook_unpin") if can_pin else None

    def describe(self) -> dict[str, Any]:
        attribute = self._driver.attribute
        domain, bus, slot = map(attribute, (driver.PCI_DOMAIN, driver.PCI_BUS, driver.PCI_DEVICE))
        # Memory moves data on both edges of its clock.
        bits_per_s = 2000 * attribute(driver.MEMORY_KHZ) * attribute(driver.MEMORY_BUS_BITS)
        return {
            "gpu": self._properties.name,
            "architecture": f"sm_{self._properties.major}{self._properties.minor}",
            "uuid": f"GPU-{uuid.UUID(bytes=self._driver.uuid())}",
            "pci_address": f"{domain:08x}:{bus:02x}:{slot:02x}.0",
            "l2_bytes": attribute(driver.L2_BYTES),
            "peak_bytes_per_s": bits_per_s // 8 or None,
            "cuda_version": self._driver.version(),
            "sms": self._properties.multi_processor_count,
            "memory_bytes": self._properties.total_memory,
            "registers_per_sm": attribute(driver.SM_REGISTERS),
            "shared_bytes_per_sm": attribute(driver.SM_SHARED_BYTES),
        }

    def synchronize(self) -> None:
        """Waits for every stream, and goes back to the default one."""
        torch.cuda.synchronize(self.place)
        torch.cuda.set_stream(torch.cuda.default_stream(self.place))

    def free_bytes(self) -> int:
        return torch.cuda.mem_get_info(self.place)[0]

    def release_memory(self) -> None:
        # A graph that was freed later would take cuBLAS's workspace from the graphs then in use.
        gc.collect()
        torch.cuda.empty_cache()

    def unpin(self, buffers: Iterable[torch.Tensor]) -> None:
        """Takes back any claim that a kernel has made on L2 for these bytes."""
        for buffer in buffers:
            skipped = -buffer.data_ptr() % LINE_BYTES
            lines = (buffer.numel() - skipped) // LINE_BYTES
            if self._unpin and buffer.device == self.place and lines > 0:
                blocks = -(-lines // THREADS)
                self._driver.launch(
                    self._unpin, blocks, THREADS, buffer.data_ptr() + skipped, lines
                )

    def _flush_l2(self) -> None:
        with contextlib.suppress(driver.DriverError):  # not every GPU has persisting lines
            self._driver.call("cuCtxResetPersistingL2Cache")
        self._driver.launch(self._evict, self._blocks, THREADS, self._zeros.data_ptr())

    def time_replay(self, graph: Graph, is_cold: bool) -> float:
        if is_cold:
            self._flush_l2()
        self._driver.launch(self._hold, 1, 1, HOLD_CYCLES)
        self._driver.call("cuEventRecord", self._start, driver.STREAM)
        graph.replay()
        time_ns = self._elapsed_ns()
        self._driver.call("cuCtxSynchronize")  # so that the watch starts from an idle GPU
        return self._with_late_work(time_ns)

    def time_call(self, call: Callable[[], None], is_cold: bool) -> float:
        """From an idle GPU until it is idle again, so that work on any stream counts."""
        if is_cold:
            self._flush_l2()
        self._driver.call("cuCtxSynchronize")
        self._driver.call("cuEventRecord", self._start, driver.STREAM)
        call()
        self._driver.call("cuCtxSynchronize")
        return self._with_late_work(self._elapsed_ns())

    def _with_late_work(self, time_ns: float) -> float:
        """Work that a thread launches just too late counts too. Any later, it misses the check."""
        deadline = time.perf_counter() + self._random.uniform(0, WATCH_S)
        while time.perf_counter() < deadline:
            time.sleep(0)  # lets other threads run
            if self._driver.is_stream_busy() or self._wait_s() > self._idle_wait_s + BUSY_WAIT_S:
                time_ns = self._elapsed_ns()
        return time_ns

    def _elapsed_ns(self) -> float:
        self._driver.call("cuEventRecord", self._end, driver.STREAM)
        self._driver.call("cuEventSynchronize", self._end)
        return self._driver.elapsed_ns(self._start, self._end)

    def _wait_s(self) -> float:
        started = time.perf_counter()
        self._driver.call("cuCtxSynchronize")
        return time.perf_counter() - started

    def waits_for_gpu(self, call: Callable[[], Any]) -> bool:
        """Spots most calls that cannot be captured, as a failed capture costs the process."""
        with (
            warnings.catch_warnings(record=True) as caught,
            mock.patch.object(
                torch._C, "_cuda_synchronize", wraps=torch._C._cuda_synchronize
            ) as spy,
        ):
            warnings.simplefilter("always")
            torch.cuda.set_sync_debug_mode("warn")
            try:
                call()
            finally:
                torch.cuda.set_sync_debug_mode("default")
        return spy.called or any("called a synchronizing" in str(w.message) for w in caught)

    def capture(self, call: Callable[[], Any]) -> Graph:
        """After an exception from this, PyTorch's allocator and generators cannot be trusted."""
        graph = torch.cuda.CUDAGraph()
        self.synchronize()
        gc.disable()  # freeing an older graph would end the capture
        try:
            with torch.cuda.stream(self._capture_stream), warnings.catch_warnings():
                warnings.filterwarnings("ignore", "The CUDA Graph is empty")
                call()  # libraries set themselves up for each stream, which a capture forbids
                torch.cuda.synchronize(self.place)
                graph.capture_begin()
                result = call()
                kernels = None
                with contextlib.suppress(AttributeError, driver.DriverError):
                    kernels = self._driver.captured_kernels(self._capture_stream.cuda_stream)
                graph.capture_end()
        finally:
            gc.enable()
        # What it launched outside the capture is running now.
        self.synchronize()
        # While any graph waits for its first launch, the kernels of all others start later.
        graph.replay()
        self.synchronize()
        return Graph(graph.replay, result, kernels)

    def trace_kernels(self, call: Callable[[], Any]) -> list[dict[str, Any]]:
        """For a call that has no graph. The profiler does not report local memory."""

        def work() -> None:
            call()
            self.synchronize()

        events = json.loads(chrome_trace(work, with_host=False))["traceEvents"]
        kernels = [event for event in events if event.get("cat") == "kernel"]
        return [
            {
                "kernel": event["name"],
                "grid": event["args"].get("grid", [0, 0, 0]),
                "registers": event["args"].get("registers per thread", 0),
                "local_bytes": 0,
                "shared_bytes": event["args"].get("shared memory", 0),
            }
            for event in sorted(kernels, key=lambda event: event["ts"])
        ]

    def run_for_profiler(self, call: Callable[[], Any]) -> None:
        """`casebook_hold` comes first, and marks in the profile where the call's kernels start."""
        self.synchronize()
        self._driver.call("cuProfilerStart")
        self._driver.launch(self._hold, 1, 1, 0)
        call()
        self.synchronize()
        self._driver.call("cuProfilerStop")
