format: 1
title: MLA decode, latent attention
summary: >-
  Multi-head latent attention for a few new tokens, in bf16. Every head attends over one cache of 512
  latent and 64 rotary values a token, and the latent values also serve as V. The queries are the last
  tokens, causal among themselves. Shapes are named `BATCHxHEADSxTOKENSxCACHED`. `memory-bound` is
  128x16x1x4096 and `compute-bound` is 128x128x4x4096.
# A row is one token of one head, and a head's tokens are adjacent.
inputs:
  q: {dtype: bf16, shape: [b, h * s, 512]}
  q_rope: {dtype: bf16, shape: [b, h * s, 64]}
  z: {dtype: bf16, shape: [b, t, 512]}
  rope: {dtype: bf16, shape: [b, t, 64]}
outputs:
  o: {dtype: bf16, shape: [b, h * s, 512]}
# The weights and each split's output are rounded to bf16, as well as the result.
tolerance: {norm: 1, worst: 5, by_row: true}
flops: 2 * b * h * s * t * (2 * 512 + 64)
bytes: 2 * (b * t * (512 + 64) + b * h * s * (2 * 512 + 64))
compute_limit: bf16

shapes:
  2x16x4x192: {b: 2, h: 16, s: 4, t: 192}
  3x40x3x1089: {b: 3, h: 40, s: 3, t: 1089}
  2x8x16x777-peaked: {b: 2, h: 8, s: 16, t: 777, scales: {q: 4}}
  memory-bound: {b: 128, h: 16, s: 1, t: 4096}
  compute-bound: {b: 128, h: 128, s: 4, t: 4096}
  32x128x16x4001: {b: 32, h: 128, s: 16, t: 4001}
  128x128x1x4096: {b: 128, h: 128, s: 1, t: 4096}
  4x128x1x4096: {b: 4, h: 128, s: 1, t: 4096}
  1x128x4x16384: {b: 1, h: 128, s: 4, t: 16384}
  32x16x1x4096: {b: 32, h: 16, s: 1, t: 4096}
  16x64x1x4096: {b: 16, h: 64, s: 1, t: 4096}
  132x128x1x8192: {b: 132, h: 128, s: 1, t: 8192}
  32x8x1x1024: {b: 32, h: 8, s: 1, t: 1024}
  128x8x1x1024: {b: 128, h: 8, s: 1, t: 1024}
  128x16x1x1024: {b: 128, h: 16, s: 1, t: 1024}
  132x128x4x128: {b: 132, h: 128, s: 4, t: 128}
  132x128x4x512: {b: 132, h: 128, s: 4, t: 512}
  1056x16x1x512: {b: 1056, h: 16, s: 1, t: 512}
  99x128x1x4096: {b: 99, h: 128, s: 1, t: 4096}
  35x64x4x130: {b: 35, h: 64, s: 4, t: 130}
checks: [2x16x4x192, 3x40x3x1089, 2x8x16x777-peaked]
labels:
  shape: "batch {b}, {h} heads, {s} new {s == 1 ? token : tokens}, {t} cached tokens"
  params:
    splits: splits of the KV cache
    persistent_blocks: blocks in the persistent grid
    tile_rows: query rows in a tile

reference: reference
cpu_reference: reference-cpu
kernels:
  reference:
    language: cuda-cpp
    source: reference.cu
    function: reference
    args: [q, q_rope, z, rope, o, h * s, s, t]
    grid: ["cdiv(h * s, 8)", b]
    block: [256]
    shared_bytes: 61952
  reference-cpu:
    language: cuda-cpp
    source: reference.cu
    function: reference_cpu
    args: [q, q_rope, z, rope, o, b, h * s, s, t]

  cutile: &cutile
    language: cutile-dsl
    source: cutile-dsl/latent.py
    function: latent
    params:
      tile_rows: 64
      tile_keys: 64
      swap_ab: false
      mma_keys: 0
      persistent: false
      num_worker_warps: 8
    launch_params: {splits: 1, persistent_blocks: 0}
    values: &grid
      items: b * splits * cdiv(h * s, tile_rows)
      blocks: if(persistent, if(persistent_blocks, persistent_blocks, min(items, sms)), items)
    args: [q, q_rope, z, rope, o, lse, s, tile_rows]
    grid: [blocks]
  cutile-split:
    <<: *cutile
    args: [q, q_rope, z, rope, partial_o, lse, s, tile_rows]
  cutile-merge:
    language: cutile-dsl
    source: cutile-dsl/merge.py
    function: merge
    params: {splits: 2}
    args: [partial_o, lse, o]
    grid: [h * s, b]

  cute: &cute
    language: cute-dsl
    source: cute-dsl/latent.py
    function: Latent
    architectures: [sm_90]
    params: {swap_ab: false, tile_rows: 64, consumers: 1}
    launch_params: {splits: 1, persistent: true, persistent_blocks: 0}
    values: *grid
    args: [q, q_rope, z, rope, o, lse, b, h * s, s, t, tile_rows, splits, blocks]
    requires: [swap_ab || tile_rows == 64]
  cute-split:
    <<: *cute
    args: [q, q_rope, z, rope, partial_o, lse, b, h * s, s, t, tile_rows, splits, blocks]
  cute-merge:
    language: cute-dsl
    source: cute-dsl/merge.py
    function: merge
    launch_params: {splits: 1}
    args: [partial_o, lse, o, merged_lse, b, h * s, splits]
    requires: [splits <= 32]
  cute-overlap:
    language: cute-dsl
    source: cute-dsl/overlap.py
    function: Overlapped
    architectures: [sm_90]
    params: {overlap: true, ordered: true, cluster: 1}
    # No more blocks than equal waves need, so that a request's blocks read its cache together.
    values:
      clusters: b * cdiv(h * s, 64) / cluster
      blocks: cluster * cdiv(clusters, cdiv(clusters, sms / cluster))
    args: [q, q_rope, z, rope, o, lse, b, h * s, s, t, blocks]
    requires: ["cdiv(h * s, 64) % cluster == 0", s <= t]

  triton: &triton
    language: triton
    source: triton/latent.py
    function: latent
    needs: [tma]
    params:
      block_m: 64
      block_n: 64
      swap_ab: false
      chained: false
      persistent: false
      num_warps: 8
      num_stages: 2
    launch_params: {splits: 1}
    values:
      items: b * splits * cdiv(h * s, block_m)
    args: [q, q_rope, z, rope, o, lse, h * s, s, t, block_m, splits, items]
    descriptors: {z: [1, block_n, 512], rope: [1, block_n, 64]}
    grid: ["if(persistent, min(items, sms), items)"]
  triton-split:
    <<: *triton
    args: [q, q_rope, z, rope, partial_o, lse, h * s, s, t, block_m, splits, items]
  triton-merge:
    language: triton
    source: triton/merge.py
    function: merge
    # Two warps span a row with 16-byte loads, so each thread sums all the splits of its columns.
    params: {splits: 2, num_warps: 2}
    args: [partial_o, lse, o, h * s]
    grid: [h * s, b]
