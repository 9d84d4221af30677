format: 1
title: Swap-AB on tiles near the register limit, and on one far from it
language: triton
kernel: triton-flipped
counters: claimed
shapes: [causal-2x16x4000x128, causal-32x32x128x128]
kernels:
  triton-flipped:
    language: triton
    source: triton/flipped.py
    function: attention
    needs: [tma]
    # Three stages of 128 keys do not fit beside the shared memory that swap-AB takes.
    params: {block_m: 128, block_n: 128, swap_ab: false, num_warps: 8, num_stages: 2}
    args: [q, k, v, o, batch * heads, seq, causal]
    descriptors:
      q: [1, block_m, 128]
      k: [1, block_n, 128]
      v: [1, block_n, 128]
      o: [1, block_m, 128]
    grid: ["batch * heads * cdiv(seq, block_m)"]
variants:
  - name: queries-on-m
    label: queries on M, 128×128 tile on 8 warps
    shapes: &long [causal-2x16x4000x128]
  - name: swap-ab
    label: swap-AB, 128×128 tile on 8 warps
    params: {swap_ab: true}
    shapes: *long
  # The tile of our best kernel. Scores and output take 192 registers.
  - name: queries-on-m-tight
    label: queries on M, 128×64 tile on 4 warps
    params: &tight {block_n: 64, num_warps: 4}
    shapes: *long
  - name: swap-ab-tight
    label: swap-AB, 128×64 tile on 4 warps
    params: {<<: *tight, swap_ab: true}
    shapes: *long
  # Neither form spills, so these show what the swap costs by itself.
  - name: queries-on-m-small
    label: queries on M, 64×64 tile on 4 warps
    params: &small {block_m: 64, block_n: 64, num_warps: 4}
  - name: swap-ab-small
    label: swap-AB, 64×64 tile on 4 warps
    params: {<<: *small, swap_ab: true}
