format: 1
title: Rasterization within an expert
language: cute-dsl
kernel: cute
counters: none
time_limit: 5
shapes: [uneven, large, two-experts]
variants:
  - {name: "group-{group_rows}-{cluster}", label: "groups of {group_rows}, cluster of {cluster}", sweep: {group_rows: [4, 8, 64], cluster: [1, 2]}}
