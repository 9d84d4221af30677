format: 1
title: FP8 GEMM
summary: >-
  `c[m, n] = a[m, k] @ b[n, k].T` with a bf16 output. The operands come in bf16, and in FP8 (E4M3) with per-tensor scales and with
  block scales, which cover 1×128 values of `a` and 128×128 of `b`. Errors are against the product of the bf16 operands. Shapes are named `MxNxK`, or for their inputs.
inputs:
  a_normal: {dtype: bf16, shape: [m, k]}
  b_normal: {dtype: bf16, shape: [n, k]}
  a: {dtype: bf16, shape: [m, k]}
  b: {dtype: bf16, shape: [n, k]}
  a_amax: {dtype: f32, shape: [1], zeroed: true}
  b_amax: {dtype: f32, shape: [1], zeroed: true}
  a8: {dtype: e4m3, shape: [m, k]}
  b8: {dtype: e4m3, shape: [n, k]}
  a_scale: {dtype: f32, shape: [1]}
  b_scale: {dtype: f32, shape: [1]}
  a8_blocks: {dtype: e4m3, shape: [m, k]}
  b8_blocks: {dtype: e4m3, shape: [n, k]}
  # The layouts that cuBLASLt asks for.
  a_scales: {dtype: f32, shape: ["cdiv(k, 128)", m]}
  b_scales: {dtype: f32, shape: ["cdiv(n, 128)", "cdiv(k, 512) * 4"]}
prepare: [draw-a, draw-b, amax-a, amax-b, quantize-a, quantize-b, quantize-a-blocks, quantize-b-blocks]
outputs:
  c: {dtype: bf16, shape: [m, n]}
# This has room for fast accumulation. The references of the kernels that promote allow less.
tolerance: {norm: 3, worst: 16}
flops: 2 * m * n * k
bytes: m * k + n * k + 2 * m * n
compute_limit: fp8

# One column of `a` is multiplied by `outlier`, and that of `b` divided by it, so the product stays as it was.
# `exact` inputs lose nothing in FP8, which leaves the error of the sums and of the output's rounding.
shapes:
  128x256x512: &normal {m: 128, n: 256, k: 512, outlier: 1, exact: 0, positive: 0}
  1100x776x656: {<<: *normal, m: 1100, n: 776, k: 656}
  8192x8192x8192: {<<: *normal, m: 8192, n: 8192, k: 8192}
  4096x4096x4096: {<<: *normal, m: 4096, n: 4096, k: 4096}
  128x8192x8192: {<<: *normal, m: 128, n: 8192, k: 8192}
  8192x8192x64: {<<: *normal, m: 8192, n: 8192, k: 64}
  16384x128x4096: {<<: *normal, m: 16384, n: 128, k: 4096}
  normal: &long {<<: *normal, m: 2048, n: 2048, k: 8192}
  outliers-128: {<<: *long, outlier: 128}
  outliers-32768: {<<: *long, outlier: 32768}
  exact: {<<: *long, exact: 1}
  # Fast accumulation cuts every product toward zero, and here those errors do not cancel.
  exact-positive: {<<: *long, exact: 1, positive: 1, tolerance: {norm: 96, worst: 96}}
checks: [128x256x512, 1100x776x656]
labels:
  shape: "M×N×K = {m}×{n}×{k}"
  shapes:
    normal: "M×N×K = {m}×{n}×{k}, normal values"
    outliers-128: "M×N×K = {m}×{n}×{k}, outliers of {outlier}×"
    outliers-32768: "M×N×K = {m}×{n}×{k}, outliers of {outlier}×"
    exact: "M×N×K = {m}×{n}×{k}, exact in FP8"
    exact-positive: "M×N×K = {m}×{n}×{k}, positive and exact in FP8"
  params:
    group_m: tile rows in a group
    unroll: k-tiles in an iteration
  kinds: {Many rows: m > 128, Few rows: 1}

reference: reference
cpu_reference: reference-cpu
# The first two have the same product. They are apart so that a kernel meets the peer that accumulates as it does.
quantized_references:
  fast: &per-tensor
    reference: reference-per-tensor
    cpu_reference: reference-per-tensor-cpu
    max_error: 0.5
  promoted: {<<: *per-tensor, tolerance: {norm: 2, worst: 8}}
  blocks:
    reference: reference-blocks
    cpu_reference: reference-blocks-cpu
    tolerance: {norm: 1, worst: 3}
    max_error: 0.06
