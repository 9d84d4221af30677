format: 1
title: Narrow types and floats in cuTile
language: cutile-dsl
self_test: passes
checked_against: per-tensor
shapes: [1m]
variants:
  - {name: cutile, kernel: cutile}
