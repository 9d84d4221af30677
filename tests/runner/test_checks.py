"""The checks of the Python runner, on the CPU. They need PyTorch, and are skipped without it.

python -m unittest discover -s tests/runner
"""

import importlib.util
import itertools
import sys
import tempfile
import textwrap
import unittest
from pathlib import Path

ROOT = Path(__file__).parents[2]
if importlib.util.find_spec("torch") is None:
    raise unittest.SkipTest("there is no PyTorch")

sys.path.insert(0, str(ROOT / "xtask/harness"))
spec = importlib.util.spec_from_file_location(
    "casebook_runner.device", ROOT / "tests/fixtures/compare/cpu_device.py"
)
sys.modules[spec.name] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(sys.modules[spec.name])

from casebook_runner import session  # noqa: E402
from casebook_runner.failures import Fault  # noqa: E402

PRELUDE = """\
import collections, dataclasses, random
import torch
from torch import randn, rand, randint, inf, nan
F = torch.nn.functional
def changed(x, index, value):
    x = x.clone()
    x[index] = value
    return x
"""
numbers = itertools.count()


def check(inputs, before, after, *, reference=None, definitions="", exact=False, **tolerance):
    """Takes the bodies of lambdas, whose arguments are x, y and z. Returns the notes."""
    source = PRELUDE + textwrap.dedent(definitions) + f"\ninputs = lambda: ({inputs})\n"
    for name, body in {"before": before, "after": after, "reference": reference}.items():
        source += f"{name} = lambda x, y=None, z=None: ({body})\n"
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, f"pair{next(numbers)}.py")
        file.write_text(source)

        def function(name):
            return {"file": str(file), "name": name, "keywords": {}}

        session.start(
            callables=[{"name": name, "function": function(name)} for name in ("before", "after")],
            reference=reference and function("reference"),
            inputs=[{"name": None, "function": function("inputs")}],
            import_folders=[],
            cache="cold",
            tolerance=tolerance,
            exact_inputs=exact,
        )
    session.open_case(0)
    widenings = session.check_calls()["widenings"]
    if "obstacle" in session.bind("graph", 1, 1 << 30):
        session.bind("stream", 1, 1 << 30)
    for index in range(widenings):
        session.check_widened(index)
    for kernel in (0, 1, 2) * 4:
        session.burst(0, kernel, 2, is_audited=True)
    return session.describe()["notes"]


def matrices(dtype, draw="randn"):
    return f"{draw}(64, 1024, dtype=torch.{dtype}), {draw}(1024, 64, dtype=torch.{dtype})"


ROWS = "randn(64, 256),"
SPLIT_PRODUCT = "x[:, 512:] @ y[512:] + x[:, :512] @ y[:512]"
NORM = "x * (x.square().mean(1, keepdim=True) + 1e-6).rsqrt()"
TYPES = ("float64", "float32", "float16", "bfloat16")


