"""PyTorch's global switches. Each callable keeps its own, so that it cannot set another's."""

import contextlib
import functools
from collections.abc import Callable
from typing import Any

import torch

Settings = list[Any]
Switch = tuple[Callable[[], Any], Callable[[Any], Any]]

# An old switch for TF32 comes before the new ones, since setting it also sets them.
BACKEND_SWITCHES = [
    "cudnn.allow_tf32",
    "fp32_precision",
    "cudnn.fp32_precision",
    "cudnn.conv.fp32_precision",
    "cudnn.rnn.fp32_precision",
    "cuda.matmul.fp32_precision",
    "mkldnn.matmul.fp32_precision",
    "cuda.matmul.allow_fp16_reduced_precision_reduction",
    "cuda.matmul.allow_bf16_reduced_precision_reduction",
    "cuda.matmul.allow_fp16_accumulation",
    "cudnn.enabled",
    "cudnn.benchmark",
    "cudnn.deterministic",
]
ATTENTION_BACKENDS = ["flash", "mem_efficient", "math", "cudnn"]


def _switches() -> list[Switch]:
    switches: list[Switch] = [
        (torch.get_float32_matmul_precision, torch.set_float32_matmul_precision),
        (torch.is_grad_enabled, torch.set_grad_enabled),
        (torch.get_default_dtype, torch.set_default_dtype),
        (torch.is_autocast_enabled, torch.set_autocast_enabled),
        (torch._C._get_deterministic_algorithms, torch._C._set_deterministic_algorithms),
    ]
    # Not every version has every switch.
    for path in BACKEND_SWITCHES:
        *owners, name = path.split(".")
        with contextlib.suppress(AttributeError, AssertionError):
            owner = functools.reduce(getattr, owners, torch.backends)
            getattr(owner, name)
            switches.append(
                (functools.partial(getattr, owner, name), functools.partial(setattr, owner, name))
            )
    cuda = torch.backends.cuda
    for name in ATTENTION_BACKENDS:
        with contextlib.suppress(AttributeError):
            switches.append(
                (getattr(cuda, f"{name}_sdp_enabled"), getattr(cuda, f"enable_{name}_sdp"))
            )
    return switches


SWITCHES = _switches()
DEFAULTS: Settings = [read() for read, _ in SWITCHES]


def current() -> Settings:
    values = list(DEFAULTS)
    for index, (read, _) in enumerate(SWITCHES):
        # An old switch for TF32 cannot be read once a new one has been set.
        with contextlib.suppress(RuntimeError):
            values[index] = read()
    return values


def apply(settings: Settings) -> None:
    if settings != current():
        for (_, write), value in zip(SWITCHES, settings, strict=True):
            write(value)
