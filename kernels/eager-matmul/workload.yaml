format: 1
title: An fp32 linear layer in PyTorch
summary: "`F.linear` with a square weight in fp32. Shapes are rows × width."
python:
  inputs: linear.py:inputs
  checking: {precision: tf32}
flops: 2 * rows * width * width
bytes: 4 * width * (width + 2 * rows)
compute_limit: unknown

shapes:
  4096x2048: {rows: 4096, width: 2048}
  1x8192: {rows: 1, width: 8192}
labels:
  shape: "{rows} {rows == 1 ? row : rows}, width {width}"

kernels:
  linear: {language: pytorch, source: linear.py, function: linear, params: {tf32: false}}
