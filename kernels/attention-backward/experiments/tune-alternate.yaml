format: 1
title: Tuning
language: cute-dsl
counters: none
time_limit: 5
shapes: [causal-4x32x4096x128]
kernels:
  t-pre: {language: cute-dsl, source: tune/preprocess.py, function: Preprocess, architectures: [sm_90], params: {store_first: false}, args: [o, do, lse, stats, dq_sums, semaphores, batch * heads, seq]}
  t-key:
    language: cute-dsl
    source: tune/key_pass.py
    function: KeyPass
    architectures: [sm_90]
    params: {bulk: true, ordered: false, descending: true, stages: 2, dq_stages: 2, alternate: false, dk_first: false, store_first: false, finish: false}
    launch_params: {head_group: 4}
    values:
      query_tiles: batch * heads * cdiv(seq, 128) * 2
    args: [q, k, v, do, stats, dq_sums, semaphores, dq, dk, dv, batch * heads, seq, head_group]
  t-post: {language: cute-dsl, source: tune/postprocess.py, function: Postprocess, architectures: [sm_90], params: {alternate: false}, args: [dq_sums, dq, batch * heads, seq]}
variants:
  - name: base-g{head_group}
    label: "base {head_group}"
    params: {}
    sweep: {head_group: [4]}
    scratch:
      stats: {dtype: f32, shape: [query_tiles, 2, 64]}
      dq_sums: {dtype: f32, shape: [query_tiles, 64, 128]}
      semaphores: {dtype: i32, shape: [query_tiles]}
    launches: [{kernel: t-pre}, {kernel: t-key}, {kernel: t-post}]
  - name: dkfirst-g{head_group}
    label: "dkfirst {head_group}"
    params: {dk_first: true}
    sweep: {head_group: [4]}
    scratch:
      stats: {dtype: f32, shape: [query_tiles, 2, 64]}
      dq_sums: {dtype: f32, shape: [query_tiles, 64, 128]}
      semaphores: {dtype: i32, shape: [query_tiles]}
    launches: [{kernel: t-pre}, {kernel: t-key}, {kernel: t-post}]
  - name: alternate-dkfirst-g{head_group}
    label: "alternate-dkfirst {head_group}"
    params: {alternate: true, dk_first: true}
    sweep: {head_group: [2, 4]}
    scratch:
      stats: {dtype: f32, shape: [query_tiles, 2, 64]}
      dq_sums: {dtype: f32, shape: [query_tiles, 64, 128]}
      semaphores: {dtype: i32, shape: [query_tiles]}
    launches: [{kernel: t-pre}, {kernel: t-key}, {kernel: t-post}]
  - name: alternate-g{head_group}
    label: "alternate {head_group}"
    params: {alternate: true}
    sweep: {head_group: [4]}
    scratch:
      stats: {dtype: f32, shape: [query_tiles, 2, 64]}
      dq_sums: {dtype: f32, shape: [query_tiles, 64, 128]}
      semaphores: {dtype: i32, shape: [query_tiles]}
    launches: [{kernel: t-pre}, {kernel: t-key}, {kernel: t-post}]
  - name: alternate-dkfirst-ordered-g{head_group}
    label: "alternate-dkfirst-ordered {head_group}"
    params: {alternate: true, dk_first: true, ordered: true}
    sweep: {head_group: [8]}
    scratch:
      stats: {dtype: f32, shape: [query_tiles, 2, 64]}
      dq_sums: {dtype: f32, shape: [query_tiles, 64, 128]}
      semaphores: {dtype: i32, shape: [query_tiles]}
    launches: [{kernel: t-pre}, {kernel: t-key}, {kernel: t-post}]
