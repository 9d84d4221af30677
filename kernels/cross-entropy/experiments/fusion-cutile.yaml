format: 1
title: The loss and its gradient in two kernels, and in one
language: cutile-dsl
counters: claimed
shapes: [8192x32000, 128x2097152]
variants:
  - name: fused
    label: one fused kernel
    kernel: cutile-fused
    pick_fastest: true
    configs: &configs
      - {tile_size: 32768, num_worker_warps: 16}
      - {tile_size: 16384, num_worker_warps: 8}
      - {tile_size: 8192, num_worker_warps: 8}
    # A row of several MB cannot stay on the chip.
    bytes: if(classes > 1048576, 6, 4) * rows * classes
  - name: separate
    label: a forward and a backward kernel
    scratch:
      log_sums: {dtype: f32, shape: [rows]}
    launches: [{kernel: cutile-forward}, {kernel: cutile-backward}]
    pick_fastest: true
    configs: *configs
    bytes: 6 * rows * classes
