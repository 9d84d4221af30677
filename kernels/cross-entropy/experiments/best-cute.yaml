format: 1
title: The best cross-entropy with its gradient in CuTe DSL
language: cute-dsl
best: true
time_limit: 120  # the peer compiles in its first call
shapes: [4096x131072, 8192x32000]
variants:
  - name: best
    label: our best
    pick_fastest: true
    alternatives:
      - label: "{cluster} blocks of {threads} threads for each row, {bulk ? TMA : plain} loads"
        kernel: cute
        requires: [classes > 65536 || rows < 64]
        configs:
          - {cluster: 8, threads: 256, bulk: false}
          - {cluster: 8, threads: 128, bulk: true}
          - {cluster: 8, threads: 128, bulk: false}
          - {cluster: 16, threads: 128, bulk: false}
          - {cluster: 8, threads: 256, bulk: true}
          - {cluster: 8, threads: 256, bulk: true, blocks_per_sm: 4}
          - {cluster: 8, threads: 256, bulk: true, blocks_per_sm: 3}
          - {cluster: 4, threads: 256, bulk: true}
          - {cluster: 16, threads: 128, bulk: true}
          - {cluster: 16, threads: 128, bulk: true, blocks_per_sm: 7}
      - label: "{cluster} {cluster == 1 ? block : blocks} of {threads} threads for each short row, {bulk ? TMA : plain} loads"
        kernel: cute
        requires: [classes <= 65536]
        configs:
          - {cluster: 1, threads: 256, bulk: true}
          - {cluster: 2, threads: 256, bulk: true}
          - {cluster: 2, threads: 256, bulk: false}
          - {cluster: 4, threads: 256, bulk: true}
