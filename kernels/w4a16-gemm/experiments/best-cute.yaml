format: 1
title: The best GEMM with 4-bit weights in CuTe DSL
language: cute-dsl
kernel: cute
checked_against: 4-bit
best: true
shapes: [16x8192x8192, 8x8192x8192, 1x8192x8192, 16x4096x4096, 16x8192x28672]
# With no flush, L2 keeps part of the smaller matrix. The larger one does not fit.
sustained: [16x8192x8192, 16x8192x28672]
variants:
  - name: best
    label: our best
    pick_fastest: true
    configs:
      - {tile_m: 16}
      - {tile_m: 16, stages: 4}
      - {tile_m: 8}
      - {tile_m: 8, stages: 4}
      - {tile_m: 16, splits: 2, stages: 4}
