format: 1
title: Every expert padded to the largest against only the tiles that hold rows
language: triton
kernel: triton
counters: claimed
shapes: [uneven, even]
variants:
  - name: padded
    label: padded to the largest expert
    params: {padded: true}
    pick_fastest: true
    configs: &configs
      - {persistent: false}
      - {persistent: true}
      - {persistent: true, flatten: true}
      - {persistent: false, block_n: 128, num_warps: 4, num_stages: 3}
  - {name: grouped, label: grouped, pick_fastest: true, configs: *configs}
