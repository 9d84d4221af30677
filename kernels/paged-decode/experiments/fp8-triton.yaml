format: 1
title: An FP8 against a bf16 KV cache in Triton
language: triton
counters: claimed
shapes: [page-16, peaked, tiny]
variants:
  - name: bf16
    label: a bf16 cache
    scratch: &partials
      partial_o: {dtype: f32, shape: [shares + batch, kv_heads * group, 128]}
      lse: {dtype: f32, shape: [shares + batch, kv_heads * group]}
    launches: [{kernel: triton}, {kernel: triton-merge, params: {num_warps: 1}}]
    pick_fastest: true
    configs:
      - {block_n: 64, num_warps: 4, num_stages: 5, programs_per_sm: 3}
      - {block_n: 64, num_warps: 4, num_stages: 3, programs_per_sm: 3}
      - {block_n: 64, num_warps: 4, num_stages: 3, programs_per_sm: 4}
      - {block_n: 32, num_warps: 2, num_stages: 5, programs_per_sm: 4}
  - name: fp8
    label: an FP8 cache
    checked_against: fp8
    bytes: (2 * (batch * mean + hot) + 4 * batch * group) * kv_heads * 128
    scratch: *partials
    launches: [{kernel: triton-fp8}, {kernel: triton-merge, params: {num_warps: 1}}]
    pick_fastest: true
    configs:
      - {block_n: 64, num_warps: 4, num_stages: 5, programs_per_sm: 3, maxnreg: 168}
      - {block_n: 128, num_warps: 4, num_stages: 5, programs_per_sm: 2}
      - {block_n: 32, num_warps: 1, num_stages: 5, programs_per_sm: 8}
