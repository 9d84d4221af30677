alt: >-
  Reduce-then-scan reads the input, reads it again and writes the output. A single pass reads and writes once.
  In it, tile 5 adds the aggregates 2, 7 and 4 of tiles 4, 3 and 2 to tile 1's prefix of 8, and learns that 21 comes before it.
caption: >-
  A tile does not wait for its neighbour's prefix. It adds up aggregates until it meets any tile that has one.
legend:
  d: {tone: green, means: a pass through DRAM}
  w: {tone: red, means: a pass that can be saved}
  p: {tone: blue, means: "prefix: the sum from the start"}
  a: {tone: violet, means: "aggregate: the tile's own sum"}
  i: {tone: hollow, means: "empty: still loading"}
panels:
  - title: Three passes become two
    shapes:
      - kind: timeline
        rows:
          - {name: before, cells: "wwwwww dddddd dddddd", labels: [read x, read x, write y]}
          - {name: after, cells: "dddddd dddddd", labels: [read x, write y]}
    note: 12 bytes for each value, then 8.
  - title: Tile 5 looks back
    shapes:
      - kind: boxes
        above: the status of each tile
        columns: ["0", "1", "2", "3", "4", "5", "6"]
        rows:
          - {cells: "p p a a a a i", labels: ["3", "8", "4", "7", "2", "6", ""]}
        groups: [{rows: [0, 0], columns: [1, 4]}]
    note: 2 + 7 + 4 + 8 = 21, so its own prefix is 27.
