format: 1
title: GELU in PyTorch
summary: The tanh form of GELU over fp32 values, as PyTorch's operators run it. Shapes are named by the number of values.
python:
  inputs: gelu.py:inputs
bytes: 8 * n

shapes:
  ragged: {n: 100003}
  16k: {n: 16384}
  32m: {n: 33554432}
checks: [ragged]
labels:
  shape: "{n} values"

kernels:
  eager:
    language: pytorch
    source: gelu.py
    function: gelu
    params: {fused: false}
  compiled:
    language: pytorch
    source: gelu.py
    function: compiled
    setup: true
    params: {fused: false}
    # Each further size would be compiled anew.
    requires: [n == 33554432]
