alt: >-
  A request's three pages lie scattered in a pool. Gathering reads them, writes a contiguous copy and reads that again, so each byte
  crosses DRAM three times. A kernel that follows the page table reads each page once.
caption: The page table says that this request's tokens are in pages 3, 0 and 5 of the pool.
legend:
  p: {tone: green, means: a page of this request}
  c: {tone: red, means: its copy}
  a: {tone: blue, means: attention}
panels:
  - title: "Before: gather, then attend"
    shapes:
      - kind: boxes
        rows:
          - {name: pool, cells: p - - p - p, labels: [0, 1, 2, 3, 4, 5]}
      - kind: boxes
        links: [[3, 0], [0, 1], [5, 2]]
        rows:
          - {name: copy, cells: c c c, labels: [3, 0, 5]}
      - kind: boxes
        links: [[0, 0], [1, 1], [2, 2]]
        rows:
          - {name: tiles, cells: a a a, labels: [first, second, third]}
    note: A read, a write and a read of each page.
  - title: "After: follow the table"
    shapes:
      - kind: boxes
        rows:
          - {name: pool, cells: p - - p - p, labels: [0, 1, 2, 3, 4, 5]}
      - kind: boxes
        links: [[3, 0], [0, 1], [5, 2]]
        rows:
          - {name: tiles, cells: a a a, labels: [first, second, third]}
    note: One read of each page.
