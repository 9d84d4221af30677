format: 1
title: A store with TMA forbidden against the default
language: cutile-dsl
kernel: cutile-store-paths
counters: claimed
shapes: [8192x8192x512, 4096x4096x4096, 2048x2048x32768]
kernels:
  cutile-store-paths:
    language: cutile-dsl
    source: cutile-dsl/store_paths.py
    function: gemm
    needs: [tma]
    params: {tile_m: 128, tile_n: 256, tile_k: 64, group_m: 16, latency: 6, num_worker_warps: 8, tma_store: true}
    args: [a, b, c]
    grid: ["cdiv(m, tile_m) * cdiv(n, tile_n)"]
    requires: [n % 8 == 0 && k % 8 == 0]
variants:
  - {name: no-tma, label: stores by the threads, params: {tma_store: false}}
  - {name: tma, label: TMA stores}
