"""Four 3×3 convolutions with a ReLU after each, in NCHW or in NHWC."""

from collections.abc import Callable

import torch
from torch import Tensor, nn

INPUT_CHANNELS = 8
CHANNELS = 128
LAYERS = 4
SIDE = 56


def inputs(images: int, bits: int) -> tuple[Tensor]:
    dtype = torch.bfloat16 if bits == 16 else torch.float32
    return (torch.randn(images, INPUT_CHANNELS, SIDE, SIDE, device="cuda", dtype=dtype),)


def network() -> nn.Module:
    layers = []
    for channels in [INPUT_CHANNELS] + [CHANNELS] * (LAYERS - 1):
        conv = nn.Conv2d(channels, CHANNELS, 3, padding=1, bias=False, device="cuda")
        nn.init.kaiming_normal_(conv.weight)
        layers += [conv, nn.ReLU(inplace=True)]
    return nn.Sequential(*layers).requires_grad_(False)


def forward(example: Tensor, channels_last: bool) -> Callable[[Tensor], Tensor]:
    # It keeps fp32 off the Tensor Cores, and changes nothing in bf16.
    torch.backends.cudnn.allow_tf32 = False
    model = network().to(example.dtype)
    # ANCHOR: layout
    layout = torch.channels_last if channels_last else torch.contiguous_format
    model = model.to(memory_format=layout)

    def step(images: Tensor) -> Tensor:
        return model(images.to(memory_format=layout))

    # ANCHOR_END: layout
    return step
