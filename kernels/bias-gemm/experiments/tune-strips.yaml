format: 1
title: Strips
language: cute-dsl
counters: none
shapes: [16384x4096x1024, 8192x8192x4096]
kernels:
  cute-strips:
    language: cute-dsl
    source: ../gemm/cute-dsl/tune_order.py
    function: BiasStrips
    architectures: [sm_90]
    params: {tile_m: 128, tile_n: 256, stages: 4, group_m: 16, pingpong: false, strip_n: 1}
    values:
      tiles: cdiv(m, tile_m) * cdiv(n, tile_n)
      blocks: cdiv(tiles, cdiv(tiles, sms))
    args: [x, w, bias, y, m, n, k, blocks]
    requires: [n % 8 == 0 && k % 8 == 0]
variants:
  - name: best
    label: best
    kernel: cute-strips
    pick_fastest: true
    configs:
      - {strip_n: 1}
      - {strip_n: 1, group_m: 8}
      - {strip_n: 2}
      - {strip_n: 4}
      - {strip_n: 4, pingpong: true, tile_n: 192, stages: 5}
      - {strip_n: 1, group_m: 8, pingpong: true, tile_n: 192, stages: 5}
      - {strip_n: 4, pingpong: true, tile_n: 128, stages: 6}
      - {strip_n: 1, group_m: 8, pingpong: true, tile_n: 128, stages: 6}
