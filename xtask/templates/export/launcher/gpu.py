"""One GPU: its builds, and the streams on which a plan runs."""

from pathlib import Path

import torch

from . import driver, programs
from .description import Target
from .errors import UnsupportedError
from .plan import Plan
from .programs import HostFunction, Kernel, Tensors
from .tensors import DTYPES

MAIN_STREAM = 0


class Gpu:
    def __init__(self, index: int, folder: Path, targets: dict[str, Target]) -> None:
        properties = torch.cuda.get_device_properties(index)
        self.index = index
        self.device = torch.device("cuda", index)
        self.name: str = properties.name
        self.architecture = f"sm_{properties.major}{properties.minor}"
        if self.architecture not in targets:
            raise UnsupportedError(
                f"the builds are for {', '.join(targets)}, and {self.name} is {self.architecture}; "
                f"export again with --arch {self.architecture}"
            )
        driver.check_version()
        target = targets[self.architecture]
        self.names = target["names"] | {"sms": properties.multi_processor_count}
        self._folder = folder
        self._builds = target["builds"]
        self._programs: dict[str, Kernel | HostFunction] = {}
        self._side_streams: dict[int, torch.cuda.Stream] = {}

    def is_capturing(self) -> bool:
        with torch.cuda.device(self.index):
            return torch.cuda.is_current_stream_capturing()

    def run(self, plan: Plan, tensors: Tensors) -> None:
        """Queues the plan on the current stream. Other streams fork from it, and join it again.

        All scratch memory is allocated before the fork and freed after the join, so PyTorch's
        allocator need not know of the other streams.
        """
        tensors = tensors | self._allocate_scratch(plan)
        with driver.on_device(self.index):
            loaded = [self._program(call.step["build"]) for call in plan.calls]
            call_scratch = [
                self._allocate_bytes(program.scratch_bytes(call))
                for program, call in zip(loaded, plan.calls, strict=True)
            ]
            main = torch.cuda.current_stream(self.index)
            sides = self._side_streams_of(plan)
            streams = sides | {MAIN_STREAM: main}
            for side in sides.values():
                side.wait_stream(main)
            try:
                for program, call, scratch in zip(loaded, plan.calls, call_scratch, strict=True):
                    stream = streams[call.step["stream"]]
                    for earlier in call.step["waits_for"]:
                        stream.wait_stream(streams[earlier])
                    address = 0 if scratch is None else scratch.data_ptr()
                    program.launch(plan, call, tensors, address, stream.cuda_stream)
            finally:
                for side in sides.values():
                    main.wait_stream(side)

    def _program(self, key: str) -> Kernel | HostFunction:
        if key not in self._programs:
            self._programs[key] = programs.load(self._folder, self._builds[key], self.index)
        return self._programs[key]

    def _allocate_scratch(self, plan: Plan) -> Tensors:
        scratch = {}
        for name, buffer in plan.config["scratch"].items():
            allocate = torch.zeros if buffer["zeroed"] else torch.empty
            dtype = DTYPES[buffer["dtype"]]
            scratch[name] = allocate(plan.extents[name], dtype=dtype, device=self.device)
        return scratch

    def _allocate_bytes(self, count: int) -> torch.Tensor | None:
        return torch.empty(count, dtype=torch.uint8, device=self.device) if count else None

    def _side_streams_of(self, plan: Plan) -> dict[int, torch.cuda.Stream]:
        steps = plan.config["steps"]
        numbers = {number for step in steps for number in (step["stream"], *step["waits_for"])}
        numbers.discard(MAIN_STREAM)
        for number in numbers - self._side_streams.keys():
            self._side_streams[number] = torch.cuda.Stream(self.index)
        return {number: self._side_streams[number] for number in numbers}
