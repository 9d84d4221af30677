format: 1
title: The loss and its gradient in two kernels, and in one
language: triton
counters: claimed
shapes: [8192x32000, 2048x131072, 128x2097152]
variants:
  - name: fused
    label: one fused kernel
    kernel: triton-fused
    pick_fastest: true
    configs: &configs
      - {block_size: 32768, num_warps: 32}
      - {block_size: 16384, num_warps: 16}
      - {block_size: 8192, num_warps: 16}
    # A row of several MB cannot stay on the chip.
    bytes: if(classes > 1048576, 6, 4) * rows * classes
  - name: separate
    label: a forward and a backward kernel
    scratch:
      log_sums: {dtype: f32, shape: [rows]}
    launches: [{kernel: triton-forward}, {kernel: triton-backward}]
    pick_fastest: true
    configs: *configs
    bytes: 6 * rows * classes
