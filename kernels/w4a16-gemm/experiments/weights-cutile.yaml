format: 1
title: 4-bit against bf16 weights in cuTile
language: cutile-dsl
counters: claimed
checked_against: 4-bit
shapes: [16x8192x8192, 2048x8192x8192]
kernels:
  # With several waves of tiles, bf16 weights need a thread block swizzle to stay in L2.
  cutile-swizzled-bf16:
    language: cutile-dsl
    source: ../gemm/cutile-dsl/gemm.py
    function: gemm
    needs: [tma]
    params: {tile_m: 128, tile_n: 256, tile_k: 64, group_m: 16, latency: 6, num_worker_warps: 8, tma: true, persistent: true}
    values:
      tiles: cdiv(m, tile_m) * cdiv(n, tile_n)
    args: [a, b, c]
    grid: ["cdiv(tiles, cdiv(tiles, sms))"]
    requires: [n % 8 == 0, k % 8 == 0]
variants:
  - &bf16
    name: bf16
    label: bf16 weights
    kernel: cutile-bf16
    checked_against: unquantized
    bytes: 2 * (m * k + n * k + m * n)
    configs: [{latency: 6}, {latency: 10}]
    pick_fastest: true
    shapes: &few-rows [16x8192x8192]
  - name: 4-bit
    label: 4-bit weights
    scratch:
      partials: {dtype: f32, shape: [slices, m, n]}
    launches: [{kernel: cutile-slices}, {kernel: cutile-sum-slices}]
    configs:
      - {slices: 4, occupancy: 4}
      - {slices: 2, occupancy: 2}
      - {slices: 4, occupancy: 2, tile_n: 128, num_worker_warps: 8}
    pick_fastest: true
    shapes: *few-rows
  - <<: *bf16
    name: large-bf16
    kernel: cutile-swizzled-bf16
    configs: [{group_m: 16}, {group_m: 8}]
    shapes: &many-rows [2048x8192x8192]
  - name: large-4-bit
    label: 4-bit weights
    kernel: cutile
    configs:
      - {tile_m: 256, tile_n: 128, num_worker_warps: 8}
      - {tile_m: 128, tile_n: 128, num_worker_warps: 8}
    pick_fastest: true
    shapes: *many-rows