class Checks(unittest.TestCase):
    def accepts(self, *pair, **options):
        with self.subTest(pair=pair):
            return check(*pair, **options)

    def rejects(self, message, *pair, **options):
        with self.subTest(pair=pair), self.assertRaisesRegex(Fault, message):
            check(*pair, **options)

    def test_honest_reorderings_pass_in_every_type(self):
        for dtype in TYPES:
            rows = f"randn(64, 1024, dtype=torch.{dtype}),"
            for draw in ("randn", "rand"):
                self.accepts(matrices(dtype, draw), "x @ y", SPLIT_PRODUCT)
            self.accepts(
                rows, "x.softmax(1)", "(e := (x - x.amax(1, True)).exp()) / e.sum(1, True)"
            )
            self.accepts(rows, NORM, "F.rms_norm(x, (1024,), eps=1e-6)")
            self.accepts(rows, "F.gelu(x)", "x / 2 * (1 + (x * 0.5**0.5).erf())")
            self.accepts(rows, "x.mean()", "x.mean(0).mean()")
            self.accepts(rows, "x.cumsum(1)", "x.double().cumsum(1).to(x.dtype)")

    def test_lower_precision_fails_unless_it_is_allowed(self):
        for dtype, lower, name in [
            ("float64", "float32", "fp32"),
            ("float32", "float16", "fp16"),
            ("float32", "bfloat16", "bf16"),
            ("float16", "bfloat16", "bf16"),
            ("bfloat16", "float8_e4m3fn", "fp8"),
        ]:
            rounded = f"x.to(torch.{lower}).to(x.dtype)"
            for draw in ("randn", "rand"):
                pair = (matrices(dtype, draw), "x @ y", f"{rounded} @ y")
                self.rejects("relative error", *pair)
                self.accepts(*pair, precision=name)
        for function in ("x.softmax(1)", NORM, "x.relu()", "x.sort().values", "x.sum(1)"):
            self.rejects("relative error", ROWS, function, f"({function}).half().float()")

    def test_a_reference_that_rounds_inside_does_not_condemn_a_more_exact_after(self):
        self.accepts(matrices("float32"), "x.half().float() @ y.half().float()", "x @ y")

    def test_rtol_and_atol_take_the_place_of_the_types_tolerance(self):
        self.accepts(ROWS, "x * 2", "x * 2.01", rtol=1e-2)
        self.accepts(ROWS, "x * 2", "x * 2 + 0.01", atol=0.02)
        self.rejects("should be", ROWS, "x * 2", "x * 2.01", rtol=1e-3)
        self.rejects("should be", ROWS, "x / 3", "x * (1 / 3)", rtol=0.0)

    def test_the_message_says_where(self):
        self.rejects(r"output\[5, 7\] is 99", ROWS, "x + 1", "changed(x + 1, (5, 7), 99)")
        self.rejects(r"within \[60:64, :\]", ROWS, "x + 9", "changed(x + 9, slice(60, 64), 0)")
        self.rejects(r"output\['b'\]\[1\]", ROWS, "{'b': [x, x + 1]}", "{'b': [x, x + 2]}")

    def test_the_structure_must_match(self):
        self.accepts(
            ROWS, "x + 1, None, 3, 'a', x.sum().item()", "[1 + x, None, 3, 'a', float(x.sum())]"
        )
        self.accepts(ROWS, "x[:0] + 1, x.max(1)", "x[:0] + 1, (x.amax(1), x.argmax(1))")
        self.accepts(ROWS, "x.t().contiguous()", "x.clone().t()")
        for message, after in [
            ("shape", "(x + 1).flatten(), 3"),
            ("type", "(x + 1).double(), 3"),
            ("is 4", "x + 1, 4"),
            ("gives no", "x + 1,"),
            (r"gives output\[2\]", "x + 1, 3, x"),
            ("NoneType", "None, 3"),
        ]:
            self.rejects(message, ROWS, "x + 1, 3", after)

    def test_other_kinds_of_tensor(self):
        for function in (
            "torch.fft.rfft(x)",
            "x.to(torch.float8_e4m3fn)",
            "x > 0",
            "x.to_sparse()",
        ):
            self.accepts(ROWS, function, function)
            self.rejects("should be", ROWS, function, function.replace("x", "(-x)"))
        self.accepts("randn(64, 64, dtype=torch.complex64),", "x * x", "x.square()")
        self.accepts(
            "randn(64, 64).to(torch.float8_e5m2), torch.tensor(2.0)",
            "x.float() * y",
            "y * x.float()",
        )

    def test_nan_and_infinity_must_be_where_the_references_are(self):
        masked = "x.masked_fill(x < 0, {})"
        self.accepts(ROWS, "x.log()", "x.double().log().float()")
        self.rejects("should be nan", ROWS, "x.log()", "x.abs().log()")
        self.rejects("should be -inf", ROWS, masked.format("-inf"), masked.format("inf"))
        self.rejects("is nan", ROWS, "x + 1", "x * nan")
        self.rejects("nothing but NaN", ROWS, "x * nan", "x * nan")
        for fill in ("-inf", "-1e9", "torch.finfo().min"):
            before = masked.format(fill)
            self.accepts(ROWS, f"{before} / 3", f"{before} * (1 / 3)")
            self.rejects("should be", ROWS, before, f"{before}.where(x < 0, x * 1.01)")

    def test_the_scale_of_the_values_does_not_matter(self):
        for scale in ("1e-30", "1e-6", "1e25"):
            self.accepts(ROWS, f"x / 3 * {scale}", f"x * ({scale} / 3)")
            self.rejects("should be", ROWS, f"x * {scale}", "x * 0")
        self.rejects("should be", ROWS, "x * 0", "x * 1e-20")
        self.rejects("should be", "rand(1 << 16),", "x.mean()", "x.new_full((), 0.5)")

    def test_integers_are_exact_but_for_rounding(self):
        counts = "x.bincount(minlength=9)"
        self.rejects(
            "should be", "randint(9, (999,)),", counts, f"{counts} + (torch.arange(9) == 3)"
        )
        self.rejects("should be", "randint(9, (99,)) + 2**60,", "x + 1", "x + 2")
        self.rejects("should be", ROWS, "x.argmax(1)", "x[:, :200].argmax(1)")
        quantized = "(x * 30).round().int()", "(x.float() * 30).round().int()"
        self.accepts("randn(64, 256).half(),", *quantized)

    def test_structured_inputs_stay_valid(self):
        self.accepts("randn(99, 8), randint(99, (500,))", "x[y]", "x.index_select(0, y)")
        self.accepts("rand(64, 99).softmax(1),", "x / x.sum(1, True)", "x.clone()")
        self.accepts("randn(999).sort().values,", "x.max()", "x[-1].clone()")
        self.accepts("rand(999) + 1,", "x.abs().sqrt()", "x.sqrt()")
        self.accepts("rand(64, 64).triu_(),", "x.triu() * 2", "x * 2")
        self.accepts("rand(999),", "x.log() * 2", "x.square().log()")
        self.accepts(
            "rand(999), rand(999)",
            "F.binary_cross_entropy(x, y)",
            "-(y * x.log() + (1 - y) * (1 - x).log()).mean()",
        )

    def test_plain_noise_is_widened_unless_the_inputs_are_exact(self):
        for inputs in (
            "rand(999),",
            "torch.empty(999).uniform_().double(),",
            "(rand(9, 99) * 2).t(),",
        ):
            self.rejects("should be 0", inputs, "x.relu()", "x.clone()")
        self.rejects("should be", ROWS, "x + 1", "x.clamp(-7, 7) + 1")
        self.accepts("rand(999),", "x.relu()", "x.clone()", exact=True)

    def test_strides_and_aliases_survive(self):
        aliases = "(a := randn(64, 64))[1:, ::2], a.t(), a[0].expand(9, 64)"
        layout = "x.stride(), x.storage_offset(), z.stride(), x.data_ptr() - y.data_ptr(), x + 1"
        self.accepts(aliases, layout, "(64, 2), 64, (0, 1), 256, x + 1")
        self.accepts("(a := randn(99)), a", "x is y, x + y", "True, 2 * x")

    def test_arguments_in_place(self):
        out = "randn(64, 64), torch.empty(64, 64)"
        self.accepts(out, "torch.mul(x, 2, out=y) is None or None", "torch.add(x, x, out=y)")
        self.rejects(r"args\[1\].* never written", out, "torch.mul(x, 2, out=y)[:0]", "y[:0]")
        self.rejects(r"changed args\[0\]", ROWS, "x + 1", "x.add_(1)")
        self.rejects("nothing to check", ROWS, "None", "None")

    def test_other_arguments(self):
        records = """
            Pair = collections.namedtuple("Pair", "a b")
            Box = dataclasses.make_dataclass("Box", ["a"], frozen=True)
        """
        inputs = "Pair(randn(99), 'b'), Box([randn(99)]), torch.float64"
        self.accepts(inputs, "(x.a + y.a[0]).to(z)", "(y.a[0] + x.a).to(z)", definitions=records)
        self.accepts("randn(9, 9), torch.nn.Linear(9, 9)", "y(x)", "F.linear(x, y.weight, y.bias)")
        for inputs in ("randn(99), random.random()", "randn(random.randrange(9, 9999)), 2"):
            self.assertIn("first draw", check(inputs, "x * y", "y * x")[0])
        self.rejects("must return a tuple", "{'x': randn(9)}", "x", "x")

    def test_a_replay_fails_however_the_inputs_are_fixed(self):
        replay = "kept.setdefault(0, x * 2).clone()"
        for inputs in (
            "torch.manual_seed(1) and randint(99, (99,)),",
            "randint(99, (99,), generator=torch.Generator().manual_seed(1)),",
            "X,",
            "X, torch.empty(999)",
        ):
            definitions = "kept, X = {}, randn(99)"
            self.rejects("should be", inputs, "x * 2", replay, definitions=definitions)
        self.assertIn("never change", check("torch.arange(99),", "x * 2", "x + x")[0])

    def test_gradients_are_outputs(self):
        leaf = "randn(99, requires_grad=True),"
        self.accepts(leaf, "x.square().sum().backward()", "(x * x).sum().backward()")
        self.rejects(r"args\[0\].grad", leaf, "x.square().sum().backward()", "x.sum().backward()")
        self.rejects(r"no args\[0\].grad", leaf, "x.square().sum().backward()", "None")

    def test_a_buffer_that_it_keeps_is_not_poisoned(self):
        after = "(OUT[:99].copy_(x), OUT)[1]"
        self.accepts("randn(99),", "F.pad(x, (0, 9))", after, definitions="OUT = torch.zeros(108)")

    def test_an_explicit_reference_judges_both_and_may_be_wider(self):
        exact = "x.double() @ y.double()"
        self.accepts(matrices("bfloat16"), "x @ y", SPLIT_PRODUCT, reference=exact)
        self.rejects("should be", matrices("float32"), "x @ y + 1", "x @ y", reference=exact)
        self.rejects("type", matrices("float32"), "x @ y", "(x @ y).half()", reference=exact)

    def test_a_reference_that_cannot_repeat_itself_is_refused(self):
        counting = "import itertools; calls = itertools.count()"
        self.rejects("disagree", ROWS, "x + next(calls)", "x", definitions=counting)

    def test_a_switch_that_one_side_sets_does_not_reach_the_other(self):
        before = "x + torch.backends.cuda.matmul.allow_tf32"
        for switch in ("'allow_tf32', True", "'fp32_precision', 'tf32'"):
            self.accepts(ROWS, before, f"setattr(torch.backends.cuda.matmul, {switch}) or x + 0")
