alt: >-
  The causal scores form a triangle of ten tiles, with queries down and keys across. A block that owns a column can finish dK and dV,
  but dQ is a sum along a row. A second pass walks the rows and computes the scores again, for seven matrix products on each tile.
  A single pass adds each tile's part of dQ to a sum in global memory, for five.
caption: >-
  Each number is the thread block that computes that tile of the scores. dK and dV are sums down a column, and dQ is a sum along a row.
legend:
  b: {tone: blue, means: "scores, and their gradients"}
  w: {tone: red, means: the same scores again}
  g: {tone: green, means: fp32 sums of dQ}
panels:
  - title: "Before: a second pass"
    shapes:
      - kind: grid
        columns: [dK and dV, dQ]
        left: queries
        rows:
          - {cells: "b... w...", labels: [0, 4]}
          - {cells: "bb.. ww..", labels: [0, 1, 5, 5]}
          - {cells: "bbb. www.", labels: [0, 1, 2, 6, 6, 6]}
          - {cells: "bbbb wwww", labels: [0, 1, 2, 3, 7, 7, 7, 7]}
    note: Four products, then three more.
  - title: "After: one pass, which adds to dQ"
    shapes:
      - kind: grid
        above: "dK, dV, and adds to dQ"
        left: queries
        rows:
          - {cells: "b... g", labels: [0]}
          - {cells: "bb.. g", labels: [0, 1]}
          - {cells: "bbb. g", labels: [0, 1, 2]}
          - {cells: "bbbb g", labels: [0, 1, 2, 3]}
    note: Five products. Four blocks add to the last row.
