format: 1
title: 4-bit against bf16 weights, as the rows of activations grow
language: cute-dsl
counters: claimed
shapes:
  - 1x8192x8192
  - 16x8192x8192
  - 32x8192x8192
  - 64x8192x8192
  - 128x8192x8192
  - 256x8192x8192
  - 512x8192x8192
  - 2048x8192x8192
variants:
  - name: bf16
    label: bf16 weights
    kernel: cute-bf16
    bytes: 2 * (m * k + n * k + m * n)
    pick_fastest: true
    configs:
      - {tile_m: 64, tile_n: 64, stages: 8}
      - {tile_m: 128, tile_n: 64, stages: 8}
      - {tile_m: 128, tile_n: 128, stages: 6}
      - {tile_m: 128, tile_n: 256, stages: 4}
  - name: 4-bit
    label: 4-bit weights
    checked_against: 4-bit
    pick_fastest: true
    alternatives:
      - label: "{tile_m} rows, one block for a tile"
        kernel: cute
        # Each tile of M dequantizes all the weights again.
        requires: &few-tiles [m <= 2 * tile_m || tile_m == 256]
        configs:
          - {tile_m: 8, stages: 4}
          - {tile_m: 16}
          - {tile_m: 32, stages: 4}
          - {tile_m: 64, slices: 2, stages: 5}
          - {tile_m: 128, slices: 2, stages: 3}
          - {tile_m: 128, panels: 2, slices: 1, stages: 5, prefetch: 4}
          - {tile_m: 256, panels: 2, slices: 1, stages: 3, prefetch: 4}
      - label: "{tile_m} rows, two blocks for a tile"
        kernel: cute
        requires: *few-tiles
        params: {panels: 2, splits: 2, prefetch: 4}
        configs:
          - {tile_m: 64, slices: 2, stages: 4}
          - {tile_m: 128, slices: 1, stages: 5}
          - {tile_m: 256, slices: 1, stages: 3}
