format: 1
title: bf16 against FP8 with each kind of scale and of accumulation
language: cute-dsl
counters: claimed
time_limit: 10
shapes: [8192x8192x8192, 128x8192x8192, 8192x8192x64]
variants:
  - &bf16
    name: bf16
    label: bf16
    kernel: cute-bf16
    compute_limit: bf16
    bytes: 2 * (m * k + n * k + m * n)
    shapes: &many-rows [8192x8192x8192, 8192x8192x64]
  - name: fast
    label: "FP8, per-tensor scales, fast accumulation"
    kernel: cute
    checked_against: fast
    shapes: *many-rows
  - name: promoted
    label: "FP8, per-tensor scales, promotion"
    kernel: cute
    params: {promote: true}
    checked_against: promoted
    shapes: *many-rows
  - &blocks
    name: blocks
    label: "FP8, block scales"
    kernel: cute-blocks
    checked_against: blocks
    shapes: *many-rows
  - <<: *bf16
    name: small-bf16
    label: "bf16, small tiles"
    configs: &small-tiles [{tile_m: 64, tile_n: 128, stages: 8}, {tile_m: 128, tile_n: 64, stages: 7}]
    pick_fastest: true
    shapes: &few-rows [128x8192x8192]
  - <<: *blocks
    name: small-blocks
    label: "FP8, block scales, small tiles"
    configs: *small-tiles
    pick_fastest: true
    shapes: *few-rows
