"""Times a variant's configs at one shape, also while the caller is capturing a CUDA graph."""

import functools

import torch

from . import driver
from .choice import NoSearchError, by_search
from .gpu import MAIN_STREAM, Gpu
from .plan import Plan
from .programs import Tensors

# Writing this empties L2, and keeps the GPU busy while the host queues what is timed.
FLUSH_BYTES = 256 << 20
# A slower host needs it written more often.
FLUSH_COUNTS = (1, 4, 16)


def fastest(gpu: Gpu, plans: dict[int, Plan], tensors: Tensors) -> int:
    """Waits for the GPU, and may write the outputs."""
    try:
        if gpu.is_capturing():
            return beside_capture(gpu, plans, tensors)
        return on_current_stream(gpu, plans, tensors)
    except torch.cuda.OutOfMemoryError:
        raise NoSearchError("there is too little free memory to time the configs") from None


def beside_capture(gpu: Gpu, plans: dict[int, Plan], tensors: Tensors) -> int:
    """Runs on a stream that the capture does not see.

    The caller's tensors hold nothing until the graph is replayed, so zeros take their place.
    """
    advice = "so call it once at this shape before the capture"
    if any(tensor.dtype == torch.int32 for tensor in tensors.values()):
        raise NoSearchError(f"a search needs the real values of its integers, {advice}")
    calls = [call for plan in plans.values() for call in plan.calls]
    if any(call.step["stream"] != MAIN_STREAM or call.step["waits_for"] for call in calls):
        raise NoSearchError(f"its other streams may be part of the capture, {advice}")
    with driver.relaxed_capture_mode(), torch.cuda.stream(private_stream(gpu.index)):
        zeros = {name: torch.zeros_like(tensor) for name, tensor in tensors.items()}
        return on_current_stream(gpu, plans, zeros)


@functools.cache
def private_stream(device_index: int) -> torch.cuda.Stream:
    """PyTorch hands out its streams in turn, so one of those could be the one that is capturing."""
    return torch.cuda.ExternalStream(driver.create_stream(device_index), device_index)


def on_current_stream(gpu: Gpu, plans: dict[int, Plan], tensors: Tensors) -> int:
    flush = torch.empty(FLUSH_BYTES, dtype=torch.uint8, device=gpu.device)
    stream = torch.cuda.current_stream(gpu.index)
    for plan in plans.values():
        gpu.run(plan, tensors)  # loads its builds

    def queue_timed(plan: Plan) -> tuple[torch.cuda.Event, torch.cuda.Event]:
        for count in FLUSH_COUNTS:
            start, end = (torch.cuda.Event(enable_timing=True) for _ in range(2))
            for _ in range(count):
                flush.zero_()
            start.record(stream)
            gpu.run(plan, tensors)
            end.record(stream)
            # If the GPU is already past `start`, the span may hold a wait for the host. That would
            # count against a config for each launch and scratch buffer that it has.
            if not start.query():
                break
        return start, end

    def time_round(configs: list[int]) -> list[float]:
        spans = [queue_timed(plans[config]) for config in configs]
        stream.synchronize()
        return [start.elapsed_time(end) for start, end in spans]

    return by_search(plans, time_round)
