format: 1
title: Sums by lane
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
  - {name: m1-s, label: m1-s, params: {mode: 1, sums: 1}}
  - {name: m3-s, label: m3-s, params: {mode: 3, sums: 1}}
  - {name: m6-s, label: m6-s, params: {mode: 6, sums: 1}}
  - {name: m7-s, label: m7-s, params: {mode: 7, sums: 1}}
  - {name: m8-s, label: m8-s, params: {mode: 8, sums: 1}}
  - {name: m1-mma, label: m1-mma, params: {mode: 1, sums: 2}}
  - {name: m7-s-g4, label: m7-s-g4, params: {mode: 7, sums: 1, head_group: 4}}
  - {name: m7-s-g16, label: m7-s-g16, params: {mode: 7, sums: 1, head_group: 16}}
