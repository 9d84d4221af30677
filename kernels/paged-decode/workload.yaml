format: 1
title: GQA decode over a paged KV cache
summary: >-
  Grouped-query attention of one new token for each request, in bf16 with heads of 128. The requests differ in length, and
  a shuffled page table says where their keys and values lie. Only `starts`, on the device, gives the lengths, each at least 1.
  The same cache is also kept contiguous, and in FP8.
inputs:
  q: {dtype: bf16, shape: [batch, kv_heads * group, 128]}
  k_pages: &pool {dtype: bf16, shape: [&pages (batch * mean + hot) / page + batch, kv_heads, page, 128]}
  v_pages: *pool
  # The tokens before each request. The two of a pair have `mean + d` and `mean - d`, and a hash spreads d evenly
  # from `spread` down to `-spread`. The first request is the longest, and has `hot` tokens more.
  starts:
    dtype: i32
    shape: [batch + 1]
    values: i * mean + (i > 0) * hot + i % 2 * (spread - i / 2 * 40503 % 65536 * (2 * spread + 1) / 65536)
  table: {dtype: i32, shape: [batch, &table-width "cdiv(mean + spread + hot, page)"]}
  k: &contiguous {dtype: bf16, shape: [kv_heads, &tokens batch * mean + hot, 128]}
  v: *contiguous
  max_bits: {dtype: i32, shape: [2], zeroed: true}
  kv_scales: {dtype: f32, shape: [2]}
  k8_pages: &fp8-pool {dtype: e4m3, shape: [*pages, kv_heads, page, 128]}
  v8_pages: *fp8-pool
prepare: [fill-table, make-contiguous, find-max, quantize]
outputs:
  o: {dtype: bf16, shape: [batch, kv_heads * group, 128]}
# The softmax's weights are rounded to bf16, as well as the result.
tolerance: {norm: 1, worst: 5, by_row: true}
flops: 4 * (batch * mean + hot) * kv_heads * group * 128
bytes: 4 * (batch * mean + hot + batch * group) * kv_heads * 128
compute_limit: bf16

# `batch` is even, `spread` is less than `mean`, and `page` is 2 to the power of `page_bits`.
shapes:
  small: {batch: 4, mean: 96, spread: 32, hot: 0, kv_heads: 2, group: 4, page: 16, page_bits: 4}
  ragged: {batch: 38, mean: 21, spread: 20, hot: 1333, kv_heads: 3, group: 7, page: 1, page_bits: 0}
  many-peaked: {batch: 300, mean: 35, spread: 34, hot: 0, kv_heads: 2, group: 8, page: 64, page_bits: 6, scales: {q: 4}}
  page-1: {batch: 64, mean: 2048, spread: 1900, hot: 0, kv_heads: 8, group: 4, page: 1, page_bits: 0}
  page-16: {batch: 64, mean: 2048, spread: 1900, hot: 0, kv_heads: 8, group: 4, page: 16, page_bits: 4}
  page-256: {batch: 64, mean: 2048, spread: 1900, hot: 0, kv_heads: 8, group: 4, page: 256, page_bits: 8}
  peaked: {batch: 64, mean: 2048, spread: 1900, hot: 0, kv_heads: 8, group: 4, page: 16, page_bits: 4, scales: {q: 4}}
  skewed: {batch: 128, mean: 768, spread: 700, hot: 32768, kv_heads: 8, group: 8, page: 16, page_bits: 4}
  tiny: {batch: 2, mean: 32, spread: 0, hot: 0, kv_heads: 8, group: 4, page: 16, page_bits: 4}
checks: [small, ragged, many-peaked]
labels:
  shape: "batch {batch}, {kv_heads * group} heads on {kv_heads} KV heads, {mean - spread} to {mean + spread + hot} tokens each, pages of {page}"
  shapes:
    peaked: "batch {batch}, {kv_heads * group} heads on {kv_heads} KV heads, {mean - spread} to {mean + spread} tokens each, pages of {page}, peaked logits"
    tiny: "batch {batch}, {kv_heads * group} heads on {kv_heads} KV heads, {mean} tokens each, pages of {page}"

reference: reference
cpu_reference: reference-cpu
quantized_references:
  fp8:
    reference: reference-fp8
    cpu_reference: reference-fp8-cpu
    # Rounding the cache costs about 0.04, and 0.07 with peaked logits.
    max_error: 0.11

