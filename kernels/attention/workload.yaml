format: 1
title: Attention
summary: >-
  The forward pass `softmax(q @ k.T / sqrt(128)) @ v` in bf16, causal or full. Shapes are named
  `BATCHxHEADSxSEQx128`. A causal problem counts half the operations of a full one.
inputs:
  q: &matrix {dtype: bf16, shape: [batch * heads, seq, 128]}
  k: *matrix
  v: *matrix
outputs:
  o: *matrix
# The weights are rounded to bf16 as well as the output.
tolerance: {norm: 1, worst: 4, by_row: true}
flops: (4 - 2 * causal) * batch * heads * seq * seq * 128
bytes: 8 * batch * heads * seq * 128
compute_limit: bf16

shapes:
  causal-1x3x384x128: {batch: 1, heads: 3, seq: 384, causal: 1}
  causal-1x5x1100x128: {batch: 1, heads: 5, seq: 1100, causal: 1}
  full-1x3x333x128: {batch: 1, heads: 3, seq: 333, causal: 0}
  causal-1x3x777x128-peaked: {batch: 1, heads: 3, seq: 777, causal: 1, scales: {q: 8}}
  causal-32x32x128x128: {batch: 32, heads: 32, seq: 128, causal: 1}
  causal-1x8x512x128: {batch: 1, heads: 8, seq: 512, causal: 1}
  causal-4x32x512x128: {batch: 4, heads: 32, seq: 512, causal: 1}
  causal-1x8x4096x128: {batch: 1, heads: 8, seq: 4096, causal: 1}
  causal-4x32x4096x128: {batch: 4, heads: 32, seq: 4096, causal: 1}
  causal-2x16x4000x128: {batch: 2, heads: 16, seq: 4000, causal: 1}
  causal-1x8x16384x128: {batch: 1, heads: 8, seq: 16384, causal: 1}
  causal-2x16x2048x128-peaked: {batch: 2, heads: 16, seq: 2048, causal: 1, scales: {q: 8}}
  # Logits so far apart that a softmax with a fixed maximum overflows, in nearly every query tile.
  causal-2x16x2000x128-extreme: {batch: 2, heads: 16, seq: 2000, causal: 1, scales: {q: 32}}
  full-1x8x4096x128: {batch: 1, heads: 8, seq: 4096, causal: 0}
checks: [causal-1x3x384x128, causal-1x5x1100x128, full-1x3x333x128, causal-1x3x777x128-peaked]
labels:
  shape: "{causal ? causal : no mask}, batch {batch}, {heads} heads, {seq} tokens"
  shapes:
    causal-2x16x2048x128-peaked: "{causal ? causal : no mask}, batch {batch}, {heads} heads, {seq} tokens, peaked logits"
    causal-2x16x2000x128-extreme: "{causal ? causal : no mask}, batch {batch}, {heads} heads, {seq} tokens, extreme logits"
  params:
    tile_m: tile M
    tile_n: tile N
    stages: stages
    persistent: persistent
    occupancy: occupancy hint
    num_worker_warps: worker warps
    split: loop split
    block_m: BLOCK_M
    block_n: BLOCK_N
    num_warps: warps
    num_stages: stages
    maxnreg: register limit
    overlap: overlapped softmax
    early_keys: keys with an early exp2
    rotate: rotated loop
    fixed_max: fixed maximum

reference: reference
cpu_reference: reference-cpu
peers:
  - name: flash-attn-4
    label: FlashAttention-4
    kernel: flash-attn-4
    sweep: {is_causal: [true, false]}
    pick_fastest: true
  - {name: cudnn, label: cuDNN, kernel: cudnn}

kernels:
  reference:
    language: cuda-cpp
    source: reference.cu
    function: reference
    args: [q, k, v, o, seq, causal]
    grid: ["cdiv(seq, 64)", batch * heads]
    block: [16, 16]
    shared_bytes: 82944
  reference-cpu:
    language: cuda-cpp
    source: reference.cu
    function: reference_cpu
    args: [q, k, v, o, batch * heads, seq, causal]
  flash-attn-4:
    language: cute-dsl
    extra: flash-attn-4
    source: peers/flash_attn_4.py
    function: FlashAttention4
    params: {is_causal: true}
    args: [q, k, v, o, batch, heads, seq]
    requires: [arch == 90, is_causal == causal]
  cudnn:
    language: pytorch
    source: peers/cudnn.py
    function: attend
    args: [q, k, v, batch, causal]
    requires: [arch >= 80]

  cutile:
    language: cutile-dsl
    source: cutile-dsl/attention.py
    function: attention
    params:
      tile_m: 128
      tile_n: 128
      fast_math: true
      fold_scale: true
      skip: true
      split: true
      longest_first: true
      head_group: 8
      latency: 0
      occupancy: 0
      num_worker_warps: 8
    args: [q, k, v, o, causal]
    grid: ["batch * heads * cdiv(seq, tile_m)"]
  cutile-overlapped:
    language: cutile-dsl
    source: cutile-dsl/overlap.py
    function: attention
    params: {tile: 128, num_worker_warps: 8}
    launch_params: {head_group: 4}
    args: [q, k, v, o, causal]
    grid: ["min(head_group, batch * heads)", "cdiv(seq, tile)", "cdiv(batch * heads, head_group)"]

  triton:
    language: triton
    source: triton/attention.py
    function: attention
    needs: [tma]
    params:
      block_m: 128
      block_n: 128
      exp2: true
      fold_scale: true
      skip: true
      split: false
      branch: true
      overlap: false
      early_keys: 0
      longest_first: true
      head_group: 8
      num_warps: 8
      num_stages: 3
      maxnreg: 0
    args: [q, k, v, o, batch * heads, seq, causal]
    descriptors:
      q: [1, block_m, 128]
      k: [1, block_n, 128]
      v: [1, block_n, 128]
      o: [1, block_m, 128]
    grid: ["batch * heads * cdiv(seq, block_m)"]
  triton-rotated:
    language: triton
    source: triton/rotated.py
    function: attention
    needs: [tma]
    params:
      block_m: 128
      block_n: 64
      rotate: true
      fixed_max: true
      head_group: 8
      num_warps: 4
      num_stages: 2
    args: [q, k, v, o, batch * heads, seq, causal]
    descriptors:
      q: [1, block_m, 128]
      k: [1, block_n, 128]
      v: [1, block_n, 128]
      o: [1, block_m, 128]
    grid: ["batch * heads * cdiv(seq, block_m)"]
  triton-specialized:
    language: triton
    source: triton/warp_specialized.py
    function: attention
    architectures: [sm_90]
    params:
      {block_m: 128, block_n: 128, warp_specialize: true, head_group: 8, num_warps: 4, num_stages: 2}
    args: [q, k, v, o, batch * heads, seq, causal]
    descriptors: {k: [1, block_n, 128], v: [1, block_n, 128]}
    grid: ["batch * heads * cdiv(seq, block_m)"]

  cute:
    language: cute-dsl
    source: cute-dsl/attention.py
    function: Attention
    architectures: [sm_90]
    params:
      tile_m: 128
      tile_n: 128
      stages: 2
      fast_math: true
      fold_scale: true
      skip: true
      split: true
      overlap: true
      pin_softmax: true
      pingpong: true
      longest_first: true
      head_group: 8
      persistent: false
    values:
      tiles: batch * heads * cdiv(seq, tile_m)
      blocks: if(persistent, min(cdiv(tiles, 2), sms), tiles)
    args: [q, k, v, o, batch * heads, seq, causal, blocks]
