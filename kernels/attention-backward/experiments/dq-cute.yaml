format: 1
title: Ways to sum dQ in CuTe DSL
language: cute-dsl
counters: claimed
time_limit: 10
shapes: [causal-4x32x4096x128, causal-32x32x128x128]
variants:
  - name: second-pass
    label: a second pass
    bytes: batch * heads * seq * 128 * 26 # o and do are read for delta, and q, k, v and do by each pass
    params: {with_dq: false}
    sweep: &head-groups {head_group: [4, 8]}
    pick_fastest: true
    scratch:
      stats: &stats {dtype: f32, shape: [query_tiles, 2, 64]}
      dq_sums: {dtype: f32, shape: [4]} # not used, nor is `semaphores`
      semaphores: {dtype: i32, shape: [4]}
    launches: [{kernel: cute-preprocess}, {kernel: cute-key-pass}, {kernel: cute-query-pass}]
  - name: atomics
    label: atomics of one float
    bytes: &one-pass batch * heads * seq * 128 * 34 # the sums are zeroed, read, written and read again
    params: {bulk: false, vector: 1}
    sweep: *head-groups
    pick_fastest: true
    scratch: &scratch
      stats: *stats
      dq_sums: {dtype: f32, shape: [query_tiles, 64, 128]}
      semaphores: {dtype: i32, shape: [query_tiles]}
    launches: &launches [{kernel: cute-preprocess}, {kernel: cute-key-pass}, {kernel: cute-postprocess}]
  - name: vector-atomics
    label: atomics of four floats
    bytes: *one-pass
    params: {bulk: false}
    sweep: *head-groups
    pick_fastest: true
    scratch: *scratch
    launches: *launches
  - name: bulk
    label: bulk reduce-add
    bytes: *one-pass
    sweep: *head-groups
    pick_fastest: true
    scratch: *scratch
    launches: *launches
  - name: ordered
    label: bulk reduce-add in a fixed order
    bytes: *one-pass
    params: {ordered: true}
    sweep: *head-groups
    pick_fastest: true
    scratch: *scratch
    launches: *launches
