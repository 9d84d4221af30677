format: 1
title: A row that one block reads twice, and one that a cluster holds
language: cute-dsl
kernel: cute
counters: claimed
time_limit: 10
shapes: [2048x131072, 8192x16384]
variants:
  - name: two-reads
    label: one block reads the row twice
    params: {cluster: 1, held: false}
    sweep: {threads: [512, 1024]}
    pick_fastest: true
    shapes: [2048x131072]
  - name: cluster-two-reads
    label: a cluster of 8 reads the row twice
    params: {cluster: 8, held: false}
    sweep: {threads: [256, 512]}
    pick_fastest: true
    shapes: [2048x131072]
  - {name: cluster-2, label: a cluster of 2 holds the row, params: {cluster: 2, threads: 1024}, shapes: [2048x131072]}
  - {name: cluster-4, label: a cluster of 4 holds the row, params: {cluster: 4, threads: 512}, shapes: [2048x131072]}
  - name: cluster-8
    label: a cluster of 8 holds the row
    params: {cluster: 8}
    sweep: {threads: [128, 256]}
    pick_fastest: true
    shapes: [2048x131072]
  - {name: short-block, label: one block holds the row, params: {cluster: 1, bulk: true}, shapes: [8192x16384]}
  - {name: short-cluster, label: a cluster of 2 holds the short row, params: {cluster: 2, bulk: true}, shapes: [8192x16384]}
