format: 1
title: Every expert padded to the largest against only the tiles that hold rows
language: cutile-dsl
kernel: cutile
counters: claimed
shapes: [uneven, even]
variants:
  - {name: padded, label: padded to the largest expert, params: {padded: true}}
  - {name: grouped, label: grouped}
