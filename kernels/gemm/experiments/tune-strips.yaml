format: 1
title: Strips for 128×128 tiles
language: cute-dsl
kernel: cute-strips
counters: none
shapes: [8192x8192x512, 4096x4096x4096]
kernels:
  cute-strips:
    language: cute-dsl
    source: cute-dsl/tune_order.py
    function: Strips
    architectures: [sm_90]
    params: {tile_m: 128, tile_n: 128, stages: 6, group_m: 16, pingpong: true, strip_n: 4}
    launch_params: {blocks: 128}
    args: [a, b, c, m, n, k, "min(blocks, cdiv(m, tile_m) * cdiv(n, tile_n))"]
    requires: [n % 8 == 0 && k % 8 == 0]
variants:
  - name: pingpong
    label: ping-pong
    pick_fastest: true
    sweep: {blocks: [128, 132]}
    configs: [{strip_n: 1}, {strip_n: 2}, {strip_n: 4}, {strip_n: 4, group_m: 8}, {strip_n: 1, group_m: 8}, {strip_n: 1, group_m: 4}, {strip_n: 4, tile_n: 192, stages: 5}, {strip_n: 1, tile_n: 192, stages: 5}, {strip_n: 1, tile_n: 192, stages: 4}]
  - name: cooperative
    label: cooperative
    params: {pingpong: false}
    pick_fastest: true
    sweep: {blocks: [128, 132]}
    configs: [{strip_n: 1}, {strip_n: 4}, {strip_n: 1, group_m: 8}]
  - name: large
    label: large
    params: {pingpong: false, tile_n: 256, stages: 4}
    pick_fastest: true
    configs: [{strip_n: 1}, {strip_n: 2}, {strip_n: 4}]
