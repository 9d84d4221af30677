format: 1
title: The best scan in CuTe DSL
language: cute-dsl
kernel: cute-single-pass
best: true
time_limit: 10
shapes: [256m, 16m]
sustained: [256m]
variants:
  - name: best
    label: our best
    pick_fastest: true
    scratch:
      statuses: {dtype: i32, shape: [2 * tiles], zeroed: true}
    configs:
      - {warps: 4, vectors: 16, blocks_per_sm: 5}
      - {warps: 4, vectors: 22, blocks_per_sm: 4}
