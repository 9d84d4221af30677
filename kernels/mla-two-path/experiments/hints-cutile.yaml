format: 1
title: No latency hint, one for the whole kernel, or one for each path
language: cutile-dsl
counters: claimed
shapes: [32x128x16x2048-n512, 32x128x16x2048-n64]
kernels:
  cutile-hinted-paths:
    language: cutile-dsl
    source: ../mla-decode/cutile-dsl/hinted_paths.py
    function: hinted_paths
    params:
      tile_rows: 64
      tile_keys: 64
      head_rows: 16
      head_keys: 128
      latent_latency: 0
      head_latency: 0
      num_worker_warps: 8
    launch_params: {latent_blocks: 103}
    values:
      newest: min(n, t / 2)
      old_blocks: min(latent_blocks, sms - 1)
    args: [q, q_head, q_rope, z, k, v, rope, o, lse, head_o, head_lse, s, newest, old_blocks]
    grid: [sms]
    requires: [s <= head_rows]
# A faster path pays only by giving up SMs, so each variant gets its best share of the blocks.
variants:
  - name: no-hints
    label: no hints
    sweep: &shares {latent_blocks: [86, 94, 103, 114, 128]}
    pick_fastest: true
    scratch: &scratch
      o: {dtype: bf16, shape: [b, h * s, 512]}
      lse: {dtype: f32, shape: [b, h * s]}
      head_o: {dtype: bf16, shape: [b, h * s, 128]}
      head_lse: {dtype: f32, shape: [b, h * s]}
    launches: &launches [{kernel: cutile-hinted-paths}, {kernel: cutile-combine-both}]
    # The newest min(n, t / 2) tokens are read as each head's own K and V.
    flops: &flops 2 * b * h * s * (t * (2 * 512 + 64) - min(n, t / 2) * 2 * (512 - 128) + 512 * 128)
    bytes: &bytes >-
      2 * (b * (t * (512 + 64) + min(n, t / 2) * (2 * h * 128 - 512))
      + b * h * s * (512 + 64 + 2 * 128) + h * 512 * 128)
  - name: low-high
    label: latency=1 on the latent path, 10 on the per-head path
    params: {latent_latency: 1, head_latency: 10}
    sweep: *shares
    pick_fastest: true
    scratch: *scratch
    launches: *launches
    flops: *flops
    bytes: *bytes
  - name: one-hint
    label: the best hint for both paths
    configs:
      - {latent_latency: 3, head_latency: 3}
      - {latent_latency: 6, head_latency: 6}
      - {latent_latency: 10, head_latency: 10}
    sweep: *shares
    pick_fastest: true
    shapes: [32x128x16x2048-n512]
    scratch: *scratch
    launches: *launches
    flops: *flops
    bytes: *bytes
  # Pairs whose machine code differs from that of every pair in `one-hint`.
  - name: two-hints
    label: the best pair of different hints
    configs:
      - {latent_latency: 0, head_latency: 3}
      - {latent_latency: 0, head_latency: 10}
      - {latent_latency: 10, head_latency: 0}
      - {latent_latency: 10, head_latency: 3}
    sweep: *shares
    pick_fastest: true
    shapes: [32x128x16x2048-n512]
    scratch: *scratch
    launches: *launches
    flops: *flops
    bytes: *bytes
  - name: too-low
    label: latency=1 on the per-head path
    params: {head_latency: 1}
    sweep: *shares
    pick_fastest: true
    shapes: [32x128x16x2048-n512]
    scratch: *scratch
    launches: *launches
    flops: *flops
    bytes: *bytes
