format: 1
title: Reads the quantized input, but is held to the unquantized result
language: cuda-cpp
self_test: wrong-value
shapes: [1m]
variants:
  - {name: planted, kernel: cuda}
