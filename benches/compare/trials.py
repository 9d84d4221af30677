"""How often `compare` and `triton.testing.do_bench` judge a pair rightly. It needs a GPU.

    python benches/compare/trials.py target/debug/casebook xtask/harness/compare-trials.json

The method page takes its table from that file.
"""

import argparse
import datetime
import json
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import products
import torch
from triton.testing import do_bench

# The before of each pair. The after is always `twenty`.
PAIRS = {"itself": "twenty", "gain": "twenty_one"}
# What any program pays before it can time these callables.
START_UP = "import torch, products; products.twenty(*products.inputs()); torch.cuda.synchronize()"
HEATING_CALLS, WALL_CLOCK_CALLS, WALL_CLOCK_TURNS = 500, 25, 40


def timed_run(command: list[str], trials: int = 1) -> tuple[bytes, float]:
    started = time.perf_counter()
    environment = os.environ | {"TRIALS": str(trials)}
    output = subprocess.check_output(command, cwd=Path(__file__).parent, env=environment)
    return output, time.perf_counter() - started


def compare(casebook: Path, before: str, trials: int) -> tuple[dict[str, Any], float]:
    sides = [f"products.py:{before}", "products.py:twenty", "--inputs", "products.py:trials"]
    options = ["--python", sys.executable, "--json"]
    output, seconds = timed_run([str(casebook.resolve()), "compare", *sides, *options], trials)
    return json.loads(output), seconds


def with_do_bench(before: str, trial: int) -> float:
    """With its default settings. The sides take turns at going first."""
    a, b = products.inputs()
    sides = [lambda: getattr(products, before)(a, b), lambda: products.twenty(a, b)]
    times = {side: do_bench(sides[side]) for side in ((0, 1), (1, 0))[trial % 2]}
    return times[0] / times[1]


def by_wall_clock(before: str) -> float:
    """The speed-up by neither tool: long runs in turns, on the host's clock."""
    a, b = products.inputs()
    for _ in range(HEATING_CALLS):
        products.twenty(a, b)
    totals = [0.0, 0.0]
    for side in (0, 1, 1, 0) * (WALL_CLOCK_TURNS // 2):
        function = (getattr(products, before), products.twenty)[side]
        torch.cuda.synchronize()
        started = time.perf_counter()
        for _ in range(WALL_CLOCK_CALLS):
            function(a, b)
        torch.cuda.synchronize()
        totals[side] += time.perf_counter() - started
    return totals[0] / totals[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("casebook", type=Path)
    parser.add_argument("results", type=Path)
    parser.add_argument("--trials", type=int, default=100)
    args = parser.parse_args()

    _, start_up_s = timed_run([sys.executable, "-B", "-c", START_UP])
    report, command_s = compare(args.casebook, PAIRS["gain"], trials=1)
    results = {
        "date": datetime.date.today().isoformat(),
        "gpu": report["gpu"],
        "libraries": report["libraries"],
        "start_up_s": start_up_s,
        "command_s": command_s,
        "pairs": {},
    }
    for name, before in PAIRS.items():
        report, compare_s = compare(args.casebook, before, args.trials)
        started = time.perf_counter()
        speedups = [with_do_bench(before, trial) for trial in range(args.trials)]
        do_bench_s = time.perf_counter() - started
        fields = ("after_ns", "speedup", "interval", "verdict", "rounds", "throttled", "launch")
        results["pairs"][name] = {
            "compare": [{field: case[field] for field in fields} for case in report["cases"]],
            "compare_s": compare_s,
            "do_bench": speedups,
            "do_bench_s": do_bench_s,
            "wall_clock_speedup": by_wall_clock(before),
        }
        args.results.write_text(json.dumps(results) + "\n")


if __name__ == "__main__":
    main()
