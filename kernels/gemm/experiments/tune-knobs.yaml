format: 1
title: Knobs of the launch
language: cute-dsl
kernel: cute-any-shape
counters: none
time_limit: 10
shapes: [1x4096x4096, 4x1280x8192, 16x4096x14336, 32x6144x4096, 64x7168x2048, 128x4096x4096, 128x8192x8192, 200x14336x4096, 320x8192x8192, 512x4096x4096, 1500x1280x5120, 777x3584x18944, 512x512x16384, 3000x5000x4096, 4096x4096x4096, 2304x2048x8192, 8192x2304x768, 600x3584x3584, 2049x4096x4096, 96x5120x5120, 512x512x256, 1024x1024x1024, 2048x14336x4096]
checks: []
variants:
  - name: at-1x4096x4096
    label: at 1x4096x4096
    shapes: [1x4096x4096]
    pick_fastest: true
    scratch: {partials: {dtype: f32, shape: [split_blocks, tile_m * tile_n]}, flags: {dtype: i32, shape: [split_blocks, 2]}}
    configs:
      - {tile_m: 64, least_n: 8, most_n: 32, tile_k: 256, width: 8, swap_ab: true}
      - {tile_m: 64, least_n: 8, most_n: 32, tile_k: 256, width: 8, swap_ab: true, in_flight: 0}
      - {tile_m: 64, least_n: 8, most_n: 32, tile_k: 256, width: 8, swap_ab: true, promotion: 0}
      - {tile_m: 64, least_n: 8, most_n: 32, tile_k: 256, width: 8, swap_ab: true, promotion: 3}
      - {tile_m: 64, least_n: 8, most_n: 32, tile_k: 256, width: 8, swap_ab: true, warm_lines: 2}
      - {tile_m: 64, least_n: 8, most_n: 32, tile_k: 256, width: 8, swap_ab: true, warm_lines: 8}
      - {tile_m: 64, least_n: 8, most_n: 32, tile_k: 256, width: 8, swap_ab: true, stagger_mask: 31}
      - {tile_m: 64, least_n: 8, most_n: 32, tile_k: 256, width: 8, swap_ab: true, stagger_mask: 31, stagger_bits: 0}
      - {tile_m: 64, least_n: 8, most_n: 32, tile_k: 256, width: 8, swap_ab: true, evict_first: false}
      - {tile_m: 64, least_n: 8, most_n: 32, tile_k: 256, width: 8, swap_ab: true, most_stages: 4}
      - {tile_m: 64, least_n: 8, most_n: 32, tile_k: 256, width: 8, swap_ab: true, in_flight: 0, promotion: 3}
      - {tile_m: 64, least_n: 8, most_n: 32, tile_k: 256, width: 8, swap_ab: true, clip_edges: false}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 8, swap_ab: true, slices: 2}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 8, swap_ab: true, slices: 2, in_flight: 0}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 8, swap_ab: true, slices: 2, promotion: 0}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 8, swap_ab: true, slices: 2, promotion: 3}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 8, swap_ab: true, slices: 2, warm_lines: 2}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 8, swap_ab: true, slices: 2, warm_lines: 8}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 8, swap_ab: true, slices: 2, stagger_mask: 31}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 8, swap_ab: true, slices: 2, stagger_mask: 31, stagger_bits: 0}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 8, swap_ab: true, slices: 2, evict_first: false}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 8, swap_ab: true, slices: 2, most_stages: 4}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 8, swap_ab: true, slices: 2, in_flight: 0, promotion: 3}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 8, swap_ab: true, slices: 2, clip_edges: false}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 8, swap_ab: true, slices: 2, clustered: true}
  - name: at-4x1280x8192
    label: at 4x1280x8192
    shapes: [4x1280x8192]
    pick_fastest: true
    scratch: {partials: {dtype: f32, shape: [split_blocks, tile_m * tile_n]}, flags: {dtype: i32, shape: [split_blocks, 2]}}
    configs:
      - {tile_m: 64, least_n: 8, most_n: 32, tile_k: 256, width: 8, swap_ab: true, slices: 6}
      - {tile_m: 64, least_n: 8, most_n: 32, tile_k: 256, width: 8, swap_ab: true, slices: 6, in_flight: 0}
      - {tile_m: 64, least_n: 8, most_n: 32, tile_k: 256, width: 8, swap_ab: true, slices: 6, promotion: 0}
      - {tile_m: 64, least_n: 8, most_n: 32, tile_k: 256, width: 8, swap_ab: true, slices: 6, promotion: 3}
      - {tile_m: 64, least_n: 8, most_n: 32, tile_k: 256, width: 8, swap_ab: true, slices: 6, warm_lines: 2}
      - {tile_m: 64, least_n: 8, most_n: 32, tile_k: 256, width: 8, swap_ab: true, slices: 6, warm_lines: 8}
      - {tile_m: 64, least_n: 8, most_n: 32, tile_k: 256, width: 8, swap_ab: true, slices: 6, stagger_mask: 31}
      - {tile_m: 64, least_n: 8, most_n: 32, tile_k: 256, width: 8, swap_ab: true, slices: 6, stagger_mask: 31, stagger_bits: 0}
      - {tile_m: 64, least_n: 8, most_n: 32, tile_k: 256, width: 8, swap_ab: true, slices: 6, evict_first: false}
      - {tile_m: 64, least_n: 8, most_n: 32, tile_k: 256, width: 8, swap_ab: true, slices: 6, most_stages: 4}
      - {tile_m: 64, least_n: 8, most_n: 32, tile_k: 256, width: 8, swap_ab: true, slices: 6, in_flight: 0, promotion: 3}
      - {tile_m: 64, least_n: 8, most_n: 32, tile_k: 256, width: 8, swap_ab: true, slices: 6, clip_edges: false}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 8, swap_ab: true, slices: 6}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 8, swap_ab: true, slices: 6, in_flight: 0}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 8, swap_ab: true, slices: 6, promotion: 0}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 8, swap_ab: true, slices: 6, promotion: 3}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 8, swap_ab: true, slices: 6, warm_lines: 2}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 8, swap_ab: true, slices: 6, warm_lines: 8}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 8, swap_ab: true, slices: 6, stagger_mask: 31}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 8, swap_ab: true, slices: 6, stagger_mask: 31, stagger_bits: 0}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 8, swap_ab: true, slices: 6, evict_first: false}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 8, swap_ab: true, slices: 6, most_stages: 4}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 8, swap_ab: true, slices: 6, in_flight: 0, promotion: 3}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 8, swap_ab: true, slices: 6, clip_edges: false}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 8, swap_ab: true, slices: 6, clustered: true}
  - name: at-16x4096x14336
    label: at 16x4096x14336
    shapes: [16x4096x14336]
    pick_fastest: true
    scratch: {partials: {dtype: f32, shape: [split_blocks, tile_m * tile_n]}, flags: {dtype: i32, shape: [split_blocks, 2]}}
    configs:
      - {tile_m: 64, least_n: 8, most_n: 32, tile_k: 256, width: 16, swap_ab: true}
      - {tile_m: 64, least_n: 8, most_n: 32, tile_k: 256, width: 16, swap_ab: true, in_flight: 0}
      - {tile_m: 64, least_n: 8, most_n: 32, tile_k: 256, width: 16, swap_ab: true, promotion: 0}
      - {tile_m: 64, least_n: 8, most_n: 32, tile_k: 256, width: 16, swap_ab: true, promotion: 3}
      - {tile_m: 64, least_n: 8, most_n: 32, tile_k: 256, width: 16, swap_ab: true, warm_lines: 2}
      - {tile_m: 64, least_n: 8, most_n: 32, tile_k: 256, width: 16, swap_ab: true, warm_lines: 8}
      - {tile_m: 64, least_n: 8, most_n: 32, tile_k: 256, width: 16, swap_ab: true, stagger_mask: 31}
      - {tile_m: 64, least_n: 8, most_n: 32, tile_k: 256, width: 16, swap_ab: true, stagger_mask: 31, stagger_bits: 0}
      - {tile_m: 64, least_n: 8, most_n: 32, tile_k: 256, width: 16, swap_ab: true, evict_first: false}
      - {tile_m: 64, least_n: 8, most_n: 32, tile_k: 256, width: 16, swap_ab: true, most_stages: 4}
      - {tile_m: 64, least_n: 8, most_n: 32, tile_k: 256, width: 16, swap_ab: true, in_flight: 0, promotion: 3}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 16, swap_ab: true, slices: 2}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 16, swap_ab: true, slices: 2, in_flight: 0}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 16, swap_ab: true, slices: 2, promotion: 0}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 16, swap_ab: true, slices: 2, promotion: 3}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 16, swap_ab: true, slices: 2, warm_lines: 2}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 16, swap_ab: true, slices: 2, warm_lines: 8}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 16, swap_ab: true, slices: 2, stagger_mask: 31}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 16, swap_ab: true, slices: 2, stagger_mask: 31, stagger_bits: 0}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 16, swap_ab: true, slices: 2, evict_first: false}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 16, swap_ab: true, slices: 2, most_stages: 4}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 16, swap_ab: true, slices: 2, in_flight: 0, promotion: 3}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 16, swap_ab: true, slices: 2, clustered: true}
  - name: at-32x6144x4096
    label: at 32x6144x4096
    shapes: [32x6144x4096]
    pick_fastest: true
    scratch: {partials: {dtype: f32, shape: [split_blocks, tile_m * tile_n]}, flags: {dtype: i32, shape: [split_blocks, 2]}}
    configs:
      - {tile_m: 64, least_n: 8, most_n: 32, tile_k: 256, width: 32, swap_ab: true}
      - {tile_m: 64, least_n: 8, most_n: 32, tile_k: 256, width: 32, swap_ab: true, in_flight: 0}
      - {tile_m: 64, least_n: 8, most_n: 32, tile_k: 256, width: 32, swap_ab: true, promotion: 0}
      - {tile_m: 64, least_n: 8, most_n: 32, tile_k: 256, width: 32, swap_ab: true, promotion: 3}
      - {tile_m: 64, least_n: 8, most_n: 32, tile_k: 256, width: 32, swap_ab: true, warm_lines: 2}
      - {tile_m: 64, least_n: 8, most_n: 32, tile_k: 256, width: 32, swap_ab: true, warm_lines: 8}
      - {tile_m: 64, least_n: 8, most_n: 32, tile_k: 256, width: 32, swap_ab: true, stagger_mask: 31}
      - {tile_m: 64, least_n: 8, most_n: 32, tile_k: 256, width: 32, swap_ab: true, stagger_mask: 31, stagger_bits: 0}
      - {tile_m: 64, least_n: 8, most_n: 32, tile_k: 256, width: 32, swap_ab: true, evict_first: false}
      - {tile_m: 64, least_n: 8, most_n: 32, tile_k: 256, width: 32, swap_ab: true, most_stages: 4}
      - {tile_m: 64, least_n: 8, most_n: 32, tile_k: 256, width: 32, swap_ab: true, in_flight: 0, promotion: 3}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 32, swap_ab: true}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 32, swap_ab: true, in_flight: 0}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 32, swap_ab: true, promotion: 0}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 32, swap_ab: true, promotion: 3}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 32, swap_ab: true, warm_lines: 2}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 32, swap_ab: true, warm_lines: 8}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 32, swap_ab: true, stagger_mask: 31}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 32, swap_ab: true, stagger_mask: 31, stagger_bits: 0}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 32, swap_ab: true, evict_first: false}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 32, swap_ab: true, most_stages: 4}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 32, swap_ab: true, in_flight: 0, promotion: 3}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 32, swap_ab: true, clustered: true}
  - name: at-64x7168x2048
    label: at 64x7168x2048
    shapes: [64x7168x2048]
    pick_fastest: true
    scratch: {partials: {dtype: f32, shape: [split_blocks, tile_m * tile_n]}, flags: {dtype: i32, shape: [split_blocks, 2]}}
    configs:
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 56, swap_ab: false}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 56, swap_ab: false, in_flight: 0}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 56, swap_ab: false, promotion: 0}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 56, swap_ab: false, promotion: 3}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 56, swap_ab: false, warm_lines: 2}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 56, swap_ab: false, warm_lines: 8}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 56, swap_ab: false, stagger_mask: 31}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 56, swap_ab: false, stagger_mask: 31, stagger_bits: 0}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 56, swap_ab: false, evict_first: false}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 56, swap_ab: false, most_stages: 4}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 56, swap_ab: false, in_flight: 0, promotion: 3}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 56, swap_ab: false, clustered: true}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 64, swap_ab: true}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 64, swap_ab: true, in_flight: 0}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 64, swap_ab: true, promotion: 0}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 64, swap_ab: true, promotion: 3}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 64, swap_ab: true, warm_lines: 2}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 64, swap_ab: true, warm_lines: 8}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 64, swap_ab: true, stagger_mask: 31}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 64, swap_ab: true, stagger_mask: 31, stagger_bits: 0}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 64, swap_ab: true, evict_first: false}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 64, swap_ab: true, most_stages: 4}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 64, swap_ab: true, in_flight: 0, promotion: 3}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 64, swap_ab: true, clustered: true}
  - name: at-128x4096x4096
    label: at 128x4096x4096
    shapes: [128x4096x4096]
    pick_fastest: true
    scratch: {partials: {dtype: f32, shape: [split_blocks, tile_m * tile_n]}, flags: {dtype: i32, shape: [split_blocks, 2]}}
    configs:
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 64, swap_ab: false}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 64, swap_ab: false, in_flight: 0}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 64, swap_ab: false, promotion: 0}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 64, swap_ab: false, promotion: 3}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 64, swap_ab: false, warm_lines: 2}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 64, swap_ab: false, warm_lines: 8}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 64, swap_ab: false, strip_n: 1}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 64, swap_ab: false, strip_n: 2}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 64, swap_ab: false, strip_n: 8}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 64, swap_ab: false, stagger_mask: 31}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 64, swap_ab: false, clustered: true}
      - {tile_m: 128, least_n: 8, most_n: 128, tile_k: 128, width: 32, swap_ab: false}
      - {tile_m: 128, least_n: 8, most_n: 128, tile_k: 128, width: 32, swap_ab: false, in_flight: 0}
      - {tile_m: 128, least_n: 8, most_n: 128, tile_k: 128, width: 32, swap_ab: false, promotion: 0}
      - {tile_m: 128, least_n: 8, most_n: 128, tile_k: 128, width: 32, swap_ab: false, promotion: 3}
      - {tile_m: 128, least_n: 8, most_n: 128, tile_k: 128, width: 32, swap_ab: false, warm_lines: 2}
      - {tile_m: 128, least_n: 8, most_n: 128, tile_k: 128, width: 32, swap_ab: false, warm_lines: 8}
      - {tile_m: 128, least_n: 8, most_n: 128, tile_k: 128, width: 32, swap_ab: false, stagger_mask: 31}
      - {tile_m: 128, least_n: 8, most_n: 128, tile_k: 128, width: 32, swap_ab: false, stagger_mask: 31, stagger_bits: 0}
      - {tile_m: 128, least_n: 8, most_n: 128, tile_k: 128, width: 32, swap_ab: false, evict_first: false}
      - {tile_m: 128, least_n: 8, most_n: 128, tile_k: 128, width: 32, swap_ab: false, most_stages: 4}
      - {tile_m: 128, least_n: 8, most_n: 128, tile_k: 128, width: 32, swap_ab: false, in_flight: 0, promotion: 3}
  - name: at-128x8192x8192
    label: at 128x8192x8192
    shapes: [128x8192x8192]
    pick_fastest: true
    scratch: {partials: {dtype: f32, shape: [split_blocks, tile_m * tile_n]}, flags: {dtype: i32, shape: [split_blocks, 2]}}
    configs:
      - {tile_m: 128, least_n: 8, most_n: 128, tile_k: 128, width: 64, swap_ab: false}
      - {tile_m: 128, least_n: 8, most_n: 128, tile_k: 128, width: 64, swap_ab: false, in_flight: 0}
      - {tile_m: 128, least_n: 8, most_n: 128, tile_k: 128, width: 64, swap_ab: false, promotion: 0}
      - {tile_m: 128, least_n: 8, most_n: 128, tile_k: 128, width: 64, swap_ab: false, promotion: 3}
      - {tile_m: 128, least_n: 8, most_n: 128, tile_k: 128, width: 64, swap_ab: false, warm_lines: 2}
      - {tile_m: 128, least_n: 8, most_n: 128, tile_k: 128, width: 64, swap_ab: false, warm_lines: 8}
      - {tile_m: 128, least_n: 8, most_n: 128, tile_k: 128, width: 64, swap_ab: false, stagger_mask: 31}
      - {tile_m: 128, least_n: 8, most_n: 128, tile_k: 128, width: 64, swap_ab: false, stagger_mask: 31, stagger_bits: 0}
      - {tile_m: 128, least_n: 8, most_n: 128, tile_k: 128, width: 64, swap_ab: false, evict_first: false}
      - {tile_m: 128, least_n: 8, most_n: 128, tile_k: 128, width: 64, swap_ab: false, most_stages: 4}
      - {tile_m: 128, least_n: 8, most_n: 128, tile_k: 128, width: 64, swap_ab: false, in_flight: 0, promotion: 3}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 64, swap_ab: false}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 64, swap_ab: false, in_flight: 0}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 64, swap_ab: false, promotion: 0}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 64, swap_ab: false, promotion: 3}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 64, swap_ab: false, warm_lines: 2}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 64, swap_ab: false, warm_lines: 8}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 64, swap_ab: false, stagger_mask: 31}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 64, swap_ab: false, stagger_mask: 31, stagger_bits: 0}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 64, swap_ab: false, evict_first: false}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 64, swap_ab: false, most_stages: 4}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 64, swap_ab: false, in_flight: 0, promotion: 3}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 64, swap_ab: false, clustered: true}
  - name: at-200x14336x4096
    label: at 200x14336x4096
    shapes: [200x14336x4096]
    pick_fastest: true
    scratch: {partials: {dtype: f32, shape: [split_blocks, tile_m * tile_n]}, flags: {dtype: i32, shape: [split_blocks, 2]}}
    configs:
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 200, swap_ab: true}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 200, swap_ab: true, in_flight: 0}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 200, swap_ab: true, promotion: 0}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 200, swap_ab: true, promotion: 3}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 200, swap_ab: true, warm_lines: 2}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 200, swap_ab: true, warm_lines: 8}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 200, swap_ab: true, stagger_mask: 31}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 200, swap_ab: true, stagger_mask: 31, stagger_bits: 0}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 200, swap_ab: true, evict_first: false}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 200, swap_ab: true, most_stages: 4}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 200, swap_ab: true, in_flight: 0, promotion: 3}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 200, swap_ab: true, clustered: true}
      - {tile_m: 256, least_n: 56, most_n: 160, tile_k: 64, width: 112, swap_ab: false}
      - {tile_m: 256, least_n: 56, most_n: 160, tile_k: 64, width: 112, swap_ab: false, in_flight: 0}
      - {tile_m: 256, least_n: 56, most_n: 160, tile_k: 64, width: 112, swap_ab: false, promotion: 0}
      - {tile_m: 256, least_n: 56, most_n: 160, tile_k: 64, width: 112, swap_ab: false, promotion: 3}
      - {tile_m: 256, least_n: 56, most_n: 160, tile_k: 64, width: 112, swap_ab: false, warm_lines: 2}
      - {tile_m: 256, least_n: 56, most_n: 160, tile_k: 64, width: 112, swap_ab: false, warm_lines: 8}
      - {tile_m: 256, least_n: 56, most_n: 160, tile_k: 64, width: 112, swap_ab: false, stagger_mask: 31}
      - {tile_m: 256, least_n: 56, most_n: 160, tile_k: 64, width: 112, swap_ab: false, stagger_mask: 31, stagger_bits: 0}
      - {tile_m: 256, least_n: 56, most_n: 160, tile_k: 64, width: 112, swap_ab: false, evict_first: false}
      - {tile_m: 256, least_n: 56, most_n: 160, tile_k: 64, width: 112, swap_ab: false, most_stages: 4}
      - {tile_m: 256, least_n: 56, most_n: 160, tile_k: 64, width: 112, swap_ab: false, in_flight: 0, promotion: 3}
      - {tile_m: 256, least_n: 56, most_n: 160, tile_k: 64, width: 112, swap_ab: false, clip_edges: false}
      - {tile_m: 256, least_n: 56, most_n: 160, tile_k: 64, width: 112, swap_ab: false, clustered: true}
  - name: at-320x8192x8192
    label: at 320x8192x8192
    shapes: [320x8192x8192]
    pick_fastest: true
    scratch: {partials: {dtype: f32, shape: [split_blocks, tile_m * tile_n]}, flags: {dtype: i32, shape: [split_blocks, 2]}}
    configs:
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 160, swap_ab: true}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 160, swap_ab: true, in_flight: 0}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 160, swap_ab: true, promotion: 0}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 160, swap_ab: true, promotion: 3}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 160, swap_ab: true, warm_lines: 2}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 160, swap_ab: true, warm_lines: 8}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 160, swap_ab: true, strip_n: 1}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 160, swap_ab: true, strip_n: 2}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 160, swap_ab: true, strip_n: 8}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 160, swap_ab: true, stagger_mask: 31}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 160, swap_ab: true, clustered: true}
      - {tile_m: 256, least_n: 56, most_n: 160, tile_k: 64, width: 80, swap_ab: true}
      - {tile_m: 256, least_n: 56, most_n: 160, tile_k: 64, width: 80, swap_ab: true, in_flight: 0}
      - {tile_m: 256, least_n: 56, most_n: 160, tile_k: 64, width: 80, swap_ab: true, promotion: 0}
      - {tile_m: 256, least_n: 56, most_n: 160, tile_k: 64, width: 80, swap_ab: true, promotion: 3}
      - {tile_m: 256, least_n: 56, most_n: 160, tile_k: 64, width: 80, swap_ab: true, warm_lines: 2}
      - {tile_m: 256, least_n: 56, most_n: 160, tile_k: 64, width: 80, swap_ab: true, warm_lines: 8}
      - {tile_m: 256, least_n: 56, most_n: 160, tile_k: 64, width: 80, swap_ab: true, strip_n: 1}
      - {tile_m: 256, least_n: 56, most_n: 160, tile_k: 64, width: 80, swap_ab: true, strip_n: 2}
      - {tile_m: 256, least_n: 56, most_n: 160, tile_k: 64, width: 80, swap_ab: true, strip_n: 8}
      - {tile_m: 256, least_n: 56, most_n: 160, tile_k: 64, width: 80, swap_ab: true, stagger_mask: 31}
      - {tile_m: 256, least_n: 56, most_n: 160, tile_k: 64, width: 80, swap_ab: true, clustered: true}
  - name: at-512x4096x4096
    label: at 512x4096x4096
    shapes: [512x4096x4096]
    pick_fastest: true
    scratch: {partials: {dtype: f32, shape: [split_blocks, tile_m * tile_n]}, flags: {dtype: i32, shape: [split_blocks, 2]}}
    configs:
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 128, swap_ab: false}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 128, swap_ab: false, in_flight: 0}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 128, swap_ab: false, promotion: 0}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 128, swap_ab: false, promotion: 3}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 128, swap_ab: false, warm_lines: 2}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 128, swap_ab: false, warm_lines: 8}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 128, swap_ab: false, strip_n: 1}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 128, swap_ab: false, strip_n: 2}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 128, swap_ab: false, strip_n: 8}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 128, swap_ab: false, stagger_mask: 31}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 128, swap_ab: false, clustered: true}
  - name: at-1500x1280x5120
    label: at 1500x1280x5120
    shapes: [1500x1280x5120]
    pick_fastest: true
    scratch: {partials: {dtype: f32, shape: [split_blocks, tile_m * tile_n]}, flags: {dtype: i32, shape: [split_blocks, 2]}}
    configs:
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 120, swap_ab: false}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 120, swap_ab: false, in_flight: 0}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 120, swap_ab: false, promotion: 0}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 120, swap_ab: false, promotion: 3}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 120, swap_ab: false, warm_lines: 2}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 120, swap_ab: false, warm_lines: 8}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 120, swap_ab: false, strip_n: 1}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 120, swap_ab: false, strip_n: 2}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 120, swap_ab: false, strip_n: 8}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 120, swap_ab: false, clip_edges: false}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 120, swap_ab: false, clustered: true}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 120, swap_ab: true}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 120, swap_ab: true, in_flight: 0}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 120, swap_ab: true, promotion: 0}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 120, swap_ab: true, promotion: 3}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 120, swap_ab: true, warm_lines: 2}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 120, swap_ab: true, warm_lines: 8}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 120, swap_ab: true, strip_n: 1}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 120, swap_ab: true, strip_n: 2}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 120, swap_ab: true, strip_n: 8}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 120, swap_ab: true, clip_edges: false}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 120, swap_ab: true, clustered: true}
  - name: at-777x3584x18944
    label: at 777x3584x18944
    shapes: [777x3584x18944]
    pick_fastest: true
    scratch: {partials: {dtype: f32, shape: [split_blocks, tile_m * tile_n]}, flags: {dtype: i32, shape: [split_blocks, 2]}}
    configs:
      - {tile_m: 256, least_n: 56, most_n: 160, tile_k: 64, width: 88, swap_ab: true}
      - {tile_m: 256, least_n: 56, most_n: 160, tile_k: 64, width: 88, swap_ab: true, in_flight: 0}
      - {tile_m: 256, least_n: 56, most_n: 160, tile_k: 64, width: 88, swap_ab: true, promotion: 0}
      - {tile_m: 256, least_n: 56, most_n: 160, tile_k: 64, width: 88, swap_ab: true, promotion: 3}
      - {tile_m: 256, least_n: 56, most_n: 160, tile_k: 64, width: 88, swap_ab: true, warm_lines: 2}
      - {tile_m: 256, least_n: 56, most_n: 160, tile_k: 64, width: 88, swap_ab: true, warm_lines: 8}
      - {tile_m: 256, least_n: 56, most_n: 160, tile_k: 64, width: 88, swap_ab: true, strip_n: 1}
      - {tile_m: 256, least_n: 56, most_n: 160, tile_k: 64, width: 88, swap_ab: true, strip_n: 2}
      - {tile_m: 256, least_n: 56, most_n: 160, tile_k: 64, width: 88, swap_ab: true, strip_n: 8}
      - {tile_m: 256, least_n: 56, most_n: 160, tile_k: 64, width: 88, swap_ab: true, clip_edges: false}
      - {tile_m: 256, least_n: 56, most_n: 160, tile_k: 64, width: 88, swap_ab: true, clustered: true}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 200, swap_ab: true, stream_k: true}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 200, swap_ab: true, stream_k: true, in_flight: 0}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 200, swap_ab: true, stream_k: true, promotion: 0}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 200, swap_ab: true, stream_k: true, promotion: 3}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 200, swap_ab: true, stream_k: true, warm_lines: 2}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 200, swap_ab: true, stream_k: true, warm_lines: 8}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 200, swap_ab: true, stream_k: true, strip_n: 1}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 200, swap_ab: true, stream_k: true, strip_n: 2}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 200, swap_ab: true, stream_k: true, strip_n: 8}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 200, swap_ab: true, stream_k: true, clip_edges: false}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 200, swap_ab: true, stream_k: true, early: false}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 200, swap_ab: true, stream_k: true, streamed_waves: 0}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 200, swap_ab: true, stream_k: true, clustered: true}
  - name: at-512x512x16384
    label: at 512x512x16384
    shapes: [512x512x16384]
    pick_fastest: true
    scratch: {partials: {dtype: f32, shape: [split_blocks, tile_m * tile_n]}, flags: {dtype: i32, shape: [split_blocks, 2]}}
    configs:
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 128, swap_ab: false, slices: 4}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 128, swap_ab: false, slices: 4, in_flight: 0}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 128, swap_ab: false, slices: 4, promotion: 0}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 128, swap_ab: false, slices: 4, promotion: 3}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 128, swap_ab: false, slices: 4, warm_lines: 2}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 128, swap_ab: false, slices: 4, warm_lines: 8}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 128, swap_ab: false, slices: 4, strip_n: 1}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 128, swap_ab: false, slices: 4, strip_n: 2}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 128, swap_ab: false, slices: 4, strip_n: 8}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 128, swap_ab: false, slices: 4, stagger_mask: 31}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 128, swap_ab: false, slices: 4, clustered: true}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 64, swap_ab: false, slices: 4}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 64, swap_ab: false, slices: 4, in_flight: 0}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 64, swap_ab: false, slices: 4, promotion: 0}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 64, swap_ab: false, slices: 4, promotion: 3}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 64, swap_ab: false, slices: 4, warm_lines: 2}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 64, swap_ab: false, slices: 4, warm_lines: 8}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 64, swap_ab: false, slices: 4, strip_n: 1}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 64, swap_ab: false, slices: 4, strip_n: 2}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 64, swap_ab: false, slices: 4, strip_n: 8}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 64, swap_ab: false, slices: 4, stagger_mask: 31}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 64, swap_ab: false, slices: 4, clustered: true}
  - name: at-3000x5000x4096
    label: at 3000x5000x4096
    shapes: [3000x5000x4096]
    pick_fastest: true
    scratch: {partials: {dtype: f32, shape: [split_blocks, tile_m * tile_n]}, flags: {dtype: i32, shape: [split_blocks, 2]}}
    configs:
      - {tile_m: 256, least_n: 56, most_n: 160, tile_k: 64, width: 152, swap_ab: false}
      - {tile_m: 256, least_n: 56, most_n: 160, tile_k: 64, width: 152, swap_ab: false, in_flight: 0}
      - {tile_m: 256, least_n: 56, most_n: 160, tile_k: 64, width: 152, swap_ab: false, promotion: 0}
      - {tile_m: 256, least_n: 56, most_n: 160, tile_k: 64, width: 152, swap_ab: false, promotion: 3}
      - {tile_m: 256, least_n: 56, most_n: 160, tile_k: 64, width: 152, swap_ab: false, warm_lines: 2}
      - {tile_m: 256, least_n: 56, most_n: 160, tile_k: 64, width: 152, swap_ab: false, warm_lines: 8}
      - {tile_m: 256, least_n: 56, most_n: 160, tile_k: 64, width: 152, swap_ab: false, strip_n: 1}
      - {tile_m: 256, least_n: 56, most_n: 160, tile_k: 64, width: 152, swap_ab: false, strip_n: 2}
      - {tile_m: 256, least_n: 56, most_n: 160, tile_k: 64, width: 152, swap_ab: false, strip_n: 8}
      - {tile_m: 256, least_n: 56, most_n: 160, tile_k: 64, width: 152, swap_ab: false, clip_edges: false}
      - {tile_m: 256, least_n: 56, most_n: 160, tile_k: 64, width: 152, swap_ab: false, group_size: 1024}
      - {tile_m: 256, least_n: 56, most_n: 160, tile_k: 64, width: 152, swap_ab: false, group_size: 4096}
      - {tile_m: 256, least_n: 56, most_n: 160, tile_k: 64, width: 152, swap_ab: false, clustered: true}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 232, swap_ab: false}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 232, swap_ab: false, in_flight: 0}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 232, swap_ab: false, promotion: 0}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 232, swap_ab: false, promotion: 3}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 232, swap_ab: false, warm_lines: 2}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 232, swap_ab: false, warm_lines: 8}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 232, swap_ab: false, strip_n: 1}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 232, swap_ab: false, strip_n: 2}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 232, swap_ab: false, strip_n: 8}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 232, swap_ab: false, clip_edges: false}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 232, swap_ab: false, group_size: 1024}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 232, swap_ab: false, group_size: 4096}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 232, swap_ab: false, clustered: true}
  - name: at-4096x4096x4096
    label: at 4096x4096x4096
    shapes: [4096x4096x4096]
    pick_fastest: true
    scratch: {partials: {dtype: f32, shape: [split_blocks, tile_m * tile_n]}, flags: {dtype: i32, shape: [split_blocks, 2]}}
    configs:
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, in_flight: 0}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, promotion: 0}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, promotion: 3}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, warm_lines: 2}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, warm_lines: 8}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, strip_n: 1}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, strip_n: 2}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, strip_n: 8}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, group_size: 1024}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, group_size: 4096}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, clustered: true}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, clustered: true, cluster_m: 2, cluster_n: 1}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, clustered: true, cluster_m: 2, cluster_n: 1, in_flight: 0}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, clustered: true, cluster_m: 2, cluster_n: 1, promotion: 0}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, clustered: true, cluster_m: 2, cluster_n: 1, promotion: 3}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, clustered: true, cluster_m: 2, cluster_n: 1, warm_lines: 2}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, clustered: true, cluster_m: 2, cluster_n: 1, warm_lines: 8}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, clustered: true, cluster_m: 2, cluster_n: 1, strip_n: 1}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, clustered: true, cluster_m: 2, cluster_n: 1, strip_n: 2}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, clustered: true, cluster_m: 2, cluster_n: 1, strip_n: 8}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, clustered: true, cluster_m: 2, cluster_n: 1, group_size: 1024}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, clustered: true, cluster_m: 2, cluster_n: 1, group_size: 4096}
  - name: at-2304x2048x8192
    label: at 2304x2048x8192
    shapes: [2304x2048x8192]
    pick_fastest: true
    scratch: {partials: {dtype: f32, shape: [split_blocks, tile_m * tile_n]}, flags: {dtype: i32, shape: [split_blocks, 2]}}
    configs:
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, stream_k: true}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, stream_k: true, in_flight: 0}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, stream_k: true, promotion: 0}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, stream_k: true, promotion: 3}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, stream_k: true, warm_lines: 2}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, stream_k: true, warm_lines: 8}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, stream_k: true, strip_n: 1}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, stream_k: true, strip_n: 2}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, stream_k: true, strip_n: 8}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, stream_k: true, group_size: 1024}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, stream_k: true, group_size: 4096}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, stream_k: true, early: false}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, stream_k: true, streamed_waves: 0}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, stream_k: true, clustered: true}
      - {tile_m: 192, least_n: 56, most_n: 192, tile_k: 64, width: 192, swap_ab: false}
      - {tile_m: 192, least_n: 56, most_n: 192, tile_k: 64, width: 192, swap_ab: false, in_flight: 0}
      - {tile_m: 192, least_n: 56, most_n: 192, tile_k: 64, width: 192, swap_ab: false, promotion: 0}
      - {tile_m: 192, least_n: 56, most_n: 192, tile_k: 64, width: 192, swap_ab: false, promotion: 3}
      - {tile_m: 192, least_n: 56, most_n: 192, tile_k: 64, width: 192, swap_ab: false, warm_lines: 2}
      - {tile_m: 192, least_n: 56, most_n: 192, tile_k: 64, width: 192, swap_ab: false, warm_lines: 8}
      - {tile_m: 192, least_n: 56, most_n: 192, tile_k: 64, width: 192, swap_ab: false, strip_n: 1}
      - {tile_m: 192, least_n: 56, most_n: 192, tile_k: 64, width: 192, swap_ab: false, strip_n: 2}
      - {tile_m: 192, least_n: 56, most_n: 192, tile_k: 64, width: 192, swap_ab: false, strip_n: 8}
      - {tile_m: 192, least_n: 56, most_n: 192, tile_k: 64, width: 192, swap_ab: false, clip_edges: false}
      - {tile_m: 192, least_n: 56, most_n: 192, tile_k: 64, width: 192, swap_ab: false, clustered: true}
  - name: at-8192x2304x768
    label: at 8192x2304x768
    shapes: [8192x2304x768]
    pick_fastest: true
    scratch: {partials: {dtype: f32, shape: [split_blocks, tile_m * tile_n]}, flags: {dtype: i32, shape: [split_blocks, 2]}}
    configs:
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 192, swap_ab: false}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 192, swap_ab: false, in_flight: 0}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 192, swap_ab: false, promotion: 0}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 192, swap_ab: false, promotion: 3}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 192, swap_ab: false, warm_lines: 2}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 192, swap_ab: false, warm_lines: 8}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 192, swap_ab: false, strip_n: 1}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 192, swap_ab: false, strip_n: 2}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 192, swap_ab: false, strip_n: 8}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 192, swap_ab: false, group_size: 1024}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 192, swap_ab: false, group_size: 4096}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 192, swap_ab: false, clustered: true}
      - {tile_m: 192, least_n: 56, most_n: 192, tile_k: 64, width: 192, swap_ab: false}
      - {tile_m: 192, least_n: 56, most_n: 192, tile_k: 64, width: 192, swap_ab: false, in_flight: 0}
      - {tile_m: 192, least_n: 56, most_n: 192, tile_k: 64, width: 192, swap_ab: false, promotion: 0}
      - {tile_m: 192, least_n: 56, most_n: 192, tile_k: 64, width: 192, swap_ab: false, promotion: 3}
      - {tile_m: 192, least_n: 56, most_n: 192, tile_k: 64, width: 192, swap_ab: false, warm_lines: 2}
      - {tile_m: 192, least_n: 56, most_n: 192, tile_k: 64, width: 192, swap_ab: false, warm_lines: 8}
      - {tile_m: 192, least_n: 56, most_n: 192, tile_k: 64, width: 192, swap_ab: false, strip_n: 1}
      - {tile_m: 192, least_n: 56, most_n: 192, tile_k: 64, width: 192, swap_ab: false, strip_n: 2}
      - {tile_m: 192, least_n: 56, most_n: 192, tile_k: 64, width: 192, swap_ab: false, strip_n: 8}
      - {tile_m: 192, least_n: 56, most_n: 192, tile_k: 64, width: 192, swap_ab: false, clip_edges: false}
      - {tile_m: 192, least_n: 56, most_n: 192, tile_k: 64, width: 192, swap_ab: false, group_size: 1024}
      - {tile_m: 192, least_n: 56, most_n: 192, tile_k: 64, width: 192, swap_ab: false, group_size: 4096}
      - {tile_m: 192, least_n: 56, most_n: 192, tile_k: 64, width: 192, swap_ab: false, clustered: true}
  - name: at-600x3584x3584
    label: at 600x3584x3584
    shapes: [600x3584x3584]
    pick_fastest: true
    scratch: {partials: {dtype: f32, shape: [split_blocks, tile_m * tile_n]}, flags: {dtype: i32, shape: [split_blocks, 2]}}
    configs:
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 144, swap_ab: false}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 144, swap_ab: false, in_flight: 0}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 144, swap_ab: false, promotion: 0}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 144, swap_ab: false, promotion: 3}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 144, swap_ab: false, warm_lines: 2}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 144, swap_ab: false, warm_lines: 8}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 144, swap_ab: false, strip_n: 1}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 144, swap_ab: false, strip_n: 2}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 144, swap_ab: false, strip_n: 8}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 144, swap_ab: false, clip_edges: false}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 144, swap_ab: false, clustered: true}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 160, swap_ab: true}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 160, swap_ab: true, in_flight: 0}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 160, swap_ab: true, promotion: 0}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 160, swap_ab: true, promotion: 3}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 160, swap_ab: true, warm_lines: 2}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 160, swap_ab: true, warm_lines: 8}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 160, swap_ab: true, strip_n: 1}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 160, swap_ab: true, strip_n: 2}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 160, swap_ab: true, strip_n: 8}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 160, swap_ab: true, clip_edges: false}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 160, swap_ab: true, clustered: true}
  - name: at-2049x4096x4096
    label: at 2049x4096x4096
    shapes: [2049x4096x4096]
    pick_fastest: true
    scratch: {partials: {dtype: f32, shape: [split_blocks, tile_m * tile_n]}, flags: {dtype: i32, shape: [split_blocks, 2]}}
    configs:
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, stream_k: true}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, stream_k: true, in_flight: 0}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, stream_k: true, promotion: 0}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, stream_k: true, promotion: 3}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, stream_k: true, warm_lines: 2}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, stream_k: true, warm_lines: 8}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, stream_k: true, strip_n: 1}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, stream_k: true, strip_n: 2}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, stream_k: true, strip_n: 8}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, stream_k: true, clip_edges: false}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, stream_k: true, group_size: 1024}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, stream_k: true, group_size: 4096}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, stream_k: true, early: false}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, stream_k: true, streamed_waves: 0}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, stream_k: true, clustered: true}
  - name: at-96x5120x5120
    label: at 96x5120x5120
    shapes: [96x5120x5120]
    pick_fastest: true
    scratch: {partials: {dtype: f32, shape: [split_blocks, tile_m * tile_n]}, flags: {dtype: i32, shape: [split_blocks, 2]}}
    configs:
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 48, swap_ab: true}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 48, swap_ab: true, in_flight: 0}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 48, swap_ab: true, promotion: 0}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 48, swap_ab: true, promotion: 3}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 48, swap_ab: true, warm_lines: 2}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 48, swap_ab: true, warm_lines: 8}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 48, swap_ab: true, strip_n: 1}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 48, swap_ab: true, strip_n: 2}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 48, swap_ab: true, strip_n: 8}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 48, swap_ab: true, stagger_mask: 31}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 48, swap_ab: true, group_size: 1024}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 48, swap_ab: true, group_size: 4096}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 48, swap_ab: true, clustered: true}
      - {tile_m: 128, least_n: 8, most_n: 128, tile_k: 128, width: 40, swap_ab: false}
      - {tile_m: 128, least_n: 8, most_n: 128, tile_k: 128, width: 40, swap_ab: false, in_flight: 0}
      - {tile_m: 128, least_n: 8, most_n: 128, tile_k: 128, width: 40, swap_ab: false, promotion: 0}
      - {tile_m: 128, least_n: 8, most_n: 128, tile_k: 128, width: 40, swap_ab: false, promotion: 3}
      - {tile_m: 128, least_n: 8, most_n: 128, tile_k: 128, width: 40, swap_ab: false, warm_lines: 2}
      - {tile_m: 128, least_n: 8, most_n: 128, tile_k: 128, width: 40, swap_ab: false, warm_lines: 8}
      - {tile_m: 128, least_n: 8, most_n: 128, tile_k: 128, width: 40, swap_ab: false, stagger_mask: 31}
      - {tile_m: 128, least_n: 8, most_n: 128, tile_k: 128, width: 40, swap_ab: false, stagger_mask: 31, stagger_bits: 0}
      - {tile_m: 128, least_n: 8, most_n: 128, tile_k: 128, width: 40, swap_ab: false, evict_first: false}
      - {tile_m: 128, least_n: 8, most_n: 128, tile_k: 128, width: 40, swap_ab: false, most_stages: 4}
      - {tile_m: 128, least_n: 8, most_n: 128, tile_k: 128, width: 40, swap_ab: false, in_flight: 0, promotion: 3}
      - {tile_m: 128, least_n: 8, most_n: 128, tile_k: 128, width: 40, swap_ab: false, clip_edges: false}
  - name: at-512x512x256
    label: at 512x512x256
    shapes: [512x512x256]
    pick_fastest: true
    scratch: {partials: {dtype: f32, shape: [split_blocks, tile_m * tile_n]}, flags: {dtype: i32, shape: [split_blocks, 2]}}
    configs:
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 32, swap_ab: false}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 32, swap_ab: false, in_flight: 0}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 32, swap_ab: false, promotion: 0}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 32, swap_ab: false, promotion: 3}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 32, swap_ab: false, warm_lines: 2}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 32, swap_ab: false, warm_lines: 8}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 32, swap_ab: false, strip_n: 1}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 32, swap_ab: false, strip_n: 2}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 32, swap_ab: false, strip_n: 8}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 32, swap_ab: false, stagger_mask: 31}
      - {tile_m: 64, least_n: 8, most_n: 128, tile_k: 128, width: 32, swap_ab: false, clustered: true}
  - name: at-1024x1024x1024
    label: at 1024x1024x1024
    shapes: [1024x1024x1024]
    pick_fastest: true
    scratch: {partials: {dtype: f32, shape: [split_blocks, tile_m * tile_n]}, flags: {dtype: i32, shape: [split_blocks, 2]}}
    configs:
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 64, swap_ab: false}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 64, swap_ab: false, in_flight: 0}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 64, swap_ab: false, promotion: 0}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 64, swap_ab: false, promotion: 3}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 64, swap_ab: false, warm_lines: 2}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 64, swap_ab: false, warm_lines: 8}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 64, swap_ab: false, strip_n: 1}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 64, swap_ab: false, strip_n: 2}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 64, swap_ab: false, strip_n: 8}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 64, swap_ab: false, clustered: true}
  - name: at-2048x14336x4096
    label: at 2048x14336x4096
    shapes: [2048x14336x4096]
    pick_fastest: true
    scratch: {partials: {dtype: f32, shape: [split_blocks, tile_m * tile_n]}, flags: {dtype: i32, shape: [split_blocks, 2]}}
    configs:
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, in_flight: 0}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, promotion: 0}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, promotion: 3}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, warm_lines: 2}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, warm_lines: 8}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, strip_n: 1}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, strip_n: 2}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, strip_n: 8}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, group_size: 1024}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, group_size: 4096}
      - {tile_m: 128, least_n: 32, most_n: 256, tile_k: 64, width: 256, swap_ab: false, clustered: true}
