format: 1
title: TODO(write) the workload's name
summary: >-
  TODO(write) what it computes and how its shapes are named; the sample is y + 2 x, by the number of values
python:
  inputs: ${source}:inputs

shapes:
  4k: {n: 4096}
  64m: {n: 67108864}
labels:
  shape: "{n} values"

kernels:
  scale:
    language: ${key}
    source: ${source}
