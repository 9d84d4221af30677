format: 1
title: The best attention backward pass in Triton
language: triton
best: true
shapes: [causal-4x32x4096x128]
sustained: [causal-4x32x4096x128]
variants:
  - name: best
    label: our best
    pick_fastest: true
    alternatives:
      - label: "bulk reduce-add, {num_stages} stages"
        scratch: &scratch
          stats: &stats {dtype: f32, shape: [batch * heads, 2, padded]}
          dq_sums: {dtype: f32, shape: [batch * heads * padded, 128]}
        launches: [{kernel: triton-preprocess}, {kernel: triton-key-pass-bulk}, {kernel: triton-postprocess}]
        sweep: {num_stages: [2, 3]}
      - label: "atomics, {num_stages} stages"
        scratch: *scratch
        launches: [{kernel: triton-preprocess}, {kernel: triton-key-pass}, {kernel: triton-postprocess}]
        sweep: {num_stages: [2, 3]}
      - label: "a second pass, {block_k} keys in a program"
        scratch:
          stats: *stats
          dq_sums: {dtype: f32, shape: [4]} # not used
        launches: [{kernel: triton-preprocess}, {kernel: triton-key-pass}, {kernel: triton-query-pass}]
        params: {with_dq: false}
        configs:
          - {block_k: 128, num_stages: 3}
          - {block_k: 128, step_keys: 128, num_stages: 2}
          - {block_k: 64, own_queries: 64, num_warps: 4, num_stages: 2}
