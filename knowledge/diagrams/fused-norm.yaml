alt: >-
  An addition reads x and the residual and writes their sum, and a norm kernel reads the sum back and writes y: five arrays
  move through DRAM. One kernel reads x and the residual, and writes the sum and y: four arrays.
caption: The sum is still written, since it is the next residual. Only its read is saved.
legend:
  g: {tone: green, means: an input or an output}
  w: {tone: red, means: "the sum, read back"}
  k: {tone: blue, means: a kernel}
panels:
  - title: "Before: two kernels"
    shapes:
      - kind: boxes
        above: read from DRAM
        rows:
          - {cells: "gg gg . wwww", labels: [x, residual, sum]}
      - kind: boxes
        links: [[0, 0], [1, 0], [2, 1]]
        rows:
          - {cells: "kkkk . kkkk", labels: [add, RMSNorm]}
      - kind: boxes
        links: [[0, 0], [1, 1]]
        rows:
          - {cells: "gggg . gggg", labels: [sum, "y"]}
        below: written to DRAM
    note: "5 arrays moved: 10 bytes for each value."
  - title: "After: one kernel"
    shapes:
      - kind: boxes
        above: read from DRAM
        rows:
          - {cells: "gg gg .....", labels: [x, residual]}
      - kind: boxes
        links: [[0, 0], [1, 0]]
        rows:
          - {cells: kkkkkkkkk, labels: ["add and RMSNorm, with the row in registers"]}
      - kind: boxes
        links: [[0, 0], [0, 1]]
        rows:
          - {cells: "gggg . gggg", labels: [sum, "y"]}
        below: written to DRAM
    note: "4 arrays moved: 8 bytes for each value."
