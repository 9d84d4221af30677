"""Scores `casebook diagnose` on the traces that record.py wrote.

    python benches/timelines/score.py CASEBOOK TRACES_DIR [NAME_PREFIX ...]

A slow case should have its fault as its first finding, and its cure should not have it at all.
A healthy case should have no finding. The labels are model-labelled.
"""

import json
import subprocess
import sys
from collections import Counter
from pathlib import Path
from typing import Any

# A cure that gains less than this says nothing of its fault.
LEAST_SPEEDUP = 1.1


def diagnose(casebook: str, traces: list[Path]) -> dict[str, Any]:
    command = [casebook, "diagnose", "--json", *map(str, traces)]
    report = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    return {Path(timeline["file"]).stem: timeline for timeline in report["timelines"]}


def checks(name: str, labels: dict[str, Any], found: list[str]) -> dict[str, bool]:
    label, results = labels[name], {}
    cure = labels.get(label["cure"])
    if cure and label["ms"] / cure["ms"] >= LEAST_SPEEDUP:
        results["fault is found"] = label["fault"] in found
        results["fault is first"] = found[:1] == [label["fault"]]
    cured = {other["fault"] for other in labels.values() if other["cure"] == name}
    if cured:
        results["cure is clear"] = cured.isdisjoint(found)
    if label["healthy"]:
        results["healthy has none"] = not found
    return results


def main() -> None:
    casebook, folder, prefixes = sys.argv[1], Path(sys.argv[2]), tuple(sys.argv[3:]) or ("",)
    labels = {path.stem: json.loads(path.read_text()) for path in folder.glob("*.label")}
    traces = [path for path in sorted(folder.glob("*.json")) if path.name.startswith(prefixes)]
    passed: Counter[str] = Counter()
    total: Counter[str] = Counter()
    print(f"{'case':26} {'timed':>7} {'traced':>7} {'guess':>7} {'gain':>5}  findings")
    for name, timeline in diagnose(casebook, traces).items():
        label, findings = labels[name], timeline["findings"]
        results = checks(name, labels, [finding["id"] for finding in findings])
        total.update(results.keys())
        passed.update(check for check, holds in results.items() if holds)
        traced, guess = (
            ns / label["steps"] / 1e6
            for ns in (timeline["span_ns"], timeline["metrics"]["step-time"])
        )
        cure = labels.get(label["cure"])
        gain = f"{1 - cure['ms'] / label['ms']:.0%}" if cure else ""
        found = ", ".join(f"{finding['id']} {finding['share']:.0%}" for finding in findings)
        failed = "".join(f"  NOT: {check}" for check, holds in results.items() if not holds)
        print(f"{name:26} {label['ms']:7.3f} {traced:7.3f} {guess:7.3f} {gain:>5}  {found}{failed}")
    for check, count in total.items():
        print(f"{check}: {passed[check]} of {count}")


if __name__ == "__main__":
    main()
