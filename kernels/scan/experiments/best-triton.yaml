format: 1
title: The best scan in Triton
language: triton
kernel: triton-single-pass
best: true
time_limit: 10
shapes: [256m]
sustained: [256m]
variants:
  - name: best
    label: our best
    pick_fastest: true
    scratch:
      statuses: {dtype: i32, shape: [2 * tiles], zeroed: true}
    configs:
      - {block: 8192, num_warps: 4, window: 128}
      - {block: 4096, num_warps: 2, window: 64}