peers:
  - &peer
    name: cublas-fast
    label: cuBLASLt with fast accumulation
    kernel: cublas
    checked_against: fast
    scratch:
      workspace: {dtype: i32, shape: [workspace_bytes / 4]}
    sweep: {suggestion: [0, 1, 2, 3]}
    pick_fastest: true
  - {<<: *peer, name: cublas-promoted, label: cuBLASLt with promotion, params: {promote: 1}, checked_against: promoted}
  - {<<: *peer, name: cublas-blocks, label: cuBLASLt with block scales, kernel: cublas-blocks, checked_against: blocks}

kernels:
  draw-a: &by-rows
    language: cuda-cpp
    source: inputs.cu
    needs: [fp8-mma]
    function: draw
    args: [a_normal, a, k, f32(outlier), exact, positive]
    grid: [m]
    block: [256]
  draw-b: {<<: *by-rows, args: [b_normal, b, k, f32(1 / outlier), exact, positive], grid: [n]}
  amax-a: {<<: *by-rows, function: find_amax, args: [a, a_amax, k]}
  amax-b: {<<: *by-rows, function: find_amax, args: [b, b_amax, k], grid: [n]}
  quantize-a:
    <<: *by-rows
    function: quantize_tensor
    args: [a, a_amax, a_scale, a8, k]
    writes: [a_scale, a8]
  quantize-b:
    <<: *by-rows
    function: quantize_tensor
    args: [b, b_amax, b_scale, b8, k]
    writes: [b_scale, b8]
    grid: [n]
  quantize-a-blocks: &by-blocks
    <<: *by-rows
    function: quantize_blocks
    args: [a, a_scales, a8_blocks, m, k, 1, 1, m]
    writes: [a_scales, a8_blocks]
    grid: [m, "cdiv(k, 128)"]
    block: [32]
  quantize-b-blocks:
    <<: *by-blocks
    args: [b, b_scales, b8_blocks, n, k, 128, "cdiv(k, 512) * 4", 1]
    writes: [b_scales, b8_blocks]
    grid: ["cdiv(n, 128)", "cdiv(k, 128)"]

  reference: &reference
    language: cuda-cpp
    source: ../gemm/reference.cu
    function: reference
    args: &bf16-args [a, b, c, m, n, k]
    grid: ["cdiv(n, 64)", "cdiv(m, 64)"]
    block: [16, 16]
  reference-cpu: {language: cuda-cpp, source: ../gemm/reference_cpu.cpp, function: reference, args: *bf16-args}
  reference-per-tensor:
    <<: *reference
    source: reference.cu
    params: {block_scales: false}
    args: &per-tensor-args [a8, b8, a_scale, b_scale, c, m, n, k]
  reference-per-tensor-cpu: &on-cpu
    language: cuda-cpp
    source: reference.cu
    function: reference_cpu
    params: {block_scales: false}
    args: *per-tensor-args
  reference-blocks:
    <<: *reference
    source: reference.cu
    params: {block_scales: true}
    args: &block-args [a8_blocks, b8_blocks, a_scales, b_scales, c, m, n, k]
  reference-blocks-cpu: {<<: *on-cpu, params: {block_scales: true}, args: *block-args}

  cublas: &cublas
    language: cuda-cpp
    source: peers/cublas.cpp
    function: scaled_matmul
    launch_params: {promote: 0, suggestion: 0, workspace_bytes: 33554432}
    args: [a8, b8, a_scale, b_scale, c, workspace, workspace_bytes, m, n, k, 0, promote, suggestion]
    requires: [n % 16 == 0 && k % 16 == 0]
  cublas-blocks:
    <<: *cublas
    args: [a8_blocks, b8_blocks, a_scales, b_scales, c, workspace, workspace_bytes, m, n, k, 1, 1, suggestion]
    requires: [arch == 90, m % 4 == 0 && n % 128 == 0 && k % 128 == 0]

  cute: &cute
    language: cute-dsl
    source: cute-dsl/gemm.py
    function: Fp8Gemm
    architectures: [sm_90]
    params: &cute-params
      block_scales: false
      promote: false
      tile_m: 128
      tile_n: 256
      stages: 4
      group_m: 16
      unroll: 1
    # The grid is the fewest blocks that need no further wave.
    values: &even-waves
      tiles: cdiv(m, tile_m) * cdiv(n, tile_n)
      blocks: cdiv(tiles, cdiv(tiles, sms))
    args: [a8, b8, a_scale, b_scale, c, m, n, k, blocks]
    requires: [n % 8 == 0 && k % 16 == 0]
  cute-blocks:
    <<: *cute
    params: {<<: *cute-params, block_scales: true, promote: true}
    args: [a8_blocks, b8_blocks, a_scales, b_scales, c, m, n, k, blocks]
    requires: [m % 4 == 0 && n % 8 == 0 && k % 16 == 0]
  cute-bf16:
    language: cute-dsl
    source: ../gemm/cute-dsl/gemm.py
    function: Gemm
    architectures: [sm_90]
    params: {tile_m: 128, tile_n: 256, stages: 4, in_flight: 1, group_m: 16, cluster_m: 1, cluster_n: 1, tma: true, clamp_trip_count: true}
    values: *even-waves
    args: [a, b, c, m, n, k, blocks]
    requires: [n % 8 == 0 && k % 8 == 0]

  triton: &triton
    language: triton
    source: triton/gemm.py
    function: per_tensor_gemm
    needs: [fp8-mma, tma]
    params: {block_m: 128, block_n: 256, group_m: 16, num_warps: 8, num_stages: 4, promote: false, persistent: true}
    values: &triton-waves
      tiles: cdiv(m, block_m) * cdiv(n, block_n)
      waves: cdiv(tiles, sms)
    args: *per-tensor-args
    descriptors: {a8: [block_m, 128], b8: [block_n, 128], c: [block_m, block_n / 2]}
    grid: ["if(persistent, cdiv(tiles, waves), tiles)"]
    requires: [n % 8 == 0, k % 16 == 0]
  triton-blocks: &triton-blocks
    <<: *triton
    function: block_scaled_gemm
    params: {block_m: 128, block_n: 128, group_m: 16, num_warps: 8, num_stages: 4, loop_stages: 0}
    args: *block-args
    descriptors: {a8_blocks: [block_m, 128], b8_blocks: [block_n, 128], c: [block_m, block_n]}
    grid: [tiles]
  triton-quantize:
    language: triton
    source: triton/quantize.py
    function: quantize_rows
    needs: [fp8-mma]
    params: {rows: 32}
    args: [a, new_a8, new_scales, m, k]
    grid: ["cdiv(m, rows) * cdiv(k, 128)"]
    requires: [k % 16 == 0]
  triton-after-quantizing:
    <<: *triton-blocks
    args: [new_a8, b8_blocks, new_scales, b_scales, c, m, n, k]
    descriptors: {new_a8: [block_m, 128], b8_blocks: [block_n, 128], c: [block_m, block_n]}
  triton-bf16:
    <<: *triton
    source: ../gemm/triton/tma.py
    function: persistent_gemm
    params: {block_m: 128, block_n: 256, group_m: 16, num_warps: 8, num_stages: 4, flatten: true}
    args: *bf16-args
    descriptors: {a: [block_m, 64], b: [block_n, 64], c: [block_m, block_n / 2]}
    grid: ["cdiv(tiles, waves)"]

  cutile: &cutile
    language: cutile-dsl
    source: cutile-dsl/gemm.py
    function: per_tensor_gemm
    needs: [fp8-mma]
    params: {tile_m: 128, tile_n: 256, latency: 6, num_worker_warps: 8, promote: false}
    values: *even-waves
    args: [a8, b8, a_scale, b_scale, c]
    grid: [blocks]
    requires: [n % 8 == 0 && k % 16 == 0]
  cutile-blocks:
    <<: *cutile
    function: block_scaled_gemm
    params: {tile_m: 128, tile_n: 128, latency: 8, num_worker_warps: 8}
    args: [a8_blocks, b8_blocks, a_scales, b_scales, c]
    requires: [m % 4 == 0 && n % 8 == 0 && k % 16 == 0]
  cutile-bf16:
    <<: *cutile
    source: ../gemm/cutile-dsl/gemm.py
    function: gemm
    params: {tile_m: 128, tile_n: 256, tile_k: 64, group_m: 16, latency: 6, tma: true, persistent: true, num_worker_warps: 8}
    args: [a, b, c]
