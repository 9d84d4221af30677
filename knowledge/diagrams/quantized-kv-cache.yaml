alt: >-
  With a bf16 cache, decode spends nearly all its time loading keys and values, and the SMs compute for a small part of it.
  An FP8 cache halves the loading. Widening adds to the SMs' work, which still hides behind the loads, and the merge stays as it was.
caption: The loads set the time. The SMs have room to widen what arrives.
legend:
  l: {tone: green, means: loading the cache}
  m: {tone: blue, means: products and softmax}
  w: {tone: amber, means: widening}
  g: {tone: violet, means: merging the parts}
panels:
  - title: "Before: a bf16 cache"
    shapes:
      - kind: timeline
        rows:
          - {name: DRAM, cells: llllllllllllllll..}
          - {name: SMs, cells: .......m.......mg.}
        marks: [{at: 17, label: done}]
    note: 512 bytes for a token in each KV head.
  - title: "After: an FP8 cache"
    shapes:
      - kind: timeline
        rows:
          - {name: DRAM, cells: llllllll..........}
          - {name: SMs, cells: ...wm..wmg........}
        marks: [{at: 10, label: done}]
    note: 256 bytes, and the same products.
