format: 1
title: The best latent attention against FlashMLA
language: cute-dsl
best: true
time_limit: 10
shapes: [compute-bound, 128x128x1x4096, memory-bound]
sustained: [compute-bound]
variants:
  - name: best
    label: our best
    pick_fastest: true
    alternatives:
      - label: "overlapped, {cluster == 1 ? no : with} multicast"
        kernel: cute-overlap
        scratch: &scratch {lse: {dtype: f32, shape: [b, h * s]}}
        sweep: {cluster: [1, 2]}
      - label: swap-AB
        requires: [h * s <= 64]
        kernel: cute
        params: {swap_ab: true, tile_rows: 16}
        scratch: *scratch
