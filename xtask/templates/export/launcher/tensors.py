"""What the kernels assume of every tensor, checked before a launch."""

import torch

from . import dtypes
from .description import Buffer, Extents
from .errors import UnsupportedError
from .plan import ALIGNMENT_BYTES

DTYPES = {name: getattr(torch, dtype.in_torch) for name, dtype in dtypes.DTYPES.items()}


def check_tensor(name: str, tensor: torch.Tensor, buffer: Buffer) -> None:
    if not isinstance(tensor, torch.Tensor):
        raise TypeError(f"{name} must be a tensor, not {type(tensor).__name__}")
    if tensor.dtype != DTYPES[buffer["dtype"]]:
        raise UnsupportedError(f"{name} is {tensor.dtype}, not {DTYPES[buffer['dtype']]}")
    if not tensor.is_cuda:
        raise UnsupportedError(f"{name} is on {tensor.device}, not on a CUDA device")
    if tensor.layout != torch.strided or not tensor.is_contiguous():
        raise UnsupportedError(f"{name} is not contiguous; pass {name}.contiguous()")
    if tensor.data_ptr() % ALIGNMENT_BYTES:
        raise UnsupportedError(
            f"{name} does not start at a multiple of {ALIGNMENT_BYTES} bytes; pass {name}.clone()"
        )
    if tensor.requires_grad and torch.is_grad_enabled():
        raise UnsupportedError(
            f"{name} requires a gradient, and there is no backward pass; use torch.no_grad()"
        )


def common_device(tensors: dict[str, torch.Tensor]) -> int:
    """The index of the device that they are all on, or with no tensors of the current one."""
    indexes = {tensor.get_device() for tensor in tensors.values()}
    if len(indexes) > 1:
        places = ", ".join(f"{name} on {tensor.device}" for name, tensor in tensors.items())
        raise UnsupportedError(f"the tensors are on different devices: {places}")
    return indexes.pop() if indexes else torch.cuda.current_device()


def check_output(name: str, shape: Extents, tensors: dict[str, torch.Tensor]) -> None:
    """For an output that the caller gave. `tensors` holds it and all the others."""
    output = tensors[name]
    if output.shape != shape:
        raise UnsupportedError(f"{name} has the shape {list(output.shape)}, not {list(shape)}")
    for other_name, other in tensors.items():
        if other_name != name and overlap(output, other):
            raise UnsupportedError(f"{name} shares memory with {other_name}")


def overlap(one: torch.Tensor, other: torch.Tensor) -> bool:
    first, second = sorted([one, other], key=torch.Tensor.data_ptr)
    return second.data_ptr() < first.data_ptr() + first.nbytes
