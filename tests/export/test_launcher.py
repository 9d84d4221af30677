"""The parts of an export's launcher that need neither PyTorch nor a GPU."""

import re
import sys
import unittest
from pathlib import Path
from unittest.mock import Mock

sys.path.insert(0, str(Path(__file__).parents[2] / "xtask/templates/export"))

from launcher import choice
from launcher.errors import UnsupportedError
from launcher.plan import make_plan
from launcher.sizes import solve


def expression(tree):
    text = " ".join(map(str, [tree[1], tree[0], tree[2]])) if isinstance(tree, list) else str(tree)
    return {"text": text, "tree": tree}


def buffer(*axes):
    return {"dtype": "bf16", "shape": list(map(expression, axes)), "zeroed": False, "values": None}


def signature(inputs, outputs, inferences, given_sizes=()):
    return {
        "inputs": inputs,
        "outputs": outputs,
        "given_sizes": list(given_sizes),
        "unit_sizes": [],
        "inferences": [{"size": s, "input": name, "axis": axis} for s, name, axis in inferences],
    }


GEMM = signature(
    {"a": buffer("m", "k"), "b": buffer("n", "k")},
    {"c": buffer("m", "n")},
    [("m", "a", 0), ("k", "a", 1), ("n", "b", 0)],
)
HEADS = signature({"q": buffer(["*", "h", "s"])}, {"o": buffer("h")}, [("h", "q", 0)], ["s"])


class Refusals(unittest.TestCase):
    def refuses(self, cause):
        return self.assertRaisesRegex(UnsupportedError, re.escape(cause))


class Sizes(Refusals):
    def test_an_output_keeps_the_leading_dimensions_of_the_input_that_shares_its_first_axis(self):
        problem = solve(GEMM, {"a": (2, 3, 8), "b": (5, 8)}, {}, {})
        self.assertEqual(problem.sizes, {"m": 6, "n": 5, "k": 8})
        self.assertEqual(problem.extents["c"], (6, 5))
        self.assertEqual(problem.output_shapes, [(2, 3, 5)])

    def test_shapes_that_do_not_fit_get_the_cause(self):
        for a, b, cause in [
            ((4, 8), (5, 16), "the other arguments make [n, k] equal [5, 8]"),
            ((4, 8), (2, 5, 8), "b has the shape [2, 5, 8], not [n, k]"),
            ((8,), (5, 8), "a has the shape [8], not [m, k]"),
            ((0, 8), (5, 8), "a is empty"),
            ((2**31, 8), (5, 8), "extent `m` (m = 2147483648)"),
        ]:
            with self.subTest(cause), self.refuses(cause):
                solve(GEMM, {"a": a, "b": b}, {}, {})

    def test_a_factor_follows_from_the_given_one_if_that_divides_the_extent(self):
        self.assertEqual(solve(HEADS, {"q": (12,)}, {"s": 4}, {}).sizes["h"], 3)
        for s in (5, 0):
            with self.refuses(f"no h makes `h * s` (s = {s}) equal 12"):
                solve(HEADS, {"q": (12,)}, {"s": s}, {})


