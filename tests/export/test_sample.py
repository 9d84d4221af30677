"""An export's random inputs and its check of an output, on the CPU. They need PyTorch."""

import importlib.util
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "xtask/templates/export"))

HAS_TORCH = importlib.util.find_spec("torch") is not None
if HAS_TORCH:
    import torch
    from launcher.dtypes import DTYPES
    from launcher.sample import accuracy_of, random_input, values_of

TOLERANCE = {"norm": 1, "worst": 2, "by_row": False}


def drawn(dtype, scale=1.0, zeroed=False):
    shape = [{"text": "4096", "tree": 4096}]
    buffer = {"dtype": dtype, "shape": shape, "zeroed": zeroed, "values": None}
    return random_input(buffer, {}, scale, torch.device("cpu"))


@unittest.skipUnless(HAS_TORCH, "needs PyTorch")
class NarrowTypes(unittest.TestCase):
    def test_integers_fill_their_range_and_fp8_saturates(self):
        torch.manual_seed(0)
        for dtype, least, most in [
            ("i8", -128, 127),
            ("u8", 0, 255),
            ("i4x2", -8, 7),
            ("u4x2", 0, 15),
            ("e4m3", -448, 448),
            ("e5m2", -57344, 57344),
        ]:
            values = values_of(drawn(dtype, scale=1e5), dtype)
            self.assertEqual((values.min(), values.max()), (least, most), dtype)

    def test_the_first_packed_value_is_in_the_low_half(self):
        packed = torch.tensor([[0x9F, 0x21]], dtype=torch.uint8)
        self.assertEqual(values_of(packed, "u4x2").tolist(), [[15, 9, 1, 2]])
        self.assertEqual(values_of(packed, "i4x2").tolist(), [[-1, -7, 1, 2]])

    def test_an_output_of_any_type_passes_if_right_and_fails_if_reversed(self):
        for dtype in DTYPES:
            output = drawn(dtype)
            expected = values_of(output, dtype)
            self.assertEqual(output.element_size(), DTYPES[dtype].element_bytes)
            self.assertTrue(accuracy_of(output, expected, dtype, TOLERANCE).passes, dtype)
            self.assertFalse(accuracy_of(output, expected.flip(0), dtype, TOLERANCE).passes, dtype)

    def test_an_input_that_prepare_accumulates_into_starts_as_zeros(self):
        self.assertFalse(drawn("f32", zeroed=True).any())
