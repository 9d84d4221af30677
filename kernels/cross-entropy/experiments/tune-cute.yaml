format: 1
title: Tuning
language: cute-dsl
kernel: cute
counters: none
time_limit: 10
shapes: [2048x131072, 1024x262144]
variants:
  - name: two-reads
    label: a
    params: {cluster: 1, held: false, evict_first: true}
    sweep: {threads: [512, 1024]}
    pick_fastest: true
  - name: cluster-two-reads
    label: b
    params: {held: false, evict_first: true}
    configs: [{cluster: 8, threads: 256}, {cluster: 4, threads: 512}, {cluster: 4, threads: 256}]
    pick_fastest: true
  - name: held
    label: c
    pick_fastest: true
    configs:
      - {cluster: 4, threads: 256, bulk: true}
      - {cluster: 8, threads: 256, bulk: true}
      - {cluster: 8, threads: 256, bulk: false}
      - {cluster: 4, threads: 256, bulk: false}
      - {cluster: 2, threads: 1024, bulk: true}
      - {cluster: 2, threads: 1024, bulk: false}
      - {cluster: 4, threads: 1024, bulk: true}
