format: 1
title: Split-K with a second kernel against the fix-up, with few tiles and a long K
language: cute-dsl
kernel: cute-split-k
best: true
counters: none
time_limit: 5
shapes: [256x256x32768, 128x128x65536, 64x512x32768, 200x328x12000, 16x64x131072, 512x512x16384]
checks: [150x141x8200]
variants:
  - name: second-kernel
    label: a second kernel
    pick_fastest: true
    alternatives:
      - &second-kernel
        label: "{tile_m} rows, {tile_n} columns, {swap_ab ? swapped :}, {slices} slices, depth {tile_k}, {overlap ? overlapped : serialized}"
        requires: [promising]
        sweep: {swap_ab: [false, true], widest: [32, 64, 128]}
        scratch:
          partials: {dtype: f32, shape: [slices, tiles, tile_m * tile_n]}
  # What the search of any-shape-cute would gain from no overlap, or from another build.
  - name: other-settings
    label: a second kernel, with other settings
    pick_fastest: true
    alternatives:
      - <<: *second-kernel
        configs: [{overlap: false}, {tile_k: 128}, {tile_m: 128}]
        sweep: {swap_ab: [false, true], widest: [64, 128]}
        requires: [rows >= cols || swap_ab == 0 && m >= 64, swap_ab == 0 || m != n]
  - name: fix-up
    label: the fix-up
    pick_fastest: true
    alternatives:
      - label: "{tile_m} rows, {tile_n} columns, {swap_ab ? swapped :}, {used_slices} slices, depth {tile_k}"
        kernel: cute-any-shape
        requires: [promising || least_n == 56 && slices == 4, used_slices == slices]
        configs:
          - {tile_m: 64, least_n: 8, most_n: 32, tile_k: 256}
          - {tile_m: 64, least_n: 8, most_n: 64, tile_k: 128}
          - {tile_m: 64, least_n: 56, most_n: 128}
        sweep: {swap_ab: [false, true], slices: [4, 6, 8, 16, 32]}
        scratch:
          partials: {dtype: f32, shape: [split_workers, tile_m * tile_n]}
          flags: {dtype: i32, shape: [split_workers, 2]}
