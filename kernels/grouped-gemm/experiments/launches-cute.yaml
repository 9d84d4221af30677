format: 1
title: A call of cuBLAS for each expert against one grouped launch
language: cute-dsl
counters: none
shapes: [uneven, two-experts]
variants:
  - name: per-expert
    label: cuBLAS for each expert
    kernel: cublas-loop
    scratch:
      workspace: {dtype: i32, shape: [workspace_bytes / 4]}
  - {name: grouped, label: grouped, kernel: cute}
