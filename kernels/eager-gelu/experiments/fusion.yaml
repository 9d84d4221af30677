format: 1
title: GELU by hand and as one operator
language: pytorch
kernel: eager
shapes: [32m, 16k]
counters: claimed
variants:
  # Eight kernels read ten tensors and write eight.
  - {name: by-hand, label: by hand, params: {fused: false}, bytes: 72 * n}
  - {name: fused, label: F.gelu, params: {fused: true}}
  - {name: compiled-by-hand, label: "by hand, compiled", kernel: compiled, params: {fused: false}, shapes: [32m]}
  - {name: compiled-fused, label: "F.gelu, compiled", kernel: compiled, params: {fused: true}, shapes: [32m]}
