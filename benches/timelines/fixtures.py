"""Trims recorded traces to what `diagnose` reads, for tests/fixtures/timelines.

python benches/timelines/fixtures.py OUT_DIR TRACE ...
"""

import gzip
import json
import sys
from pathlib import Path
from typing import Any

FIELDS = ("ph", "cat", "name", "pid", "tid", "ts", "dur")
ARGUMENTS = ("correlation", "device", "bytes")
SHAPES = ("Input Dims", "Input type", "Concrete Inputs")
UNREAD_CATEGORIES = ("Trace", "gpu_user_annotation")


def trimmed(event: dict[str, Any]) -> dict[str, Any]:
    has_sizes = event["name"].endswith("mm") or "scaled_dot_product" in event["name"]
    kept = ARGUMENTS + SHAPES if has_sizes else ARGUMENTS
    arguments = {key: value for key, value in event.get("args", {}).items() if key in kept}
    return {key: event[key] for key in FIELDS} | {"args": arguments}


def main() -> None:
    for path in map(Path, sys.argv[2:]):
        content = path.read_bytes()
        trace = json.loads(gzip.decompress(content) if path.suffix == ".gz" else content)
        events = [event for event in trace["traceEvents"] if event["ph"] == "X"]
        events = [event for event in events if event["cat"] not in UNREAD_CATEGORIES]
        lines = ",\n".join(json.dumps(trimmed(event)) for event in events)
        devices = json.dumps(trace["deviceProperties"])
        text = f'{{"deviceProperties": {devices}, "traceEvents": [\n{lines}\n]}}\n'
        name = path.name.split(".")[0]
        Path(sys.argv[1], f"{name}.json.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    main()
