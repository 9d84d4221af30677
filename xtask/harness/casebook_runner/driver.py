"""The CUDA driver through ctypes, for what PyTorch lacks and for the clock itself."""

import ctypes
from ctypes import byref, c_char_p, c_float, c_int, c_size_t, c_uint, c_uint64, c_void_p
from typing import Any

# The default stream, on which PyTorch and an extension that names no stream both launch.
STREAM = c_void_p(0)
KERNEL_NODE = 0
NOT_READY = 600
# Of CUfunction_attribute.
STATIC_SHARED_BYTES, LOCAL_BYTES, REGISTERS = 1, 3, 4
# Of CUdevice_attribute.
PCI_BUS, PCI_DEVICE, MEMORY_KHZ, MEMORY_BUS_BITS, L2_BYTES, PCI_DOMAIN = 33, 34, 36, 37, 38, 50
SM_SHARED_BYTES, SM_REGISTERS = 81, 82


class DriverError(RuntimeError):
    pass


class KernelNode(ctypes.Structure):
    """CUDA_KERNEL_NODE_PARAMS_v2"""

    _fields_ = [
        ("function", c_void_p),
        ("grid", c_uint * 3),
        ("block", c_uint * 3),
        ("shared_bytes", c_uint),
        ("parameters", c_void_p),
        ("extra", c_void_p),
        ("kernel", c_void_p),
        ("context", c_void_p),
    ]


class Driver:
    """It works in the context that PyTorch has made current."""

    def __init__(self) -> None:
        # PyDLL keeps the interpreter's lock, so no other thread slips work in between two calls.
        self.library = ctypes.PyDLL("libcuda.so.1")
        self.device = self._get(c_int, "cuCtxGetDevice")

    def call(self, function: str, *arguments: Any) -> None:
        status = getattr(self.library, function)(*arguments)
        if status != 0:
            text = c_char_p()
            self.library.cuGetErrorString(status, byref(text))
            raise DriverError(f"CUDA error: {(text.value or b'unknown').decode()}")

    def _get(self, kind: Any, function: str, *arguments: Any) -> Any:
        """The result of a function that writes it through its first argument."""
        result = kind()
        self.call(function, byref(result), *arguments)
        return result

    def attribute(self, which: int) -> int:
        return self._get(c_int, "cuDeviceGetAttribute", which, self.device).value

    def version(self) -> int:
        return self._get(c_int, "cuDriverGetVersion").value

    def uuid(self) -> bytes:
        return bytes(self._get(ctypes.c_ubyte * 16, "cuDeviceGetUuid", self.device))

    def event(self) -> c_void_p:
        return self._get(c_void_p, "cuEventCreate", 0)

    def elapsed_ns(self, start: c_void_p, end: c_void_p) -> float:
        return self._get(c_float, "cuEventElapsedTime", start, end).value * 1e6

    def is_stream_busy(self) -> bool:
        return self.library.cuStreamQuery(STREAM) == NOT_READY

    def load(self, ptx: str) -> c_void_p:
        return self._get(c_void_p, "cuModuleLoadData", ptx.encode())

    def function(self, module: c_void_p, name: str) -> c_void_p:
        return self._get(c_void_p, "cuModuleGetFunction", module, name.encode())

    def launch(self, function: c_void_p, blocks: int, threads: int, *words: int) -> None:
        values = [c_uint64(word) for word in words]
        pointers = (c_void_p * len(values))(*map(ctypes.addressof, values))
        self.call(
            "cuLaunchKernel", function, blocks, 1, 1, threads, 1, 1, 0, STREAM, pointers, None
        )

    def captured_kernels(self, stream: int) -> list[dict[str, Any]]:
        """The kernels so far of the capture that is under way on `stream`."""
        status, graph, count = c_int(), c_void_p(), c_size_t()
        outputs = byref(status), None, byref(graph), None, None
        self.call("cuStreamGetCaptureInfo_v2", c_void_p(stream), *outputs)
        self.call("cuGraphGetNodes", graph, None, byref(count))
        nodes = (c_void_p * count.value)()
        if count.value > 0:
            self.call("cuGraphGetNodes", graph, nodes, byref(count))
        kernels = []
        for node in map(c_void_p, nodes):
            kind = c_int()
            self.call("cuGraphNodeGetType", node, byref(kind))
            if kind.value == KERNEL_NODE:
                kernels.append(self._describe(node))
        return kernels

    def _describe(self, node: c_void_p) -> dict[str, Any]:
        launch = KernelNode()
        self.call("cuGraphKernelNodeGetParams_v2", node, byref(launch))
        function = c_void_p(launch.function)
        if not function:
            function = self._get(c_void_p, "cuKernelGetFunction", c_void_p(launch.kernel))

        def attribute(which: int) -> int:
            return self._get(c_int, "cuFuncGetAttribute", which, function).value

        return {
            "kernel": self._get(c_char_p, "cuFuncGetName", function).value.decode(),
            "grid": list(launch.grid),
            "registers": attribute(REGISTERS),
            "local_bytes": attribute(LOCAL_BYTES),
            "shared_bytes": attribute(STATIC_SHARED_BYTES) + launch.shared_bytes,
        }
