format: 1
title: From padding to the best grouped GEMM, each step on top of the last
language: cute-dsl
kernel: cute
counters: claimed
shapes: [uneven, even]
variants:
  - name: padded
    label: padded to the largest expert
    params: {row_step: 128, tallest_first: false, padded: true}
    shapes: [uneven]
  - {name: rounded-to-128, label: rows rounded up to 128, params: {row_step: 128, tallest_first: false}}
  - {name: rounded-to-32, label: rows rounded up to 32, params: {tallest_first: false}}
  - {name: tallest-first, label: tallest tiles first}
