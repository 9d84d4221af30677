format: 1
title: The best attention backward pass in CuTe DSL
language: cute-dsl
best: true
time_limit: 10
shapes: [causal-4x32x4096x128, causal-4x32x1024x128, causal-1x8x16384x128]
sustained: [causal-4x32x4096x128]
variants:
  - name: best
    label: our best
    bytes: batch * heads * seq * 128 * 26 # the least of the alternatives: that of a second pass
    pick_fastest: true
    alternatives:
      - label: "bulk reduce-add, {stages} stages, queries {descending ? descending : ascending}, {head_group} {head_group == 1 ? head : heads} at once"
        scratch: &scratch
          stats: &stats {dtype: f32, shape: [query_tiles, 2, 64]}
          dq_sums: {dtype: f32, shape: [query_tiles, 64, 128]}
          semaphores: {dtype: i32, shape: [query_tiles]}
        launches: &launches [{kernel: cute-preprocess}, {kernel: cute-key-pass}, {kernel: cute-postprocess}]
        configs:
          - {stages: 2, descending: true, head_group: 1}
          - {stages: 2, descending: true, head_group: 4}
          - {stages: 2, descending: false, head_group: 4}
          - {stages: 2, descending: false, head_group: 8}
          - {stages: 3, dq_stages: 1, descending: true, head_group: 4}
      - label: atomics of four floats
        scratch: *scratch
        launches: *launches
        params: {bulk: false, stages: 3}
      - label: a second pass
        requires: [seq <= 2048]
        scratch:
          stats: *stats
          dq_sums: {dtype: f32, shape: [4]} # not used, nor is `semaphores`
          semaphores: {dtype: i32, shape: [4]}
        launches: [{kernel: cute-preprocess}, {kernel: cute-key-pass}, {kernel: cute-query-pass}]
        params: {with_dq: false}
