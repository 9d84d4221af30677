format: 1
symptoms:
  memory-bound:
    title: Memory is the limit
    tell: DRAM or L2 runs near its peak, so only moving fewer bytes can help.
  wasteful-accesses:
    title: Memory is busy, but little data moves
    tell: A cache or shared memory is near its peak, yet the kernel moves its useful bytes at far less than the GPU's bandwidth.
  waiting-warps:
    title: Nothing is busy, and warps wait
    tell: Compute and memory throughput are both low, though every SM has work.
  partly-idle-gpu:
    title: Some SMs have nothing to do
    tell: The grid is small, or a few blocks are still running after the rest have ended. A larger problem takes hardly longer.
  slow-matmul:
    title: A matmul or attention is far below its peak
    tell: The work is mostly matrix products, but the Tensor Cores or CUDA cores are often idle.
  extra-instructions:
    title: The SMs are busy with the wrong instructions
    tell: Compute throughput is high, but it goes to masks, branches, conversions or special functions.
  register-pressure:
    title: Registers spill, or occupancy is low
    tell: The compiler reports spills or a stack frame, or few blocks fit on an SM.
  short-kernels:
    title: There are many short kernels
    tell: Each takes microseconds, and the timeline shows gaps between them.
  slow-model:
    title: My model is slow
    tell: A whole step takes too long, and no one kernel is to blame yet. Start from a profiler's trace.
