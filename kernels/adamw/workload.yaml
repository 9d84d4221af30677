format: 1
title: An AdamW step
summary: AdamW updates parameters and their two moments in fp32. Shapes are tensors × values in each.
python:
  inputs: update.py:inputs

shapes:
  64x64k: {tensors: 64, size: 65536}
  2x16m: {tensors: 2, size: 16777216}
labels:
  shape: "{tensors} tensors of {size} values"

kernels:
  adamw: {language: pytorch, source: update.py, function: adamw, setup: true, params: {foreach: false, fused: false}}
