format: 1
title: Builds that could replace one of the twelve
language: cute-dsl
kernel: cute-any-shape
counters: none
time_limit: 10
shapes: [32x6144x4096, 64x7168x2048, 128x8192x8192, 200x14336x4096, 777x3584x18944, 1500x1280x5120, 2304x2048x8192, 3000x5000x4096, 512x512x16384]
variants:
  - name: best
    label: our best
    pick_fastest: true
    alternatives:
      - label: "{tile_m}×{tile_n} {swap_ab ? swapped tiles : tiles} {cluster > 1 ? in pairs : alone}"
        requires: [promising]
        configs: &builds
          - {tile_m: 64, tile_n: 32, tile_k: 256}
          - {tile_m: 64, tile_n: 64, tile_k: 256}
          - {tile_m: 128, tile_n: 64}
          - {tile_m: 128, tile_n: 64, evict_first: false}
          - {tile_m: 128, tile_n: 128, strip_n: 2}
          - {tile_m: 128, tile_n: 208}
          - {tile_m: 128, tile_n: 256, strip_n: 2}
          - {tile_m: 128, tile_n: 256, streamed_waves: 0}
          - {tile_m: 128, tile_n: 256, cluster: 2, strip_n: 1}
          - {tile_m: 192, tile_n: 192}
        sweep: {swap_ab: [false, true]}
        scratch: &scratch
          partials: {dtype: f32, shape: [split_blocks, tile_m * tile_n]}
          flags: {dtype: i32, shape: [split_blocks, 2]}
      - label: "{tile_m}×{tile_n} {swap_ab ? swapped tiles : tiles} {cluster > 1 ? in pairs : alone}, stream-K"
        requires: [promising, split_tiles > 0]
        params: {stream_k: true}
        configs: *builds
        sweep: {swap_ab: [false, true]}
        scratch: *scratch
      - label: "{tile_m}×{tile_n} {swap_ab ? swapped tiles : tiles} {cluster > 1 ? in pairs : alone}, split-K in up to {slices}"
        requires: [promising, 2 * used_slices > slices]
        configs: *builds
        sweep: {swap_ab: [false, true], slices: [2, 4, 8, 16, 32]}
        scratch: *scratch
  - name: plain
    label: the plain kernel
    kernel: cute
    params: {tile_n: 64, stages: 8}
    shapes: [128x8192x8192]
