format: 1
title: A grid of three dimensions
language: cutile-dsl
kernel: tune
counters: none
time_limit: 5
shapes: [causal-4x32x4096x128, causal-4x32x512x128, full-1x8x4096x128]
kernels:
  tune:
    language: cutile-dsl
    source: cutile-dsl/tune.py
    function: attention
    params: {tile_m: 128, tile_n: 128, head_group: 8, mode: 1, sums: 1, k_latency: 0, v_latency: 0, persistent: 2, occupancy: 0, num_worker_warps: 8}
    args: [q, k, v, o, causal]
    grid: ["min(head_group, batch * heads)", "cdiv(seq, tile_m)", "cdiv(batch * heads, head_group)"]
variants:
  - {name: m1, label: m1, params: {mode: 1}}
  - {name: m6, label: m6, params: {mode: 6}}
  - {name: m7, label: m7, params: {mode: 7}}
  - {name: m8, label: m8, params: {mode: 8}}
  - {name: m8-g4, label: m8-g4, params: {mode: 8, head_group: 4}, shapes: [causal-4x32x4096x128]}
  - {name: m1-small, label: m1-small, params: {mode: 1, tile_m: 64, occupancy: 2, num_worker_warps: 4}, shapes: [causal-4x32x512x128]}
  - {name: m8-small, label: m8-small, params: {mode: 8, tile_m: 64, occupancy: 2, num_worker_warps: 4}, shapes: [causal-4x32x512x128]}
