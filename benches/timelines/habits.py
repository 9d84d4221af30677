"""The habits of real scripts: timing loops, autocast, autotuning and hand-written parts."""

from functools import partial

import convolutions
import torch
import torch.nn.functional as F
import transformer
from case import BF16, DEVICE, Case, Step, graphed, inference, integers, placed, random, training
from torch import Tensor, nn
from torch.utils.data import DataLoader


def waited(step: Step) -> Step:
    return lambda: (step(), torch.cuda.synchronize())


def activation() -> Step:
    x = random(8192, 4096)
    return waited(lambda: F.gelu(x))


def layers(waits: bool) -> Step:
    x, weight = random(2048, 2048), random(2048, 2048)

    def step() -> None:
        for _ in range(20):
            x @ weight
            if waits:
                torch.cuda.synchronize()

    return step


def descent(foreach: bool) -> Step:
    model = placed(lambda: nn.Sequential(*(nn.Linear(1024, 1024) for _ in range(24))))
    x, parameters = random(16384, 1024), list(model.parameters())
    velocities = [torch.zeros_like(parameter) for parameter in parameters]

    def step() -> None:
        gradients = torch.autograd.grad(model(x).mean(), parameters)
        with torch.no_grad():
            if foreach:
                torch._foreach_lerp_(velocities, gradients, 0.1)
                torch._foreach_add_(parameters, velocities, alpha=-1e-3)
                return
            for parameter, velocity, gradient in zip(
                parameters, velocities, gradients, strict=True
            ):
                velocity.mul_(0.9).add_(0.1 * gradient)
                parameter -= 1e-3 * velocity

    return waited(step)


def mixed_precision() -> Step:
    model = placed(lambda: transformer.Decoder(1024, 4, 8192), torch.float32)
    tokens = integers(8192, 16, 1024)

    def loss() -> Tensor:
        with torch.autocast("cuda", BF16):
            return F.cross_entropy(model(tokens).flatten(0, 1), tokens.flatten())

    step = training(loss, torch.optim.AdamW(model.parameters()))
    return lambda: step().item()


def autotuned() -> Step:
    torch.backends.cudnn.benchmark = True
    return convolutions.classify(convolutions.NHWC)


def loaded(pinned: bool) -> Step:
    samples = torch.randn(2048, 4096)
    model = placed(lambda: nn.Sequential(nn.Linear(4096, 4096), nn.GELU(), nn.Linear(4096, 4096)))
    batches = list(DataLoader([samples] * 2, batch_size=None, pin_memory=pinned))
    return inference(lambda: [model(x.to(DEVICE, non_blocking=pinned).to(BF16)) for x in batches])


def capped_attention(compiled: bool) -> Step:
    def attend(q: Tensor, k: Tensor, v: Tensor) -> Tensor:
        return (30 * torch.tanh(q @ k.mT / 240)).softmax(-1) @ v

    operands = (random(8, 16, 2048, 64) for _ in range(3))
    return inference(
        torch.compile(attend) if compiled else F.scaled_dot_product_attention, *operands
    )


def classifier() -> Step:
    layer, x = placed(lambda: nn.Linear(1024, 32768)), random(8192, 1024)
    return inference(lambda: layer(x).softmax(-1))


def replayed(case: Case) -> Case:
    cure = case.cure and f"{case.cure}-replayed"
    build = case.build
    return Case(f"{case.name}-replayed", lambda: graphed(build()), case.fault, cure, case.healthy)


LOOPS = [
    Case("timed-activation", activation, healthy=True, steps=8),
    Case("timed-activation-marked", activation, healthy=True, schedule=True, steps=20),
    Case("wait-each-layer", partial(layers, True), "host-synchronization", "wait-never"),
    Case("wait-never", partial(layers, False), healthy=True),
    Case("descent-by-hand", partial(descent, False), "multi-tensor-optimizer", "descent-foreach"),
    Case("descent-foreach", partial(descent, True), healthy=True),
    Case("mixed-precision", mixed_precision, healthy=True, schedule=True, stacks=True),
    Case("loader-pageable", partial(loaded, False), "pageable-transfers", "loader-pinned"),
    Case("loader-pinned", partial(loaded, True)),
    Case("classifier", classifier, healthy=True, shapes=False),
    Case("capped-sdpa", partial(capped_attention, False), healthy=True),
]
REPLAYED = [
    replayed(case)
    for case in [*transformer.PREFILL, *convolutions.LAYOUTS]
    if not case.cold and "train" not in case.name
]
AUTOTUNED = [Case("autotuned-cold", autotuned, healthy=True, cold=True)]
COMPILED = Case(
    "capped-compiled", partial(capped_attention, True), "materialized-attention", "capped-sdpa"
)
