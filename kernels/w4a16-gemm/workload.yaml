format: 1
title: GEMM with 4-bit weights
summary: >-
  `c[m, n] = a[m, k] @ b[n, k].T` with bf16 activations and fp32 sums. The weights `b` are also kept in 4 bits, with a bf16 scale
  for each 128 along K, packed once as a served model's are. The peer multiplies the bf16 weights. Shapes are named `MxNxK`.
inputs:
  a: {dtype: bf16, shape: [m, k]}
  b: {dtype: bf16, shape: [n, k]}
  # quantize.cu describes these three.
  scales: {dtype: bf16, shape: [n / 64, k / 128 * 64]}
  packed: {dtype: i32, shape: [n / 64, k / 128 * 64, 16]}
  b_rounded: {dtype: bf16, shape: [n, k]}
prepare: [find-scales, pack, round-weights]
outputs:
  c: {dtype: bf16, shape: [m, n]}
tolerance: {norm: 1, worst: 2}
flops: 2 * m * n * k
bytes: n * k / 2 + n * k / 64 + 2 * (m * k + m * n)
compute_limit: bf16

shapes:
  16x256x1024: {m: 16, n: 256, k: 1024}
  13x320x3712: {m: 13, n: 320, k: 3712}
  300x192x1408: {m: 300, n: 192, k: 1408}
  1x8192x8192: {m: 1, n: 8192, k: 8192}
  8x8192x8192: {m: 8, n: 8192, k: 8192}
  16x8192x8192: {m: 16, n: 8192, k: 8192}
  32x8192x8192: {m: 32, n: 8192, k: 8192}
  64x8192x8192: {m: 64, n: 8192, k: 8192}
  128x8192x8192: {m: 128, n: 8192, k: 8192}
  256x8192x8192: {m: 256, n: 8192, k: 8192}
  512x8192x8192: {m: 512, n: 8192, k: 8192}
  2048x8192x8192: {m: 2048, n: 8192, k: 8192}
  16x4096x4096: {m: 16, n: 4096, k: 4096}
  16x8192x28672: {m: 16, n: 8192, k: 28672}
checks: [16x256x1024, 13x320x3712, 300x192x1408]
labels:
  shape: "M = {m}, N×K = {n}×{k}"
  params:
    slices: slices of K

reference: reference
cpu_reference: reference-cpu
quantized_references:
  4-bit:
    reference: reference-rounded
    cpu_reference: reference-rounded-cpu
    # Rounding normal weights to the nearest of 16 levels costs about 0.11.
    max_error: 0.13
peers:
  - name: cublas
    label: cuBLAS in bf16
    kernel: cublas
    bytes: 2 * (m * k + n * k + m * n)
    scratch:
      workspace: {dtype: i32, shape: [workspace_bytes / 4]}
    sweep: {suggestion: [0, 1, 2, 3]}
    pick_fastest: true

