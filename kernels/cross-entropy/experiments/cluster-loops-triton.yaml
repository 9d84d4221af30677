format: 1
title: Two loops over a row, by one block and by a cluster
language: triton
kernel: triton-fused-cluster
needs: [clusters]
counters: claimed
time_limit: 10
shapes: [1024x262144, 8192x32000]
variants:
  - name: block
    label: one block reads the row twice
    params: {num_ctas: 1}
    configs: [{block_size: 32768, num_warps: 32}, {block_size: 8192, num_warps: 16}]
    pick_fastest: true
  - name: cluster
    label: a cluster of 8 reads the row twice
    params: {num_ctas: 8}
    configs: [{block_size: 65536, num_warps: 16}, {block_size: 32768, num_warps: 8}]
    pick_fastest: true
