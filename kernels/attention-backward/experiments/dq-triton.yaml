format: 1
title: Ways to sum dQ in Triton
language: triton
counters: claimed
shapes: [causal-4x32x4096x128, causal-32x32x128x128]
variants:
  - name: second-pass
    label: a second pass
    bytes: batch * heads * seq * 128 * 26 # o and do are read for delta, and q, k, v and do by each pass
    params: {with_dq: false}
    configs: [{num_stages: 3}, {step_keys: 128, num_stages: 2}]
    pick_fastest: true
    scratch:
      stats: &stats {dtype: f32, shape: [batch * heads, 2, padded]}
      dq_sums: {dtype: f32, shape: [4]} # not used
    launches: [{kernel: triton-preprocess}, {kernel: triton-key-pass}, {kernel: triton-query-pass}]
  - name: atomics
    label: atomics
    bytes: &one-pass batch * heads * seq * 128 * 34 # the sums are zeroed, read, written and read again
    sweep: {num_stages: [2, 3]}
    pick_fastest: true
    scratch: &scratch
      stats: *stats
      dq_sums: {dtype: f32, shape: [batch * heads * padded, 128]}
    launches: [{kernel: triton-preprocess}, {kernel: triton-key-pass}, {kernel: triton-postprocess}]
  - name: bulk
    label: bulk reduce-add
    bytes: *one-pass
    sweep: {num_stages: [2, 3]}
    pick_fastest: true
    scratch: *scratch
    launches: [{kernel: triton-preprocess}, {kernel: triton-key-pass-bulk}, {kernel: triton-postprocess}]
