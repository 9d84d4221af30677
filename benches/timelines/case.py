"""What a recorded step is, and the pieces that several models share."""

from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor, nn

Step = Callable[[], object]
DEVICE = "cuda"
BF16 = torch.bfloat16


@dataclass(frozen=True)
class Case:
    """One step of one model, with its label and the way in which it is recorded."""

    name: str
    build: Callable[[], Step]
    fault: str | None = None
    """The entry that the case named in `cure` applies."""
    cure: str | None = None
    healthy: bool = False
    tf32: bool = False
    shapes: bool = True
    stacks: bool = False
    schedule: bool = False
    cold: bool = False
    """The trace starts before the first call, so it holds the warm-up."""
    steps: int = 3


def random(*shape: int, dtype: torch.dtype = BF16) -> Tensor:
    return torch.randn(*shape, device=DEVICE, dtype=dtype)


def integers(limit: int, *shape: int) -> Tensor:
    return torch.randint(limit, shape, device=DEVICE)


def placed(build: Callable[[], nn.Module], dtype: torch.dtype = BF16) -> nn.Module:
    with torch.device(DEVICE):
        return build().to(dtype)


def inference(model: Callable[..., object], *inputs: object) -> Step:
    return torch.no_grad()(lambda: model(*inputs))


def training(loss: Callable[[], Tensor], optimizer: torch.optim.Optimizer) -> Callable[[], Tensor]:
    def step() -> Tensor:
        optimizer.zero_grad()
        value = loss()
        value.backward()
        optimizer.step()
        return value.detach()

    return step


def graphed(step: Step) -> Step:
    side = torch.cuda.Stream()
    side.wait_stream(torch.cuda.current_stream())
    with torch.cuda.stream(side):
        for _ in range(3):
            step()
    torch.cuda.current_stream().wait_stream(side)
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        result = step()

    def replay() -> object:
        graph.replay()
        # The graph uses the tensors that `step` holds, so they must outlive it.
        return result, step

    return replay
