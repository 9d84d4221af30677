format: 1
title: Tuning
language: triton
counters: none
time_limit: 10
shapes: [2048x131072, 1024x262144]
kernels:
  packed: &packed
    language: triton
    source: triton/tune_row.py
    function: whole_row
    params: {block_size: 131072, num_warps: 8, num_ctas: 8, maxnreg: 64}
    args: [logits, targets, losses, gradient, classes]
    grid: [rows]
    requires: [classes % 8 == 0, classes <= block_size]
  loops:
    <<: *packed
    source: triton/two_passes.py
    function: fused
    params: {block_size: 32768, num_warps: 32, num_ctas: 1}
    requires: [classes % 8 == 0]
variants:
  - name: two-reads
    label: a
    kernel: loops
    pick_fastest: true
    configs:
      - {block_size: 32768, num_warps: 32}
      - {block_size: 65536, num_warps: 32, num_ctas: 2}
      - {block_size: 65536, num_warps: 32, num_ctas: 4}
      - {block_size: 131072, num_warps: 32, num_ctas: 4}
      - {block_size: 65536, num_warps: 16, num_ctas: 8}
      - {block_size: 131072, num_warps: 16, num_ctas: 8}
      - {block_size: 131072, num_warps: 32, num_ctas: 8}
  - name: packed
    label: b
    kernel: packed
    pick_fastest: true
    configs:
      - {block_size: 131072, num_warps: 8, num_ctas: 8}
      - {block_size: 131072, num_warps: 16, num_ctas: 4}
      - {block_size: 262144, num_warps: 16, num_ctas: 8}
  - name: wide
    label: c
    kernel: triton-whole-row
    pick_fastest: true
    configs:
      - {block_size: 131072, num_warps: 32, num_ctas: 4}
      - {block_size: 262144, num_warps: 32, num_ctas: 8}
