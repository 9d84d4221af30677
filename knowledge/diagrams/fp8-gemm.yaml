alt: >-
  Two timelines of one SM. With fast accumulation, the two warpgroups' wgmmas follow each other on the Tensor Cores, and the CUDA cores
  have nothing to do. With promotion, each warpgroup multiplies a chunk and then scales and adds it on the CUDA cores, while the other
  warpgroup's chunk keeps the Tensor Cores busy.
caption: One k-tile of a 128×256 tile. Promotion costs little as long as it is shorter than the other warpgroup's wgmmas.
legend:
  a: {tone: blue, means: warpgroup 0}
  b: {tone: violet, means: warpgroup 1}
  i: {tone: hollow, means: idle}
panels:
  - title: Fast accumulation
    shapes:
      - kind: timeline
        rows:
          - {name: Tensor, cells: aaaaaaaabbbbbbbb, labels: [64×256, 64×256]}
          - {name: CUDA, cells: iiiiiiiiiiiiiiii}
    note: The whole sum keeps about 14 bits.
  - title: Promotion
    shapes:
      - kind: timeline
        rows:
          - {name: Tensor, cells: aaaabbbbaaaabbbb, labels: [64×128, 64×128, 64×128, 64×128]}
          - {name: CUDA, cells: bbiiaaiibbiiaaii}
    note: Sums of 128 products are added in fp32.
