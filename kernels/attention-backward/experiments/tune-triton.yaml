format: 1
title: Tuning
language: triton
counters: none
time_limit: 5
shapes: [causal-4x32x4096x128]
kernels:
  t-key:
    language: triton
    source: tune-triton/key_pass.py
    function: key_pass
    needs: [tma]
    params: {block_q: 64, block_k: 128, with_dq: true, bulk: true, order: 0, dq_t: false, num_warps: 8, num_stages: 3}
    launch_params: {head_group: 4}
    values: {padded: "cdiv(seq, 128) * 128"}
    args: [q, k, v, do, stats, dq_sums, dk, dv, batch * heads, padded, head_group]
    descriptors: {q: &queries [1, block_q, 128], do: *queries, k: &keys [1, block_k, 128], v: *keys, dk: *keys, dv: *keys, dq_sums: [block_q, 128], stats: [1, 1, block_q]}
    grid: [batch * heads * padded / block_k]
    requires: [padded % 128 == 0]
variants:
  - name: old
    label: old
    params: {num_stages: 3}
    scratch: &scratch
      stats: {dtype: f32, shape: [batch * heads, 2, padded]}
      dq_sums: {dtype: f32, shape: [batch * heads * padded, 128]}
    launches: [{kernel: triton-preprocess}, {kernel: triton-key-pass-bulk}, {kernel: triton-postprocess}]
  - name: old-second
    label: old second
    params: {with_dq: false, block_k: 64, own_queries: 64, num_warps: 4, num_stages: 2}
    scratch: *scratch
    launches: [{kernel: triton-preprocess}, {kernel: triton-key-pass}, {kernel: triton-query-pass}]
  - name: new-{order}-{dq_t}
    label: "new {order} {dq_t}"
    sweep: {order: [0, 1], dq_t: [false, true]}
    scratch: *scratch
    launches: [{kernel: triton-preprocess}, {kernel: t-key}, {kernel: triton-postprocess}]