kernels:
  fill-table:
    language: cuda-cpp
    source: page_table.cu
    function: fill_table
    args: [starts, table, *table-width, page, *pages]
    grid: [batch]
    block: [256]
  make-contiguous: &gather
    language: cuda-cpp
    source: gather.cu
    function: gather
    args: [k_pages, v_pages, table, starts, k, v, batch, kv_heads, *tokens, *table-width, page]
    writes: [k, v]
    grid: ["cdiv(batch * mean + hot, 16)"]
    block: [16, 16]
  find-max: &find-max
    language: cuda-cpp
    source: quantize.cu
    function: find_max
    values:
      count: ((batch * mean + hot) / page + batch) * kv_heads * page * 128
    args: [k_pages, v_pages, max_bits, count]
    grid: [4 * sms, 2]
    block: [256]
  quantize:
    <<: *find-max
    function: quantize
    args: [k_pages, v_pages, max_bits, kv_scales, k8_pages, v8_pages, count]
    writes: [kv_scales, k8_pages, v8_pages]
  reference: &reference
    language: cuda-cpp
    source: reference.cu
    function: reference
    args: [q, k_pages, v_pages, table, starts, o, kv_heads, group, *table-width, page]
    grid: [kv_heads * group, batch]
    block: [128]
  reference-fp8:
    <<: *reference
    function: reference_fp8
    args: [q, k8_pages, v8_pages, kv_scales, table, starts, o, kv_heads, group, *table-width, page]
  reference-cpu: &reference-cpu
    language: cuda-cpp
    source: reference.cu
    function: reference_cpu
    args: [q, k_pages, v_pages, table, starts, o, batch, kv_heads, group, *table-width, page]
  reference-fp8-cpu:
    <<: *reference-cpu
    function: reference_fp8_cpu
    args: [q, k8_pages, v8_pages, kv_scales, table, starts, o, batch, kv_heads, group, *table-width, page]

  gather:
    <<: *gather
    args: [k_pages, v_pages, table, starts, k_copy, v_copy, batch, kv_heads, *tokens, *table-width, page]
    writes: [k_copy, v_copy]

  # In both languages, a decode kernel writes `partial_o` and `lse`, and the merge must divide the batch as it did.
  cute: &cute
    language: cute-dsl
    source: cute-dsl/decode.py
    function: Decode
    needs: [bf16-mma]
    params: &cute-params {tile: 16, warps: 12, paged: true, fp8: false}
    launch_params: {setup: 32}
    values: &cute-shares
      shares: max(1, sms * warps / kv_heads)
    args: [q, k_pages, v_pages, kv_scales, table, starts, partial_o, lse, batch, kv_heads, group, *table-width, page_bits, shares, setup]
    requires: [group <= 8]
  cute-contiguous: &cute-contiguous
    <<: *cute
    params: {<<: *cute-params, paged: false}
    args: [q, k, v, kv_scales, table, starts, partial_o, lse, batch, kv_heads, group, *table-width, page_bits, shares, setup]
  cute-gathered:
    <<: *cute-contiguous
    args: [q, k_copy, v_copy, kv_scales, table, starts, partial_o, lse, batch, kv_heads, group, *table-width, page_bits, shares, setup]
  cute-fp8:
    <<: *cute
    needs: [fp8-mma]
    params: {<<: *cute-params, tile: 32, fp8: true}
    args: [q, k8_pages, v8_pages, kv_scales, table, starts, partial_o, lse, batch, kv_heads, group, *table-width, page_bits, shares, setup]
  cute-merge:
    language: cute-dsl
    source: cute-dsl/merge.py
    function: merge
    launch_params: {warps: 12, setup: 32}
    values: *cute-shares
    args: [partial_o, lse, starts, o, batch, kv_heads * group, shares, setup]

  triton: &triton
    language: triton
    source: triton/decode.py
    function: decode
    needs: [bf16-mma]
    params: &triton-params {block_n: 64, paged: true, fp8: false, num_warps: 4, num_stages: 5, maxnreg: 0}
    launch_params: &triton-launch {programs_per_sm: 3, setup: 64}
    values: &triton-shares
      shares: max(1, sms * programs_per_sm / kv_heads)
    args: [q, k_pages, v_pages, kv_scales, table, starts, partial_o, lse, batch, group, *table-width, page_bits, setup]
    grid: [kv_heads, shares]
    requires: [group <= 16]
  triton-contiguous: &triton-contiguous
    <<: *triton
    params: {<<: *triton-params, paged: false}
    args: [q, k, v, kv_scales, table, starts, partial_o, lse, batch, group, *table-width, page_bits, setup]
  triton-gathered:
    <<: *triton-contiguous
    args: [q, k_copy, v_copy, kv_scales, table, starts, partial_o, lse, batch, group, *table-width, page_bits, setup]
  triton-fp8:
    <<: *triton
    needs: [fp8-mma]
    params: {<<: *triton-params, fp8: true}
    args: [q, k8_pages, v8_pages, kv_scales, table, starts, partial_o, lse, batch, group, *table-width, page_bits, setup]
  triton-merge:
    language: triton
    source: triton/merge.py
    function: merge
    # One warp spans a row with 16-byte loads. A launch repeats this, or a config's `num_warps` would replace it.
    params: {num_warps: 1}
    launch_params: *triton-launch
    values: *triton-shares
    args: [partial_o, lse, starts, o, shares, setup]
    grid: [kv_heads * group, batch]
