format: 1
title: 4-bit against bf16 weights in Triton
language: triton
counters: claimed
# The pinned Triton crashes in `TritonGPUOptimizeDotOperands` on one of these builds for sm_100.
architectures: [sm_90, sm_120]
checked_against: 4-bit
shapes: [16x8192x8192, 2048x8192x8192]
kernels:
  # With several waves of tiles, bf16 weights need a thread block swizzle to stay in L2.
  triton-swizzled-bf16:
    language: triton
    source: ../gemm/triton/tma.py
    function: persistent_gemm
    needs: [tma]
    params: {block_m: 128, block_n: 256, block_k: 64, group_m: 16, num_warps: 8, num_stages: 4, flatten: true}
    descriptors: {a: [block_m, block_k], b: [block_n, block_k], c: [block_m, block_n / 2]}
    values:
      tiles: cdiv(m, block_m) * cdiv(n, block_n)
    args: [a, b, c, m, n, k]
    grid: ["cdiv(tiles, cdiv(tiles, sms))"]
    requires: [n % 8 == 0, k % 8 == 0]
variants:
  - &bf16
    name: bf16
    label: bf16 weights
    kernel: triton-bf16
    checked_against: unquantized
    bytes: 2 * (m * k + n * k + m * n)
    configs: [{num_stages: 5}, {num_stages: 8}]
    pick_fastest: true
    shapes: &few-rows [16x8192x8192]
  - &split
    name: 4-bit
    label: 4-bit weights
    scratch:
      partials: {dtype: f32, shape: [slices * m, n]}
    launches: [{kernel: triton-slices}, {kernel: triton-sum-slices}]
    configs:
      - {slices: 4, num_stages: 6}
      - {slices: 4, num_stages: 4}
      - {slices: 2, num_stages: 6}
      - {slices: 4, num_stages: 6, block_n: 128, num_warps: 8}
      - {slices: 8, num_stages: 4, block_n: 128}
    pick_fastest: true
    shapes: *few-rows
  - <<: *split
    name: 4-bit-converted
    label: 4-bit weights, converted with .to
    params: {bit_trick: false}
  - <<: *bf16
    name: large-bf16
    kernel: triton-swizzled-bf16
    configs: [{group_m: 16}, {group_m: 8}]
    shapes: &many-rows [2048x8192x8192]
  - name: large-4-bit
    label: 4-bit weights
    kernel: triton
    configs:
      - {block_m: 256, block_n: 128, num_warps: 8, num_stages: 3}
      - {block_m: 128, block_n: 256, num_warps: 8, num_stages: 4}
    pick_fastest: true
    shapes: *many-rows
