format: 1
title: Tuning
language: cute-dsl
kernel: cute-single-pass
counters: none
time_limit: 10
shapes: [256m]
kernels:
  atomic:
    language: cute-dsl
    source: cute-dsl/tune_pass.py
    function: SinglePass
    params: {warps: 4, vectors: 16, blocks_per_sm: 5}
    launch_params: {status_stride: 1, sleep_ns: 200, prefetch_mib: 0}
    values:
      tile_size: 128 * warps * vectors
      tiles: cdiv(n, tile_size)
      prefetch_tiles: prefetch_mib * 262144 / tile_size
    args: [x, y, statuses, n, status_stride, sleep_ns, prefetch_tiles]
    requires: [n % 4 == 0]
variants:
  - name: polls
    label: a
    pick_fastest: true
    scratch: &scratch
      statuses: {dtype: i32, shape: [2 * tiles * status_stride], zeroed: true}
    sweep: {status_stride: [1, 4, 16], sleep_ns: [0, 200, 500, 1000], prefetch_mib: [0, 3]}
  - name: atomic
    label: b
    kernel: atomic
    pick_fastest: true
    scratch: *scratch
    sweep: {status_stride: [1, 4, 16], sleep_ns: [0, 500], prefetch_mib: [0, 3]}
  - name: tiles
    label: c
    pick_fastest: true
    scratch: *scratch
    params: {status_stride: 4, sleep_ns: 500}
    configs: &tiles
      - {vectors: 2}
      - {vectors: 4}
      - {vectors: 6}
      - {vectors: 8}
      - {vectors: 22, blocks_per_sm: 4}
      - {warps: 8, vectors: 22, blocks_per_sm: 2}
  - name: atomic-tiles
    label: d
    kernel: atomic
    pick_fastest: true
    scratch: *scratch
    sweep: {status_stride: [1, 4]}
    configs: *tiles
