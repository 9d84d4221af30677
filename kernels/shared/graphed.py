"""Captures a PyTorch function as a CUDA graph."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor


# ANCHOR: graphed
class Graphed:
    def __init__(self, function: Callable[..., Any], *examples: Tensor) -> None:
        self.function = function  # the graph reads its weights, so they must stay alive
        self.inputs = [example.clone() for example in examples]
        side = torch.cuda.Stream()
        side.wait_stream(torch.cuda.current_stream())
        with torch.cuda.stream(side):
            for _ in range(3):  # libraries and optimizers set themselves up
                function(*self.inputs)
        self.graph = torch.cuda.CUDAGraph()
        with torch.cuda.graph(self.graph, stream=side):
            self.outputs = function(*self.inputs)

    def __call__(self, *inputs: Tensor) -> Any:
        for static, new in zip(self.inputs, inputs, strict=True):
            static.copy_(new)
        self.graph.replay()
        return self.outputs
        # ANCHOR_END: graphed
