alt: >-
  Without fusion, the GEMM writes the gate and the up values to DRAM, and a second kernel reads both and writes the
  output: five arrays move. With SwiGLU in the GEMM's epilogue, only the output is written.
caption: >-
  SwiGLU, with the traffic for the output's side only. The GEMM reads the same inputs and does the same products either way.
legend:
  k: {tone: blue, means: on the Tensor Cores}
  e: {tone: violet, means: elementwise work}
  w: {tone: red, means: an intermediate in DRAM}
  g: {tone: green, means: the output in DRAM}
panels:
  - title: "Before: two kernels"
    shapes:
      - kind: boxes
        rows: [{cells: "kkkkkkkk", labels: [GEMM]}]
      - kind: boxes
        links: [[0, 0], [0, 1]]
        rows: [{cells: "wwww wwww", labels: [gate, up]}]
      - kind: boxes
        links: [[0, 0], [1, 0]]
        rows: [{cells: "eeeeeeee", labels: [SwiGLU kernel]}]
      - kind: boxes
        links: [[0, 0]]
        rows: [{cells: "..gggg..", labels: [output]}]
    note: "Three writes and two reads: 10 bytes an output."
  - title: "After: SwiGLU in the epilogue"
    shapes:
      - kind: boxes
        rows: [{cells: "kkkkkkkk", labels: [mainloop]}]
      - kind: boxes
        links: [[0, 0]]
        rows: [{cells: "eeeeeeee", labels: ["epilogue: SwiGLU in registers"]}]
      - kind: boxes
        links: [[0, 0]]
        rows: [{cells: "..gggg..", labels: [output]}]
    note: "One write: 2 bytes an output."
