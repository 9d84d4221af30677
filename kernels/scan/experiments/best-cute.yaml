format: 1
title: The best scan in CuTe DSL
language: cute-dsl
kernel: cute-single-pass
best: true
time_limit: 10
shapes: [256m, 16m]
variants:
  - name: best
    label: our best
    pick_fastest: true
    scratch:
      statuses: {dtype: i32, shape: [2 * tiles * status_stride], zeroed: true}
    configs:
      - {warps: 4, vectors: 16, blocks_per_sm: 5}
      - {warps: 4, vectors: 16, blocks_per_sm: 5, status_stride: 4, sleep_ns: 500}
      - {warps: 4, vectors: 22, blocks_per_sm: 4}
      - {warps: 8, vectors: 22, blocks_per_sm: 2}
      - {warps: 4, vectors: 12, blocks_per_sm: 6}
    sweep: {prefetch_mib: [0, 3, 8]}
