format: 1
title: Sliding-window attention
summary: >-
  Causal attention in bf16 with heads of 128, in which each query sees only itself and the
  `window - 1` keys before it. Shapes are named `HEADSxSEQ-WINDOW`. Only the scores inside the window count as operations.
inputs:
  q: &matrix {dtype: bf16, shape: [heads, seq, 128]}
  k: *matrix
  v: *matrix
outputs:
  o: *matrix
# The weights are rounded to bf16 as well as the output.
tolerance: {norm: 1, worst: 4, by_row: true}
flops: 2 * heads * min(window, seq) * (2 * seq - min(window, seq)) * 128
bytes: 8 * heads * seq * 128
compute_limit: bf16

shapes:
  2x512-128: {heads: 2, seq: 512, window: 128}
  3x1100-450: {heads: 3, seq: 1100, window: 450}
  2x777-37-peaked: {heads: 2, seq: 777, window: 37, scales: {q: 8}}
  8x16384-128: {heads: 8, seq: 16384, window: 128}
  8x16384-1024: {heads: 8, seq: 16384, window: 1024}
  8x16384-4096: {heads: 8, seq: 16384, window: 4096}
  16x4096-4096: {heads: 16, seq: 4096, window: 4096}
checks: [2x512-128, 3x1100-450, 2x777-37-peaked]
labels:
  shape: "{heads} heads, {seq} tokens, window of {window}"

reference: reference
cpu_reference: reference-cpu
peers:
  - {name: flash-attn-4, label: FlashAttention-4, kernel: flash-attn-4}

kernels:
  reference:
    language: cuda-cpp
    source: reference.cu
    function: reference
    args: [q, k, v, o, seq, window]
    grid: ["cdiv(seq, 16)", heads]
    block: [32, 16]
  reference-cpu:
    language: cuda-cpp
    source: reference.cu
    function: reference_cpu
    args: [q, k, v, o, heads, seq, window]
  flash-attn-4:
    language: cute-dsl
    extra: flash-attn-4
    source: peers/flash_attn_4.py
    function: attend
    args: [q, k, v, o, heads, seq, window]
    requires: [arch == 90]

  cutile:
    language: cutile-dsl
    source: ../attention/cutile-dsl/window.py
    function: attention
    params: {tile_m: 128, tile_n: 128, skip: true, num_worker_warps: 8}
    args: [q, k, v, o, window]
    grid: [heads, "cdiv(seq, tile_m)"]
  triton:
    language: triton
    source: ../attention/triton/window.py
    function: attention
    needs: [tma]
    params: {block_m: 128, block_n: 128, skip: true, num_warps: 8, num_stages: 3}
    args: [q, k, v, o, seq, window]
    descriptors:
      q: [1, block_m, 128]
      k: [1, block_n, 128]
      v: [1, block_n, 128]
      o: [1, block_m, 128]
    grid: [heads, "cdiv(seq, block_m)"]
