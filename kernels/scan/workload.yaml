format: 1
title: Scan
summary: >-
  The inclusive prefix sum `y[i] = x[0] + … + x[i]` over int32 values, which must be exact. Shapes
  are named by the number of values.
inputs:
  x: {dtype: i32, shape: [n]}
outputs:
  y: {dtype: i32, shape: [n]}
tolerance: {norm: 0, worst: 0}
flops: 0
bytes: 8 * n

# At this scale, a sum of 2^28 values has a standard deviation of 2^24, far from overflow.
shapes:
  4k: {n: 4096, scales: &wide {x: 1024}}
  ragged: {n: 3000004, scales: *wide}
  1m: {n: 1048576, scales: *wide}
  16m: {n: 16777216, scales: *wide}
  256m: {n: 268435456, scales: *wide}
checks: [4k, ragged]
labels:
  shape: "{4 * n / 1048576} MiB"
  shapes:
    4k: "{n} values"
    ragged: "{n} values"
  params:
    warps: warps
    vectors: 16-byte loads in a thread
    blocks_per_sm: blocks on an SM
    block: BLOCK
    num_warps: warps
    maxnreg: register limit
    window: statuses read at once

reference: reference
cpu_reference: reference-cpu
peers:
  - name: cub
    label: CUB
    kernel: cub
    scratch:
      workspace: {dtype: i32, shape: [workspace_bytes / 4]}

kernels:
  reference:
    language: cuda-cpp
    source: reference.cu
    function: reference
    args: [x, y, n]
  reference-cpu:
    language: cuda-cpp
    source: reference.cu
    function: reference_cpu
    args: [x, y, n]
  cub:
    language: cuda-cpp
    source: peers/cub.cu
    function: inclusive_sum
    values:
      workspace_bytes: 65536 + n / 16
    args: [x, y, workspace, workspace_bytes, n]

  cute-single-pass:
    language: cute-dsl
    source: cute-dsl/single_pass.py
    function: SinglePass
    params: {warps: 4, vectors: 16, blocks_per_sm: 5, atomic: true}
    values:
      tiles: cdiv(n, 128 * warps * vectors)
    args: [x, y, statuses, n]
    requires: &whole-vectors [n % 4 == 0]
  cute-reduce: &cute-chunks
    language: cute-dsl
    source: cute-dsl/reduce_then_scan.py
    function: Reduce
    params: {warps: 4, vectors: 16, blocks_per_sm: 5}
    launch_params: {max_chunks: 4096}
    values:
      chunk_tiles: cdiv(n, 128 * warps * vectors * max_chunks)
    args: [x, chunk_sums, n, chunk_tiles]
    requires: *whole-vectors
  cute-scan-chunks:
    <<: *cute-chunks
    function: ScanChunks
    args: [x, y, chunk_sums, n, chunk_tiles]

  triton-single-pass:
    language: triton
    source: triton/single_pass.py
    function: scan
    params: {block: 8192, num_warps: 4, window: 128, maxnreg: 128}
    values:
      tiles: cdiv(n, block)
    args: [x, y, statuses, n]
    grid: [tiles]
    requires: [n % 4 == 0, window >= 32 * num_warps]
  triton-reduce:
    language: triton
    source: triton/reduce_then_scan.py
    function: reduce
    params: {block: 8192, num_warps: 4}
    launch_params: {max_chunks: 4096}
    values: &chunks
      chunk_tiles: cdiv(n, block * max_chunks)
    args: [x, chunk_sums, n, chunk_tiles]
    grid: &chunk-grid ["cdiv(n, block * chunk_tiles)"]
    requires: *whole-vectors
  triton-scan-chunks:
    language: triton
    source: triton/reduce_then_scan.py
    function: scan
    params: {block: 8192, num_warps: 4, max_chunks: 4096, maxnreg: 128}
    values: *chunks
    args: [x, y, chunk_sums, n, chunk_tiles]
    grid: *chunk-grid
    requires: *whole-vectors
