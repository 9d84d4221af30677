format: 1
title: bf16 GEMM with a bias
summary: >-
  `y[m, n] = x[m, k] @ w[n, k].T + bias[n]` in bf16 with fp32 accumulation: a linear layer.
  Shapes are named `MxNxK`.
inputs:
  x: {dtype: bf16, shape: [m, k]}
  w: {dtype: bf16, shape: [n, k]}
  bias: {dtype: bf16, shape: [n]}
outputs:
  y: {dtype: bf16, shape: [m, n]}
# Without fusion, the product is rounded before the bias is added, and the sum again.
tolerance: {norm: 1, worst: 3}
flops: 2 * m * n * k
bytes: 2 * (m * k + n * k + n + m * n)
compute_limit: bf16

# The weights are scaled by 1/√K, so that the product is no larger than the bias, and cannot hide a wrong one.
shapes:
  256x256x192: {m: 256, n: 256, k: 192, scales: {w: 0.072}}
  1100x776x328: {m: 1100, n: 776, k: 328, scales: {w: 0.055}}
  16384x4096x1024: {m: 16384, n: 4096, k: 1024, scales: {w: 0.031}}
  8192x8192x4096: {m: 8192, n: 8192, k: 4096, scales: {w: 0.016}}
  16x57344x8192: {m: 16, n: 57344, k: 8192, scales: {w: 0.011}}
checks: [256x256x192, 1100x776x328]
labels:
  shape: "M×N×K = {m}×{n}×{k}"

reference: reference
cpu_reference: reference-cpu
peers:
  - name: cublas
    label: cuBLAS with a fused bias
    kernel: cublas
    scratch:
      workspace: {dtype: i32, shape: [workspace_bytes / 4]}
    sweep: {suggestion: [0, 1, 2, 3]}
    pick_fastest: true

kernels:
  reference:
    language: cuda-cpp
    source: reference.cu
    function: reference_gpu
    args: &args [x, w, bias, y, m, n, k]
  reference-cpu:
    language: cuda-cpp
    source: reference.cu
    function: reference_cpu
    args: *args
  cublas:
    language: cuda-cpp
    source: peers/cublas.cpp
    function: matmul_with_bias
    launch_params: {suggestion: 0, workspace_bytes: 33554432}
    args: [x, w, bias, y, workspace, workspace_bytes, m, n, k, suggestion]
  add-bias:
    language: cuda-cpp
    source: add_bias.cu
    function: add_bias
    args: [bias, y, m, n / 8]
    grid: ["cdiv(m * (n / 8), 256)"]
    block: [256]
    requires: [n % 8 == 0]

  # Each language has its best plain GEMM, and the same with the bias in its epilogue.
  cute-plain: &cute
    language: cute-dsl
    source: ../gemm/cute-dsl/pingpong.py
    function: PingPongGemm
    architectures: [sm_90]
    params: {tile_m: 128, tile_n: 256, stages: 4, group_m: 16, pingpong: false}
    values: &persistent
      tiles: cdiv(m, tile_m) * cdiv(n, tile_n)
      blocks: cdiv(tiles, cdiv(tiles, sms))
    args: [x, w, y, m, n, k, blocks]
    requires: &aligned [n % 8 == 0, k % 8 == 0]
  cute-fused:
    <<: *cute
    source: ../gemm/cute-dsl/fused_bias.py
    function: BiasGemm
    args: [x, w, bias, y, m, n, k, blocks]

  cutile-plain: &cutile
    language: cutile-dsl
    source: ../gemm/cutile-dsl/gemm.py
    function: gemm
    needs: [tma]
    params:
      <<: &cutile-params {tile_m: 128, tile_n: 256, tile_k: 64, group_m: 16, latency: 6, num_worker_warps: 8}
      tma: true
      persistent: true
    values: *persistent
    args: [x, w, y]
    grid: [blocks]
    requires: *aligned
  cutile-fused:
    <<: *cutile
    source: ../gemm/cutile-dsl/fused_bias.py
    function: bias_gemm
    params: *cutile-params
    args: [x, w, bias, y]

  triton-plain: &triton
    language: triton
    source: ../gemm/triton/tma.py
    function: persistent_gemm
    needs: [tma]
    params:
      <<: &triton-params {block_m: 128, block_n: 256, block_k: 64, group_m: 16, num_warps: 8, num_stages: 4}
      flatten: true
    descriptors: {x: [block_m, block_k], w: [block_n, block_k], y: [block_m, block_n / 2]}
    values:
      tiles: cdiv(m, block_m) * cdiv(n, block_n)
    args: [x, w, y, m, n, k]
    grid: ["cdiv(tiles, cdiv(tiles, sms))"]
    requires: *aligned
  triton-fused:
    <<: *triton
    source: ../gemm/triton/fused_bias.py
    function: bias_gemm
    params: *triton-params
    args: *args

  cutlass-plain: &cutlass
    language: cutlass-cpp
    source: ../gemm/cutlass-cpp/gemm.cu
    function: matmul
    architectures: [sm_90]
    params: {schedule: 2, tma_store: true, tile_m: 128, tile_n: 256, stages: 0, cluster_m: 1, cluster_n: 1, assertions: false}
    launch_params: {max_swizzle_size: 8}
    args: [x, w, y, m, n, k, sms, max_swizzle_size]
    requires: *aligned
  cutlass-fused:
    <<: *cutlass
    source: ../gemm/cutlass-cpp/fused_bias.cu
    function: matmul_with_bias
    args: [x, w, bias, y, m, n, k, sms, max_swizzle_size]
