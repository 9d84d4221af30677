"""Checks a PyTorch callable's sources without running them, and writes their texts by path."""

import json
import symtable
import sys
from pathlib import Path

from build_request import BuildRequest


def main() -> None:
    request = BuildRequest.from_command_line()
    texts = {}
    for path in sorted(filter(Path.is_file, Path("kernels").rglob("*"))):
        text = texts[path.as_posix()] = path.read_text(encoding="utf-8")
        if path.suffix != ".py":
            continue  # the source of an extension, which the GPU host compiles
        try:
            compile(text, str(path), "exec")
        except SyntaxError as error:
            sys.exit(f"{path}:{error.lineno}: syntax error: {error.msg}")
        if path.samefile(request.source) and not binds(text, request.function):
            sys.exit(f"error: {path} does not define `{request.function}`")
    request.out.write_text(json.dumps(texts), encoding="utf-8")


def binds(text: str, name: str) -> bool:
    """Whether the module defines, assigns or imports this name."""
    symbols = symtable.symtable(text, "source", "exec").get_symbols()
    bound = {each.get_name() for each in symbols if each.is_assigned() or each.is_imported()}
    return name in bound or "import *" in text


if __name__ == "__main__":
    main()
