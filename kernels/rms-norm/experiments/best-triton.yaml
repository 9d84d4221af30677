format: 1
title: The best residual addition and RMSNorm in Triton
language: triton
best: true
time_limit: 120  # the peer compiles in its first call
shapes: [32768x4096, 16384x7168]
sustained: [32768x4096]
variants:
  - name: best
    label: our best
    pick_fastest: true
    alternatives:
      - label: "up to {block_size} values, {num_warps} warps"
        kernel: triton-whole-row
        configs:
          - {block_size: 4096, num_warps: 8}
          - {block_size: 8192, num_warps: 16}
      - label: a loop over the row
        kernel: triton-long-row
        requires: [cols > 8192]
