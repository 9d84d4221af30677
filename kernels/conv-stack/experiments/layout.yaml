format: 1
title: Convolutions in NCHW and in NHWC
language: pytorch
kernel: forward
shapes: [64-bf16, 8-fp32]
counters: none
variants:
  - {name: nchw, label: NCHW, params: {channels_last: false}}
  - {name: nhwc, label: channels_last, params: {channels_last: true}}
