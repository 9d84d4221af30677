format: 1
title: One block for each tile against split-K with a fix-up inside the kernel
language: cute-dsl
kernel: cute-any-shape
counters: claimed
time_limit: 10
shapes: [512x512x16384, 512x512x256]
variants:
  - name: no-split
    label: no split
    params: &tile {least_n: 32, most_n: 80, width: 64}
    scratch: &scratch
      partials: {dtype: f32, shape: [sms, 128 * 64]}
      flags: {dtype: i32, shape: [sms, 2]}
  # The other way to fill the GPU: 128 tiles at 512 x 512.
  - name: small-tiles
    label: smaller tiles, no split
    params: {tile_m: 64, least_n: 8, most_n: 64, tile_k: 128, width: 32}
    scratch: *scratch
    shapes: [512x512x16384]
  - &split
    name: slices-{slices}
    label: "{slices} slices of K"
    params: *tile
    scratch: *scratch
    sweep: {slices: [2]}
  - <<: *split
    sweep: {slices: [4]}
    shapes: [512x512x16384]
