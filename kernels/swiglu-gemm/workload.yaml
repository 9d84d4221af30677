format: 1
title: bf16 GEMM with SwiGLU
summary: >-
  `y = silu(x @ w[0].T) * (x @ w[1].T)` in bf16 with fp32 accumulation: the first half of a gated MLP, with the gate
  weights in `w[0]` and the up weights in `w[1]`. Shapes are named `MxNxK`, where N is the width of `y`.
inputs:
  x: {dtype: bf16, shape: [m, k]}
  w: {dtype: bf16, shape: [2, n, k]}
outputs:
  y: {dtype: bf16, shape: [m, n]}
# Without fusion, the gate and the up value are rounded as well as the output.
tolerance: {norm: 1.5, worst: 5}
flops: 4 * m * n * k
bytes: 2 * (m * k + 2 * n * k + m * n)
compute_limit: bf16

# The weights are scaled by 1/√K, so that the gates lie where SiLU bends.
shapes:
  256x256x192: {m: 256, n: 256, k: 192, scales: {w: 0.072}}
  1100x776x328: {m: 1100, n: 776, k: 328, scales: {w: 0.055}}
  16384x3072x1024: {m: 16384, n: 3072, k: 1024, scales: {w: 0.031}}
  4096x14336x4096: {m: 4096, n: 14336, k: 4096, scales: {w: 0.016}}
  16x28672x8192: {m: 16, n: 28672, k: 8192, scales: {w: 0.011}}
checks: [256x256x192, 1100x776x328]
labels:
  shape: "M×N×K = {m}×{n}×{k}"

reference: reference
cpu_reference: reference-cpu
peers:
  - name: cublas
    label: "cuBLAS, then our SwiGLU kernel"
    scratch:
      workspace: {dtype: i32, shape: [8388608]}
      gate_up: {dtype: bf16, shape: [m, 2, n]}
    launches: [{kernel: cublas}, {kernel: activation}]
    sweep: {suggestion: [0, 1, 2, 3]}
    pick_fastest: true

kernels:
  reference:
    language: cuda-cpp
    source: reference.cu
    function: reference_gpu
    args: &args [x, w, y, m, n, k]
  reference-cpu:
    language: cuda-cpp
    source: reference.cu
    function: reference_cpu
    args: *args
  cublas:
    language: cuda-cpp
    source: ../gemm/peers/cublas.cpp
    function: matmul
    launch_params: {suggestion: 0}
    args: [x, w, gate_up, workspace, 4 * 8388608, m, 2 * n, k, suggestion]
  activation:
    language: cuda-cpp
    source: activation.cu
    function: swiglu
    args: [gate_up, y, m, n / 8]
    grid: ["cdiv(m * (n / 8), 256)"]
    block: [256]
    requires: [n % 8 == 0]

  # A plain kernel stores both products. Its tiles and its mainloop are those of the fused one.
  cute-plain: &cute
    language: cute-dsl
    source: ../gemm/cute-dsl/pingpong.py
    function: PingPongGemm
    architectures: [sm_90]
    params: {tile_m: 128, tile_n: 256, stages: 4, group_m: 16, pingpong: false}
    values:
      tiles: cdiv(m, tile_m) * cdiv(2 * n, tile_n)
      blocks: cdiv(tiles, cdiv(tiles, sms))
    args: [x, w, gate_up, m, 2 * n, k, blocks]
    requires: &aligned [n % 8 == 0, k % 8 == 0]
  cute-fused:
    <<: *cute
    source: ../gemm/cute-dsl/fused_swiglu.py
    function: SwigluGemm
    args: [x, w, y, m, n, k, blocks]

  cutile-fused: &cutile
    language: cutile-dsl
    source: ../gemm/cutile-dsl/fused_swiglu.py
    function: swiglu_gemm
    needs: [tma]
    params:
      <<: &cutile-params {tile_m: 128, output_cols: 128, tile_k: 64, group_m: 16, latency: 6, num_worker_warps: 8}
      fused: true
    values:
      tiles: cdiv(m, tile_m) * cdiv(n, output_cols)
    args: [x, w, y]
    grid: &waves ["cdiv(tiles, cdiv(tiles, sms))"]
    requires: *aligned
  cutile-plain:
    <<: *cutile
    params: {<<: *cutile-params, fused: false}
    args: [x, w, gate_up]
  cutile-two-accumulators:
    <<: *cutile
    source: ../gemm/cutile-dsl/two_accumulators.py
    params: *cutile-params

  triton-fused: &triton
    language: triton
    source: ../gemm/triton/fused_swiglu.py
    function: swiglu_gemm
    needs: [tma]
    params:
      <<: &triton-params {block_m: 128, output_cols: 128, block_k: 64, group_m: 16, num_warps: 8, num_stages: 4}
      fused: true
      with_tanh: false
    descriptors: {x: [block_m, block_k], w: [2, output_cols, block_k], y: [block_m, output_cols]}
    values:
      tiles: cdiv(m, block_m) * cdiv(n, output_cols)
    args: *args
    grid: *waves
    requires: *aligned
  triton-plain:
    <<: *triton
    params: {<<: *triton-params, fused: false, with_tanh: false}
    descriptors: {x: [block_m, block_k], w: [2, output_cols, block_k], gate_up: [block_m, 1, output_cols]}
    args: [x, w, gate_up, m, n, k]
  triton-two-accumulators:
    <<: *triton
    source: ../gemm/triton/two_accumulators.py
    params: *triton-params
    descriptors: {x: [block_m, block_k], w: [1, output_cols, block_k], y: [block_m, output_cols]}
