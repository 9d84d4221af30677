format: 1
title: The precision of fp32 matrix products
language: pytorch
kernel: linear
shapes: [4096x2048, 1x8192]
counters: none
variants:
  - {name: fp32, label: fp32, params: {tf32: false}}
  - {name: tf32, label: TF32, params: {tf32: true}}
