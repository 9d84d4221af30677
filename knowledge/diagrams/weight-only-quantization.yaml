alt: >-
  With few rows of activations, loading bf16 weights takes far longer than multiplying them, and 4-bit weights cut the loading to a
  quarter. With many rows, multiplying takes longer than either load, so the product ends at the same time.
caption: Loading and arithmetic overlap, so the longer one sets the time. Quantizing the weights shortens only the loading.
legend:
  l: {tone: green, means: loading the weights}
  m: {tone: blue, means: multiplying}
panels:
  - title: "Few rows: DRAM is the limit"
    shapes:
      - kind: timeline
        above: bf16 weights
        rows:
          - {name: DRAM, cells: llllllllllll....}
          - {name: MMA, cells: m...............}
        marks: [{at: 12, label: done}]
      - kind: timeline
        above: 4-bit weights
        rows:
          - {name: DRAM, cells: lll.............}
          - {name: MMA, cells: m...............}
        marks: [{at: 3, label: done}]
    note: A quarter of the bytes to wait for.
  - title: "Many rows: arithmetic is the limit"
    shapes:
      - kind: timeline
        above: bf16 weights
        rows:
          - {name: DRAM, cells: llllllllllll....}
          - {name: MMA, cells: mmmmmmmmmmmmmmm.}
        marks: [{at: 15, label: done}]
      - kind: timeline
        above: 4-bit weights
        rows:
          - {name: DRAM, cells: lll.............}
          - {name: MMA, cells: mmmmmmmmmmmmmmm.}
        marks: [{at: 15, label: done}]
    note: The Tensor Cores still multiply bf16.
