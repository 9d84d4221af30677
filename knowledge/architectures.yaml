format: 1
families:
  - vendor: nvidia
    warp_size: 32
    partitions: 4
    threads_per_block: 1024
    registers: {kib: 256, granule: 8, per_thread: 255}
    reserved_shared_bytes: 1024
    architectures:
      - {name: sm_70, aliases: [volta], warps: 64, blocks: 32, shared_kib: 96, shared_granule: 256, reserved_shared_bytes: 0}
      - {name: sm_75, aliases: [turing], warps: 32, blocks: 16, shared_kib: 64, shared_granule: 256, reserved_shared_bytes: 0}
      - {name: sm_80, warps: 64, blocks: 32, shared_kib: 164, shared_granule: 128}
      - {name: sm_86, warps: 48, blocks: 16, shared_kib: 100, shared_granule: 128}
      - {name: sm_87, warps: 48, blocks: 16, shared_kib: 164, shared_granule: 128}
      - {name: sm_88, warps: 48, blocks: 16, shared_kib: 100, shared_granule: 128}
      - {name: sm_89, aliases: [ada], warps: 48, blocks: 24, shared_kib: 100, shared_granule: 128}
      - {name: sm_90, aliases: [hopper], warps: 64, blocks: 32, shared_kib: 228, shared_granule: 128}
      - {name: sm_100, warps: 64, blocks: 32, shared_kib: 228, shared_granule: 128}
      - {name: sm_103, warps: 64, blocks: 32, shared_kib: 228, shared_granule: 128}
      - {name: sm_110, warps: 48, blocks: 24, shared_kib: 228, shared_granule: 128}
      - {name: sm_120, warps: 48, blocks: 24, shared_kib: 100, shared_granule: 128}
      - {name: sm_121, warps: 48, blocks: 24, shared_kib: 100, shared_granule: 128}
    note: The partitions and both granules are those of `cuda_occupancy.h` in the CUDA toolkit.
    sources:
      - title: Architecture traits in NVIDIA's CCCL
        url: https://github.com/NVIDIA/cccl/blob/571f2fc3bc53cd710e306ad43d58995c1fe4219f/libcudacxx/include/cuda/__device/arch_traits.h
        covers: warps, blocks, registers and shared memory of an SM, and the limits of a thread and a block

  - vendor: amd
    warp_size: 64
    partitions: 4
    threads_per_block: 1024
    registers: {kib: 512, granule: 8, per_thread: 256}
    agprs: {alignment: 4, per_thread: 256}
    sgprs: {per_partition: 800, granule: 16, reserved: 16}
    reserved_shared_bytes: 0
    architectures:
      - {name: gfx90a, aliases: [cdna2], warps: 32, blocks: 16, single_warp_blocks: 32, shared_kib: 64, shared_granule: 512}
      - {name: gfx942, aliases: [cdna3], warps: 32, blocks: 16, single_warp_blocks: 32, shared_kib: 64, shared_granule: 512}
      - {name: gfx950, aliases: [cdna4], warps: 32, blocks: 16, single_warp_blocks: 32, shared_kib: 160, shared_granule: 1280}
    sources:
      - title: AMD ROCm blog, Occupancy Math on the AMD MI355X GPU (Pandey, Li and Luo)
        url: https://github.com/ROCm/rocm-blogs/blob/93efe68925e7fcfb380c627f0d9b907b548b44bb/blogs/software-tools-optimization/occupancy-math-mi355x/README.md
        covers: SIMDs, wave slots, both register files with their granules, the size of the LDS, and the example
      - title: ROCm documentation, GPU hardware specifications
        url: https://github.com/ROCm/ROCm/blob/e396b4898f459db094bfd60b876f419f77eb9f09/docs/reference/gpu-arch-specs.rst
        covers: that gfx90a has the LDS and register files of gfx942
      - title: LLVM's AMDGPU back end
        url: https://github.com/llvm/llvm-project/blob/main/llvm/lib/Target/AMDGPU/Utils/AMDGPUBaseInfo.cpp
        covers: workgroup slots, the largest workgroup, and the one register file of gfx90a
      - title: LLVM's User Guide for the AMDGPU Backend
        url: https://github.com/llvm/llvm-project/blob/000332811d35c0fba5f561ac3bb4f0af19a92860/llvm/docs/AMDGPUUsage.rst
        covers: the LDS granules (`GRANULATED_LDS_SIZE`) and the alignment of AGPRs (`ACCUM_OFFSET`)
      - title: LLVM's change to round LDS in its occupancy
        url: https://github.com/llvm/llvm-project/pull/205637
        covers: that a workgroup's LDS is rounded up, which earlier compilers left out
      - title: LLVM's change to its SGPR occupancy
        url: https://github.com/llvm/llvm-project/pull/201342
        covers: the SGPR granule and the trap handler's share, which earlier compilers left out
      - title: The HIP runtime's change to charge the trap handler's SGPRs
        url: https://github.com/ROCm/rocm-systems/pull/10618
        covers: the same rule, with the workgroups that a gfx942 was seen to hold

# What entries and kernels can name in `needs`. src/devices.md says how the lists were checked.
capabilities:
  tensor-cores:
    title: Tensor Cores
    architectures: [sm_70, sm_75, sm_80, sm_86, sm_87, sm_88, sm_89, sm_90, sm_100, sm_103, sm_110, sm_120, sm_121]
    not_on_devices: [GTX 1630, GTX 1650, GTX 1660, MX450, MX550, T400, T500, T550, T600, T1000, T1200, T2000, CMP 30HX]
  bf16-mma:
    title: bf16 MMA
    architectures: &since-ampere [sm_80, sm_86, sm_87, sm_88, sm_89, sm_90, sm_100, sm_103, sm_110, sm_120, sm_121]
  tf32:
    title: TF32 MMA
    architectures: *since-ampere
  fp8-mma:
    title: FP8 MMA
    architectures: [sm_89, sm_90, sm_100, sm_103, sm_110, sm_120, sm_121]
  cp-async:
    title: cp.async
    architectures: *since-ampere
  mbarrier:
    title: mbarrier
    architectures: *since-ampere
  tma:
    title: TMA
    architectures: &since-hopper [sm_90, sm_100, sm_103, sm_110, sm_120, sm_121]
  clusters:
    title: thread block clusters
    architectures: *since-hopper
  pdl:
    title: programmatic dependent launch
    architectures: *since-hopper
  multicast:
    title: TMA multicast
    architectures: [sm_90, sm_100, sm_103, sm_110]
  wgmma:
    title: wgmma
    architectures: [sm_90]
  64-warps:
    title: 64 warps on an SM
    architectures: [sm_70, sm_80, sm_90, sm_100, sm_103]
