format: 1
title: Narrow types and floats in CuTe DSL
language: cute-dsl
self_test: passes
checked_against: per-tensor
shapes: [1m]
variants:
  - {name: cute, kernel: cute}
