format: 1
title: One number of stages for the whole kernel, or one for each path
language: triton
counters: claimed
shapes: [32x128x16x2048-n512, 32x128x16x2048-n1024, 32x128x16x2048-n64]
# A faster path pays only by giving up SMs, so each variant gets its best share of the blocks.
# Each share is the fewest blocks that take the 1,024 latent work items in some number of waves.
variants:
  # The latent path has room for two stages, and no more.
  - name: same-stages
    label: 2 stages on both paths
    params: {head_stages: 2}
    sweep: &shares {latent_blocks: [54, 57, 61, 64, 69, 74, 79, 86, 94, 103, 114]}
    pick_fastest: true
    scratch: &scratch
      o: {dtype: bf16, shape: [b, h * s, 512]}
      lse: {dtype: f32, shape: [b, h * s]}
      head_o: {dtype: bf16, shape: [b, h * s, 128]}
      head_lse: {dtype: f32, shape: [b, h * s]}
    launches: &launches [{kernel: triton-two-path}, {kernel: triton-combine-both}]
    # The newest min(n, t / 2) tokens are read as each head's own K and V.
    flops: &flops 2 * b * h * s * (t * (2 * 512 + 64) - min(n, t / 2) * 2 * (512 - 128) + 512 * 128)
    bytes: &bytes >-
      2 * (b * (t * (512 + 64) + min(n, t / 2) * (2 * h * 128 - 512))
      + b * h * s * (512 + 64 + 2 * 128) + h * 512 * 128)
  - name: own-stages
    label: 2 stages on the latent path, 3 on the per-head path
    params: {head_stages: 3}
    sweep: *shares
    pick_fastest: true
    scratch: *scratch
    launches: *launches
    flops: *flops
    bytes: *bytes
  - name: same-stages-retuned
    label: the same stages on both paths, with tiles to suit
    configs:
      - {block_n: 32, num_stages: 3, head_stages: 3}
      - {block_n: 32, head_n: 64, num_stages: 4, head_stages: 4}
      - {head_swap_ab: true, num_stages: 2, head_stages: 2}
    sweep: *shares
    pick_fastest: true
    shapes: [32x128x16x2048-n512, 32x128x16x2048-n1024]
    scratch: *scratch
    launches: *launches
    flops: *flops
    bytes: *bytes
  - name: same-stages-{latent_blocks}
    label: "2 stages on both paths, {latent_blocks} latent blocks"
    params: {head_stages: 2}
    sweep: &near_best {latent_blocks: [74, 79, 86, 94, 103]}
    shapes: [32x128x16x2048-n512]
    scratch: *scratch
    launches: *launches
    flops: *flops
    bytes: *bytes
  - name: own-stages-{latent_blocks}
    label: "3 stages on the per-head path, {latent_blocks} latent blocks"
    params: {head_stages: 3}
    sweep: *near_best
    shapes: [32x128x16x2048-n512]
    scratch: *scratch
    launches: *launches
    flops: *flops
    bytes: *bytes
