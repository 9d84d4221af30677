alt: >-
  Five tiles on four SMs. As whole tiles they take two waves, and three SMs idle in the second. With stream-K each SM
  does a tile and a quarter: it starts one tile, passes its partial sums on, and finishes the tile that its neighbour started.
caption: >-
  Each SM gets the same number of k-tiles. The price is that one SM writes a tile's partial sums, and the next reads them.
legend:
  a: {tone: blue, means: k-tiles of an even tile}
  b: {tone: violet, means: k-tiles of an odd tile}
  f: {tone: amber, means: writing or adding partial sums}
  i: {tone: hollow, means: idle}
panels:
  - title: "Before: whole tiles"
    shapes:
      - kind: timeline
        rows:
          - {name: SM 0, cells: "aaaaaaaaaaaa aaaaaaaaaaaa", labels: [tile 0, tile 4]}
          - {name: SM 1, cells: "bbbbbbbbbbbb iiiiiiiiiiii", labels: [tile 1]}
          - {name: SM 2, cells: "aaaaaaaaaaaa iiiiiiiiiiii", labels: [tile 2]}
          - {name: SM 3, cells: "bbbbbbbbbbbb iiiiiiiiiiii", labels: [tile 3]}
        marks: [{at: 24, label: done}]
    note: 5 tiles take two waves.
  - title: "After: stream-K"
    shapes:
      - kind: timeline
        rows:
          - {name: SM 0, cells: "bbb f aaaaaaaaaaaa", labels: ["1", "", tile 0]}
          - {name: SM 1, cells: "aaaaaa f bbbbbbbbb f", labels: [tile 2, "", rest of 1]}
          - {name: SM 2, cells: "bbbbbbbbb f aaaaaa f", labels: [tile 3, "", rest of 2]}
          - {name: SM 3, cells: "aaaaaaaaaaaa bbb f", labels: [tile 4, "3"]}
        marks: [{at: 17, label: done}]
    note: 1¼ tiles each, and the fix-ups.
