format: 1
title: More tiles, and a batched epilogue
language: cute-dsl
counters: none
checked_against: 4-bit
time_limit: 10
shapes: [12x8192x8192, 64x8192x8192, 128x8192x8192, 256x8192x8192, 2048x8192x8192]
variants:
  - name: 4-bit
    label: 4-bit weights
    pick_fastest: true
    alternatives:
      - label: "{tile_m} rows"
        kernel: cute
        requires: [m <= 2 * tile_m && tile_m <= 2 * m || tile_m == 256 && m > 256 || n < 1024]
        configs:
          - {tile_m: 8, stages: 4}
          - {tile_m: 16, stages: 4}
          - {tile_m: 16, stages: 4, batched: false}
          - {tile_m: 64, slices: 2, stages: 5}
          - {tile_m: 64, slices: 3, stages: 3}
          - {tile_m: 64, panels: 2, slices: 2, stages: 4, prefetch: 4}
          - {tile_m: 64, panels: 2, slices: 2, splits: 2, stages: 4, prefetch: 4}
          - {tile_m: 64, panels: 2, slices: 2, splits: 2, stages: 4, prefetch: 4, batched: false}
          - {tile_m: 64, panels: 4, slices: 1, splits: 4, stages: 6, prefetch: 4}
          - {tile_m: 128, slices: 2, stages: 3}
          - {tile_m: 128, panels: 2, slices: 1, splits: 2, stages: 5, prefetch: 4}
          - {tile_m: 128, panels: 2, slices: 1, splits: 2, stages: 5, prefetch: 4, batched: false}
          - {tile_m: 256, panels: 2, slices: 1, splits: 2, stages: 3, prefetch: 4}
          - {tile_m: 256, panels: 2, slices: 1, splits: 2, stages: 3, prefetch: 4, batched: false}
          - {tile_m: 256, panels: 2, slices: 1, stages: 3, prefetch: 4}
          - {tile_m: 256, panels: 2, slices: 1, stages: 3, prefetch: 4, batched: false}
          - {tile_m: 256, panels: 2, slices: 1, stages: 3, prefetch: 4, evict_first: false}
