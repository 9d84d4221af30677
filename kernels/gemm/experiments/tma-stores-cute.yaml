format: 1
title: Stores from registers, through shared memory, and by TMA
language: cute-dsl
kernel: cute-store-paths
counters: claimed
shapes: [8192x8192x512, 4096x4096x4096, 2048x2048x32768]
kernels:
  cute-store-paths:
    language: cute-dsl
    source: cute-dsl/store_paths.py
    function: StorePathGemm
    architectures: [sm_90]
    params: {tile_m: 128, tile_n: 256, stages: 4, group_m: 16, pingpong: false, tma_store: false, through_shared: false}
    values:
      tiles: cdiv(m, tile_m) * cdiv(n, tile_n)
      blocks: cdiv(tiles, cdiv(tiles, sms))
    args: [a, b, c, m, n, k, blocks]
    requires: [n % 8 == 0 && k % 8 == 0]
variants:
  - {name: registers, label: 4-byte stores from registers}
  - {name: through-shared, label: 16-byte stores through shared memory, params: {through_shared: true}}
  - {name: tma, label: TMA stores, params: {tma_store: true}}
