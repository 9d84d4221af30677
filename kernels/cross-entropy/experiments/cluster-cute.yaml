format: 1
title: A row that one block reads twice, and one that a cluster holds
language: cute-dsl
kernel: cute
counters: claimed
time_limit: 10
shapes: [1024x262144, 2048x131072, 8192x16384]
variants:
  - name: two-reads
    label: one block reads the row twice
    params: {cluster: 1, threads: 1024, held: false, evict_first: true}
    shapes: &long [1024x262144, 2048x131072]
  - name: unmarked
    label: one block reads it twice without evict-first
    params: {cluster: 1, threads: 1024, held: false}
    shapes: *long
  - name: cluster-two-reads
    label: a cluster reads the row twice
    params: {held: false, evict_first: true}
    configs: [{cluster: 8, threads: 256}, {cluster: 4, threads: 512}]
    pick_fastest: true
    shapes: *long
  - name: cluster-4
    label: a cluster of 4 holds the row
    params: {cluster: 4}
    sweep: {threads: [256, 1024]}
    pick_fastest: true
    shapes: *long
  - {name: cluster-8, label: a cluster of 8 holds the row, params: {cluster: 8}, shapes: *long}
  - {name: short-block, label: one block holds the row, params: {cluster: 1}, shapes: [8192x16384]}
  - {name: short-cluster, label: a cluster of 2 holds the row, params: {cluster: 2}, shapes: [8192x16384]}
