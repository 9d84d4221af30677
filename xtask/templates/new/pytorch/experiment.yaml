format: 1
title: TODO(write) what the variants differ in
language: ${key}
kernel: scale
shapes: [64m, 4k]
variants:
  - {name: before, label: two operators, params: {fused: false}}
  - {name: after, label: one operator, params: {fused: true}}
