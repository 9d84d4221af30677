format: 1
title: The best grouped GEMM in CuTe DSL
language: cute-dsl
kernel: cute
best: true
shapes: [uneven, skewed, decode, large]
sustained: [uneven]
variants:
  - name: best
    label: our best
    pick_fastest: true
    configs:
      - {cluster: 1}
      - {cluster: 2}
      - {tile_rows: 32, row_step: 16, stages: 8}
