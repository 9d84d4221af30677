format: 1
title: Every expert padded to the largest against only the rows that each has
language: cute-dsl
kernel: cute
counters: claimed
shapes: [uneven, skewed, even]
variants:
  - {name: padded, label: padded to the largest expert, params: {padded: true}}
  - {name: grouped, label: grouped}
