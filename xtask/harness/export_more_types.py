"""Run an exporter on a build with FP8, 8-bit, 4-bit or fp64 buffers, or with float scalars.

    export_more_types.py EXPORTER.py REQUEST.json

An exporter's code is part of the key of all its builds. Adding these types from outside leaves
the other builds, and so their measurements, as they are. Two 4-bit values travel as one byte.
"""

import importlib
import sys
from pathlib import Path

from build_request import Argument


def extend_cute() -> None:
    import cutlass
    import export_cute

    export_cute.DTYPES |= {
        "f64": cutlass.Float64,
        "e4m3": cutlass.Float8E4M3FN,
        "e5m2": cutlass.Float8E5M2,
        "i8": cutlass.Int8,
        "u8": cutlass.Uint8,
        "i4x2": cutlass.Uint8,
        "u4x2": cutlass.Uint8,
    }
    integer_or_pointer = export_cute.placeholder

    def placeholder(argument: Argument) -> object:
        is_float = argument == Argument("f32", rank=0)
        return cutlass.Float32(0) if is_float else integer_or_pointer(argument)

    export_cute.placeholder = placeholder


def extend_cutile() -> None:
    import cuda.tile as ct
    import export_cutile

    export_cutile.DTYPES |= {
        "f64": ct.float64,
        "e4m3": ct.float8_e4m3fn,
        "e5m2": ct.float8_e5m2,
        "i8": ct.int8,
        "u8": ct.uint8,
        "i4x2": ct.uint8,
        "u4x2": ct.uint8,
    }


def extend_triton() -> None:
    import export_triton

    export_triton.DTYPES |= {
        "f64": "fp64",
        "e4m3": "fp8e4nv",
        "e5m2": "fp8e5",
        "i8": "i8",
        "u8": "u8",
        "i4x2": "u8",
        "u4x2": "u8",
    }


EXTENSIONS = {
    "export_cute": extend_cute,
    "export_cute_portable": extend_cute,
    "export_cutile": extend_cutile,
    "export_triton": extend_triton,
}


def main() -> None:
    exporter = Path(sys.argv.pop(1)).stem
    EXTENSIONS[exporter]()
    importlib.import_module(exporter).main()


if __name__ == "__main__":
    main()
