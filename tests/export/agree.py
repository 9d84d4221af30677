"""Compares the launcher with the answers that xtask/src/publish/export/tests.rs got in Rust."""

import json
import sys
from collections import Counter
from ctypes import c_float
from pathlib import Path

from launcher.dtypes import DTYPES
from launcher.errors import UnsupportedError
from launcher.expressions import evaluate, evaluate_float
from launcher.plan import make_plan
from launcher.sizes import solve

# The launcher refuses these, where the harness leaves them to the experiment's author.
STRICTER = ("compiled for multiples of", "offsets in 32 bits", "outside 1 to 65535")


def operators(answers):
    assert len(answers) > 2000
    for expression, names, expected in answers:
        try:
            actual = evaluate(expression, names)
        except UnsupportedError:
            actual = None
        assert repr(actual) == repr(expected), (expression["text"], names, actual, expected)


def floats(answers):
    assert len(answers) > 100
    for expression, names, expected in answers:
        try:
            actual = c_float(evaluate_float(expression, names)).value
        except UnsupportedError:
            actual = None
        assert actual == expected, (expression["text"], names, actual, expected)


def dtypes(answers):
    assert answers == {name: [it.element_bytes, it.roundoff] for name, it in DTYPES.items()}


def launches_of(plan):
    calls = []
    for call in plan.calls:
        floats = {position: c_float(value).value for position, value in call.floats.items()}
        scalars = call.integers | floats
        arguments = [
            scalars[position] if position in scalars else argument["buffer"]
            for position, argument in enumerate(call.step["arguments"])
        ]
        calls.append([arguments, list(call.grid), list(call.block), call.shared_bytes])
    scratch = {name: list(plan.extents[name]) for name in plan.config["scratch"]}
    return {"scratch": scratch, "calls": calls}


def compare_function(function, case, expected_launches):
    """Yields what became of each config."""
    signature = function["signature"]
    shapes = {name: tuple(case["extents"][name]) for name in signature["inputs"]}
    given = {name: case["sizes"][name] for name in signature["given_sizes"]}
    problem = solve(signature, shapes, given, case["gpu"])
    extents = case["reference_extents" if function["name"] == "reference" else "extents"]
    assert problem.output_shapes == [tuple(extents[name]) for name in signature["outputs"]]
    for config, expected in zip(function["configs"], expected_launches, strict=True):
        try:
            actual = launches_of(make_plan(function, config, problem, case["gpu"]))
        except UnsupportedError as error:
            is_stricter = not case["is_listed"] and any(cause in str(error) for cause in STRICTER)
            assert expected is None or is_stricter, error
            yield "refused"
            continue
        assert actual == expected, (actual, expected)
        yield "listed" if case["is_listed"] else "unlisted"


def launches(experiments):
    outcomes, faults = Counter(), []
    for experiment in experiments:
        for path, text in experiment["files"].items():
            assert "${" not in text, path
            if path.endswith(".py"):
                compile(text, path, "exec")
            elif path.endswith(".json"):
                description = json.loads(text)
        functions = [*description["variants"], description["reference"], description["prepare"]]
        functions += [each["function"] for each in description["quantized_references"].values()]
        for case in experiment["cases"]:
            for function, expected in zip(filter(None, functions), case["launches"], strict=True):
                try:
                    outcomes.update(compare_function(function, case, expected))
                except (AssertionError, UnsupportedError) as error:
                    faults.append(f"{experiment['id']} {function['name']} {case['sizes']}: {error}")
    assert not faults, "\n".join(faults[:40])
    assert min(outcomes[kind] for kind in ("listed", "unlisted", "refused")) > 100, outcomes


if __name__ == "__main__":
    questions = {"operators": operators, "floats": floats, "dtypes": dtypes, "launches": launches}
    questions[sys.argv[1]](json.loads(Path(sys.argv[2]).read_text(encoding="utf-8")))
