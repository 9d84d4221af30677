"""Ways of running a step: compiled, on several streams, and with a collective."""

import time
from functools import partial

import torch
import torch.distributed as dist
import torch.nn.functional as F
from case import Case, Step, inference, placed, random
from torch import Tensor, nn


class Gated(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.scale = nn.Parameter(torch.ones(width))
        self.gate, self.up = (nn.Linear(width, 2 * width, bias=False) for _ in range(2))
        self.down = nn.Linear(2 * width, width, bias=False)

    def forward(self, x: Tensor) -> Tensor:
        wide = x.float()
        normed = (wide * torch.rsqrt(wide.pow(2).mean(-1, keepdim=True) + 1e-6)).to(
            x.dtype
        ) * self.scale
        return x + self.down(F.silu(self.gate(normed)) * self.up(normed))


def gated(rows: int, mode: str | None = None) -> Step:
    model = placed(lambda: nn.Sequential(*(Gated(1024) for _ in range(4))))
    return inference(torch.compile(model, mode=mode) if mode else model, random(rows, 1024))


def streams() -> Step:
    lanes = [(torch.cuda.Stream(), random(4096, 4096)) for _ in range(3)]

    def step() -> None:
        for stream, matrix in lanes:
            with torch.cuda.stream(stream):
                F.gelu(matrix @ matrix)

    return step


def collective() -> Step:
    dist.init_process_group("nccl", store=dist.HashStore(), rank=0, world_size=1)
    matrix, gathered = random(8192, 4096), random(8192, 8192)

    def step() -> None:
        product = matrix @ matrix.T
        dist.all_reduce(product, dist.ReduceOp.AVG)
        dist.all_gather_into_tensor(gathered, product)

    return step


def starved() -> Step:
    """The GPU waits for input, which no entry cures."""
    matrix = random(8192, 8192)

    def step() -> Tensor:
        with torch.profiler.record_function("load batch"):
            time.sleep(0.005)
        return matrix @ matrix

    return step


def clipped(on_host: bool) -> Step:
    """Clips each of some gradients by its norm."""
    gradients = [random(4096, 4096, dtype=torch.float32) for _ in range(16)]

    def step() -> None:
        for gradient in gradients:
            norm = gradient.norm()
            gradient.mul_(min(1.0, 1e4 / float(norm)) if on_host else (1e4 / norm).clamp(max=1))

    return step


def masked(indexed: bool) -> Step:
    x, weight = random(8192, 1024), random(1024, 1024)

    def step() -> None:
        for _ in range(8):
            y = x @ weight
            keep = y[:, 0] > 0
            (y[keep] if indexed else y * keep[:, None]).sum(0)

    return step


EAGER = [
    Case("gated-eager", partial(gated, 32768), "kernel-fusion", "gated-compiled", stacks=True),
    Case(
        "gated-eager-bare", partial(gated, 32768), "kernel-fusion", "gated-compiled", shapes=False
    ),
    Case("streams", streams, healthy=True),
    Case("starved", starved, healthy=True, schedule=True),
    Case(
        "clip-on-host",
        partial(clipped, True),
        "host-synchronization",
        "clip-on-device",
        shapes=False,
    ),
    Case("clip-on-device", partial(clipped, False)),
    Case("mask-indexed", partial(masked, True), "host-synchronization", "mask-multiplied"),
    Case("mask-multiplied", partial(masked, False)),
]
COLLECTIVE = [Case("collective", collective)]
COMPILED = [
    Case("gated-compiled", partial(gated, 32768, "default"), healthy=True, stacks=True),
    Case(
        "gated-small-compiled",
        partial(gated, 8, "default"),
        "launch-batching",
        "gated-small-replayed",
        steps=6,
    ),
    Case("gated-small-replayed", partial(gated, 8, "reduce-overhead"), steps=6),
    Case("gated-compiled-cold", partial(gated, 16384, "default"), healthy=True, cold=True, steps=6),
]
