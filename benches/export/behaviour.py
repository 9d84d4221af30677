"""What an exported function promises besides its values."""

import warnings
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import torch
from peers import normal


def small_sample(package: Any, **sizes: int) -> Any:
    """At the workload's first check, with these sizes changed."""
    return package.EXPERIMENT.sample(next(iter(package.EXPERIMENT.description["shapes"])), **sizes)


def check_graph(function: Callable[..., Any], sample: Any, variant: str | None = None) -> None:
    """A replay must do all the work again, which includes clearing scratch memory."""
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        result = function(*sample.arguments)
    for _ in range(2):
        for output in result if isinstance(result, tuple) else [result]:
            output.fill_(7)
        graph.replay()
        accuracy = sample.accuracy(result, variant)
        assert accuracy.passes, f"from a graph: {accuracy}"


def check_streams_and_threads(package: Any) -> str:
    sample = small_sample(package)
    with ThreadPoolExecutor(1) as thread:
        assert sample.accuracy(thread.submit(package.best, *sample.arguments).result()).passes
    check_graph(package.best, sample)

    # The input is written late on another stream, so a launch on any other would read zeros.
    first, *rest = sample.arguments
    late, busy = torch.zeros_like(first), torch.empty(1 << 28, device="cuda")
    torch.cuda.synchronize()
    with torch.cuda.stream(torch.cuda.Stream()):
        for _ in range(20):
            busy.zero_()
        result = package.best(late.copy_(first), *rest)
        assert sample.accuracy(result).passes
    return "right from a new thread, from a graph and on another stream"


def check_search(package: Any) -> str:
    sample = small_sample(package)
    assert sample.accuracy(package.best(*sample.arguments, config="search")).passes

    # No call has had this shape, so the search happens during the capture.
    with warnings.catch_warnings():
        warnings.simplefilter("error", RuntimeWarning)
        check_graph(package.best, small_sample(package, m=24, k=2056))
    return "right after a search, also one during a capture"


def check_refusals(gemm: Any) -> str:
    a, b = normal(64, 64), normal(64, 64)
    assert torch.equal(gemm.best(a.view(4, 16, 64), b), gemm.best(a, b).view(4, 16, 64))
    calls = {
        "requires": lambda: gemm.best(normal(64, 60), normal(64, 60)),
        "not torch.bfloat16": lambda: gemm.best(a.float(), b),
        "not on a CUDA device": lambda: gemm.best(a.cpu(), b),
        "not contiguous": lambda: gemm.best(a, b.T),
        "multiple of 16 bytes": lambda: gemm.best(normal(4097)[1:].view(64, 64), b),
        "the other arguments make": lambda: gemm.best(a, normal(64, 128)),
        "not [n, k]": lambda: gemm.best(a, b.view(2, 32, 64)),
        "is empty": lambda: gemm.best(a[:0], b),
        "shares memory": lambda: gemm.best(a, b, out=a),
        "not [64, 64]": lambda: gemm.best(a, b, out=normal(32, 128)),
        "no backward pass": lambda: gemm.best(a.clone().requires_grad_(), b),
    }
    for cause, call in calls.items():
        try:
            call()
        except gemm.UnsupportedError as error:
            assert cause in str(error), error
        else:
            raise AssertionError(f"no error says: {cause}")
    return f"{len(calls)} bad calls refused"
