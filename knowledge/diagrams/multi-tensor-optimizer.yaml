alt: >-
  An update of three operations over four tensors. A loop launches twelve kernels, one for each operation and tensor. With foreach there
  are three, each over all the tensors. Fused, there is one, which also keeps the intermediate values in registers.
caption: Three operations on four tensors. AdamW has eight, and a model has hundreds of tensors.
legend:
  k: {tone: blue, means: one launch}
panels:
  - title: "Before: a loop"
    shapes:
      - kind: boxes
        columns: [w1, b1, w2, b2]
        rows:
          - {name: mul, cells: "kk kk kk kk"}
          - {name: sqrt, cells: "kk kk kk kk"}
          - {name: add, cells: "kk kk kk kk"}
    note: 12 launches.
  - title: foreach
    shapes:
      - kind: boxes
        columns: [w1, b1, w2, b2]
        rows:
          - {name: mul, cells: "kkkkkkkk"}
          - {name: sqrt, cells: "kkkkkkkk"}
          - {name: add, cells: "kkkkkkkk"}
    note: 3 launches, and the same bytes.
  - title: fused
    shapes:
      - kind: boxes
        columns: [w1, b1, w2, b2]
        rows:
          - {name: all, cells: "kkkkkkkk"}
    note: 1 launch, and fewer bytes.
