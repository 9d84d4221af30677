format: 1
title: Persistent
language: cutile-dsl
kernel: tune
counters: none
time_limit: 5
shapes: [causal-4x32x4096x128]
kernels:
  tune:
    language: cutile-dsl
    source: cutile-dsl/tune.py
    function: attention
    params: {tile_m: 128, tile_n: 128, head_group: 8, mode: 1, sums: 0, k_latency: 0, v_latency: 0, persistent: 0, occupancy: 0, num_worker_warps: 8}
    args: [q, k, v, o, causal]
    grid: ["if(persistent, min(sms, batch * heads * cdiv(seq, tile_m)), batch * heads * cdiv(seq, tile_m))"]
variants:
  - {name: m1, label: m1, params: {mode: 1}}
  - {name: m1-p, label: m1-p, params: {mode: 1, sums: 1, persistent: 1}}
  - {name: m6-p, label: m6-p, params: {mode: 6, sums: 1, persistent: 1}}
  - {name: m7-p, label: m7-p, params: {mode: 7, sums: 1, persistent: 1}}
  - {name: m8-p, label: m8-p, params: {mode: 8, sums: 1, persistent: 1}}
