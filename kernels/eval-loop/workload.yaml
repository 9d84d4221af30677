format: 1
title: An evaluation loop
summary: The mean cross-entropy of a linear classifier in bf16, with 2,048 features and as many classes. Shapes are batches × rows.
python:
  inputs: loop.py:inputs

shapes:
  16x4096: {batches: 16, rows: 4096}
  2x49152: {batches: 2, rows: 49152}
labels:
  shape: "{batches} batches of {rows} rows"

kernels:
  each-batch: {language: pytorch, source: loop.py, function: read_each_batch}
  once: {language: pytorch, source: loop.py, function: read_once}
