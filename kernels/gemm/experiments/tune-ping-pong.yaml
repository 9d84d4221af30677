format: 1
title: The tile order and the grid for 128×128 tiles
language: cute-dsl
kernel: cute-pingpong
counters: none
shapes: [8192x8192x512, 4096x4096x4096]
kernels:
  cute-pingpong:
    language: cute-dsl
    source: cute-dsl/pingpong.py
    function: PingPongGemm
    architectures: [sm_90]
    params: {tile_m: 128, tile_n: 128, stages: 6, group_m: 16, pingpong: true}
    launch_params: {blocks: 128}
    args: [a, b, c, m, n, k, "min(blocks, cdiv(m, tile_m) * cdiv(n, tile_n))"]
    requires: [n % 8 == 0 && k % 8 == 0]
variants:
  - name: group-{group_m}-blocks-{blocks}
    label: "groups of {group_m}, {blocks} blocks"
    sweep: {group_m: [4, 8, 16], blocks: [128, 132]}
  - {name: cooperative, label: "cooperative, groups of 8", params: {pingpong: false, group_m: 8}}
  - {name: wider, label: "128×192 tile", params: {tile_n: 192, stages: 4, blocks: 132}}
