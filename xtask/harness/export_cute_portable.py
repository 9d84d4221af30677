"""Run export_cute.py so that the library's host code needs no more than a baseline processor.

By default CuTe DSL compiles it for the building machine's, with AVX-512 if that has it. Measured
builds keep the default, since their host code is part of what makes a measurement fresh.
"""

import platform
from typing import Any

import export_cute
from cutlass import cute

BASELINE_PROCESSORS = {"x86_64": "x86-64", "aarch64": "generic"}


def main() -> None:
    machine = platform.machine()
    target = f"llvm -mtriple={machine}-unknown-linux-gnu -mcpu={BASELINE_PROCESSORS[machine]}"
    compile_for_this_machine = cute.compile

    def compile_for_baseline(*arguments: Any, options: str) -> Any:
        return compile_for_this_machine(*arguments, options=f"{options} --host-target '{target}'")

    cute.compile = compile_for_baseline
    export_cute.main()


if __name__ == "__main__":
    main()
