format: 1
title: The best grouped GEMM in Triton
language: triton
kernel: triton
best: true
shapes: [uneven, skewed, decode, large]
sustained: [uneven]
variants:
  - name: best
    label: our best
    pick_fastest: true
    configs:
      - {flatten: true}
      - {flatten: true, block_m: 64, num_warps: 4}
      - {flatten: true, block_m: 64, block_n: 128, num_warps: 4, num_stages: 8}
