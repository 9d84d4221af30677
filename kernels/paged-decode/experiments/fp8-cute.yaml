format: 1
title: An FP8 against a bf16 KV cache in CuTe DSL
language: cute-dsl
counters: claimed
shapes: [page-16, peaked, tiny]
variants:
  - name: bf16
    label: a bf16 cache
    scratch: &partials
      partial_o: {dtype: f32, shape: [shares + batch, kv_heads * group, 128]}
      lse: {dtype: f32, shape: [shares + batch, kv_heads * group]}
    launches: [{kernel: cute}, {kernel: cute-merge}]
    pick_fastest: true
    configs:
      - {tile: 16, warps: 12}
      - {tile: 16, warps: 8}
      - {tile: 32, warps: 8}
  - name: fp8
    label: an FP8 cache
    checked_against: fp8
    bytes: (2 * (batch * mean + hot) + 4 * batch * group) * kv_heads * 128
    scratch: *partials
    launches: [{kernel: cute-fp8}, {kernel: cute-merge}]
    pick_fastest: true
    configs:
      - {tile: 32, warps: 12}
      - {tile: 32, warps: 8}
      - {tile: 16, warps: 16}
      - {tile: 16, warps: 12}
