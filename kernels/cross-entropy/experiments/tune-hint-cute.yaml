format: 1
title: Tuning
language: cute-dsl
kernel: hinted
counters: none
time_limit: 10
shapes: [2048x131072, 1024x262144]
kernels:
  hinted:
    language: cute-dsl
    source: cute-dsl/tune_fused.py
    function: CrossEntropy
    params: {threads: 256, cluster: 8, held: false, bulk: false, evict_first: true}
    args: [logits, targets, losses, gradient, rows, classes]
    requires: [classes % 8 == 0]
variants:
  - {name: two-reads, label: a, params: {cluster: 1, threads: 1024}}
  - {name: cluster, label: b}
