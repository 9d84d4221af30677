format: 1
title: Pageable, pinned and overlapped copies
language: pytorch
shapes: [6x1024x4096, 2x8192x8]
launch: stream
counters: none
variants:
  - {name: pageable, label: pageable, kernel: in-turn, params: {pinned: false}}
  - {name: pinned, label: pinned, kernel: in-turn, params: {pinned: true}, shapes: [6x1024x4096]}
  - {name: overlapped, label: pinned and overlapped, kernel: ahead}
