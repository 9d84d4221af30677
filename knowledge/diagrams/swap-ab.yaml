alt: >-
  The output of one Tensor Core instruction, for 16 tokens and 64 rows of weights. With the tokens first it is 64 by 64, and three
  quarters are padding. With the weights first it is 64 by 16, with no padding.
caption: >-
  The instruction always has 64 rows, but its columns can be as few as 8. Each square is 16 by 16 outputs.
legend:
  u: {tone: blue, means: outputs that are wanted}
  p: {tone: red, means: padding}
panels:
  - title: "Before: tokens first"
    shapes:
      - kind: grid
        above: 64 rows of weights
        left: 64 rows
        rows:
          - {cells: uuuu}
          - {cells: pppp}
          - {cells: pppp}
          - {cells: pppp}
    note: 16 tokens are padded to 64.
  - title: "After: weights first"
    shapes:
      - kind: grid
        above: 16 tokens
        left: 64 rows
        rows:
          - {cells: u}
          - {cells: u}
          - {cells: u}
          - {cells: u}
    note: The same outputs, transposed.
