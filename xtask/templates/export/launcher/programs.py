"""Loads a build, and calls it in the convention of its language."""

import ctypes
import functools
import math
from ctypes import c_float, c_int32, c_int64, c_void_p
from pathlib import Path
from typing import Any

import torch

from . import driver
from .description import Build, CompiledLaunch, Extents
from .errors import LaunchError
from .plan import Call, Plan

Tensors = dict[str, torch.Tensor]


class Kernel:
    """A cubin of cuTile, Triton or C++."""

    def __init__(self, file: Path, name: str, compiled: CompiledLaunch | None) -> None:
        self.handle = driver.load_kernel(file.read_bytes(), name)
        self.compiled = compiled

    def scratch_bytes(self, call: Call) -> int:
        """Triton's, for the tensor descriptors that a kernel makes itself."""
        if self.compiled is None:
            return 0
        blocks = math.prod(call.grid) * self.compiled["cluster_blocks"]
        return blocks * self.compiled["scratch_bytes_per_block"]

    def launch(self, plan: Plan, call: Call, tensors: Tensors, scratch: int, stream: int) -> None:
        compiled = self.compiled
        arguments = pack_arguments(plan, call, tensors, compiled)
        if compiled is None:
            driver.launch(
                self.handle,
                arguments,
                stream,
                grid=call.grid,
                block=call.block,
                shared_bytes=call.shared_bytes,
            )
            return
        # Triton's grid counts clusters. Its kernels end in pointers to scratch and to a profiler's.
        driver.launch(
            self.handle,
            [*arguments, c_void_p(scratch), c_void_p()],
            stream,
            grid=(call.grid[0] * compiled["cluster_blocks"], *call.grid[1:]),
            block=(compiled["threads"], 1, 1),
            shared_bytes=compiled["shared_bytes"],
            cluster_blocks=compiled["cluster_blocks"],
            overlaps_previous=compiled["overlaps_previous"],
        )


class HostFunction:
    """A library of CuTe DSL or C++, which launches its own kernels."""

    def __init__(self, file: Path, device_index: int) -> None:
        library = open_library(file)
        if hasattr(library, "cute_launch"):
            call_packed(library.cute_load, [cute_module(file), c_int32(device_index)])
            self.entry_point = library.cute_launch
        else:
            self.entry_point = library.casebook_launch

    def scratch_bytes(self, call: Call) -> int:
        return 0

    def launch(self, plan: Plan, call: Call, tensors: Tensors, scratch: int, stream: int) -> None:
        arguments = pack_arguments(plan, call, tensors, None)
        call_packed(self.entry_point, [*arguments, c_void_p(stream)])


def load(folder: Path, build: Build, device_index: int) -> Kernel | HostFunction:
    file = folder / build["file"]
    if build["kernel"] is None:
        return HostFunction(file, device_index)
    return Kernel(file, build["kernel"], build["launch"])


@functools.cache
def open_library(file: Path) -> ctypes.CDLL:
    try:
        return ctypes.CDLL(str(file))
    except OSError as error:
        advice = "it needs the processor family, and a C library as new, as the exporting machine's"
        raise LaunchError(f"cannot load {error}; {advice}") from None


@functools.cache
def cute_module(file: Path) -> Any:
    """A pointer to the handle of a CuTe DSL library's device code, which all devices share."""
    module = ctypes.pointer(c_void_p())
    call_packed(open_library(file).cute_init, [module])
    return module


def call_packed(function: Any, arguments: list[Any]) -> None:
    """Passes an array with a pointer to each argument, then one to the status."""
    status = c_int32()
    function(driver.pointers_to([*arguments, status]))
    if status.value != 0:
        raise LaunchError(f"the host function failed with the status {status.value}")


def strides_of(extents: Extents) -> list[int]:
    return [math.prod(extents[axis + 1 :]) for axis in range(len(extents))]


def pack_arguments(
    plan: Plan, call: Call, tensors: Tensors, compiled: CompiledLaunch | None
) -> list[Any]:
    tensor_maps = iter(compiled["tensor_maps"] if compiled else [])
    values: list[Any] = []
    for position, argument in enumerate(call.step["arguments"]):
        if argument["kind"] == "integer":
            values.append(c_int32(call.integers[position]))
            continue
        if argument["kind"] == "float" or argument["kind"] == "constant":
            values.append(c_float(call.floats[position]))
            continue
        tensor, extents = tensors[argument["buffer"]], plan.extents[argument["buffer"]]
        address = tensor.data_ptr()
        if argument["kind"] == "pointer":
            values.append(c_void_p(address))
        elif argument["kind"] == "array":
            index = c_int64 if argument["wide_indices"] else c_int32
            values += [c_void_p(address), *map(index, [*extents, *strides_of(extents)])]
        else:
            expected, element_bytes = next(tensor_maps), tensor.element_size()
            values.append(driver.encode_tensor_map(expected, address, extents, element_bytes))
            values += [*map(c_int32, extents), *map(c_int64, strides_of(extents))]
    return values
