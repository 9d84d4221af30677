format: 1
title: Where the mainloop reads its block scales
language: cute-dsl
time_limit: 5
shapes: [8192x8192x8192]
checked_against: blocks
variants:
  - {name: today, label: as measured, kernel: cute-blocks}
  - {name: today-tuned, label: as measured and tuned, kernel: cute-blocks, params: {a_in_registers: true, pingpong: true, cluster: 2}}
  - {name: promoted, label: per-tensor scales, kernel: cute, params: {promote: true}, checked_against: promoted}
  - name: early-{a_in_registers}-{pingpong}-{cluster}
    label: "early scales, a in {a_in_registers ? registers : shared memory}, {pingpong ? ping-pong : no ping-pong}, cluster of {cluster}"
    kernel: early
    sweep: {a_in_registers: [false, true], pingpong: [false, true], cluster: [1, 2]}
kernels:
  early:
    language: cute-dsl
    source: cute-dsl/tune_scales.py
    function: EarlyScales
    architectures: [sm_90]
    params: {block_scales: true, promote: true, tile_m: 128, tile_n: 256, stages: 4, group_m: 16, cluster: 1, a_in_registers: false, pingpong: false}
    values:
      tiles: cdiv(m, tile_m * cluster) * cdiv(n, tile_n)
      blocks: cluster * cdiv(tiles, cdiv(tiles, sms / cluster))
    args: [a8_blocks, b8_blocks, a_scales, b_scales, c, m, n, k, blocks]
