format: 1
title: The best GEMM in CuTe DSL at any shape
language: cute-dsl
kernel: cute-any-shape
best: true
time_limit: 40
shapes:
  # Decoding.
  - 1x4096x4096
  - 4x1280x8192
  - 16x4096x14336
  - 20x18944x3584
  - 32x6144x4096
  - 48x5120x13824
  - 64x7168x2048
  # Larger batches, and prefill.
  - 128x8192x8192
  - 256x4096x14336
  - 512x4096x4096
  - 1536x5120x13824
  - 4096x4096x4096
  - 8192x2304x768
  # Ragged.
  - 150x10240x2560
  - 200x14336x4096
  - 777x3584x18944
  - 1111x3072x3072
  - 1500x1280x5120
  - 3000x5000x4096
  # Just over one or two waves of the largest tile.
  - 1088x4096x2048
  - 2304x2048x512
  - 2304x2048x8192
  - 4352x1024x4096
  # Weight gradients, with a long K and few tiles.
  - 256x256x32768
  - 512x512x16384
  - 640x384x24576
  - 448x320x28672
  - 1152x384x16384
checks: [13x776x4104, 1500x2776x200, 300x1001x40, 150x141x8200]
sustained: [4096x4096x4096]
variants:
  - name: best
    label: our best
    pick_fastest: true
    # Twelve builds, with the last alternative's two. The width, the swap and the split are arguments of the launch.
    alternatives:
      - label: "{tile_m} rows, {tile_n} columns, {swap_ab ? swapped :}, {extra_waves ? one more wave :}, depth {tile_k}, built for {least_n}–{most_n}"
        # One build takes every shape.
        requires: ["promising || least_n == 88 && swap_ab == 0 && extra_waves == 0"]
        configs: &builds
          - {tile_m: 128, least_n: 88, most_n: 160}
          - {tile_m: 64, least_n: 8, most_n: 32, tile_k: 256}
          - {tile_m: 64, least_n: 8, most_n: 64, tile_k: 128}
          - {tile_m: 64, least_n: 56, most_n: 128}
          - {tile_m: 64, least_n: 136, most_n: 256}
          - {tile_m: 128, least_n: 32, most_n: 80}
          - {tile_m: 128, least_n: 168, most_n: 256}
          - {tile_m: 192, least_n: 56, most_n: 128}
          - {tile_m: 192, least_n: 136, most_n: 192}
          - {tile_m: 256, least_n: 56, most_n: 160}
        sweep: {swap_ab: [false, true], extra_waves: [0, 1]}
        scratch: &scratch
          partials: {dtype: f32, shape: [split_workers, tile_m * tile_n]}
          flags: {dtype: i32, shape: [split_workers, 2]}
      - label: "{tile_m} rows, {tile_n} columns, {swap_ab ? swapped :}, stream-K, depth {tile_k}, built for {least_n}–{most_n}"
        requires: [promising, split_tiles > 0]
        params: {stream_k: true}
        configs: *builds
        sweep: {swap_ab: [false, true]}
        scratch: *scratch
      - label: "{tile_m} rows, {tile_n} columns, {swap_ab ? swapped :}, {slices} slices, depth {tile_k}, built for {least_n}–{most_n}"
        # A wide tile of 64 rows in many slices is left to the last alternative, which is steadier.
        requires: [promising, used_slices == slices, "slices < 4 || tile_m > 64 || tile_n <= 64"]
        configs: *builds
        sweep: {swap_ab: [false, true], slices: [2, 3, 4, 6, 8, 16, 32]}
        scratch: *scratch
      - label: "{tile_m} rows, {tile_n} columns, {swap_ab ? swapped :}, {slices} slices, a second kernel"
        kernel: cute-split-k
        requires: [promising]
        sweep: {tile_m: [64, 128], swap_ab: [false, true], widest: [32, 64, 80, 96, 112, 128]}
        scratch:
          partials: {dtype: f32, shape: [slices, tiles, tile_m * tile_n]}
