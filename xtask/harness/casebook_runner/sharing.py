"""Maps another process's GPU memory into this one, through CUDA IPC."""

import ctypes

import torch

from .driver import Driver

LAZY_ENABLE_PEER_ACCESS = 1


class Handle(ctypes.Structure):
    """CUipcMemHandle"""

    _fields_ = [("reserved", ctypes.c_ubyte * 64)]


class SharedMemory:
    def __init__(self, handle: str, size: int) -> None:
        """`handle` is in hexadecimal, and `size` is that of the part to map, in bytes."""
        self._driver, self._address = Driver(), ctypes.c_uint64()
        self._driver.call(
            "cuIpcOpenMemHandle_v2",
            ctypes.byref(self._address),
            Handle.from_buffer_copy(bytes.fromhex(handle)),
            LAZY_ENABLE_PEER_ACCESS,
        )
        self.__cuda_array_interface__ = {
            "version": 2,
            "shape": (size,),
            "typestr": "|u1",
            "data": (self._address.value, False),
        }

    def bytes(self) -> torch.Tensor:
        return torch.as_tensor(self, device="cuda")

    def close(self) -> None:
        """Must come before the owner frees it."""
        self._driver.call("cuIpcCloseMemHandle", self._address)
