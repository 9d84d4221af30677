format: 1
title: Tiles fitted to the waves
language: cute-dsl
kernel: cute-any-shape
counters: none
time_limit: 10
shapes: [1x4096x4096, 4x1280x8192, 8x28672x4096, 16x4096x14336, 24x2560x9728, 32x6144x4096, 48x5120x13824, 64x7168x2048, 96x5120x5120, 128x4096x4096, 128x8192x8192, 256x4096x14336, 512x4096x4096, 1024x6144x4096, 4096x4096x4096, 4096x256x7168, 8192x2304x768, 200x14336x4096, 320x8192x8192, 600x3584x3584, 777x3584x18944, 1500x1280x5120, 3000x5000x4096, 1152x4096x4096, 2304x2048x8192, 4352x1024x4096, 2176x4096x4096, 512x512x16384, 2x11008x4096, 56x1536x7168, 64x28672x4096, 100x4096x11008, 160x7168x7168, 384x5120x3072, 900x6000x2048, 2049x4096x4096, 1700x2560x2560, 5000x3000x1024, 256x256x32768, 128x1024x16384, 768x768x8192, 1024x1024x1024, 8192x8192x512, 2048x14336x4096, 16384x128x1024, 2304x2048x512, 512x512x256, 16x1024x1024]
checks: [13x776x4104, 330x520x4104, 1400x3208x1032, 75x1001x328]
variants:
  - name: best
    label: our best
    pick_fastest: true
    alternatives:
      - label: whole
        requires: [fitting_n >= least_n, extra_waves == 0 || tiles > (waves - 1) * wave, "tiles * cluster * tile_m * tile_n <= max(2 * m * n, 8 * (n + 64))", fix_up_ns < 5000 + least_ns / 8, busiest_ns <= least_ns * 9 / 8 + 5000, "1"]
        configs: [{tile_m: 64, least_n: 8, most_n: 32, tile_k: 256}, {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128}, {tile_m: 64, least_n: 64, most_n: 256, tile_k: 64}, {tile_m: 128, least_n: 8, most_n: 128, tile_k: 128}, {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64}, {tile_m: 192, least_n: 56, most_n: 192, tile_k: 64}, {tile_m: 256, least_n: 56, most_n: 160, tile_k: 64}]
        sweep: {swap_ab: [false, true], extra_waves: [0, 1, 2]}
        scratch: {partials: {dtype: f32, shape: [split_blocks, tile_m * tile_n]}, flags: {dtype: i32, shape: [split_blocks, 2]}}
      - label: stream
        requires: [fitting_n >= least_n, extra_waves == 0 || tiles > (waves - 1) * wave, "tiles * cluster * tile_m * tile_n <= max(2 * m * n, 8 * (n + 64))", fix_up_ns < 5000 + least_ns / 8, busiest_ns <= least_ns * 9 / 8 + 5000, "split_tiles > 0"]
        configs: [{tile_m: 64, least_n: 8, most_n: 32, tile_k: 256}, {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128}, {tile_m: 64, least_n: 64, most_n: 256, tile_k: 64}, {tile_m: 128, least_n: 8, most_n: 128, tile_k: 128}, {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64}, {tile_m: 192, least_n: 56, most_n: 192, tile_k: 64}, {tile_m: 256, least_n: 56, most_n: 160, tile_k: 64}]
        sweep: {swap_ab: [false, true], stream_k: [true]}
        scratch: {partials: {dtype: f32, shape: [split_blocks, tile_m * tile_n]}, flags: {dtype: i32, shape: [split_blocks, 2]}}
      - label: split
        requires: [fitting_n >= least_n, extra_waves == 0 || tiles > (waves - 1) * wave, "tiles * cluster * tile_m * tile_n <= max(2 * m * n, 8 * (n + 64))", fix_up_ns < 5000 + least_ns / 8, busiest_ns <= least_ns * 9 / 8 + 5000, "used_slices == slices"]
        configs: [{tile_m: 64, least_n: 8, most_n: 32, tile_k: 256}, {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128}, {tile_m: 64, least_n: 64, most_n: 256, tile_k: 64}, {tile_m: 128, least_n: 8, most_n: 128, tile_k: 128}, {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64}, {tile_m: 192, least_n: 56, most_n: 192, tile_k: 64}, {tile_m: 256, least_n: 56, most_n: 160, tile_k: 64}]
        sweep: {swap_ab: [false, true], slices: [2, 3, 4, 6, 8, 16, 32]}
        scratch: {partials: {dtype: f32, shape: [split_blocks, tile_m * tile_n]}, flags: {dtype: i32, shape: [split_blocks, 2]}}
