format: 1
title: The cooperative schedule against ping-pong
language: cute-dsl
kernel: cute-pingpong
shapes: [8192x8192x512, 4096x4096x4096, 8192x8192x64, 1024x1024x1024]
kernels:
  cute-pingpong:
    language: cute-dsl
    source: cute-dsl/pingpong.py
    function: PingPongGemm
    architectures: [sm_90]
    params: {tile_m: 128, tile_n: 128, stages: 6, group_m: 8, pingpong: false}
    values:
      tiles: cdiv(m, tile_m) * cdiv(n, tile_n)
      blocks: cdiv(tiles, cdiv(tiles, sms))
    args: [a, b, c, m, n, k, blocks]
    requires: [n % 8 == 0 && k % 8 == 0]
variants:
  - name: cooperative
    label: "cooperative, 128×128 tile"
    sweep: &groups {group_m: [4, 8]}
    pick_fastest: true
  - name: pingpong
    label: "ping-pong, 128×128 tile"
    params: {pingpong: true}
    sweep: *groups
    pick_fastest: true
  - name: pingpong-128x192
    label: "ping-pong, 128×192 tile"
    params: {pingpong: true, tile_n: 192, stages: 5}
    shapes: [8192x8192x512]
  - name: cooperative-128x256
    label: "cooperative, 128×256 tile"
    params: {tile_n: 256, stages: 4, group_m: 16}
    shapes: [8192x8192x512, 4096x4096x4096]
  - name: pingpong-groups-of-16
    label: "ping-pong, 128×128 tile, groups of 16 tile rows"
    params: {pingpong: true, group_m: 16}
    shapes: [4096x4096x4096]
