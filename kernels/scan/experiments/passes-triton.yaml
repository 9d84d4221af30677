format: 1
title: Reduce-then-scan against decoupled look-back
language: triton
counters: claimed
time_limit: 10
shapes: [256m, 1m]
variants:
  - name: reduce-then-scan
    label: reduce, then scan
    launches: [{kernel: triton-reduce}, {kernel: triton-scan-chunks}]
    scratch:
      chunk_sums: {dtype: i32, shape: [max_chunks]}
    bytes: 12 * n
  - name: single-pass
    label: single pass
    kernel: triton-single-pass
    scratch:
      statuses: {dtype: i32, shape: [2 * tiles], zeroed: true}
