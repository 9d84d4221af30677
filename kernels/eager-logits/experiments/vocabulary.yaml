format: 1
title: Padding the vocabulary
language: pytorch
kernel: head
shapes: [v50257, v50272]
counters: none
variants:
  - {name: unpadded, label: as it is, params: {padded: false}}
  - {name: padded, label: "padded to 50,304", params: {padded: true}}
