format: 1
title: A paged, a gathered and a contiguous KV cache in Triton
language: triton
counters: claimed
shapes: [page-1, page-16, page-256]
variants:
  - &contiguous
    name: contiguous
    label: a contiguous cache
    scratch: &partials
      partial_o: {dtype: f32, shape: [shares + batch, kv_heads * group, 128]}
      lse: {dtype: f32, shape: [shares + batch, kv_heads * group]}
    launches: [{kernel: triton-contiguous}, {kernel: triton-merge, params: {num_warps: 1}}]
    pick_fastest: true
    configs:
      - {block_n: 64, num_warps: 4, num_stages: 5, programs_per_sm: 3}
      - {block_n: 64, num_warps: 4, num_stages: 3, programs_per_sm: 3}
      - {block_n: 64, num_warps: 4, num_stages: 3, programs_per_sm: 4}
      - {block_n: 32, num_warps: 2, num_stages: 5, programs_per_sm: 4}
  - <<: *contiguous
    name: paged
    label: pages read in place
    launches: [{kernel: triton}, {kernel: triton-merge, params: {num_warps: 1}}]
  - <<: *contiguous
    name: gathered
    label: pages gathered first
    scratch:
      <<: *partials
      k_copy: &copy {dtype: bf16, shape: [kv_heads, batch * mean + hot, 128]}
      v_copy: *copy
    launches: [{kernel: gather}, {kernel: triton-gathered}, {kernel: triton-merge, params: {num_warps: 1}}]
    bytes: 4 * (3 * (batch * mean + hot) + batch * group) * kv_heads * 128
