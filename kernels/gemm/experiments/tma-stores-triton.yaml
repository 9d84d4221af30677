format: 1
title: Stores through pointers against a tensor descriptor
language: triton
counters: claimed
shapes: [8192x8192x512, 4096x4096x4096, 2048x2048x32768]
kernels:
  triton-pointer-store: &pointer-store
    language: triton
    source: triton/store_paths.py
    function: gemm
    needs: [tma]
    params: {block_m: 128, block_n: 256, block_k: 64, group_m: 16, num_warps: 8, num_stages: 4, tma_store: false}
    descriptors: {a: [block_m, block_k], b: [block_n, block_k]}
    values:
      tiles: cdiv(m, block_m) * cdiv(n, block_n)
    args: [a, b, c, m, n, k]
    grid: ["cdiv(tiles, cdiv(tiles, sms))"]
    requires: [n % 8 == 0, k % 8 == 0]
  triton-descriptor-store:
    <<: *pointer-store
    descriptors: {a: [block_m, block_k], b: [block_n, block_k], c: [block_m, block_n / 2]}
variants:
  - {name: pointers, label: stores through pointers, kernel: triton-pointer-store}
  - {name: tma, label: TMA stores, kernel: triton-descriptor-store, params: {tma_store: true}}
