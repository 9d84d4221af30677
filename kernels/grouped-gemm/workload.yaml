format: 1
title: Grouped GEMM over uneven experts
summary: >-
  A linear layer of a mixture of experts, in bf16 with fp32 accumulation. The rows of `a` are sorted
  by expert, and each is multiplied by its own expert's weights. Only `starts`, on the device, says
  where an expert's rows begin.
inputs:
  a: {dtype: bf16, shape: [experts * mean + hot, k]}
  b: {dtype: bf16, shape: [experts, n, k]}
  # The two experts of a pair have `mean + d` and `mean - d` rows. A hash spreads d evenly from `spread`
  # down to `-spread`, and it is clamped to `mean`, which leaves empty experts. The first is the largest, and has `hot` rows more.
  starts:
    dtype: i32
    shape: [experts + 1]
    values: i * mean + (i > 0) * hot + i % 2 * max(0 - mean, min(mean, spread - i / 2 * 40503 % 65536 * (2 * spread + 1) / 65536))
outputs:
  c: {dtype: bf16, shape: [experts * mean + hot, n]}
tolerance: {norm: 1, worst: 2}
flops: 2 * (experts * mean + hot) * n * k
bytes: 2 * ((experts * mean + hot) * (k + n) + (experts - empty) * n * k)
compute_limit: bf16

# `experts` is even. `empty` counts those with no rows, whose weights need not be read.
shapes:
  small: {experts: 4, mean: 128, spread: 64, hot: 0, empty: 0, n: 256, k: 192}
  ragged: {experts: 38, mean: 141, spread: 170, hot: 333, empty: 3, n: 328, k: 200}
  tiny-experts: {experts: 64, mean: 3, spread: 5, hot: 0, empty: 18, n: 776, k: 72}
  uneven: {experts: 64, mean: 288, spread: 224, hot: 0, empty: 0, n: 1536, k: 2048}
  skewed: {experts: 64, mean: 100, spread: 130, hot: 1500, empty: 8, n: 1536, k: 2048}
  decode: {experts: 64, mean: 8, spread: 9, hot: 0, empty: 7, n: 1536, k: 2048}
  large: {experts: 8, mean: 2000, spread: 1000, hot: 0, empty: 0, n: 4096, k: 2048}
  even: {experts: 64, mean: 256, spread: 0, hot: 0, empty: 0, n: 1536, k: 2048}
  two-experts: {experts: 2, mean: 8448, spread: 0, hot: 0, empty: 0, n: 1536, k: 2048}
checks: [small, ragged, tiny-experts]
labels:
  shape: "{experts} experts, {max(mean - spread, 0)} to {mean + min(spread, mean) + hot} rows each, N×K = {n}×{k}"
  shapes:
    skewed: "{experts} experts, 0 to {2 * mean} rows each but one of {2 * mean + hot}, N×K = {n}×{k}"
    even: &even "{experts} experts, {mean} rows each, N×K = {n}×{k}"
    two-experts: *even

reference: reference
cpu_reference: reference-cpu
peers:
  - {name: pytorch, label: PyTorch, kernel: pytorch}

kernels:
  reference:
    language: cuda-cpp
    source: reference.cu
    function: reference
    args: [a, b, c, starts, n, k]
    grid: ["cdiv(n, 128)", "cdiv(2 * mean + hot, 16)", experts]
    block: [128]
  reference-cpu:
    language: cuda-cpp
    source: reference.cu
    function: reference_cpu
    args: [a, b, c, starts, experts, n, k]
  pytorch:
    language: pytorch
    source: peers/pytorch.py
    function: grouped_mm
    args: [a, b, starts]
  cublas-loop:
    language: cuda-cpp
    source: peers/cublas_loop.cpp
    function: multiply_each_expert
    launch_params: {workspace_bytes: 33554432}
    args: [a, b, c, workspace, workspace_bytes, experts, mean, spread, hot, n, k]

  cute:
    language: cute-dsl
    source: cute-dsl/grouped_gemm.py
    function: GroupedGemm
    architectures: [sm_90]
    params:
      tile_rows: 256
      row_step: 32
      stages: 4
      tallest_first: true
      cluster: 1
    launch_params: {padded: false}
    values:
      rows: experts * mean + hot
      pad_to: &pad-to if(padded, mean + min(spread, mean) + hot, 0)
    args: [a, b, c, starts, experts, rows, n, k, pad_to, sms / cluster * cluster]
    requires: [n % 8 == 0 && k % 8 == 0, experts <= 256]

  triton:
    language: triton
    source: triton/grouped_gemm.py
    function: grouped_gemm
    needs: [tma]
    params: {block_m: 128, block_n: 256, block_k: 64, max_experts: 64, flatten: false, num_warps: 8, num_stages: 4}
    launch_params: {padded: false, persistent: true}
    values:
      pad_to: *pad-to
      # The host does not know the sizes, but each expert has at most one tile that is not full.
      most_row_tiles: if(padded, experts * cdiv(pad_to, block_m), (experts * mean + hot) / block_m + experts)
    descriptors: {a: [block_m, block_k], b: [1, block_n, block_k]}
    args: [a, b, c, starts, experts, n, k, pad_to]
    grid: ["if(persistent, sms, most_row_tiles * cdiv(n, block_n))"]
    requires: [n % 8 == 0, k % 8 == 0, experts <= max_experts]

  cutile:
    language: cutile-dsl
    source: cutile-dsl/grouped_gemm.py
    function: grouped_gemm
    params: {tile_m: 128, tile_n: 256, tile_k: 64, latency: 6, num_worker_warps: 8}
    launch_params: {padded: false}
    values:
      pad_to: *pad-to
    args: [a, b, c, starts, pad_to]
    grid: [sms]
    requires: [n % 8 == 0 && k % 8 == 0]
