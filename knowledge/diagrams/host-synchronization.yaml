alt: >-
  Three batches. With a read-back after each, the host waits until the GPU is done, and the GPU then idles while the
  host launches the next. With one read-back at the end, the host launches ahead, and the GPU idles only at the start.
caption: The kernels are the same. What a read-back costs is the GPU's idle time after it.
legend:
  h: {tone: amber, means: the host launches}
  w: {tone: red, means: the host waits}
  k: {tone: blue, means: a batch's kernels}
  i: {tone: hollow, means: GPU idle}
panels:
  - title: "Before: .item() after each batch"
    shapes:
      - kind: timeline
        rows:
          - {name: host, cells: "hhhhh wwwwwww hhhhh wwwwwww hhhhh wwwwwww", labels: [1, "", 2, "", 3]}
          - {name: GPU, cells: "iii kkkkkkkk iiii kkkkkkkk iiii kkkkkkkk i", labels: ["", 1, "", 2, "", 3]}
        marks: [{at: 36, label: done}]
    note: The queue is empty after every batch.
  - title: "After: .item() at the end"
    shapes:
      - kind: timeline
        rows:
          - {name: host, cells: "hhhhh hhhhh hhhhh wwwwwwwwwwwww", labels: [1, 2, 3]}
          - {name: GPU, cells: "iii kkkkkkkk kkkkkkkk kkkkkkkk i", labels: ["", 1, 2, 3]}
        marks: [{at: 28, label: done}]
    note: The next batch is always queued.
