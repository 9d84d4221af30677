format: 1
title: Reduce-then-scan against decoupled look-back
language: cute-dsl
counters: claimed
time_limit: 10
shapes: [256m, 1m]
variants:
  - name: reduce-then-scan
    label: reduce, then scan
    launches: [{kernel: cute-reduce}, {kernel: cute-scan-chunks}]
    scratch:
      chunk_sums: {dtype: i32, shape: [max_chunks]}
    bytes: 12 * n
  - name: single-pass
    label: single pass
    kernel: cute-single-pass
    scratch: &statuses
      statuses: {dtype: i32, shape: [2 * tiles], zeroed: true}
  - name: stored-status
    label: single pass, statuses written by stores
    kernel: cute-single-pass
    params: {atomic: false}
    scratch: *statuses
    shapes: [256m]
  - name: tile-{vectors}
    label: single pass, tiles of {2 * vectors} KiB
    kernel: cute-single-pass
    sweep: {vectors: [2, 6]}
    scratch: *statuses
    shapes: [256m]
