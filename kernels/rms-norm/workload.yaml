format: 1
title: Residual addition and RMSNorm
summary: >-
  `summed = x + residual` and `y = RMSNorm(summed) * weight` along each row, as between two layers of a transformer. Both
  are stored in bf16, and the norm is computed in fp32. Shapes are named `ROWSxCOLS`.
inputs:
  x: {dtype: bf16, shape: [rows, cols]}
  residual: {dtype: bf16, shape: [rows, cols]}
  weight: {dtype: bf16, shape: [1, cols]}
outputs:
  summed: {dtype: bf16, shape: [rows, cols]}
  y: {dtype: bf16, shape: [rows, cols]}
# `y` may be rounded twice, since a separate norm kernel reads `summed` in bf16.
tolerance: {norm: 1, worst: 3}
flops: 5 * rows * cols
bytes: 8 * rows * cols + 2 * cols

shapes:
  16x2048: {rows: 16, cols: 2048}
  # The mean square is near epsilon.
  37x1000-faint: {rows: 37, cols: 1000, scales: {x: 0.001, residual: 0.0005}}
  3x40008: {rows: 3, cols: 40008}
  64x4096: {rows: 64, cols: 4096}
  32768x4096: {rows: 32768, cols: 4096}
  16384x7168: {rows: 16384, cols: 7168}
  4x1048576: {rows: 4, cols: 1048576}
checks: [16x2048, 37x1000-faint, 3x40008]
labels:
  shape: "{rows} rows of {cols} values"

reference: reference
cpu_reference: reference-cpu
peers:
  - {name: pytorch, label: torch.compile, kernel: pytorch}

kernels:
  reference:
    language: cuda-cpp
    source: reference.cu
    function: reference
    args: [x, residual, weight, summed, y, cols]
    grid: [rows]
    block: [32]
  reference-cpu:
    language: cuda-cpp
    source: reference.cu
    function: reference_cpu
    args: [x, residual, weight, summed, y, rows, cols]
  pytorch:
    language: pytorch
    source: peers/pytorch.py
    function: compiled
    setup: true
    args: [x, residual, weight]
    requires: [rows >= 64]  # each shape costs a compilation, so it skips those that are not timed

  triton-add:
    language: triton
    source: triton/add.py
    function: add
    params: {block_size: 1024, num_warps: 4}
    values: {count: rows * cols}
    args: [x, residual, summed, count]
    grid: ["cdiv(count, block_size)"]
    requires: [count % 8 == 0, count < 2147483648 - block_size]
  triton-whole-row: &triton
    language: triton
    source: triton/rms_norm.py
    function: whole_row
    params: {block_size: 4096, fused: true, num_warps: 8}
    args: [x, residual, weight, summed, y, cols]
    grid: [rows]
    requires: [cols % 8 == 0, cols <= block_size, rows * cols < 2147483648 - block_size]
  triton-long-row:
    <<: *triton
    function: long_row
    params: {block_size: 16384, fused: true, num_warps: 32}
    requires: [cols % 8 == 0, rows * cols < 2147483648 - block_size]

  cutile-add:
    language: cutile-dsl
    source: cutile-dsl/rms_norm.py
    function: add
    params: {tile_size: 4096}
    args: [x, residual, summed]
    grid: [rows, "cdiv(cols, tile_size)"]
    requires: [cols % 8 == 0]
  cutile-whole-row: &cutile
    language: cutile-dsl
    source: cutile-dsl/rms_norm.py
    function: whole_row
    params: {tile_size: 4096, fused: true, num_worker_warps: 8}
    args: [x, residual, weight, summed, y]
    grid: [rows]
    requires: [cols % 8 == 0, cols <= tile_size]
  cutile-long-row:
    <<: *cutile
    function: long_row
    params: {tile_size: 16384, fused: true, num_worker_warps: 16}
    requires: [cols % 8 == 0]
