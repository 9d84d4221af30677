format: 1
title: A paged, a gathered and a contiguous KV cache in CuTe DSL
language: cute-dsl
counters: claimed
shapes: [page-1, page-16, page-256]
variants:
  - &contiguous
    name: contiguous
    label: a contiguous cache
    scratch: &partials
      partial_o: {dtype: f32, shape: [shares + batch, kv_heads * group, 128]}
      lse: {dtype: f32, shape: [shares + batch, kv_heads * group]}
    launches: [{kernel: cute-contiguous}, {kernel: cute-merge}]
    pick_fastest: true
    configs:
      - {tile: 16, warps: 12}
      - {tile: 16, warps: 8}
      - {tile: 32, warps: 8}
  - <<: *contiguous
    name: paged
    label: pages read in place
    launches: [{kernel: cute}, {kernel: cute-merge}]
  - <<: *contiguous
    name: gathered
    label: pages gathered first
    scratch:
      <<: *partials
      k_copy: &copy {dtype: bf16, shape: [kv_heads, batch * mean + hot, 128]}
      v_copy: *copy
    launches: [{kernel: gather}, {kernel: cute-gathered}, {kernel: cute-merge}]
    bytes: 4 * (3 * (batch * mean + hot) + batch * group) * kv_heads * 128
