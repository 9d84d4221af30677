format: 1
title: Block scales read a k-tile ahead
language: cute-dsl
time_limit: 6
counters: none
shapes: [8192x8192x8192]
checked_against: blocks
kernel: ahead
variants:
  - {name: ahead, label: ahead, params: {}}
  - {name: own, label: own, params: {own_loop: true}}
  - {name: own-turns, label: own-turns, params: {own_loop: true, pingpong: true}}
  - {name: unroll, label: unroll, params: {unroll: 2}}
  - {name: registers, label: registers, params: {a_in_registers: true, pingpong: true, cluster: 2}}
  - {name: own-registers, label: own-registers, params: {a_in_registers: true, pingpong: true, cluster: 2, own_loop: true}}
  - {name: three, label: three, params: {tile_m: 192, tile_n: 128, group_m: 11}}
  - {name: three-turns, label: three-turns, params: {tile_m: 192, tile_n: 128, group_m: 11, pingpong: true}}
  - {name: three-share-b, label: three-share-b, params: {tile_m: 192, tile_n: 128, group_m: 12, cluster: 2}}
  - {name: today, label: today, kernel: cute-blocks}
kernels:
  ahead:
    language: cute-dsl
    source: tune/gemm.py
    function: Fp8Gemm
    architectures: [sm_90]
    params: {block_scales: true, promote: true, tile_m: 128, tile_n: 256, stages: 4, group_m: 16, cluster: 1, a_in_registers: false, pingpong: false, unroll: 1, tma_scales: false, own_loop: false, share_a: false, store_n: 64}
    values:
      tiles: if(share_a, cdiv(m, tile_m) * cdiv(n, tile_n * cluster), cdiv(m, tile_m * cluster) * cdiv(n, tile_n))
      blocks: cluster * cdiv(tiles, cdiv(tiles, sms / cluster))
    args: [a8_blocks, b8_blocks, a_scales, b_scales, c, m, n, k, blocks]
