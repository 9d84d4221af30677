format: 1
title: The best attention in cuTile
language: cutile-dsl
best: true
sustained: [causal-4x32x4096x128]
shapes:
  - causal-4x32x4096x128
  - causal-4x32x512x128
  - causal-2x16x4000x128
  - causal-1x8x16384x128
  - full-1x8x4096x128
variants:
  - name: best
    label: our best
    pick_fastest: true
    alternatives:
      - label: "p @ v delayed, heads in groups of {head_group}"
        kernel: cutile-overlapped
        sweep: {head_group: [4, 8]}
      - label: two blocks on an SM
        kernel: cutile
        params: {tile_m: 64, occupancy: 2, num_worker_warps: 4, split: false}
