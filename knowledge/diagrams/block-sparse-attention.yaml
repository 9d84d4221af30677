alt: >-
  Attention over 8×8 tiles with a window of two tiles. A causal kernel that masks the old keys computes 36 tiles, of which
  15 are wholly masked away. One that skips them computes 21, at most three in each row.
caption: >-
  Each row is one block's loop over the keys, with a window of two tiles. Skipping keeps a row's length fixed as the sequence grows.
legend:
  b: {tone: blue, means: wholly visible}
  m: {tone: amber, means: partly visible}
  w: {tone: red, means: "computed, then wholly masked away"}
  i: {tone: hollow, means: skipped}
panels:
  - title: "Before: mask the old keys"
    shapes:
      - kind: grid
        above: tiles of keys
        left: tiles of queries
        rows:
          - {cells: "miiiiiii"}
          - {cells: "bmiiiiii"}
          - {cells: "mbmiiiii"}
          - {cells: "wmbmiiii"}
          - {cells: "wwmbmiii"}
          - {cells: "wwwmbmii"}
          - {cells: "wwwwmbmi"}
          - {cells: "wwwwwmbm"}
    note: 36 tiles computed.
  - title: "After: skip them"
    shapes:
      - kind: grid
        above: tiles of keys
        left: tiles of queries
        rows:
          - {cells: "miiiiiii"}
          - {cells: "bmiiiiii"}
          - {cells: "mbmiiiii"}
          - {cells: "imbmiiii"}
          - {cells: "iimbmiii"}
          - {cells: "iiimbmii"}
          - {cells: "iiiimbmi"}
          - {cells: "iiiiimbm"}
    note: 21 tiles computed.
