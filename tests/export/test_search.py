"""An export's search, on a stand-in for PyTorch and the driver that keeps a clock."""

import contextlib
import sys
import unittest
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock, patch

sys.path.insert(0, str(Path(__file__).parents[2] / "xtask/templates/export"))

with patch.dict(sys.modules, torch=MagicMock()):
    from launcher import search

FLUSH_TIME = 85
TENSORS = {"a": SimpleNamespace(dtype="bf16")}


def plan(gpu_time, host_time=10, stream=0):
    calls = [SimpleNamespace(step={"stream": stream, "waits_for": []})]
    return SimpleNamespace(gpu_time=gpu_time, host_time=host_time, calls=calls)


class Machine:
    """The host queues work at `host_clock`, and the GPU ends all of it at `gpu_clock`."""

    index, device = 0, "cuda"

    def __init__(self, capturing=False):
        self.capturing = capturing
        self.host_clock = self.gpu_clock = 0
        self.scopes, self.launches = set(), []
        self.torch = MagicMock(int32="i32")
        self.torch.empty().zero_ = lambda: self.queue(FLUSH_TIME)
        self.torch.zeros_like = lambda tensor: "zeros"
        self.torch.cuda.OutOfMemoryError = MemoryError
        self.torch.cuda.Event = lambda enable_timing: Event(self)
        self.torch.cuda.stream = lambda stream: self.scope("private stream")
        self.torch.cuda.current_stream().synchronize = self.synchronize

    def fastest(self, *plans, tensors=TENSORS):
        driver = MagicMock(relaxed_capture_mode=lambda: self.scope("relaxed"))
        with patch.multiple(search, torch=self.torch, driver=driver):
            return search.fastest(self, dict(enumerate(plans)), tensors)

    @contextlib.contextmanager
    def scope(self, name):
        self.scopes.add(name)
        yield
        self.scopes.remove(name)

    def is_capturing(self):
        return self.capturing

    def queue(self, duration):
        self.gpu_clock = max(self.gpu_clock, self.host_clock) + duration

    def synchronize(self):
        self.host_clock = max(self.gpu_clock, self.host_clock)

    def run(self, plan, tensors):
        self.host_clock += plan.host_time
        self.queue(plan.gpu_time)
        self.launches.append((set(self.scopes), tensors))


class Event:
    def __init__(self, machine):
        self.machine = machine

    def record(self, stream):
        self.machine.queue(0)
        self.time = self.machine.gpu_clock

    def query(self):
        return self.time <= self.machine.host_clock

    def elapsed_time(self, end):
        return end.time - self.time


class Search(unittest.TestCase):
    def test_the_time_that_the_host_takes_to_launch_a_config_does_not_count(self):
        self.assertEqual(Machine().fastest(plan(22), plan(20, host_time=600)), 1)

    def test_during_a_capture_no_launch_reaches_its_stream_or_the_callers_tensors(self):
        machine = Machine(capturing=True)
        self.assertEqual(machine.fastest(plan(22), plan(20)), 1)
        for launch in machine.launches:
            self.assertEqual(launch, ({"relaxed", "private stream"}, {"a": "zeros"}))
        self.assertEqual(machine.scopes, set())

    def test_during_a_capture_indices_and_other_streams_are_never_launched(self):
        indices = {"rows": SimpleNamespace(dtype="i32")}
        for tensors, stream in [(indices, 0), (TENSORS, 1)]:
            machine, plans = Machine(capturing=True), [plan(1), plan(2, stream=stream)]
            with self.assertRaisesRegex(search.NoSearchError, "before the capture"):
                machine.fastest(*plans, tensors=tensors)
            self.assertEqual(machine.launches, [])
            self.assertEqual(Machine().fastest(*plans, tensors=tensors), 0)

    def test_a_lack_of_memory_ends_the_search_and_not_the_call(self):
        machine = Machine()
        machine.torch.empty.side_effect = MemoryError
        with self.assertRaisesRegex(search.NoSearchError, "too little free memory"):
            machine.fastest(plan(1), plan(2))
