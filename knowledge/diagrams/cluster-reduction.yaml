alt: >-
  One block cannot hold a long row, so it reads the row from DRAM for the sum and again for the output. In a cluster, each
  block reads a part once and keeps it. The blocks merge their partial sums through distributed shared memory, and each writes its part of the output.
caption: The row stays where it was loaded, and only partial sums cross between SMs. Four blocks are drawn.
legend:
  g: {tone: green, means: the row in DRAM}
  w: {tone: red, means: "the row, read again"}
  k: {tone: blue, means: a thread block}
  s: {tone: violet, means: partial sums}
panels:
  - title: "Before: one block for the row"
    shapes:
      - kind: boxes
        above: read from DRAM
        rows:
          - {cells: "gggg . wwww", labels: [the row, the row]}
      - kind: boxes
        links: [[0, 0], [1, 1]]
        rows:
          - {cells: "kkkk . kkkk", labels: ["pass 1: sum", "pass 2: scale"]}
      - kind: boxes
        links: [[1, 0]]
        rows:
          - {cells: "..... gggg", labels: [output]}
        below: written to DRAM
    note: Two reads and a write.
  - title: "After: a cluster for the row"
    shapes:
      - kind: boxes
        above: read from DRAM
        rows:
          - {cells: "gg gg gg gg", labels: [part 0, part 1, part 2, part 3]}
      - kind: boxes
        links: [[0, 0], [1, 1], [2, 2], [3, 3]]
        rows:
          - {cells: "kk kk kk kk", labels: [hold, hold, hold, hold]}
      - kind: boxes
        links: [[0, 0], [1, 0], [2, 0], [3, 0]]
        rows:
          - {cells: ssssssss, labels: [distributed shared memory]}
      - kind: boxes
        links: [[0, 0], [0, 1], [0, 2], [0, 3]]
        rows:
          - {cells: "kk kk kk kk", labels: [scale, scale, scale, scale]}
      - kind: boxes
        links: [[0, 0], [1, 1], [2, 2], [3, 3]]
        rows:
          - {cells: "gg gg gg gg", labels: [output, output, output, output]}
        below: written to DRAM
    note: One read and a write.
