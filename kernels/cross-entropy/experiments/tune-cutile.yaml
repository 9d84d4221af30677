format: 1
title: Tuning
language: cutile-dsl
counters: none
time_limit: 10
shapes: [2048x131072, 1024x262144]
kernels:
  early: &early
    language: cutile-dsl
    source: cutile-dsl/tune_row.py
    function: whole_row
    params: {tile_size: 131072, num_worker_warps: 8, num_ctas: 8, occupancy: 2}
    args: [logits, targets, losses, gradient]
    grid: [rows]
    requires: [rows % 8 == 0 && classes % 8 == 0, classes <= tile_size]
  loop:
    <<: *early
    function: shared_loop
    requires: [rows % 8 == 0 && classes % 8 == 0]
variants:
  - name: two-reads
    label: a
    kernel: cutile-fused
    pick_fastest: true
    configs:
      - {tile_size: 32768, num_worker_warps: 16}
      - {tile_size: 16384, num_worker_warps: 8}
  - name: early
    label: b
    kernel: early
    pick_fastest: true
    configs:
      - {tile_size: 131072, num_worker_warps: 8, num_ctas: 8}
      - {tile_size: 262144, num_worker_warps: 8, num_ctas: 16}
  - name: loop
    label: c
    kernel: loop
    pick_fastest: true
    configs:
      - {tile_size: 65536, num_ctas: 4}
      - {tile_size: 131072, num_ctas: 8}
      - {tile_size: 65536, num_ctas: 8, occupancy: 4}
      - {tile_size: 32768, num_ctas: 4, occupancy: 4}
