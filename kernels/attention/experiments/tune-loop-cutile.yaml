format: 1
title: Forms of the loop
language: cutile-dsl
kernel: tune
counters: none
time_limit: 5
shapes: [causal-4x32x4096x128, causal-4x32x512x128]
kernels:
  tune:
    language: cutile-dsl
    source: cutile-dsl/tune.py
    function: attention
    params: {tile_m: 128, tile_n: 128, head_group: 8, mode: 1, sums: 0, k_latency: 0, v_latency: 0, persistent: 0, occupancy: 0, num_worker_warps: 8}
    args: [q, k, v, o, causal]
    grid: ["if(persistent, min(sms, batch * heads * cdiv(seq, tile_m)), batch * heads * cdiv(seq, tile_m))"]
variants:
  - {name: m0, label: m0, params: {mode: 0}, shapes: [causal-4x32x4096x128]}
  - {name: m1, label: m1, params: {mode: 1}}
  - {name: m2, label: m2, params: {mode: 2}, shapes: [causal-4x32x4096x128]}
  - {name: m3, label: m3, params: {mode: 3}, shapes: [causal-4x32x4096x128]}
  - {name: m6, label: m6, params: {mode: 6}}
  - {name: m7, label: m7, params: {mode: 7}}
  - {name: m8, label: m8, params: {mode: 8}}
  - {name: m10, label: m10, params: {mode: 10}, shapes: [causal-4x32x4096x128]}
  - {name: m1-small, label: m1-small, params: {mode: 1, tile_m: 64, occupancy: 2, num_worker_warps: 4}}
  - {name: m6-small, label: m6-small, params: {mode: 6, tile_m: 64, occupancy: 2, num_worker_warps: 4}}
  - {name: m7-small, label: m7-small, params: {mode: 7, tile_m: 64, occupancy: 2, num_worker_warps: 4}}
