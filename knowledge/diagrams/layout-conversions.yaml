alt: >-
  Four pixels with three channels. In NCHW each channel's pixels lie together, so every convolution is wrapped in a conversion
  to NHWC and one back. In NHWC each pixel's channels lie together, as the Tensor Cores' kernels want, and the convolutions follow each other.
caption: Above, four pixels of three channels in memory. Below, the kernels of two layers.
legend:
  a: {tone: green, means: channel 0}
  b: {tone: violet, means: channel 1}
  c: {tone: amber, means: channel 2}
  k: {tone: blue, means: a convolution}
  x: {tone: red, means: a conversion}
panels:
  - title: "Before: NCHW"
    shapes:
      - kind: grid
        rows:
          - {cells: "aaaa bbbb cccc"}
      - kind: timeline
        rows:
          - {name: GPU, cells: "xxx kkkkkkk xxx xxx kkkkkkk xxx", labels: [in, conv 1, out, in, conv 2, out]}
    note: Each layer undoes the last conversion.
  - title: "After: NHWC (channels_last)"
    shapes:
      - kind: grid
        rows:
          - {cells: "abc abc abc abc"}
      - kind: timeline
        rows:
          - {name: GPU, cells: "kkkkkkk kkkkkkk", labels: [conv 1, conv 2]}
    note: The same convolutions, and nothing else.
