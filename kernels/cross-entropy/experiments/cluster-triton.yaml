format: 1
title: A row that one block reads twice, and one that a cluster holds
language: triton
kernel: triton-whole-row
needs: [clusters]
counters: claimed
time_limit: 10
shapes: [2048x131072, 8192x16384]
variants:
  - name: cluster
    label: a cluster of 8 holds the row
    params: {block_size: 131072, num_ctas: 8}
    sweep: {num_warps: [8, 16]}
    pick_fastest: true
    shapes: [2048x131072]
  - name: two-reads
    label: one block reads the row twice
    kernel: triton-fused
    pick_fastest: true
    configs:
      - {block_size: 32768, num_warps: 32}
      - {block_size: 16384, num_warps: 16}
      - {block_size: 8192, num_warps: 16}
    shapes: [2048x131072]
  - {name: short-block, label: one block holds the row, params: {block_size: 16384, num_ctas: 1}, shapes: [8192x16384]}
  - name: short-cluster
    label: a cluster of 8 holds the short row
    params: {block_size: 16384, num_ctas: 8}
    shapes: [8192x16384]
