format: 1
title: AdamW as a loop, with foreach, and fused
language: pytorch
kernel: adamw
shapes: [64x64k, 2x16m]
launch: stream
counters: none
variants:
  - {name: loop, label: a loop over the tensors}
  - {name: foreach, label: foreach, params: {foreach: true}}
  - {name: fused, label: fused, params: {fused: true}}
