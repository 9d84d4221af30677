"""The requests of evidence/run/python/, in the order in which they come."""

import base64
import dataclasses
import functools
import gzip
import sys
from typing import Any

from . import channel, installation, loading
from .callables import Loader
from .case import Bench, Case
from .device import Device
from .draws import Draws, InputsFunction, new_seed
from .tampering import Guard
from .tolerance import Tolerance
from .widening import WIDENINGS


@dataclasses.dataclass
class State:
    bench: Bench
    # The function and the key of each case.
    sources: list[tuple[InputsFunction, Any]]
    has_exact_inputs: bool
    case: Case | None = None


_states: list[State] = []


def _case() -> Case:
    case = _states[-1].case
    assert case is not None, "no case is open"
    return case


@functools.cache
def gpu() -> Device:
    return Device()


def open_gpu() -> None:
    gpu()


def start(
    callables: list[dict[str, Any]],
    reference: loading.Function | None,
    inputs: list[dict[str, Any]],
    import_folders: list[str],
    cache: str,
    tolerance: dict[str, Any],
    exact_inputs: bool,
) -> dict[str, Any]:
    """Loads everything, and returns the GPU and the names of the cases."""
    _states.clear()
    device = gpu()
    guard = Guard()
    sys.path[:0] = import_folders
    files = [each["function"]["file"] for each in (inputs[0], callables[0])]
    loader = Loader(device, guard, files, new_seed())
    # The files that are trusted come first, so that the guard knows them as they were.
    explicit = loader.load("the reference", reference, "the reference") if reference else None
    first, *others = callables
    subjects = [loader.load(first["name"], first["function"], first["name"])]
    makers = [loader.load(each["function"]["name"], each["function"], None) for each in inputs]
    subjects += [loader.load(each["name"], each["function"], each["name"]) for each in others]
    for subject, each in zip(subjects, callables, strict=True):
        subject.is_from_host = each.get("is_from_host", False)

    sources, names = [], []
    for each, maker in zip(inputs, makers, strict=True):
        function = InputsFunction(maker, device, is_for_cpu=loader.has_models)
        for key in function.keys:
            sources.append((function, key))
            parts = [str(part) for part in (each["name"], key) if part is not None]
            names.append("/".join(parts) or "default")
    bench = Bench(
        device, guard, subjects, explicit or subjects[0], Tolerance(**tolerance), cache == "cold"
    )
    _states.append(State(bench, sources, exact_inputs))
    return {"host": device.describe() | {"libraries": installation.versions()}, "cases": names}


def open_case(index: int) -> None:
    """Draws its inputs, and lets every callable compile."""
    state = _states[-1]
    state.case = None
    state.bench.device.release_memory()
    function, key = state.sources[index]
    state.case = Case(state.bench, Draws(function, key, state.bench.device, state.has_exact_inputs))


def check_calls() -> dict[str, Any]:
    case = _case()
    for launcher in case.from_host:
        case.run(launcher, case.draws.next(), is_checked=True, text="its first check")
    widenings = len(WIDENINGS) if case.draws.noisy else 0
    return {"output_bytes": case.reference.output_bytes, "widenings": widenings}


def bind(launch: str, most_placements: int, placement_bytes: int) -> dict[str, Any]:
    """Returns the number of placements, or why there can be no graphs."""
    case = _case()
    as_graphs = launch == "graph"
    if as_graphs and (obstacle := case.obstacle_to_graphs()):
        return {"obstacle": obstacle}
    case.bind(as_graphs, most_placements, placement_bytes)
    if as_graphs and (obstacle := case.obstacle_in_replay()):
        return {"obstacle": obstacle}
    return {"placements": len(case.placements)}


def check_widened(index: int) -> None:
    _case().check_widened(WIDENINGS[index])


def burst(placement: int, kernel: int, launches: int, is_audited: bool) -> list[float]:
    """The time of each launch. The last is checked if the burst is audited."""
    case = _case()
    launcher = case.placements[placement][kernel]
    is_warm = not case.bench.is_cold
    checks = [False] * (is_warm + launches - 1) + [is_audited]
    times = [
        case.run(launcher, case.draws.next(), is_checked=is_checked, text="a timed launch")
        for is_checked in checks
    ]
    return times[-launches:]


def repeat(kernel: int) -> list[float]:
    """The time on inputs that it has never seen, and on the same again."""
    case = _case()
    launcher, draw = case.placements[0][kernel], case.draws.unseen()
    return [case.run(launcher, draw, is_checked=False, text="a repeat") for _ in range(2)]


def describe() -> dict[str, Any]:
    case = _case()
    case.reference.check_unchanged(suspect=case.bench.callables[-1].name)
    callables = [case.describe(launcher) for launcher in case.placements[0][:-1]]
    notes = case.draws.remarks(case.reference.written)
    return {"callables": callables, "notes": notes, "libraries": installation.versions()}


def trace(kernel: int, calls: int) -> str:
    """The Chrome trace of one callable, gzipped and in Base64."""
    case = _case()
    launcher = case.from_host[kernel]
    launcher.arena.load(case.draws.first)
    channel.step("recording its timeline", launcher.subject.name)
    return base64.b64encode(gzip.compress(launcher.trace(calls), compresslevel=6)).decode()


def run_for_profiler() -> None:
    case = _case()
    for launcher in case.from_host:
        launcher.arena.load(case.draws.first)
        channel.step("reading its counters", launcher.subject.name)
        with launcher.subject.active():
            case.bench.device.run_for_profiler(launcher.call)
