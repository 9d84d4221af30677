format: 1
title: Narrow types and floats in Triton
language: triton
self_test: passes
checked_against: per-tensor
shapes: [1m]
variants:
  - {name: triton, kernel: triton}
