format: 1
title: The best GEMM with a bias in CuTe DSL
language: cute-dsl
kernel: cute-fused
best: true
shapes: [16384x4096x1024, 8192x8192x4096]
sustained: [16384x4096x1024]
variants:
  - name: best
    label: our best
    pick_fastest: true
    configs:
      - {tile_n: 256, stages: 4, group_m: 16, pingpong: false}
      - {tile_n: 128, stages: 6, group_m: 8, pingpong: true}
      - {tile_n: 128, stages: 6, group_m: 4, pingpong: true}
      - {tile_n: 192, stages: 5, group_m: 8, pingpong: true}
