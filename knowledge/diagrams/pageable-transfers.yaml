alt: >-
  Three batches. From pageable memory, each copy runs at the pace of the host's staging, and the kernels wait for it. From
  pinned memory the copy is shorter, but copies and kernels still alternate. On a second stream, each copy runs beside
  the kernels of the batch before, and only the first is exposed.
caption: Pinning shortens a copy, and a second stream hides it.
legend:
  s: {tone: red, means: a copy staged by the host}
  c: {tone: green, means: a direct copy}
  k: {tone: blue, means: a batch's kernels}
panels:
  - title: "Before: pageable"
    shapes:
      - kind: timeline
        rows:
          - {name: copy, cells: "sssssss....sssssss....sssssss", labels: [1, 2, 3]}
          - {name: SMs, cells: ".......kkkk.......kkkk.......kkkk", labels: [1, 2, 3]}
        marks: [{at: 33, label: done}]
  - title: Pinned
    shapes:
      - kind: timeline
        rows:
          - {name: copy, cells: "ccc....ccc....ccc", labels: [1, 2, 3]}
          - {name: SMs, cells: "...kkkk...kkkk...kkkk", labels: [1, 2, 3]}
        marks: [{at: 21, label: done}]
  - title: "After: pinned, on a side stream"
    shapes:
      - kind: timeline
        rows:
          - {name: copy, cells: "ccc ccc ccc", labels: [1, 2, 3]}
          - {name: SMs, cells: "...kkkk kkkk kkkk", labels: [1, 2, 3]}
        marks: [{at: 15, label: done}]
