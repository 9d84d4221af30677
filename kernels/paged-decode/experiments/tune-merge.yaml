format: 1
title: Slots merged at once
language: cute-dsl
counters: none
shapes: [page-16, skewed]
kernels:
  tune-merge:
    language: cute-dsl
    source: cute-dsl/tune_merge.py
    function: Merge
    params: {few: 4, many: 16}
    launch_params: {warps: 12, setup: 32}
    values:
      shares: max(1, sms * warps / kv_heads)
    args: [partial_o, lse, starts, o, batch, kv_heads * group, shares, setup]
variants:
  - &old
    name: old
    label: old
    params: {tile: 32, warps: 8, setup: 64}
    scratch:
      partial_o: {dtype: f32, shape: [shares + batch, kv_heads * group, 128]}
      lse: {dtype: f32, shape: [shares + batch, kv_heads * group]}
    launches: [{kernel: cute}, {kernel: cute-merge}]
  - <<: *old
    name: m4
    label: m4
    params: {tile: 32, warps: 8, setup: 64}
    launches: [{kernel: cute}, {kernel: tune-merge, params: {few: 4, many: 4}}]
  - <<: *old
    name: m8
    label: m8
    params: {tile: 32, warps: 8, setup: 64}
    launches: [{kernel: cute}, {kernel: tune-merge, params: {few: 8, many: 8}}]
  - <<: *old
    name: m2-8
    label: m2-8
    params: {tile: 32, warps: 8, setup: 64}
    launches: [{kernel: cute}, {kernel: tune-merge, params: {few: 2, many: 8}}]
  - <<: *old
    name: m4-16
    label: m4-16
    params: {tile: 32, warps: 8, setup: 64}
    launches: [{kernel: cute}, {kernel: tune-merge, params: {few: 4, many: 16}}]
  - <<: *old
    name: m4-16-s32
    label: m4-16-s32
    params: {tile: 32, warps: 8, setup: 32}
    launches: [{kernel: cute}, {kernel: tune-merge, params: {few: 4, many: 16}}]
  - <<: *old
    name: m4-16-s96
    label: m4-16-s96
    params: {tile: 32, warps: 8, setup: 96}
    launches: [{kernel: cute}, {kernel: tune-merge, params: {few: 4, many: 16}}]
  - <<: *old
    name: m4-16-w6
    label: m4-16-w6
    params: {tile: 32, warps: 6, setup: 64}
    launches: [{kernel: cute}, {kernel: tune-merge, params: {few: 4, many: 16}}]
  - <<: *old
    name: m4-16-t16
    label: m4-16-t16
    params: {tile: 16, warps: 12, setup: 64}
    launches: [{kernel: cute}, {kernel: tune-merge, params: {few: 4, many: 16}}]
  - <<: *old
    name: m4-16-t16-w8
    label: m4-16-t16-w8
    params: {tile: 16, warps: 8, setup: 32}
    launches: [{kernel: cute}, {kernel: tune-merge, params: {few: 4, many: 16}}]
  - <<: *old
    name: old-s96
    label: old-s96
    params: {tile: 32, warps: 8, setup: 96}
  - <<: *old
    name: old-w6
    label: old-w6
    params: {tile: 32, warps: 6, setup: 64}
