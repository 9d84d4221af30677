format: 1
title: Three consumers with five stages
language: cute-dsl
time_limit: 6
counters: none
shapes: [8192x8192x8192]
checked_against: blocks
kernel: ahead
variants:
  - {name: five, label: five, params: {tile_m: 192, tile_n: 128, group_m: 11, stages: 5, store_n: 32}}
  - {name: five-turns, label: five-turns, params: {tile_m: 192, tile_n: 128, group_m: 11, stages: 5, store_n: 32, pingpong: true}}
  - {name: five-share, label: five-share, params: {tile_m: 192, tile_n: 128, group_m: 11, stages: 5, store_n: 32, cluster: 2, share_a: true}}
  - {name: five-share-turns, label: five-share-turns, params: {tile_m: 192, tile_n: 128, group_m: 11, stages: 5, store_n: 32, cluster: 2, share_a: true, pingpong: true}}
  - {name: four-share, label: four-share, params: {tile_m: 192, tile_n: 128, group_m: 11, cluster: 2, share_a: true}}
  - {name: five-share-8, label: five-share-8, params: {tile_m: 192, tile_n: 128, group_m: 8, stages: 5, store_n: 32, cluster: 2, share_a: true}}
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
