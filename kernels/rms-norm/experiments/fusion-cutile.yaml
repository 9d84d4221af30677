format: 1
title: The residual addition as its own kernel, and inside the norm
language: cutile-dsl
counters: claimed
shapes: [32768x4096, 64x4096, 4x1048576]
variants:
  - {name: fused, label: one fused kernel, kernel: cutile-whole-row, shapes: [32768x4096, 64x4096]}
  - name: separate
    label: two kernels
    launches: [{kernel: cutile-add}, {kernel: cutile-whole-row, params: {fused: false}}]
    shapes: [32768x4096, 64x4096]
    # A sum that outgrows L2 is read back from DRAM.
    bytes: if(rows * cols >= 67108864, 10, 8) * rows * cols + 2 * cols
  - {name: long-fused, label: "one fused kernel, looping over the row", kernel: cutile-long-row, shapes: [4x1048576]}
  - name: long-separate
    label: two kernels, looping over the row
    launches: [{kernel: cutile-add}, {kernel: cutile-long-row, params: {fused: false}}]
    shapes: [4x1048576]
