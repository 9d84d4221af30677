format: 1
title: Attention in PyTorch
summary: Attention in bf16 with 16 heads of size 64 and no mask, as PyTorch's operators run it. Shapes are batch × queries × keys.
python:
  inputs: attend.py:inputs
  checking: {precision: bf16}  # by hand, the scores are rounded too

shapes:
  2x2048x2048: {batch: 2, queries: 2048, keys: 2048}
  64x1x2048: {batch: 64, queries: 1, keys: 2048}
labels:
  shape: "batch {batch}, {queries} {queries == 1 ? query : queries}, {keys} keys"

kernels:
  by-hand: {language: pytorch, source: attend.py, function: by_hand}
  fused: {language: pytorch, source: attend.py, function: fused}
