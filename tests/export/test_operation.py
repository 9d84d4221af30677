"""What an exported function remembers between calls, on a stand-in for PyTorch."""

import sys
import unittest
from pathlib import Path
from unittest.mock import MagicMock, patch

sys.path.insert(0, str(Path(__file__).parents[2] / "xtask/templates/export"))

with patch.dict(sys.modules, torch=MagicMock()):
    from launcher import operation

FUNCTION = {
    "name": "best",
    "signature": {"inputs": {"a": {"dtype": "bf16"}}, "outputs": {}, "given_sizes": []},
    "configs": [{"obstacles": {}}] * 3,
    "rankings": [],
}


class Planning(unittest.TestCase):
    def setUp(self):
        self.make_plan, gpu = MagicMock(), MagicMock(names={})
        stand_ins = patch.multiple(
            operation,
            make_plan=self.make_plan,
            solve=lambda *_: MagicMock(sizes={}, output_shapes=[]),
            check_tensor=MagicMock(),
            common_device=MagicMock(),
        )
        stand_ins.start()
        self.addCleanup(stand_ins.stop)
        self.best = operation.Operation(FUNCTION, lambda index: gpu)

    def test_a_shape_that_is_taken_is_planned_once(self):
        for config in (0, 1):
            self.best(MagicMock(shape=(8, 8)), config=config)
        self.assertEqual(self.make_plan.call_count, len(FUNCTION["configs"]))

    def test_so_is_one_that_is_refused(self):
        self.make_plan.side_effect = operation.UnsupportedError("k is odd")
        for config in (0, 1):
            with self.assertRaisesRegex(operation.UnsupportedError, "^best: k is odd$"):
                self.best(MagicMock(shape=(8, 7)), config=config)
        self.assertEqual(self.make_plan.call_count, len(FUNCTION["configs"]))
