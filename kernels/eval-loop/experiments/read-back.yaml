format: 1
title: Reading the loss after each batch, or once
language: pytorch
shapes: [16x4096, 2x49152]
launch: stream
counters: none
variants:
  - {name: each-batch, label: .item() after each batch, kernel: each-batch}
  - {name: once, label: .item() at the end, kernel: once}
