format: 1
title: ${title}
summary: Two callables that `compare --record` checked and timed, with a shape for each case of their inputs.
python:
  ${python}
shapes:
  ${shapes}
kernels:
  ${kernels}
