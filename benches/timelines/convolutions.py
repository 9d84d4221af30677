"""A residual network: its layout, and how its batches reach the GPU."""

from functools import partial

import torch
import torch.nn.functional as F
from case import BF16, DEVICE, Case, Step, inference, integers, placed, random, training
from torch import Tensor, nn

NCHW, NHWC = torch.contiguous_format, torch.channels_last


class Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.conv1, self.conv2 = (
            nn.Conv2d(channels, channels, 3, padding=1, bias=False) for _ in range(2)
        )
        self.norm1, self.norm2 = nn.BatchNorm2d(channels), nn.BatchNorm2d(channels)

    def forward(self, x: Tensor) -> Tensor:
        return F.relu(x + self.norm2(self.conv2(F.relu(self.norm1(self.conv1(x))))))


def network(layout: torch.memory_format) -> nn.Module:
    def layers() -> nn.Module:
        stem = nn.Conv2d(8, 128, 4, stride=4)
        down = nn.Conv2d(128, 256, 2, stride=2)
        head = nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(256, 1000)
        return nn.Sequential(stem, Residual(128), down, Residual(256), Residual(256), *head)

    model = placed(layers, torch.float16)
    for parameter in model.parameters():
        if parameter.dim() == 4:
            parameter.data = parameter.data.contiguous(memory_format=layout)
    return model


def images(layout: torch.memory_format) -> Tensor:
    return random(128, 8, 224, 224, dtype=torch.float16).contiguous(memory_format=layout)


def classify(layout: torch.memory_format) -> Step:
    return inference(network(layout).eval(), images(layout))


def train(layout: torch.memory_format) -> Step:
    model, batch, labels = network(layout), images(layout), integers(1000, 128)
    optimizer = torch.optim.SGD(model.parameters(), lr=1e-4, momentum=0.9)
    return training(lambda: F.cross_entropy(model(batch), labels), optimizer)


def fed(pinned: bool) -> Step:
    model, batch = network(NHWC).eval(), images(NHWC).cpu()
    batch = batch.pin_memory() if pinned else batch
    return inference(lambda: model(batch.to(DEVICE, non_blocking=pinned)))


def prefetched() -> Step:
    model, batch = network(NHWC).eval(), images(NHWC).cpu().pin_memory()
    buffers, copies = [images(NHWC), images(NHWC)], torch.cuda.Stream()

    def step() -> object:
        compute = torch.cuda.current_stream()
        compute.wait_stream(copies)
        copies.wait_stream(compute)
        buffers.reverse()
        with torch.cuda.stream(copies):
            buffers[1].copy_(batch, non_blocking=True)
        return model(buffers[0])

    return inference(step)


def mixer(permuted: bool) -> Step:
    """Pointwise layers written for images, with a permutation on either side of each."""
    layers = [placed(lambda: nn.Linear(256, 256)) for _ in range(4)]
    start = random(64, 256, 56, 56) if permuted else random(64, 56, 56, 256)

    def step() -> Tensor:
        x = start
        for layer in layers:
            x = (
                layer(x.permute(0, 2, 3, 1).contiguous()).permute(0, 3, 1, 2).contiguous()
                if permuted
                else layer(x)
            )
        return x

    return inference(step)


def download(pinned: bool) -> Step:
    x, weight = random(8192, 2048), random(2048, 2048)
    result = torch.empty(8192, 2048, dtype=BF16, pin_memory=True)
    return (
        (lambda: result.copy_(x @ weight, non_blocking=True))
        if pinned
        else (lambda: (x @ weight).cpu())
    )


LAYOUTS = [
    Case("conv-nchw", partial(classify, NCHW), "layout-conversions", "conv-nhwc", stacks=True),
    Case("conv-nhwc", partial(classify, NHWC), healthy=True),
    Case(
        "conv-train-nchw",
        partial(train, NCHW),
        "layout-conversions",
        "conv-train-nhwc",
        shapes=False,
        schedule=True,
    ),
    Case("conv-train-nhwc", partial(train, NHWC), healthy=True, schedule=True),
    Case("mixer-permuted", partial(mixer, True), "layout-conversions", "mixer-direct"),
    Case("mixer-direct", partial(mixer, False), healthy=True),
]
TRANSFERS = [
    Case(
        "feed-pageable", partial(fed, False), "pageable-transfers", "feed-prefetched", stacks=True
    ),
    Case("feed-pinned", partial(fed, True), "pageable-transfers", "feed-prefetched", shapes=False),
    Case("feed-prefetched", prefetched, healthy=True, steps=5),
    Case("download-pageable", partial(download, False), "pageable-transfers", "download-pinned"),
    Case("download-pinned", partial(download, True)),
]
