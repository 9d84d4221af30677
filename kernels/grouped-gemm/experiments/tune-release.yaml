format: 1
title: Freeing a stage at once, with short prefetches and more stages
language: cute-dsl
kernel: cute
counters: none
shapes: [uneven, skewed, large]
variants:
  - {name: base, label: base}
  - {name: "prefetch-{prefetch}", label: "no wgmma in flight, prefetch {prefetch}", params: {in_flight: 0}, sweep: {prefetch: [0, 1, 2, 3]}}
  - {name: rows-160, label: "no wgmma in flight, 160 rows", params: {in_flight: 0, tile_rows: 160, stages: 5}}
