format: 1
title: Cross-entropy with its gradient
summary: >-
  The cross-entropy of each row of bf16 logits against its target class, and the gradient of the losses' sum with respect
  to the logits, computed in fp32. Shapes are named `ROWSxCLASSES`.
inputs:
  logits: {dtype: bf16, shape: [rows, classes]}
  # The first row has the last class, the second has the first, and the rest are scattered.
  targets: {dtype: i32, shape: [rows], values: "if(i == 0, classes - 1, (i - 1) * 40503 % classes)"}
outputs:
  losses: {dtype: bf16, shape: [rows]}  # the type that PyTorch gives for bf16 logits
  gradient: {dtype: bf16, shape: [rows, classes]}
tolerance: {norm: 1, worst: 2}
flops: 5 * rows * classes
bytes: 4 * rows * classes

# The logits are widened so that a few classes are likely. Beside the target's -1, a flat softmax is too small to check.
shapes:
  8x8192: {rows: 8, classes: 8192, scales: &wide {logits: 4}}
  40x15016-peaked: {rows: 40, classes: 15016, scales: {logits: 32}}
  24x200: {rows: 24, classes: 200}
  8x100264: {rows: 8, classes: 100264, scales: *wide}
  8192x16384: {rows: 8192, classes: 16384, scales: *wide}
  8192x32000: {rows: 8192, classes: 32000, scales: *wide}
  2048x131072: {rows: 2048, classes: 131072, scales: *wide}
  4096x131072: {rows: 4096, classes: 131072, scales: *wide}
  1024x262144: {rows: 1024, classes: 262144, scales: *wide}
  128x2097152: {rows: 128, classes: 2097152, scales: *wide}
checks: [8x8192, 40x15016-peaked, 24x200, 8x100264]
labels:
  shape: "{rows} rows of {classes} classes"

reference: reference
cpu_reference: reference-cpu
peers:
  - {name: pytorch, label: torch.compile, kernel: pytorch}

kernels:
  reference:
    language: cuda-cpp
    source: reference.cu
    function: reference
    args: [logits, targets, losses, gradient, classes]
    grid: [rows]
    block: [32]
  reference-cpu:
    language: cuda-cpp
    source: reference.cu
    function: reference_cpu
    args: [logits, targets, losses, gradient, rows, classes]
  pytorch:
    language: pytorch
    source: peers/pytorch.py
    function: compiled
    setup: true
    args: [logits, targets]
    requires: [rows >= 64]  # each shape costs a compilation, so it skips those that are not timed

  cute:
    language: cute-dsl
    source: cute-dsl/fused.py
    function: CrossEntropy
    needs: [clusters, tma]
    params: {threads: 256, cluster: 8, held: true, evict_first: false}
    values:
      part_bytes: held * cdiv(classes, 64 * cluster) * 128
    args: [logits, targets, losses, gradient, rows, classes]
    requires: [classes % 8 == 0, part_bytes <= (sm_shared_kib - 2) * 1024, cluster <= 8 || arch == 90]

  triton-forward: &triton
    language: triton
    source: triton/two_passes.py
    function: forward
    params: {block_size: 16384, num_warps: 32}
    args: [logits, targets, losses, log_sums, classes]
    grid: [rows]
    requires: [classes % 8 == 0]
  triton-backward:
    <<: *triton
    function: backward
    args: [logits, targets, log_sums, gradient, classes]
  triton-fused:
    <<: *triton
    function: fused
    args: [logits, targets, losses, gradient, classes]
  triton-fused-cluster:
    <<: *triton
    function: fused
    params: {block_size: 65536, num_warps: 16, num_ctas: 8}
    args: [logits, targets, losses, gradient, classes]
  triton-whole-row:
    <<: *triton
    source: triton/whole_row.py
    function: whole_row
    params: {block_size: 131072, num_warps: 8, num_ctas: 8}
    args: [logits, targets, losses, gradient, classes]
    requires: [classes % 8 == 0, classes <= block_size]

  cutile-forward: &cutile
    language: cutile-dsl
    source: cutile-dsl/two_passes.py
    function: forward
    params: {tile_size: 16384, num_worker_warps: 16}
    args: [logits, targets, losses, log_sums]
    grid: [rows]
    requires: [rows % 8 == 0 && classes % 8 == 0]
  cutile-backward:
    <<: *cutile
    function: backward
    args: [logits, targets, log_sums, gradient]
  cutile-fused:
    <<: *cutile
    function: fused
    args: [logits, targets, losses, gradient]
  cutile-whole-row:
    <<: *cutile
    source: cutile-dsl/whole_row.py
    function: whole_row
    params: {tile_size: 131072, num_worker_warps: 8, num_ctas: 8, occupancy: 2}
    args: [logits, targets, losses, gradient]
    requires: [rows % 8 == 0 && classes % 8 == 0, classes <= tile_size]
