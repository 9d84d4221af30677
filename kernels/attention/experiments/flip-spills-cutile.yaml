format: 1
title: Swap-AB on tiles near the register limit, and on one far from it
language: cutile-dsl
kernel: cutile-flipped
counters: claimed
shapes: [causal-2x16x4000x128, causal-32x32x128x128]
kernels:
  cutile-flipped:
    language: cutile-dsl
    source: cutile-dsl/flipped.py
    function: attention
    params: {tile_rows: 128, tile_keys: 128, swap_ab: false, num_worker_warps: 8, occupancy: 0}
    args: [q, k, v, o, causal]
    grid: ["batch * heads * cdiv(seq, tile_rows)"]
variants:
  # The tile of our tuned kernel.
  - name: queries-on-m
    label: queries on M, 128×128 tile on 8 warps
    shapes: &long [causal-2x16x4000x128]
  - name: swap-ab
    label: swap-AB, 128×128 tile on 8 warps
    params: {swap_ab: true}
    shapes: *long
  # Scores and output take 192 registers, which still fits with the queries on M.
  - name: queries-on-m-tight
    label: queries on M, 128×64 tile on 4 warps
    params: &tight {tile_keys: 64, num_worker_warps: 4}
    shapes: *long
  - name: swap-ab-tight
    label: swap-AB, 128×64 tile on 4 warps
    params: {<<: *tight, swap_ab: true}
    shapes: *long
  # Neither form spills, so these show what the swap costs by itself.
  - name: queries-on-m-small
    label: queries on M, 64×64 tile on 4 warps
    params: &small {tile_rows: 64, tile_keys: 64, num_worker_warps: 4, occupancy: 2}
  - name: swap-ab-small
    label: swap-AB, 64×64 tile on 4 warps
    params: {<<: *small, swap_ab: true}
