format: 1
title: The best paged decode in CuTe DSL
language: cute-dsl
best: true
sustained: [page-16]
shapes: [page-16, skewed, page-1]
variants:
  - name: best
    label: our best
    scratch: &partials
      partial_o: {dtype: f32, shape: [shares + batch, kv_heads * group, 128]}
      lse: {dtype: f32, shape: [shares + batch, kv_heads * group]}
    launches: [{kernel: cute}, {kernel: cute-merge}]
    pick_fastest: true
    configs:
      - {tile: 16, warps: 12, setup: 64}
      - {tile: 16, warps: 12, setup: 32}
      - {tile: 16, warps: 8, setup: 32}
      - {tile: 32, warps: 8, setup: 32}
      - {tile: 32, warps: 8, setup: 64}
      - {tile: 32, warps: 6, setup: 32}
      - {tile: 32, warps: 6, setup: 64}
