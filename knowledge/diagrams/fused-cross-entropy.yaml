alt: >-
  A forward kernel reads every row of logits, and a backward kernel reads them all from DRAM again to write the gradient.
  A fused kernel writes each row's gradient right after its sum, and so finds the row in L2.
caption: The work is the same. What changes is how much else is read between a row's two passes.
legend:
  s: {tone: blue, means: "find the log-sum-exp, reading DRAM"}
  w: {tone: red, means: "write the gradient, reading DRAM again"}
  g: {tone: green, means: "write the gradient, reading L2"}
panels:
  - title: "Before: a forward and a backward kernel"
    shapes:
      - kind: timeline
        rows:
          - {name: row 0, cells: "s..ww...."}
          - {name: row 1, cells: ".s...ww.."}
          - {name: row 2, cells: "..s....ww"}
        marks: [{at: 3, label: backward starts}]
    note: "Two reads and a write: 6 bytes for each logit."
  - title: "After: one kernel"
    shapes:
      - kind: timeline
        rows:
          - {name: row 0, cells: "sg......."}
          - {name: row 1, cells: "..sg....."}
          - {name: row 2, cells: "....sg..."}
        marks: [{at: 6, label: done}]
    note: "One read and a write: 4 bytes for each logit."
