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
    scratch:
      statuses: {dtype: i32, shape: [2 * tiles * status_stride], zeroed: true}
