"""The best GEMMs and attentions against PyTorch's own."""

import statistics
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import torch
from cases import ATTENTION_SHAPES, GEMM_SHAPES, Sizes
from torch.nn.functional import scaled_dot_product_attention

HEAD_DIM = 128
# Rounding once to bf16 is off by 2^-9 at most, and attention also rounds its weights.
LARGEST_ERROR = 2**-8
ROUNDS = 30
FLUSH_BYTES = 256 << 20


def matmul(a: torch.Tensor, b: torch.Tensor) -> torch.Tensor:
    return a @ b.T


def attention(q: torch.Tensor, k: torch.Tensor, v: torch.Tensor, causal: int) -> torch.Tensor:
    return scaled_dot_product_attention(q, k, v, is_causal=bool(causal))


def normal(*shape: int) -> torch.Tensor:
    return torch.randn(shape, device="cuda", dtype=torch.bfloat16)


def arguments_at(sizes: Sizes) -> tuple[Any, ...]:
    if "m" in sizes:
        return normal(sizes["m"], sizes["k"]), normal(sizes["n"], sizes["k"])
    shape = sizes["batch"], sizes["heads"], sizes["seq"], HEAD_DIM
    return normal(*shape), normal(*shape), normal(*shape), sizes["causal"]


def peer_and_shapes(package: Any) -> tuple[Callable[..., torch.Tensor], list[Sizes]]:
    is_gemm = package.__name__.startswith("gemm")
    return (matmul, GEMM_SHAPES) if is_gemm else (attention, ATTENTION_SHAPES)


def agree_with_pytorch(package: Any) -> str:
    """Every config that takes the shape, against PyTorch in fp32."""
    peer, shapes = peer_and_shapes(package)
    listed = [shape["sizes"] for shape in package.EXPERIMENT.description["shapes"].values()]
    configs = range(len(package.EXPERIMENT.variants["best"].function["configs"]))
    errors = []
    for sizes in shapes:
        assert sizes not in listed
        arguments = arguments_at(sizes)
        expected = peer(*(x.float() if torch.is_tensor(x) else x for x in arguments))
        for config in [None, *configs]:
            out = torch.full_like(expected, torch.nan, dtype=torch.bfloat16).contiguous()
            try:
                actual = package.best(*arguments, out=out, config=config)
            except package.UnsupportedError:
                if config is None:
                    raise
                continue
            error = float((actual.float() - expected).norm() / expected.norm())
            assert error <= LARGEST_ERROR, f"config {config} is off by {error} at {sizes}"
            errors.append(error)
    return f"{len(errors)} calls agree at {len(shapes)} shapes, within {max(errors):.1e}"


def captured(call: Callable[[], Any]) -> torch.cuda.CUDAGraph:
    call()
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        call()
    return graph


def median_microseconds(graphs: list[torch.cuda.CUDAGraph]) -> list[float]:
    """They take turns, with a cold L2."""
    flush = torch.empty(FLUSH_BYTES, dtype=torch.uint8, device="cuda")
    spans: list[list[Any]] = [[] for _ in graphs]
    for _ in range(ROUNDS):
        for graph, of_graph in zip(graphs, spans, strict=True):
            start, end = (torch.cuda.Event(enable_timing=True) for _ in range(2))
            flush.zero_()
            start.record()
            graph.replay()
            end.record()
            of_graph.append((start, end))
    torch.cuda.synchronize()
    return [1000 * statistics.median(a.elapsed_time(b) for a, b in each) for each in spans]


def host_microseconds(call: Callable[[], Any]) -> float:
    call()
    times = []
    for _ in range(ROUNDS):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return 1e6 * statistics.median(times)


def time_against_pytorch(packages: dict[str, Any]) -> None:
    """Prints PyTorch's time over each package's, by the nearest shape and by default."""
    if not packages:
        return
    peer, shapes = peer_and_shapes(next(iter(packages.values())))
    for sizes in shapes[:3]:
        arguments = arguments_at(sizes)
        graphs = [captured(partial(peer, *arguments))]
        for package in packages.values():
            graphs.append(captured(partial(package.best, *arguments, config="nearest")))
            graphs.append(captured(partial(package.best, *arguments)))
        theirs, *ours = median_microseconds(graphs)
        print(f"{sizes}: PyTorch {theirs:.1f} µs")
        for name, nearest, searched in zip(packages, ours[::2], ours[1::2], strict=True):
            print(f"  {name}: nearest {theirs / nearest:.2f}×, searched {theirs / searched:.2f}×")
    smallest = arguments_at(shapes[-1])
    for name, function in [("PyTorch", peer), *((n, p.best) for n, p in packages.items())]:
        print(f"host time of {name}: {host_microseconds(partial(function, *smallest)):.0f} µs")
