alt: >-
  The bytes that one head moves, for 512 tokens of size 64. Written by hand, four kernels read or write the scores six times, and
  each time is eight times the size of the queries. With the queries, keys, values and output that makes 52 units.
  The fused kernel moves only those four.
caption: One head with 512 tokens of size 64. A square is as many bytes as q, so the scores are eight squares, and grow with the length.
legend:
  g: {tone: green, means: "q, k, v or the output"}
  r: {tone: red, means: scores read}
  w: {tone: amber, means: scores written}
panels:
  - title: "Before: four kernels"
    shapes:
      - kind: grid
        rows:
          - {name: q @ k, cells: "gg...... wwwwwwww"}
          - {name: scale, cells: "rrrrrrrr wwwwwwww"}
          - {name: softmax, cells: "rrrrrrrr wwwwwwww"}
          - {name: "@ v", cells: "rrrrrrrr gg......"}
    note: 52 squares go through memory.
  - title: "After: one kernel"
    shapes:
      - kind: grid
        rows:
          - {name: fused, cells: "gggg.... ........"}
    note: 4 squares. The scores stay in registers.
