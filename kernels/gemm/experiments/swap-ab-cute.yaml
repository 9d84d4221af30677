format: 1
title: The rows of a on wgmma's M against swap-AB
language: cute-dsl
kernel: cute-any-shape
counters: claimed
time_limit: 10
shapes: [320x8192x8192, 16x4096x14336, 4096x4096x4096]
variants:
  # Each side has the narrowest tile that needs only one wave.
  - name: straight-128x192
    label: 128×192 tile
    params: {least_n: 160, most_n: 192, width: 192}
    shapes: [320x8192x8192]
    scratch: &scratch  # unused, as no tile is split
      partials: {dtype: f32, shape: [1, 4]}
      flags: {dtype: i32, shape: [1, 2]}
  - name: swapped-128x160
    label: "swap-AB, 128×160 tile"
    params: {least_n: 160, most_n: 192, width: 160, swap_ab: true}
    shapes: [320x8192x8192]
    scratch: *scratch
  # Both sides give a block 64 rows of b.
  - name: straight-64x64
    label: "64×64 tile, padded by TMA"
    params: &padded {tile_m: 64, least_n: 8, most_n: 64, tile_k: 128, width: 64, clip_edges: false}
    shapes: &decode [16x4096x14336]
    scratch: *scratch
  - name: clipped-64x64
    label: "64×64 tile, loading only the real rows"
    params: {<<: *padded, clip_edges: true}
    shapes: *decode
    scratch: *scratch
  - name: swapped-64x16
    label: "swap-AB, 64×16 tile"
    params: {tile_m: 64, least_n: 8, most_n: 64, tile_k: 128, width: 16, swap_ab: true}
    shapes: *decode
    scratch: *scratch
  - {name: straight-128x256, label: 128×256 tile, params: {width: 256}, shapes: [4096x4096x4096], scratch: *scratch}
  - name: swapped-128x256
    label: "swap-AB, 128×256 tile"
    params: {width: 256, swap_ab: true}
    shapes: [4096x4096x4096]
    scratch: *scratch
