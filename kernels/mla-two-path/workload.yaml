format: 1
title: MLA decode, in all its forms
summary: >-
  The same attention from per-head queries to per-head outputs of 128 values. The latent form ends with
  a combine GEMM for each head. The two-path form reads the newest tokens as each head's own K and V, and
  the decompressed form all of them. Shapes are named `BATCHxHEADSxTOKENSxCACHED`, with `-nN` if K and V
  are kept for the last N tokens.
inputs:
  q_head: {dtype: bf16, shape: [b, h * s, 128]}
  q_rope: {dtype: bf16, shape: [b, h * s, 64]}
  z: {dtype: bf16, shape: [b, t, 512]}
  rope: {dtype: bf16, shape: [b, t, 64]}
  w_k: &weights {dtype: bf16, shape: [h, 512, 128]}
  w_v: *weights
  q: {dtype: bf16, shape: [b, h * s, 512]}
  k: &own {dtype: bf16, shape: [b * h, n, 128]}
  v: *own
prepare: [absorb, decompress-k, decompress-v]
outputs:
  out: {dtype: bf16, shape: [b, h * s, 128]}
# The prepared inputs are rounded to bf16, and peaked logits magnify that.
tolerance: {norm: 2, worst: 10, by_row: true}
# Those of the latent form. A variant of another form gives its own.
flops: 2 * b * h * s * (t * (2 * 512 + 64) + 512 * 128)
bytes: 2 * (b * t * (512 + 64) + b * h * s * (512 + 64 + 128) + h * 512 * 128)
compute_limit: bf16

# Weights of 512^-0.5 give K and V a variance of 1. No shape can keep fewer than 64 tokens.
shapes:
  2x8x4x256-n256: {b: 2, h: 8, s: 4, t: 256, n: 256, scales: &unit {w_k: 0.0442, w_v: 0.0442}}
  3x24x3x1089-n1089: {b: 3, h: 24, s: 3, t: 1089, n: 1089, scales: *unit}
  2x8x16x777-n777-peaked: {b: 2, h: 8, s: 16, t: 777, n: 777, scales: {<<: *unit, q_head: 3}}
  1x128x1x1024: {b: 1, h: 128, s: 1, t: 1024, n: 64, scales: *unit}
  64x128x1x1024: {b: 64, h: 128, s: 1, t: 1024, n: 64, scales: *unit}
  64x128x1x4096: {b: 64, h: 128, s: 1, t: 4096, n: 64, scales: *unit}
  16x128x4x4096: {b: 16, h: 128, s: 4, t: 4096, n: 64, scales: *unit}
  4x128x16x4096: {b: 4, h: 128, s: 16, t: 4096, n: 64, scales: *unit}
  8x128x1x1024-n1024: {b: 8, h: 128, s: 1, t: 1024, n: 1024, scales: *unit}
  32x128x4x2048-n512: {b: 32, h: 128, s: 4, t: 2048, n: 512, scales: *unit}
  32x128x16x2048-n64: {b: 32, h: 128, s: 16, t: 2048, n: 64, scales: *unit}
  32x128x16x2048-n512: {b: 32, h: 128, s: 16, t: 2048, n: 512, scales: *unit}
  32x128x16x2048-n1024: {b: 32, h: 128, s: 16, t: 2048, n: 1024, scales: *unit}
  32x128x16x4096-n512: {b: 32, h: 128, s: 16, t: 4096, n: 512, scales: *unit}
  32x128x1x2048-n2048: {b: 32, h: 128, s: 1, t: 2048, n: 2048, scales: *unit}
  32x128x4x2048-n2048: {b: 32, h: 128, s: 4, t: 2048, n: 2048, scales: *unit}
  32x128x16x2048-n2048: {b: 32, h: 128, s: 16, t: 2048, n: 2048, scales: *unit}
  32x128x32x2048-n2048: {b: 32, h: 128, s: 32, t: 2048, n: 2048, scales: *unit}
checks: [2x8x4x256-n256, 3x24x3x1089-n1089, 2x8x16x777-n777-peaked]
labels:
  shape: "batch {b}, {h} heads, {s} new {s == 1 ? token : tokens}, {t} cached tokens"
  shapes:
    32x128x4x2048-n512: "batch {b}, {h} heads, {s} new {s == 1 ? token : tokens}, {t} cached tokens, {n} tokens decompressed"
    32x128x16x2048-n64: "batch {b}, {h} heads, {s} new {s == 1 ? token : tokens}, {t} cached tokens, {n} tokens decompressed"
    32x128x16x2048-n512: "batch {b}, {h} heads, {s} new {s == 1 ? token : tokens}, {t} cached tokens, {n} tokens decompressed"
    32x128x16x2048-n1024: "batch {b}, {h} heads, {s} new {s == 1 ? token : tokens}, {t} cached tokens, {n} tokens decompressed"
    32x128x16x4096-n512: "batch {b}, {h} heads, {s} new {s == 1 ? token : tokens}, {t} cached tokens, {n} tokens decompressed"
  params:
    latent_blocks: blocks on the latent path
    tile_k: tile K
    occupancy: occupancy hint

