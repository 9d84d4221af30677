"""The line to `casebook`: a JSON message a line, on descriptors that no print can reach."""

import json
import os
import sys
from collections.abc import Iterator
from typing import Any, TextIO

_replies: TextIO | None = None
_prefix = ""


def open_channel(prefix: str) -> Iterator[dict[str, Any]]:
    """Takes over stdin and stdout, and leaves the user's code an empty stdin and stderr."""
    global _replies, _prefix
    requests = os.fdopen(os.dup(0), encoding="utf-8")
    _replies, _prefix = os.fdopen(os.dup(1), "w", encoding="utf-8"), prefix
    with open(os.devnull) as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return map(json.loads, requests)


def send(kind: str, content: Any) -> None:
    # The prefix and the line break set a message apart from what the interpreter's start printed.
    if _replies is not None:
        _replies.write(f"\n{_prefix}{json.dumps({kind: content}, allow_nan=False)}\n")
        _replies.flush()


def step(text: str, who: str | None = None) -> None:
    """Starts the time limit anew, and names the callable to blame for what goes wrong next."""
    send("step", {"text": text, "who": who})
