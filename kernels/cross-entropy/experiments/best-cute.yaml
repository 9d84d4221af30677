format: 1
title: The best cross-entropy with its gradient in CuTe DSL
language: cute-dsl
best: true
time_limit: 120  # the peer compiles in its first call
shapes: [4096x131072, 8192x32000]
sustained: [4096x131072]
variants:
  - name: best
    label: our best
    pick_fastest: true
    alternatives:
      - label: "{cluster} {cluster == 1 ? block : blocks} for each row"
        kernel: cute
        sweep: {cluster: [1, 4]}