reference: reference
cpu_reference: reference-cpu
kernels:
  absorb:
    language: cuda-cpp
    source: prepare.cu
    needs: [bf16-mma]
    function: absorb
    args: [q_head, w_k, q, h, s]
    grid: [b * h * s]
    block: [256]
  decompress-k: &decompress
    language: cuda-cpp
    source: prepare.cu
    needs: [bf16-mma]
    function: decompress
    args: [z, w_k, k, t, n]
    grid: ["cdiv(n, 64)", h, b]
    block: [256]
    requires: [n >= 64]
  decompress-v:
    <<: *decompress
    args: [z, w_v, v, t, n]
  reference:
    language: cuda-cpp
    source: reference.cu
    function: reference
    args: [q_head, q_rope, z, rope, w_k, w_v, out, h, s, t]
    grid: ["cdiv(h * s, 8)", b]
    block: [256]
    shared_bytes: 61952
  reference-cpu:
    language: cuda-cpp
    source: reference.cu
    function: reference_cpu
    args: [q_head, q_rope, z, rope, w_k, w_v, out, b, h, s, t]

  cutile-latent:
    language: cutile-dsl
    source: ../mla-decode/cutile-dsl/latent.py
    function: latent
    params:
      tile_rows: 64
      tile_keys: 64
      swap_ab: false
      mma_keys: 0
      persistent: false
      num_worker_warps: 8
    launch_params: {one_head: false}
    values:
      rows_per_item: if(one_head, s, tile_rows)
    args: [q, q_rope, z, rope, o, lse, s, rows_per_item]
    grid: ["b * cdiv(h * s, rows_per_item)"]
    requires: [rows_per_item <= tile_rows]
  cutile-per-head:
    language: cutile-dsl
    source: ../mla-decode/cutile-dsl/two_path.py
    function: per_head
    params: {head_rows: 16, head_keys: 128, head_latency: 10, head_swap_ab: true, num_worker_warps: 4}
    launch_params: {heads_per_block: 1}
    args: [q_head, q_rope, k, v, rope, out, lse, s, heads_per_block]
    grid: ["cdiv(b * h, heads_per_block)"]
    requires: [n == t, s <= head_rows]
  cutile-two-path:
    language: cutile-dsl
    source: ../mla-decode/cutile-dsl/two_path.py
    function: two_path
    params:
      tile_rows: 64
      tile_keys: 64
      head_rows: 16
      head_keys: 128
      head_latency: 10
      head_swap_ab: true
      num_worker_warps: 8
    # `flops_per_byte` is what one SM computes on the old tokens while another reads a byte of the new.
    # With a `newest_divisor`, the per-head path takes that fraction of the tokens: 4 is a quarter.
    launch_params: &shares {newest_divisor: 0, equal_split: false, latent_blocks: 0, flops_per_byte: 75}
    values: &split
      newest: if(newest_divisor, t / newest_divisor, min(n, t / 2))
      old_flops: 2 * h * s * (t - newest) * (2 * 512 + 64)
      new_bytes: 4 * h * newest * 128
      latent_share: if(equal_split, sms / 2, sms * old_flops / (old_flops + flops_per_byte * new_bytes))
      old_blocks: max(1, min(if(latent_blocks, latent_blocks, latent_share), sms - 1))
    args: [q, q_head, q_rope, z, k, v, rope, o, lse, head_o, head_lse, s, newest, old_blocks]
    grid: [sms]
    requires: [newest <= n, s <= head_rows]
  cutile-combine: &cutile-combine
    language: cutile-dsl
    source: ../mla-decode/cutile-dsl/combine.py
    function: combine
    params: {tile_m: 64, tile_k: 64, two_path: false, occupancy: 0}
    args: [o, lse, o, lse, w_v, out]
    grid: ["cdiv(b * s, tile_m)", h]
  cutile-combine-both:
    <<: *cutile-combine
    params: {tile_m: 64, tile_k: 64, two_path: true, occupancy: 0}
    args: [o, lse, head_o, head_lse, w_v, out]

  cute-latent: &cute-latent
    language: cute-dsl
    source: ../mla-decode/cute-dsl/latent.py
    function: Latent
    architectures: [sm_90]
    params: {swap_ab: false, tile_rows: 64, consumers: 1}
    launch_params: {one_head: false, splits: 1}
    values:
      rows_per_item: if(one_head, s, tile_rows)
      blocks: min(b * splits * cdiv(h * s, rows_per_item), sms)
    args: [q, q_rope, z, rope, o, lse, b, h * s, s, t, rows_per_item, splits, blocks]
    requires:
      - rows_per_item <= tile_rows
      - swap_ab || rows_per_item == 64
  cute-latent-split:
    <<: *cute-latent
    args: [q, q_rope, z, rope, partial_o, partial_lse, b, h * s, s, t, rows_per_item, splits, blocks]
  cute-merge:
    language: cute-dsl
    source: ../mla-decode/cute-dsl/merge.py
    function: merge
    launch_params: {splits: 1}
    args: [partial_o, partial_lse, o, lse, b, h * s, splits]
    requires: [splits <= 32]
  cute-per-head:
    language: cute-dsl
    source: ../mla-decode/cute-dsl/per_head.py
    function: PerHead
    architectures: [sm_90]
    params: &head {head_rows: 16, head_keys: 128}
    launch_params: {heads_per_block: 1}
    args: [q_head, q_rope, k, v, rope, out, lse, b, h, s, t, heads_per_block]
    requires: [n == t, s <= head_rows, "head_rows <= max(s, 16)"]
  cute-two-path:
    language: cute-dsl
    source: ../mla-decode/cute-dsl/two_path.py
    function: TwoPath
    architectures: [sm_90]
    params: *head
    launch_params: *shares
    values: *split
    args: [q, q_head, q_rope, z, k, v, rope, o, lse, head_o, head_lse, b, h, s, t, n, newest, old_blocks, sms]
    requires: [newest <= n, s <= head_rows, "head_rows <= max(s, 16)"]
  cute-combine: &cute-combine
    language: cute-dsl
    source: ../mla-decode/cute-dsl/combine.py
    function: Combine
    architectures: [sm_90]
    params: {tile_m: 64, two_path: false}
    args: [o, lse, o, lse, w_v, out, b, h, s]
  cute-combine-both:
    <<: *cute-combine
    params: {tile_m: 64, two_path: true}
    args: [o, lse, head_o, head_lse, w_v, out, b, h, s]

  triton-latent:
    language: triton
    source: ../mla-decode/triton/latent.py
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
    launch_params: {one_head: false}
    values:
      rows_per_item: if(one_head, s, block_m)
      items: b * cdiv(h * s, rows_per_item)
    args: [q, q_rope, z, rope, o, lse, h * s, s, t, rows_per_item, "1", items]
    descriptors: {z: [1, block_n, 512], rope: [1, block_n, 64]}
    grid: [items]
    requires: [rows_per_item <= block_m]
  triton-per-head:
    language: triton
    source: ../mla-decode/triton/two_path.py
    function: per_head
    needs: [tma]
    params: {head_m: 16, head_n: 64, num_warps: 4, num_stages: 5}
    launch_params: {heads_per_block: 1}
    args: [q_head, q_rope, k, v, rope, out, lse, b, h, s, t, heads_per_block]
    descriptors: {k: [1, head_n, 128], v: [1, head_n, 128], rope: [1, head_n, 64]}
    grid: ["cdiv(b * h, heads_per_block)"]
    requires: [n == t, s <= head_m]
  triton-two-path:
    language: triton
    source: ../mla-decode/triton/two_path.py
    function: two_path
    needs: [tma]
    params:
      block_m: 64
      block_n: 64
      head_m: 16
      head_n: 128
      head_swap_ab: false
      head_stages: 3
      num_warps: 8
      num_stages: 2
    launch_params: *shares
    values: *split
    args: [q, q_head, q_rope, z, k, v, rope, o, lse, head_o, head_lse, b, h, s, t, n, newest, old_blocks]
    descriptors: {z: [1, block_n, 512], k: [1, head_n, 128], v: [1, head_n, 128]}
    grid: [sms]
    requires: [newest <= n, s <= head_m]
  triton-combine: &triton-combine
    language: triton
    source: ../mla-decode/triton/combine.py
    function: combine
    params: {tile_m: 64, tile_k: 64, two_path: false}
    args: [o, lse, o, lse, w_v, out, b, s]
    grid: ["cdiv(b * s, tile_m)", h]
  triton-combine-both:
    <<: *triton-combine
    params: {tile_m: 64, tile_k: 64, two_path: true}
    args: [o, lse, head_o, head_lse, w_v, out, b, s]
  triton-combine-gemv:
    language: triton
    source: ../mla-decode/triton/combine.py
    function: combine_gemv
    params: {gemv_k: 64, num_warps: 8}
    args: [o, w_v, out, s]
    grid: [b * s, h]
