format: 1
title: Block scales loaded by TMA
language: cute-dsl
time_limit: 6
counters: none
shapes: [8192x8192x8192]
checked_against: blocks
kernel: ahead
variants:
  - {name: tma, label: tma, params: {tma_scales: true}}
  - {name: own, label: own, params: {tma_scales: true, own_loop: true}}
  - {name: registers, label: registers, params: {tma_scales: true, a_in_registers: true, pingpong: true, cluster: 2}}
  - {name: three, label: three, params: {tma_scales: true, tile_m: 192, tile_n: 128, group_m: 11}}
  - {name: five, label: five, params: {tma_scales: true, tile_m: 192, tile_n: 128, group_m: 11, stages: 5, store_n: 32}}
  - {name: five-turns, label: five-turns, params: {tma_scales: true, tile_m: 192, tile_n: 128, group_m: 11, stages: 5, store_n: 32, pingpong: true}}
  - {name: five-share, label: five-share, params: {tma_scales: true, tile_m: 192, tile_n: 128, group_m: 11, stages: 5, store_n: 32, cluster: 2, share_a: true}}
  - {name: five-share-turns, label: five-share-turns, params: {tma_scales: true, tile_m: 192, tile_n: 128, group_m: 11, stages: 5, store_n: 32, cluster: 2, share_a: true, pingpong: true}}
  - {name: five-share-unroll, label: five-share-unroll, params: {tma_scales: true, tile_m: 192, tile_n: 128, group_m: 11, stages: 5, store_n: 32, cluster: 2, share_a: true, unroll: 2}}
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
