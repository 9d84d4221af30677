"""An exported experiment, loaded from its folder. Nothing touches a GPU before the first call."""

import functools
import json
from pathlib import Path
from typing import Any

import torch

from .description import Description, Tolerance
from .errors import UnsupportedError
from .gpu import Gpu
from .operation import Operation
from .sample import Check, Sample, random_input


class Experiment:
    def __init__(self, folder: Path) -> None:
        text = (folder / "experiment.json").read_text(encoding="utf-8")
        description: Description = json.loads(text)
        gpu_at = functools.cache(lambda index: Gpu(index, folder, description["targets"]))
        self.description = description
        self.variants = {
            function["name"]: Operation(function, gpu_at) for function in description["variants"]
        }
        self.reference = Operation(description["reference"], gpu_at)
        self.quantized_references = {
            name: Operation(reference["function"], gpu_at)
            for name, reference in description["quantized_references"].items()
        }
        prepare = description["prepare"]
        self._prepare = Operation(prepare, gpu_at) if prepare else None
        self._gpu_at = gpu_at

    @property
    def prepare(self) -> Operation:
        if self._prepare is None:
            raise AttributeError("this workload computes no input from the others")
        return self._prepare

    def sample(self, shape: str, /, **sizes: int) -> Sample:
        """New inputs on the current device, at a listed shape with some sizes changed."""
        shapes = self.description["shapes"]
        if shape not in shapes:
            raise ValueError(f"there is no shape {shape}; there are {', '.join(shapes)}")
        listed = shapes[shape]
        if unknown := sorted(sizes.keys() - listed["sizes"].keys()):
            known = ", ".join(listed["sizes"])
            raise ValueError(f"there is no size {unknown[0]}; there are {known}")
        if not torch.cuda.is_available():
            raise UnsupportedError("PyTorch finds no CUDA device")
        gpu = self._gpu_at(torch.cuda.current_device())

        sizes = listed["sizes"] | sizes
        values: dict[str, Any] = dict(sizes)
        for name, buffer in self.description["inputs"].items():
            scale = listed["scales"].get(name, 1.0)
            values[name] = random_input(buffer, gpu.names | sizes, scale, gpu.device)
        variant = next(iter(self.variants.values()))
        checks = self._quantized_checks(listed["tolerance"])
        sample = Sample(values, variant, self.reference, listed["tolerance"], checks)
        if self._prepare:
            prepared = [values[name] for name in self._prepare.signature["outputs"]]
            self._prepare(*sample.arguments_of(self._prepare), out=prepared)
        return sample

    def _quantized_checks(self, tolerance_of_shape: Tolerance) -> dict[str, Check]:
        checks = {}
        for function in self.description["variants"]:
            if name := function["checked_against"]:
                own = self.description["quantized_references"][name]["tolerance"]
                reference = self.quantized_references[name]
                checks[function["name"]] = Check(reference, own or tolerance_of_shape)
        return checks
