alt: >-
  Four experts have 8, 1, 0 and 5 units of rows, and a tile holds 4. Padded to the largest, they take 32 units.
  Grouped in whole tiles they take 20, and with each tile's MMA fitted to its rows, 14.
caption: >-
  Padding gives every expert the rows of the largest. A grouped GEMM computes only the tiles that hold rows, and
  a fitted MMA also leaves out the empty part of a tile.
legend:
  b: {tone: blue, means: rows of an expert}
  w: {tone: red, means: "padding, which is multiplied too"}
panels:
  - title: "Before: padded"
    shapes:
      - kind: grid
        above: two tiles each
        rows:
          - {name: A, cells: "bbbb bbbb"}
          - {name: B, cells: "bwww wwww"}
          - {name: C, cells: "wwww wwww"}
          - {name: D, cells: "bbbb bwww"}
    note: 32 units of work.
  - title: "After: whole tiles"
    shapes:
      - kind: grid
        above: only tiles with rows
        rows:
          - {name: A, cells: "bbbb bbbb"}
          - {name: B, cells: "bwww ...."}
          - {name: C, cells: ".... ...."}
          - {name: D, cells: "bbbb bwww"}
    note: 20 units.
  - title: "After: fitted MMAs"
    shapes:
      - kind: grid
        above: tiles of any height
        rows:
          - {name: A, cells: "bbbb bbbb"}
          - {name: B, cells: "b... ...."}
          - {name: C, cells: ".... ...."}
          - {name: D, cells: "bbb. bb.."}
    note: 14 units.
