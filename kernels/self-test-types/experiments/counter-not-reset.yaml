format: 1
title: Leaves a counter that must stay zero at its count
language: cuda-cpp
self_test: wrong-value
checked_against: per-tensor
shapes: [1m]
variants:
  - name: planted
    scratch:
      arrivals: {dtype: i32, shape: [1], stays_zero: true}
    launches: [{kernel: count-blocks, params: {resets: 0}}, {kernel: cuda}]
