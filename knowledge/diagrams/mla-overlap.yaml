alt: >-
  Without the overlap, the Tensor Cores run Q·Kᵀ and P·V, and then idle during each softmax. With it, they run the
  previous tile's P·V during the softmax, and never idle.
caption: Three steps of the loop. The numbers are tiles of keys.
legend:
  q: {tone: blue, means: Q·Kᵀ}
  p: {tone: violet, means: P·V}
  s: {tone: amber, means: softmax}
  i: {tone: hollow, means: idle}
panels:
  - title: "Before: the softmax after both products"
    shapes:
      - kind: timeline
        rows:
          - {name: scores, cells: "qqq iii ss qqq iii ss qqq iii ss", labels: [1, "", 1, 2, "", 2, 3, "", 3]}
          - {name: outputs, cells: "iii ppp iiiii ppp iiiii ppp ii", labels: ["", 0, "", 1, "", 2]}
          - {name: Tensor Cores, cells: "qqq ppp ii qqq ppp ii qqq ppp ii", gap: true}
        marks: [{at: 24, label: done}]
  - title: "After: the softmax during P·V"
    shapes:
      - kind: timeline
        rows:
          - {name: scores, cells: "qqq ss i qqq ss i qqq ss i", labels: [1, 1, "", 2, 2, "", 3, 3]}
          - {name: outputs, cells: "iii ppp iii ppp iii ppp", labels: ["", 0, "", 1, "", 2]}
          - {name: Tensor Cores, cells: "qqq ppp qqq ppp qqq ppp", gap: true}
        marks: [{at: 18, label: done}]
