alt: >-
  One block computes four tiles. In the cooperative schedule both consumers multiply and then both store, so the Tensor
  Cores idle after every tile. In ping-pong the consumers take alternate tiles, and one stores while the other
  multiplies, so the Tensor Cores idle only after the last.
caption: One thread block with four tiles. One warpgroup alone can keep the Tensor Cores busy, so a mainloop takes as long either way.
legend:
  m: {tone: blue, means: mainloop}
  o: {tone: violet, means: epilogue}
  i: {tone: hollow, means: idle}
panels:
  - title: "Before: cooperative"
    shapes:
      - kind: timeline
        rows:
          - {name: consumer 0, cells: "mmmmmm oo mmmmmm oo mmmmmm oo mmmmmm oo", labels: [0, "", 1, "", 2, "", 3]}
          - {name: consumer 1, cells: "mmmmmm oo mmmmmm oo mmmmmm oo mmmmmm oo", labels: [0, "", 1, "", 2, "", 3]}
          - {name: Tensor Cores, cells: "mmmmmm ii mmmmmm ii mmmmmm ii mmmmmm ii", gap: true}
        marks: [{at: 32, label: done}]
    note: Both have half of every tile.
  - title: "After: ping-pong"
    shapes:
      - kind: timeline
        rows:
          - {name: consumer 0, cells: "mmmmmm oooo ii mmmmmm oooo", labels: [0, "", "", 2]}
          - {name: consumer 1, cells: "iiiiii mmmmmm oooo ii mmmmmm oooo", labels: ["", 1, "", "", 3]}
          - {name: Tensor Cores, cells: "mmmmmm mmmmmm mmmmmm mmmmmm iiii ....", gap: true}
        marks: [{at: 28, label: done}]
    note: Each has every other tile.
