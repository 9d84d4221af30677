format: 1
title: bf16 against FP8 in cuTile
language: cutile-dsl
counters: claimed
time_limit: 10
shapes: [8192x8192x8192, 8192x8192x64]
variants:
  - {name: bf16, label: bf16, kernel: cutile-bf16, compute_limit: bf16, bytes: 2 * (m * k + n * k + m * n)}
  - {name: fast, label: "FP8, per-tensor scales, fast accumulation", kernel: cutile, checked_against: fast}
  # A second set of sums leaves no room for 128×256 tiles.
  - name: promoted
    label: "FP8, per-tensor scales, promotion"
    kernel: cutile
    checked_against: promoted
    params: {promote: true, tile_n: 128}
    sweep: {latency: [4, 8]}
    pick_fastest: true
    shapes: &large [8192x8192x8192]
  - name: blocks
    label: "FP8, block scales"
    kernel: cutile-blocks
    checked_against: blocks
    configs: [{tile_n: 128, latency: 8}, {tile_n: 128, latency: 10}, {tile_n: 64, latency: 8}]
    pick_fastest: true
    shapes: *large
