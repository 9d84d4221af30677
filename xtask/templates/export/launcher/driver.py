"""The few calls to the CUDA driver that PyTorch does not offer."""

import contextlib
import ctypes
import functools
import math
from collections.abc import Iterator, Sequence
from ctypes import byref, c_char_p, c_int, c_uint, c_uint64, c_void_p
from typing import Any

from .description import Extents, TensorMap
from .errors import LaunchError, UnsupportedError

OLDEST_DRIVER = 13000
MAX_DYNAMIC_SHARED_BYTES = 8  # CUfunction_attribute
CLUSTER_DIMENSION, CLUSTER_SCHEDULING_POLICY, PROGRAMMATIC_SERIALIZATION = 4, 5, 6
SPREAD_CLUSTERS = 1
NON_BLOCKING_STREAM = 1
RELAXED_CAPTURE_MODE = 2
NO_INTERLEAVE, L2_PROMOTION_128_BYTES, FILL_WITH_ZEROS = 0, 2, 0
TENSOR_MAP_WORDS = 16
TENSOR_MAP_ALIGNMENT_BYTES = 128
# Drivers up to 13.1 set a flag that is wrong for a small tensor. Triton and CUTLASS clear it too.
LAST_DRIVER_WITH_WRONG_FLAG = 13010
SMALL_TENSOR_BYTES = 128 << 10
WRONG_FLAG = 1 << 21


class LaunchAttribute(ctypes.Structure):
    _fields_ = (("id", c_int), ("padding", c_int), ("value", c_uint * 16))


class LaunchConfig(ctypes.Structure):
    _fields_ = (
        ("grid", c_uint * 3),
        ("block", c_uint * 3),
        ("shared_bytes", c_uint),
        ("stream", c_void_p),
        ("attributes", ctypes.POINTER(LaunchAttribute)),
        ("attribute_count", c_uint),
    )


@functools.cache
def library() -> ctypes.CDLL:
    return ctypes.CDLL("libcuda.so.1")


def call(function: str, *arguments: Any) -> None:
    status = getattr(library(), function)(*arguments)
    if status != 0:
        text = c_char_p()
        library().cuGetErrorString(status, byref(text))
        raise LaunchError(f"{function} failed with {status}: {(text.value or b'').decode()}")


@functools.cache
def version() -> int:
    number = c_int()
    call("cuDriverGetVersion", byref(number))
    return number.value


def check_version() -> None:
    if version() < OLDEST_DRIVER:
        cuda = f"{version() // 1000}.{version() % 1000 // 10}"
        raise UnsupportedError(f"the driver is for CUDA {cuda}; the builds need 13 (driver 580)")


@functools.cache
def primary_context(device_index: int) -> c_void_p:
    device, context = c_int(), c_void_p()
    call("cuDeviceGet", byref(device), device_index)
    call("cuDevicePrimaryCtxRetain", byref(context), device)
    return context


@contextlib.contextmanager
def on_device(device_index: int) -> Iterator[None]:
    """Enters the context that PyTorch uses, which a new thread does not have yet."""
    call("cuCtxPushCurrent_v2", primary_context(device_index))
    try:
        yield
    finally:
        call("cuCtxPopCurrent_v2", byref(c_void_p()))


def create_stream(device_index: int) -> int:
    stream = c_uint64()
    with on_device(device_index):
        call("cuStreamCreate", byref(stream), NON_BLOCKING_STREAM)
    return stream.value


@contextlib.contextmanager
def relaxed_capture_mode() -> Iterator[None]:
    """Lets this thread allocate memory, and wait for other streams, during a capture."""
    mode = c_int(RELAXED_CAPTURE_MODE)
    call("cuThreadExchangeStreamCaptureMode", byref(mode))
    try:
        yield
    finally:
        call("cuThreadExchangeStreamCaptureMode", byref(mode))


def load_kernel(cubin: bytes, name: str) -> c_void_p:
    module, kernel = c_void_p(), c_void_p()
    call("cuModuleLoadData", byref(module), cubin)
    call("cuModuleGetFunction", byref(kernel), module, name.encode())
    return kernel


def allow_shared_memory(kernel: c_void_p, dynamic_bytes: int) -> None:
    """The limit is only ever raised, as graphs may hold larger launches of the same kernel."""
    allowed = c_int()
    call("cuFuncGetAttribute", byref(allowed), MAX_DYNAMIC_SHARED_BYTES, kernel)
    if dynamic_bytes > allowed.value:
        try:
            call("cuFuncSetAttribute", kernel, MAX_DYNAMIC_SHARED_BYTES, dynamic_bytes)
        except LaunchError as error:
            raise LaunchError(f"a block cannot have {dynamic_bytes} shared bytes") from error


def pointers_to(values: Sequence[Any]) -> ctypes.Array[c_void_p]:
    """The caller keeps `values` alive for as long as this is in use."""
    return (c_void_p * len(values))(*map(ctypes.addressof, values))


def launch(
    kernel: c_void_p,
    arguments: Sequence[Any],
    stream: int,
    *,
    grid: Extents,
    block: Extents,
    shared_bytes: int,
    cluster_blocks: int = 1,
    overlaps_previous: bool = False,
) -> None:
    attributes = []
    if cluster_blocks > 1:
        attributes.append(LaunchAttribute(CLUSTER_DIMENSION, 0, (cluster_blocks, 1, 1)))
        attributes.append(LaunchAttribute(CLUSTER_SCHEDULING_POLICY, 0, (SPREAD_CLUSTERS,)))
    if overlaps_previous:
        attributes.append(LaunchAttribute(PROGRAMMATIC_SERIALIZATION, 0, (1,)))
    if shared_bytes:
        allow_shared_memory(kernel, shared_bytes)
    array = (LaunchAttribute * len(attributes))(*attributes)
    config = LaunchConfig(grid, block, shared_bytes, stream, array, len(attributes))
    call("cuLaunchKernelEx", byref(config), kernel, pointers_to(arguments), None)


def encode_tensor_map(
    expected: TensorMap, address: int, extents: Extents, element_bytes: int
) -> ctypes.Array[c_uint64]:
    """For a row-major tensor. The driver takes its dimensions from the innermost."""
    storage = ctypes.create_string_buffer(8 * TENSOR_MAP_WORDS + TENSOR_MAP_ALIGNMENT_BYTES)
    offset = -ctypes.addressof(storage) % TENSOR_MAP_ALIGNMENT_BYTES
    encoded = (c_uint64 * TENSOR_MAP_WORDS).from_buffer(storage, offset)
    rank = len(extents)
    stride_bytes = [element_bytes * math.prod(extents[axis:]) for axis in reversed(range(rank))]
    call(
        "cuTensorMapEncodeTiled",
        encoded,
        expected["data_type"],
        rank,
        c_void_p(address),
        (c_uint64 * rank)(*reversed(extents)),
        (c_uint64 * rank)(*stride_bytes),
        (c_uint * rank)(*reversed(expected["box_extents"])),
        (c_uint * rank)(*[1] * rank),
        NO_INTERLEAVE,
        expected["swizzle"],
        L2_PROMOTION_128_BYTES,
        FILL_WITH_ZEROS,
    )
    is_small = element_bytes * math.prod(extents) <= SMALL_TENSOR_BYTES
    if is_small and version() <= LAST_DRIVER_WITH_WRONG_FLAG:
        encoded[1] &= ~WRONG_FLAG
    return encoded
