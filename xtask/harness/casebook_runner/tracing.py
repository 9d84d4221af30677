"""Records calls with the PyTorch profiler."""

import tempfile
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

from torch.profiler import ProfilerActivity, profile


def chrome_trace(work: Callable[[], Any], *, with_host: bool) -> bytes:
    """`work` must wait for the GPU before it returns."""
    activities = [ProfilerActivity.CUDA] + [ProfilerActivity.CPU] * with_host
    with warnings.catch_warnings(), tempfile.TemporaryDirectory() as folder:
        warnings.simplefilter("ignore")
        with profile(activities=activities) as profiler:
            work()
        trace = Path(folder, "trace.json")
        profiler.export_chrome_trace(str(trace))
        return trace.read_bytes()
