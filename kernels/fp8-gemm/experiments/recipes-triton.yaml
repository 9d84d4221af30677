format: 1
title: bf16 against FP8 in Triton, and the cost of quantizing the activations
language: triton
counters: claimed
time_limit: 10
shapes: [8192x8192x8192, 8192x8192x64, 16384x128x4096]
variants:
  - &bf16
    name: bf16
    label: bf16
    kernel: triton-bf16
    compute_limit: bf16
    bytes: 2 * (m * k + n * k + m * n)
    shapes: [8192x8192x8192, 8192x8192x64]
  - name: fast
    label: "FP8, per-tensor scales, fast accumulation"
    kernel: triton
    checked_against: fast
    shapes: [8192x8192x8192, 8192x8192x64]
  # A second set of sums leaves no room for 128×256 tiles.
  - name: promoted
    label: "FP8, per-tensor scales, promotion"
    kernel: triton
    checked_against: promoted
    params: {promote: true, block_n: 128, persistent: false}
    configs:
      - {block_m: 128, num_warps: 8, num_stages: 4}
      - {block_m: 64, num_warps: 4, num_stages: 4}
      - {block_m: 64, num_warps: 4, num_stages: 3}
    pick_fastest: true
    shapes: &large [8192x8192x8192]
  - name: blocks
    label: "FP8, block scales"
    kernel: triton-blocks
    checked_against: blocks
    configs:
      - {block_m: 128, num_warps: 8, num_stages: 4, loop_stages: 0}
      - {block_m: 128, num_warps: 8, num_stages: 4, loop_stages: 4}
      - {block_m: 64, num_warps: 4, num_stages: 3, loop_stages: 0}
      - {block_m: 64, num_warps: 4, num_stages: 3, loop_stages: 3}
      - {block_m: 64, num_warps: 4, num_stages: 4, loop_stages: 4}
    pick_fastest: true
    shapes: *large
  - {<<: *bf16, name: narrow-bf16, label: "bf16, 128×128 tiles", params: {block_n: 128}, shapes: [16384x128x4096]}
  - name: quantize-first
    label: "FP8, block scales, with quantizing a"
    checked_against: blocks
    launches: [{kernel: triton-quantize}, {kernel: triton-after-quantizing}]
    scratch:
      new_a8: {dtype: e4m3, shape: [m, k]}
      new_scales: {dtype: f32, shape: ["cdiv(k, 128)", m]}
    bytes: 4 * m * k + n * k + 2 * m * n
    shapes: [16384x128x4096]
