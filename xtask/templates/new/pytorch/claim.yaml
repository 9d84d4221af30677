claims:
  - id: main
    experiment: ${workload}/switch
    before: before
    after: after
    code:
      - region: kernels/${workload}/${source}#switch
    targets:
      - {shape: 64m, expect: confirmed}  # TODO(write) the shapes where the change should pay
    controls:
      - {shape: 4k, expect: no-effect}  # TODO(write) a shape where it should not
