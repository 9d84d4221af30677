format: 1
title: Attention by hand and as one operator
language: pytorch
shapes: [2x2048x2048, 64x1x2048]
counters: none
variants:
  - {name: by-hand, label: by hand, kernel: by-hand}
  - {name: fused, label: scaled_dot_product_attention, kernel: fused}
