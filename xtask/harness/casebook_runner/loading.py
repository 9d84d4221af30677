"""Imports the user's files, and finds the functions in them."""

import ast
import difflib
import functools
import importlib.machinery
import importlib.util
import re
import sys
from collections.abc import Iterable
from pathlib import Path
from types import ModuleType
from typing import Any, TypedDict

from .failures import SetupError

# With any of these, a file can define a name that its text does not hold.
DYNAMIC_NAMES = re.compile(r"import \*|globals\(|__getattr__|setattr\(|exec\(")

_folders: list[Path] = []


class Function(TypedDict):
    file: str
    name: str
    keywords: dict[str, Any]
    # Whether it returns the callable that is timed.
    setup: bool


def check_names(functions: list[Function]) -> None:
    """Finds most missing functions and all syntax errors without running anything."""
    for function in functions:
        source = Path(function["file"]).read_bytes()
        tree = compile(source, function["file"], "exec", ast.PyCF_ONLY_AST)
        text = source.decode(errors="replace")
        name = function["name"].partition(".")[0]
        if name not in _bound_names(tree) and not DYNAMIC_NAMES.search(text):
            raise _missing(function, _bound_names(tree))


def _bound_names(tree: ast.AST) -> set[str]:
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            names.add(node.name)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif isinstance(node, ast.alias):
            names.add((node.asname or node.name).partition(".")[0])
    return names


def _missing(function: Function, names: Iterable[str]) -> SetupError:
    nearest = difflib.get_close_matches(function["name"], list(names), n=1)
    hint = f"; did you mean `{nearest[0]}`?" if nearest else ""
    return SetupError(f"{function['file']} has no function `{function['name']}`{hint}")


def find(function: Function) -> Any:
    """The function or class itself, without its keywords."""
    module = load_file(function["file"])
    try:
        target = functools.reduce(getattr, function["name"].split("."), module)
    except AttributeError:
        raise _missing(function, vars(module)) from None
    if not callable(target):
        kind = type(target).__name__
        raise SetupError(f"`{function['name']}` in {function['file']} is no function, but {kind}")
    return target


def load_function(function: Function) -> Any:
    return functools.partial(find(function), **function["keywords"])


def load_file(file: str) -> ModuleType:
    return _load(Path(file).resolve())


@functools.cache
def _load(path: Path) -> ModuleType:
    sys.dont_write_bytecode = True  # the folder is the user's
    _enter_folder(path.parent)
    imported = sys.modules.get(path.stem)
    if imported is not None and _file_of(imported) == path:
        return imported
    name = path.stem
    while name in sys.modules or not name.isidentifier():
        name = "_" + re.sub(r"\W", "_", name, flags=re.ASCII)
    loader = importlib.machinery.SourceFileLoader(name, str(path))
    spec = importlib.util.spec_from_file_location(name, path, loader=loader)
    assert spec is not None  # it has a loader
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    loader.exec_module(module)
    return module


def _enter_folder(folder: Path) -> None:
    """Lets a file import its neighbours, also where an earlier file had some of the same name."""
    for name, module in list(sys.modules.items()):
        top = name.partition(".")[0]
        if (folder / f"{top}.py").exists() or (folder / top).is_dir():
            file = _file_of(module)
            homes = [other for other in _folders if other != folder]
            if file and any(file == h / f"{top}.py" or h / top in file.parents for h in homes):
                del sys.modules[name]
    _folders.append(folder)
    sys.path.insert(0, str(folder))


def _file_of(module: ModuleType) -> Path | None:
    file = getattr(module, "__file__", None)
    return Path(file).resolve() if isinstance(file, str) else None