class Plans(Refusals):
    def plan(self, m=8, k=8, **keys):
        step = {"params": {}, "values": [], "arguments": [], "grid": [], "block": []}
        step |= {"shared_bytes": None, "requires": []} | keys
        function = {"signature": GEMM, "most_elements": 2**31 - 1}
        problem = solve(GEMM, {"a": (m, k), "b": (8, k)}, {}, {})
        return make_plan(function, {"params": {}, "scratch": {}, "steps": [step]}, problem, {})

    def test_a_size_that_is_compiled_in_is_named_with_both_values(self):
        keys = {"params": {"fixed_k": 64}, "requires": [expression(["==", "k", "fixed_k"])]}
        self.assertEqual(len(self.plan(k=64, **keys).calls), 1)
        with self.refuses("it requires `k == fixed_k` (fixed_k = 64, k = 32)"):
            self.plan(k=32, **keys)

    def test_what_a_compiler_assumes_of_rows_is_checked_even_if_no_rule_says_so(self):
        for argument in [{"kind": "descriptor"}, {"kind": "array", "aligned_rows": True}]:
            with self.refuses("the last extent of a is 12"):
                self.plan(k=12, arguments=[argument | {"buffer": "a"}])
        for argument in [{"kind": "pointer"}, {"kind": "array", "aligned_rows": False}]:
            plan = self.plan(k=12, arguments=[argument | {"buffer": "a"}])
            self.assertEqual(plan.extents["a"], (8, 12))

    def test_nothing_is_cut_to_32_bits_or_to_a_grids_limit(self):
        with self.refuses("offsets in 32 bits"):
            self.plan(m=2**16, k=2**15)
        with self.refuses("the argument `m * m` (m = 65536) is 4294967296"):
            self.plan(
                m=2**16, arguments=[{"kind": "integer", "value": expression(["*", "m", "m"])}]
            )
        with self.refuses("the grid's size `m` (m = 65536) is 65536"):
            self.plan(m=2**16, grid=[expression(1), expression("m")])


def ranking(m, configs, gpu="H100"):
    sizes = {"m": m, "n": 4096, "k": 4096}
    return {"architecture": "sm_90", "gpu_names": [gpu], "sizes": sizes, "configs": configs}


def choice_at(m, usable=(0, 1, 2), architecture="sm_90", gpu="H100"):
    rankings = [ranking(8192, [0, 2, 1]), ranking(128, [1, 0]), ranking(128, [2], gpu="H200")]
    function = {"name": "best", "signature": GEMM, "rankings": rankings}
    return choice.Choice(function, usable, {"m": m, "n": 4096, "k": 4096}, architecture, gpu)


class Nearest(unittest.TestCase):
    def test_it_is_by_ratio_and_not_by_difference(self):
        self.assertEqual([choice_at(m).nearest for m in (1, 900, 1200, 99999)], [1, 1, 0, 0])

    def test_a_config_that_cannot_run_gives_way_to_the_next_fastest(self):
        self.assertEqual(choice_at(8192, usable=[1, 2]).nearest, 2)
        self.assertEqual(choice_at(128, usable=[2]).nearest, 2)

    def test_the_same_model_comes_first_and_another_architecture_never_counts(self):
        self.assertEqual(choice_at(8192, gpu="H200").nearest, 2)
        self.assertEqual(choice_at(128, gpu="H800").nearest, 1)
        self.assertEqual(choice_at(128, architecture="sm_80").nearest, 0)


class Settling(unittest.TestCase):
    def test_any_shape_or_model_that_was_not_measured_is_searched_once(self):
        for case in (choice_at(129), choice_at(128, gpu="H800"), choice_at(128, [0, 2], "sm_80")):
            search = Mock(return_value=2)
            self.assertEqual([case.settle(search), case.settle(search)], [2, 2])
            search.assert_called_once()

    def test_a_measured_shape_or_a_lone_config_is_searched_only_on_request(self):
        self.assertEqual(choice_at(500, usable=[2]).settle(self.fail), 2)
        case = choice_at(128)
        self.assertEqual(case.settle(self.fail), 1)
        self.assertEqual([case.settle(lambda: 0, again=True), case.settle(self.fail)], [0, 0])

    def test_a_search_that_cannot_run_warns_and_leaves_the_nearest(self):
        case = choice_at(129)
        with self.assertWarnsRegex(RuntimeWarning, "best may run a slow config.*: no room"):
            self.assertEqual(case.settle(Mock(side_effect=choice.NoSearchError("no room"))), 1)
        self.assertEqual(case.settle(self.fail), 1)


class Search(unittest.TestCase):
    def test_early_outliers_cost_the_fastest_nothing_and_a_slow_config_drops_out(self):
        times = {3: iter([5] * 9), 7: iter([900, 500, *[4] * 7]), 8: iter([50] * 3)}
        fastest = choice.by_search(times, lambda configs: [next(times[each]) for each in configs])
        self.assertEqual(fastest, 7)
