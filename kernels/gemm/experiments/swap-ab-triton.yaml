format: 1
title: The rows of a first, padded or not, against swap-AB
language: triton
kernel: triton-swap-ab
counters: claimed
time_limit: 10
shapes: [16x4096x14336, 8x28672x4096]
variants:
  - {name: padded, label: padded to 64 rows, params: {block_m: 64, num_stages: 3}}
  - {name: unpadded, label: 16 rows}
  - {name: swapped, label: "swap-AB, 16 rows", params: {swap_ab: true}}
