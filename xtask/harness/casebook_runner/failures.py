"""What goes wrong, as `casebook` is told of it."""

import os
import traceback
from typing import Any

PACKAGE = os.path.dirname(__file__)


class Fault(Exception):
    """A failed check. `kind` is the key of a `FaultKind`."""

    def __init__(self, kind: str, detail: str) -> None:
        super().__init__(detail)
        self.kind = kind


class SetupError(Fault):
    """The comparison cannot be made as it was asked for. No callable is to blame."""

    def __init__(self, detail: str) -> None:
        super().__init__("setup", detail)


def first_line(error: BaseException) -> str:
    message = str(error).strip().partition("\n")[0]
    return f"{type(error).__name__}: {message}" if message else type(error).__name__


def describe(error: BaseException) -> dict[str, Any]:
    if isinstance(error, Fault):
        return {"kind": error.kind, "detail": str(error), "traceback": None}
    return {"kind": "crash", "detail": first_line(error), "traceback": users_traceback(error)}


def users_traceback(error: BaseException) -> str | None:
    """None if no code but ours was running."""
    report = traceback.TracebackException.from_exception(error)
    link: traceback.TracebackException | None = report
    while link is not None:
        link.stack[:] = [frame for frame in link.stack if not _is_ours(frame.filename)]
        link = link.__cause__ or link.__context__
    if not report.stack and not isinstance(error, SyntaxError):
        return None
    return "".join(report.format()).rstrip()


def _is_ours(filename: str) -> bool:
    return filename.startswith((PACKAGE, "<frozen importlib"))