kernels:
  find-scales: &prepare
    language: cuda-cpp
    source: quantize.cu
    function: find_scales
    args: [b, scales]
    grid: [k / 128, n / 64]
    block: [64]
    requires: [n % 64 == 0, k % 128 == 0]
  pack:
    <<: *prepare
    function: pack
    args: [b, scales, packed]
    block: [16, 64]
  round-weights:
    <<: *prepare
    function: round_weights
    args: [b, scales, b_rounded]
    block: [128]
  reference: &reference
    language: cuda-cpp
    source: ../gemm/reference.cu
    function: reference
    args: [a, b, c, m, n, k]
    grid: ["cdiv(n, 64)", "cdiv(m, 64)"]
    block: [16, 16]
  reference-cpu: &reference-cpu
    language: cuda-cpp
    source: ../gemm/reference_cpu.cpp
    function: reference
    args: [a, b, c, m, n, k]
  reference-rounded: {<<: *reference, args: [a, b_rounded, c, m, n, k]}
  reference-rounded-cpu: {<<: *reference-cpu, args: [a, b_rounded, c, m, n, k]}
  cublas:
    language: cuda-cpp
    source: ../gemm/peers/cublas.cpp
    function: matmul
    launch_params: {suggestion: 0, workspace_bytes: 33554432}
    args: [a, b, c, workspace, workspace_bytes, m, n, k, suggestion]

  cute:
    language: cute-dsl
    source: cute-dsl/gemm.py
    function: Gemm
    architectures: [sm_90]
    params: {tile_m: 16, panels: 1, slices: 4, splits: 1, stages: 6, prefetch: 8}
    args: [a, packed, scales, c, m, n, k]
    requires:
      - n % 64 == 0 && k % 128 == 0
      - cdiv(k, 128 * slices) >= splits
  # Our best kernel for bf16 weights.
  cute-bf16:
    language: cute-dsl
    source: ../gemm/cute-dsl/gemm.py
    function: Gemm
    architectures: [sm_90]
    params:
      tile_m: 128
      tile_n: 256
      stages: 4
      in_flight: 1
      group_m: 16
      cluster_m: 1
      cluster_n: 1
      tma: true
      clamp_trip_count: true
    values:
      tiles: cdiv(m, tile_m) * cdiv(n, tile_n)
      blocks: cdiv(tiles, cdiv(tiles, sms))
    args: [a, b, c, m, n, k, blocks]
    requires: [n % 8 == 0 && k % 8 == 0]

  # In both tile languages, a kernel named `slices` writes fp32 sums for a second one to add.
  triton: &triton
    language: triton
    source: triton/gemm.py
    function: gemm
    needs: [tma]
    params: &triton-params
      block_m: 16
      block_n: 64
      block_k: 128
      quantized: true
      bit_trick: true
      num_warps: 4
      num_stages: 6
    args: [a, packed, scales, c, m, n, k]
    descriptors:
      a: [block_m, block_k]
      packed: [block_n / 64, 64, 16]
      scales: [block_n / 64, 64]
    grid: ["cdiv(n, block_n)", "cdiv(m, block_m)"]
    requires: [n % 64 == 0, k % 128 == 0]
  triton-bf16: &triton-bf16
    <<: *triton
    params: {<<: *triton-params, quantized: false}
    args: [a, b, scales, c, m, n, k]
    descriptors:
      a: [block_m, block_k]
      b: [block_n, block_k]
      scales: [block_n / 64, 64]
  triton-slices:
    <<: *triton
    launch_params: {slices: 4}
    args: [a, packed, scales, partials, m, n, k]
    grid: ["cdiv(n, block_n)", "cdiv(m, block_m)", slices]
    requires: [n % 64 == 0, k % 128 == 0, k / 128 >= slices]
  triton-sum-slices:
    language: triton
    source: ../gemm/triton/split_k.py
    function: sum_slices
    params: {slices: 4, block: 1024}
    args: [partials, c, m, n]
    grid: ["cdiv(m * n, block)"]
    requires: [n % 64 == 0]

  cutile: &cutile
    language: cutile-dsl
    source: cutile-dsl/gemm.py
    function: gemm
    needs: [bf16-mma]
    params: &cutile-params
      tile_m: 16
      tile_n: 64
      tile_k: 128
      latency: 6
      quantized: true
      occupancy: 0
      num_worker_warps: 0
    args: [a, packed, scales, c]
    grid: ["cdiv(n, tile_n)", "cdiv(m, tile_m)"]
    requires: [n % 64 == 0 && k % 128 == 0]
  cutile-bf16:
    <<: *cutile
    params: {<<: *cutile-params, quantized: false}
    args: [a, b, scales, c]
  cutile-slices:
    <<: *cutile
    launch_params: {slices: 4}
    args: [a, packed, scales, partials]
    grid: ["cdiv(n, tile_n)", "cdiv(m, tile_m)", slices]
  cutile-sum-slices:
    language: cutile-dsl
    source: cutile-dsl/gemm.py
    function: sum_slices
    params: {slices: 4, width: 1024}
    args: [partials, c]
    grid: ["cdiv(n, width)", m]
    requires: [n % 64 == 0]
