format: 1
title: The original against the changed code
language: pytorch
shapes: [${shapes}]
${settings}variants:
  - {name: original, kernel: original}
  - {name: changed, kernel: changed}
