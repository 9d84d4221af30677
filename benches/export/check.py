"""Checks on a GPU the exports that write.py made, and times the best of them against PyTorch.

python benches/export/check.py DIR
"""

import importlib
import multiprocessing
import sys
import traceback
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import torch
from behaviour import check_refusals, check_search, check_streams_and_threads
from cases import ATTENTIONS, BEST, EXPERIMENTS, GEMMS, OTHERS, package_of
from peers import agree_with_pytorch, time_against_pytorch
from references import agree_at, agree_at_random_shapes


def load(folder: Path, experiment: str) -> Any:
    sys.path.insert(0, str(folder / package_of(experiment)))
    return importlib.import_module(package_of(experiment))


def checks_of(experiment: str) -> list[Callable[[Any], str]]:
    checks: list[Callable[[Any], str]] = []
    if experiment in GEMMS + ATTENTIONS:
        checks += [agree_with_pytorch, check_streams_and_threads]
    if experiment in GEMMS:
        checks += [check_search, check_refusals]
    if experiment in OTHERS:
        checks.append(partial(agree_at, OTHERS[experiment]))
    if experiment in BEST:
        checks.append(agree_at_random_shapes)
    return checks


def run_checks(folder: Path, experiment: str) -> bool:
    passes = True
    for check in checks_of(experiment):
        try:
            print(f"{experiment}: {check(load(folder, experiment))}", flush=True)
        except Exception:
            print(f"{experiment}: FAILED\n{traceback.format_exc()}", flush=True)
            passes = False
    return passes


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    folder = Path(sys.argv[1]).resolve()
    # A process for each, since a fault on the GPU spoils its process. This one has no context yet.
    fork = multiprocessing.get_context("fork")
    pools = [ProcessPoolExecutor(1, fork) for _ in EXPERIMENTS]
    runs = [
        pool.submit(run_checks, folder, experiment)
        for pool, experiment in zip(pools, EXPERIMENTS, strict=True)
    ]
    failed = [
        name
        for name, run in zip(EXPERIMENTS, runs, strict=True)
        if run.exception() or not run.result()
    ]
    for pool in pools:
        pool.shutdown()

    print(f"\n{torch.cuda.get_device_name()}, PyTorch {torch.__version__}")
    for experiments in (GEMMS, ATTENTIONS):
        time_against_pytorch(
            {name: load(folder, name) for name in experiments if name not in failed}
        )
    sys.exit(f"failed: {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    main()
