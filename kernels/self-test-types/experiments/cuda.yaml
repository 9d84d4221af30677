format: 1
title: Narrow types, floats and both kinds of counter in CUDA C++
language: cuda-cpp
self_test: passes
checked_against: per-tensor
shapes: [1m]
variants:
  - {name: cuda, kernel: cuda}
  - name: zeroed
    scratch:
      arrivals: {dtype: i32, shape: [1], zeroed: true}
    launches: [{kernel: count-blocks, params: {resets: 0}}, {kernel: cuda}]
  - name: stays-zero
    scratch:
      arrivals: {dtype: i32, shape: [1], stays_zero: true}
    launches: [{kernel: count-blocks, params: {resets: 1}}, {kernel: cuda}]
