format: 1
title: MLA decode, beside FlashMLA
summary: >-
  The problem of `mla-decode`, with a second copy of the inputs that is packed as FlashMLA reads them:
  each token's 512 latent and 64 rotary values together, in pages of 64 tokens. Each side reads its own
  layout, and the packing is not timed. Shapes are named `BATCHxHEADSxTOKENSxCACHED`. `memory-bound` is
  128x16x1x4096 and `compute-bound` is 128x128x4x4096.
# A workload of its own, since `prepare` would stop `mla-decode` from getting new inputs at each launch.
inputs:
  q: {dtype: bf16, shape: [b, h * s, 512]}
  q_rope: {dtype: bf16, shape: [b, h * s, 64]}
  z: {dtype: bf16, shape: [b, t, 512]}
  rope: {dtype: bf16, shape: [b, t, 64]}
  packed_q: {dtype: bf16, shape: [b, s, h, 576]}
  pages: {dtype: bf16, shape: [b, "cdiv(t, 64)", 64, 576]}
prepare: [pack-queries, pack-cache]
outputs:
  o: {dtype: bf16, shape: [b, h * s, 512]}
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
  128x128x1x4096: {b: 128, h: 128, s: 1, t: 4096}
checks: [2x16x4x192, 3x40x3x1089, 2x8x16x777-peaked]
labels:
  shape: "batch {b}, {h} heads, {s} new {s == 1 ? token : tokens}, {t} cached tokens"
  params:
    cluster: blocks that share a load

reference: reference
cpu_reference: reference-cpu
peers:
  - {name: flash-mla, label: FlashMLA, kernel: flash-mla}

kernels:
  pack-queries:
    language: cuda-cpp
    source: pack.cu
    function: pack_queries
    args: [q, q_rope, packed_q, h, s]
    grid: [h * s, b]
    block: [72]
  pack-cache:
    language: cuda-cpp
    source: pack.cu
    function: pack_cache
    args: [z, rope, pages, t]
    grid: ["cdiv(t, 64) * 64", b]
    block: [72]
  reference:
    language: cuda-cpp
    source: ../mla-decode/reference.cu
    function: reference
    args: [q, q_rope, z, rope, o, h * s, s, t]
    grid: ["cdiv(h * s, 8)", b]
    block: [256]
    shared_bytes: 61952
  reference-cpu:
    language: cuda-cpp
    source: ../mla-decode/reference.cu
    function: reference_cpu
    args: [q, q_rope, z, rope, o, b, h * s, s, t]

  flash-mla:
    language: pytorch
    source: peers/flashmla.py
    function: decoder
    setup: true
    args: [packed_q, pages, t]
    requires: [arch == 90]

  cute-overlap:
    language: cute-dsl
    source: ../mla-decode/cute-dsl/overlap.py
    function: Overlapped
    architectures: [sm_90]
    params: {overlap: true, ordered: true, cluster: 1}
    values:
      clusters: b * cdiv(h * s, 64) / cluster
      blocks: cluster * cdiv(clusters, cdiv(clusters, sms / cluster))
    args: [q, q_rope, z, rope, o, lse, b, h * s, s, t, blocks]
    requires: ["cdiv(h * s, 64) % cluster == 0", s <= t]
  cute:
    language: cute-dsl
    source: ../mla-decode/cute-dsl/latent.py
    function: Latent
    architectures: [sm_90]
    params: {swap_ab: false, tile_rows: 64, consumers: 1}
    values:
      blocks: min(b * cdiv(h * s, tile_rows), sms)
    args: [q, q_rope, z, rope, o, lse, b, h * s, s, t, tile_rows, 1, blocks]
