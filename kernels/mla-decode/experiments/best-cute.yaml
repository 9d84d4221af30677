format: 1
title: The best latent attention against the roofline
language: cute-dsl
best: true
shapes: [memory-bound, compute-bound, 128x128x1x4096, 32x128x16x4001]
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
