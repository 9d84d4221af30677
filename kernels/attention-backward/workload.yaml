format: 1
title: Attention, backward pass
summary: >-
  The gradients `dq`, `dk` and `dv` of causal attention in bf16, from `do` and from the output and log-sum-exp that the
  forward pass saved. Shapes are named `BATCHxHEADSxSEQx128`. Operations are counted for five matrix products, over half of the scores.
inputs:
  q: &matrix {dtype: bf16, shape: [batch * heads, seq, 128]}
  k: *matrix
  v: *matrix
  do: *matrix
  o: *matrix
  lse: {dtype: f32, shape: [batch * heads, seq]}
prepare: [forward]
outputs:
  dq: *matrix
  dk: *matrix
  dv: *matrix
# p and ds are rounded to bf16 as well as the outputs. A head's first rows are far larger than the rest, and so are their errors,
# but `by_row` cannot be used: the first row of dq is zero.
tolerance: {norm: 1.5, worst: 64}
flops: 5 * batch * heads * seq * seq * 128
bytes: batch * heads * seq * (16 * 128 + 4)
compute_limit: bf16

shapes:
  causal-1x3x384x128: {batch: 1, heads: 3, seq: 384}
  causal-1x5x1100x128: {batch: 1, heads: 5, seq: 1100}
  causal-2x3x777x128-peaked: {batch: 2, heads: 3, seq: 777, scales: {q: 4}}
  causal-32x32x128x128: {batch: 32, heads: 32, seq: 128}
  causal-4x32x1024x128: {batch: 4, heads: 32, seq: 1024}
  causal-4x32x4096x128: {batch: 4, heads: 32, seq: 4096}
  causal-1x8x16384x128: {batch: 1, heads: 8, seq: 16384}
checks: [causal-1x3x384x128, causal-1x5x1100x128, causal-2x3x777x128-peaked]
labels:
  shape: "batch {batch}, {heads} heads, {seq} tokens"

reference: reference
cpu_reference: reference-cpu
peers:
  - {name: cudnn, label: cuDNN, kernel: cudnn}

kernels:
  forward:
    language: cuda-cpp
    source: reference.cu
    function: forward
    args: [q, k, v, o, lse, seq]
    writes: [o, lse]
    grid: ["cdiv(seq, 64)", batch * heads]
    block: [16, 16]
  reference:
    language: cuda-cpp
    source: reference.cu
    function: reference
    args: [q, k, v, o, do, lse, dq, dk, dv, seq]
    grid: ["cdiv(seq, 64)", batch * heads, 3]
    block: [16, 16]
  reference-cpu:
    language: cuda-cpp
    source: reference.cu
    function: reference_cpu
    args: [q, k, v, o, do, lse, dq, dk, dv, batch * heads, seq]
  cudnn:
    language: pytorch
    source: peers/cudnn.py
    function: make_backward
    setup: true
    args: [q, k, v, o, do, lse, batch]
    requires: [arch >= 80]

  cute-preprocess:
    language: cute-dsl
    source: cute-dsl/preprocess.py
    function: Preprocess
    architectures: [sm_90]
    params: {with_dq: true}
    args: [o, do, lse, stats, dq_sums, semaphores, batch * heads, seq]
  cute-key-pass:
    language: cute-dsl
    source: cute-dsl/key_pass.py
    function: KeyPass
    architectures: [sm_90]
    params: {with_dq: true, bulk: true, vector: 4, ordered: false, descending: true, stages: 2, dq_stages: 2}
    launch_params: {head_group: 4}
    values:
      query_tiles: batch * heads * cdiv(seq, 128) * 2
    args: [q, k, v, do, stats, dq_sums, semaphores, dk, dv, batch * heads, seq, head_group]
  cute-postprocess:
    language: cute-dsl
    source: cute-dsl/postprocess.py
    function: Postprocess
    architectures: [sm_90]
    params: {vector: 4}
    args: [dq_sums, dq, batch * heads, seq]
  cute-query-pass:
    language: cute-dsl
    source: cute-dsl/query_pass.py
    function: QueryPass
    architectures: [sm_90]
    args: [q, k, v, do, stats, dq, batch * heads, seq, 8]

  triton-preprocess:
    language: triton
    source: triton/row_kernels.py
    function: preprocess
    params: {block: 32, with_dq: true}
    values: &padded {padded: "cdiv(seq, 128) * 128"}
    args: [o, do, lse, stats, dq_sums, seq, padded]
    grid: [padded / block, batch * heads]
    requires: [padded % 128 == 0]
  triton-key-pass:
    language: triton
    source: triton/key_pass.py
    function: key_pass
    needs: [tma]
    params: {block_q: 64, block_k: 128, with_dq: true, bulk: false, num_warps: 8, num_stages: 2}
    launch_params: {head_group: 4}
    values: *padded
    args: [q, k, v, do, stats, dq_sums, dk, dv, batch * heads, padded, head_group]
    descriptors: {q: &queries [1, block_q, 128], do: *queries, k: &keys [1, block_k, 128], v: *keys, dk: *keys, dv: *keys}
    grid: [batch * heads * padded / block_k]
    requires: [padded % 128 == 0]
  # The same function, which gets `dq_sums` as a descriptor.
  triton-key-pass-bulk:
    language: triton
    source: triton/key_pass.py
    function: key_pass
    needs: [tma]
    params: {block_q: 64, block_k: 128, with_dq: true, bulk: true, num_warps: 8, num_stages: 2}
    launch_params: {head_group: 4}
    values: *padded
    args: [q, k, v, do, stats, dq_sums, dk, dv, batch * heads, padded, head_group]
    descriptors: {q: *queries, do: *queries, k: *keys, v: *keys, dk: *keys, dv: *keys, dq_sums: [block_q, 128]}
    grid: [batch * heads * padded / block_k]
    requires: [padded % 128 == 0]
  triton-postprocess:
    language: triton
    source: triton/row_kernels.py
    function: postprocess
    params: {block: 32}
    values: *padded
    args: [dq_sums, dq, seq, padded]
    grid: [padded / block, batch * heads]
    requires: [padded % 128 == 0]
  triton-query-pass:
    language: triton
    source: triton/query_pass.py
    function: query_pass
    needs: [tma]
    params: {own_queries: 128, step_keys: 64, num_warps: 8, num_stages: 3}
    values: *padded
    args: [q, k, v, do, stats, dq, batch * heads, padded, 8]
    descriptors: {q: &own [1, own_queries, 128], do: *own, dq: *own, k: &step [1, step_keys, 128], v: *step}
    grid: [batch * heads * padded / own_queries]
    requires: [padded % 128 == 0]
