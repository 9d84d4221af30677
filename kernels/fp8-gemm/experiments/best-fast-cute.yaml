format: 1
title: The best FP8 GEMM with fast accumulation, in CuTe DSL
language: cute-dsl
kernel: cute
checked_against: fast
best: true
shapes: [8192x8192x8192, 4096x4096x4096, 128x8192x8192]
sustained: [8192x8192x8192]
variants:
  - name: best
    label: our best
    pick_fastest: true
    params: {promote: false}
    configs:
      - {tile_m: 128, tile_n: 256}
      - {tile_m: 128, tile_n: 256, group_m: 8}
      - {tile_m: 64, tile_n: 128, stages: 8}
