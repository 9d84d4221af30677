alt: >-
  A warp's store from registers writes 16 bytes in each of 8 rows, which is half of a sector in each, and the next mainloop
  starts only after all such stores. With TMA, one instruction writes whole rows from shared memory, and it runs during the next mainloop.
caption: >-
  Above, what one instruction writes of 8 rows of 128 bytes. A square is 16 bytes, and a pair is a sector. Below, two tiles of one thread block.
legend:
  g: {tone: green, means: written to global memory}
  r: {tone: red, means: the rest of that sector}
  m: {tone: blue, means: mainloop}
  s: {tone: violet, means: written to shared memory}
panels:
  - title: "Before: stores from registers"
    shapes:
      - kind: grid
        rows:
          - {cells: "gr -- -- --"}
          - {cells: "gr -- -- --"}
          - {cells: "gr -- -- --"}
          - {cells: "gr -- -- --"}
          - {cells: "gr -- -- --"}
          - {cells: "gr -- -- --"}
          - {cells: "gr -- -- --"}
          - {cells: "gr -- -- --"}
      - kind: timeline
        rows:
          - {name: warps, cells: "mmmmmmmm gggggg mmmmmmmm gggggg", labels: [0, "", 1]}
          - {name: TMA, cells: "............................"}
        marks: [{at: 28, label: done}]
    note: Half sectors, while the Tensor Cores wait.
  - title: "After: TMA stores"
    shapes:
      - kind: grid
        rows:
          - {cells: "gg gg gg gg"}
          - {cells: "gg gg gg gg"}
          - {cells: "gg gg gg gg"}
          - {cells: "gg gg gg gg"}
          - {cells: "gg gg gg gg"}
          - {cells: "gg gg gg gg"}
          - {cells: "gg gg gg gg"}
          - {cells: "gg gg gg gg"}
      - kind: timeline
        rows:
          - {name: warps, cells: "mmmmmmmm ss mmmmmmmm ss", labels: [0, "", 1]}
          - {name: TMA, cells: ".......... ggg ....... ggg ....."}
        marks: [{at: 23, label: done}]
    note: Whole sectors, behind the next mainloop.
