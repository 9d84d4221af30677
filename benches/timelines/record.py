"""Records a profiler trace of every case, and times each without the profiler.

    python benches/timelines/record.py OUT_DIR [NAME_PREFIX ...]

Groups of cases warm up in parallel processes, and then take turns on the GPU.
"""

import fcntl
import json
import multiprocessing
import statistics
import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import convolutions
import execution
import habits
import held_out
import torch
import torch._dynamo  # Imported before the fork, so that every worker shares the cost.
import transformer
from case import Case, Step
from torch.profiler import ProfilerActivity, profile, schedule

GROUPS = [
    transformer.GENERATION,
    transformer.PREFILL,
    transformer.PRECISION,
    transformer.VOCABULARY,
    transformer.OPTIMIZERS,
    convolutions.LAYOUTS,
    convolutions.TRANSFERS,
    execution.EAGER,
    execution.COLLECTIVE,
    habits.LOOPS,
    habits.REPLAYED,
    habits.AUTOTUNED,
    [habits.COMPILED],
    held_out.SEQUENCES,
    held_out.LAYERS,
    *([case] for case in execution.COMPILED),
]
ACTIVITIES = [ProfilerActivity.CPU, ProfilerActivity.CUDA]
SECONDS_A_ROUND = 0.02


@contextmanager
def turn(out: Path, mode: int) -> Iterator[None]:
    with (out / "lock").open("w") as lock:
        fcntl.flock(lock, mode)
        yield


def milliseconds(step: Step) -> float:
    def timed(calls: int) -> float:
        torch.cuda.synchronize()
        start = time.perf_counter()
        for _ in range(calls):
            step()
        torch.cuda.synchronize()
        return (time.perf_counter() - start) / calls

    timed(1)
    calls = max(3, int(SECONDS_A_ROUND / timed(1)))
    return 1e3 * statistics.median(timed(calls) for _ in range(3))


def trace(case: Case, step: Step) -> profile:
    plan = schedule(wait=1, warmup=1, active=case.steps, repeat=1) if case.schedule else None
    with profile(
        activities=ACTIVITIES, record_shapes=case.shapes, with_stack=case.stacks, schedule=plan
    ) as profiler:
        for _ in range(case.steps + (2 if plan else 0)):
            step()
            if plan:
                profiler.step()
        torch.cuda.synchronize()
    return profiler


def prepare(case: Case) -> Step:
    torch.backends.cuda.matmul.allow_tf32 = case.tf32
    step = case.build()
    for _ in range(0 if case.cold else 4):
        step()
    torch.cuda.synchronize()
    torch.cuda.empty_cache()
    return step


def record(case: Case, step: Step, out: Path) -> None:
    torch.backends.cuda.matmul.allow_tf32 = case.tf32
    # Compiling under the lock would hold up every other case.
    compiles = case.cold and case in execution.COMPILED
    profiler = trace(case, step) if compiles else None
    with turn(out, fcntl.LOCK_EX):
        if case.cold and not compiles:
            profiler = trace(case, step)
        elapsed = milliseconds(step)
        profiler = profiler or trace(case, step)
        torch.cuda.empty_cache()
    profiler.export_chrome_trace(str(out / f"{case.name}.json"))
    label = {
        "ms": elapsed,
        "steps": case.steps,
        "fault": case.fault,
        "cure": case.cure,
        "healthy": case.healthy,
    }
    (out / f"{case.name}.label").write_text(json.dumps(label))
    if not case.cold:
        table = profiler.key_averages().table(sort_by="cuda_time_total", row_limit=25)
        (out / f"{case.name}.txt").write_text(table)
    print(f"{time.strftime('%X')} {case.name}: {elapsed:.3f} ms", flush=True)


@contextmanager
def reported(case: Case) -> Iterator[None]:
    try:
        yield
    except Exception:
        print(f"{case.name} failed:\n{traceback.format_exc()}", flush=True)


def work(cases: list[Case], out: Path) -> None:
    ready = []
    compiles = cases[0] in execution.COMPILED
    with turn(out, fcntl.LOCK_UN if compiles else fcntl.LOCK_SH):
        # The first profile of a process loads CUPTI, which takes a second.
        with profile(activities=ACTIVITIES):
            torch.ones(1, device="cuda")
        for case in cases:
            with reported(case):
                ready.append((case, prepare(case)))
    for case, step in ready:
        with reported(case):
            record(case, step, out)


def main() -> None:
    out, prefixes = Path(sys.argv[1]), tuple(sys.argv[2:]) or ("",)
    out.mkdir(parents=True, exist_ok=True)
    groups = [[case for case in group if case.name.startswith(prefixes)] for group in GROUPS]
    context = multiprocessing.get_context("fork")
    workers = [context.Process(target=work, args=(cases, out)) for cases in groups if cases]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()


if __name__ == "__main__":
    main()
