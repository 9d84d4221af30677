format: 1
title: Key tiles before the window, masked or skipped
language: triton
kernel: triton
counters: claimed
shapes: [8x16384-4096, 8x16384-1024, 8x16384-128, 16x4096-4096]
variants:
  - name: masked
    label: old keys masked
    params: {skip: false}
  - name: skipped
    label: old keys skipped
