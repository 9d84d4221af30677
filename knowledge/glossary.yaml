format: 1
walk_throughs: [src/attention.md, src/mla-decode.md, src/sgemm.md, src/gemm-shapes.md, src/cutlass.md, src/transformer.md]
terms:
  # The GPU
  sm:
    term: SM
    also_known_as: [streaming multiprocessor]
    definition: A streaming multiprocessor, one of the GPU's processors, with its own registers, shared memory, L1 cache and Tensor Cores. A thread block runs on a single SM, and the H100 SXM has 132.
    entries: [underfilled-grid]
  gpc:
    term: GPC
    also_known_as: [GPU processing cluster]
    definition: A GPU processing cluster, a group of SMs on the chip, up to 18 on the H100. All the thread blocks of a cluster run within one GPC.
    entries: [cga]
  warp-scheduler:
    term: warp scheduler
    forms: [scheduler]
    definition: The unit that picks a ready warp in each cycle and issues one instruction from it. An SM has four, each with a quarter of its warps and registers.
    only_with: {scheduler: [warp, issue]}
  issue-slot:
    term: issue slot
    definition: One cycle of one warp scheduler, in which it can start one instruction for one warp. Loads, address arithmetic and branches compete with the useful arithmetic for these.
  pipe:
    term: pipe
    also_known_as: [execution pipe]
    definition: A unit of an SM that executes one class of instructions at a fixed peak rate, such as fp32 arithmetic, fp64, loads and stores, or matrix products. Nsight Compute calls it a pipeline.
  alu-pipe:
    term: ALU pipe
    definition: The pipe for most integer and logic instructions, and for comparisons, selections, minima and maxima, those of fp32 included. Integer and fp32 multiplications run in the FMA pipe instead.
    entries: [uniform-causal-masking]
  tensor-pipe:
    term: Tensor pipe
    definition: Nsight Compute's name for the Tensor Cores as a pipe of the SM. Its utilization, under Compute Workload Analysis, is the share of the cycles in which they are busy.
    entries: [matmul-without-tensor-cores]
  special-function-unit:
    term: special-function unit
    also_known_as: [SFU, MUFU, XU]
    forms: [special-function pipe, special function]
    definition: The pipe that approximates `exp2`, `log2`, sine, reciprocal and square root, and does many type conversions. It gives 16 results a cycle on an H100 SM, against 128 for fp32 multiply-adds.
    entries: [fast-math-online-softmax, accidental-fp64]
  cuda-core:
    term: CUDA core
    definition: An ordinary arithmetic unit of an SM, which does one fp32 multiply-add for one thread in each cycle. An H100 SM has 128.
    entries: [matmul-without-tensor-cores]
  tensor-core:
    term: Tensor Core
    definition: A unit of an SM that multiplies small matrices in one instruction, many times faster than ordinary multiply-adds do. An H100 SM has four, which together do 4,096 dense bf16 operations a cycle.
    entries: [matmul-without-tensor-cores, sub-16-mma-dimension]
  hopper:
    term: Hopper
    definition: NVIDIA's architecture of the H100 and H200, `sm_90` to the compiler. It added TMA, thread block clusters and wgmma, which needs the target `sm_90a`.
  blackwell:
    term: Blackwell
    definition: NVIDIA's architecture after Hopper. The B200 (`sm_100`) has tensor memory and the RTX 50 cards (`sm_120`) do not, and neither has wgmma.
  mig:
    term: MIG
    also_known_as: [Multi-Instance GPU]
    definition: Multi-Instance GPU, a mode that divides one GPU into up to seven isolated ones, each with a fixed share of the SMs, L2 and memory.

  # Threads and launches
  warp:
    term: warp
    definition: A group of 32 consecutive threads of a thread block, whose instructions are issued together.
    only_with: {warp: []}
  lane:
    term: lane
    definition: One thread of a warp, numbered 0 to 31.
    not_in: [fp32 lane, 128 lanes]
  warpgroup:
    term: warpgroup
    forms: [warp group]
    definition: Four consecutive warps of a thread block, starting at a multiple of four, so 128 threads. They issue each of Hopper's wgmma matrix instructions together.
  thread-block:
    term: thread block
    also_known_as: [CTA, cooperative thread array, block]
    forms: [threadblock]
    definition: Up to 1,024 threads that run on one SM, share its shared memory and can wait for each other at a barrier. PTX, CUTLASS and the profiler call it a CTA.
    only_with: {block: []}
  program:
    term: program
    also_known_as: [program instance]
    definition: Triton's name for one run of a kernel's body, which `tl.program_id` numbers. It is a thread block, or with `num_ctas` a cluster.
    only_with: {program: [Triton]}
  cluster:
    term: cluster
    also_known_as: [thread block cluster, CGA, cooperative grid array]
    definition: A group of thread blocks that run at the same time on SMs of one GPC, and can synchronize and access each other's shared memory. It needs `sm_90` or later, and the portable limit is eight blocks.
    entries: [cga]
  distributed-shared-memory:
    term: distributed shared memory
    also_known_as: [DSMEM]
    definition: The shared memory of all the thread blocks of a cluster, which each of them can read and write without going through global memory.
    entries: [cluster-reduction]
  grid-stride-loop:
    term: grid-stride loop
    definition: A loop in which each thread starts at its index in the grid, and steps by the number of threads in the grid. A grid of any size then covers all the elements, and adjacent threads stay on adjacent ones.
    entries: [underfilled-grid]
  barrier:
    term: barrier
    definition: A point at which threads wait until all of a given group have arrived. `__syncthreads()` is one for a whole thread block, and also makes each thread's earlier writes visible to the others of that block. Those of a software pipeline are mbarriers.
    entries: [warp-shuffle-reduction]
    not_in: [Stall Barrier]
  resident:
    term: resident
    definition: Said of a thread block or warp that holds its registers and shared memory on an SM, whether it is issuing or waiting. It stays there until it ends.
  occupancy:
    term: occupancy
    definition: The warps that are resident on an SM, as a share of the most that it can hold, which is 64 on the H100. Registers, shared memory and the block size limit it, and it does not say how busy the SM is.
    entries: [too-few-resident-warps, chasing-occupancy, pipeline-driven-low-occupancy]
  theoretical-occupancy:
    term: theoretical occupancy
    definition: The occupancy that a kernel's registers, shared memory and block size allow. Achieved occupancy is the average that a launch had, and is lower if the grid is small or its blocks end unevenly.
    entries: [too-few-resident-warps]
  eligible-warp:
    term: eligible warp
    definition: A resident warp whose next instruction could be issued in this cycle. A scheduler that has none issues nothing.
  stall:
    term: stall
    forms: [stalled, stall reason]
    definition: A cycle in which a warp cannot issue its next instruction, for a reason that the profiler records. It costs time only if no other warp can issue instead.
  scoreboard:
    term: scoreboard
    forms: [long scoreboard, short scoreboard]
    definition: The counters with which a warp waits for results of variable latency. The profiler calls a wait for global or local memory "long scoreboard", and one for shared memory or a special function "short scoreboard".
  wave:
    term: wave
    definition: As many thread blocks as the GPU runs at once, which is the number of SMs times the blocks that fit on one. A grid of twice that many takes two waves.
    entries: [wave-quantization, underfilled-grid]
    not_in: [wave per SIMD]
    replaces_noun: [turn]
  wave-quantization:
    term: wave quantization
    also_known_as: [tail effect]
    definition: The loss when a grid's last thread blocks fill only part of the GPU, and the other SMs idle until they end. With one block to an SM, 133 equal blocks on 132 SMs take the time of 264.
    entries: [wave-quantization]
  divergence:
    term: warp divergence
    also_known_as: [branch divergence]
    forms: [divergence, divergent, diverge]
    definition: Threads of one warp taking different branches. The warp then runs each path separately, with the other threads idle.
    entries: [warp-divergence]
  predication:
    term: predication
    forms: [predicate, predicated]
    definition: Guarding an instruction with a true-or-false register of each thread, in place of a branch. The instruction is issued either way, and does nothing where the register is false.
  shuffle:
    term: warp shuffle
    forms: [shuffle]
    definition: An instruction by which each thread of a warp reads a register of another, as in `__shfl_xor_sync`. It needs no shared-memory buffer and no barrier for the block.
    entries: [warp-shuffle-reduction]
  persistent-kernel:
    term: persistent kernel
    forms: [persistent, persistence]
    definition: A kernel that launches only as many thread blocks as the GPU holds at once, each of which loops over many tiles of work.
    entries: [persistent-scheduling, underfilled-persistent]
  tile-scheduler:
    term: tile scheduler
    definition: The part of a kernel's code that decides which tile of the output a thread block works on next, from a formula, a list or an atomic counter. It is software, unlike the warp scheduler.
    entries: [persistent-scheduling, swizzle]
  lpt:
    term: LPT
    also_known_as: [longest-processing-time-first]
    definition: Longest-processing-time-first scheduling, which starts the longest work items first. The short ones then fill the gaps at the end, so the SMs finish at nearly the same time.
    entries: [causal-program-id-remap, varlen-load-balancing]
  work-item:
    term: work item
    definition: In this book, one piece of work that a thread block takes on, such as a tile of the output. It is not OpenCL's word for a thread.
    entries: [persistent-scheduling]
  rasterization:
    term: rasterization
    also_known_as: [threadblock swizzle, grouped ordering]
    forms: [raster order, thread block swizzle, swizzle size]
    definition: The order in which thread blocks are assigned to tiles of the output. Walking a group of tile rows column by column makes the blocks that run together share their inputs in L2.
    entries: [swizzle]
  group-of-tile-rows:
    term: group of tile rows
    forms: [groups of tile rows]
    definition: A few adjacent rows of output tiles, which thread blocks work through column by column before they start on the next few. Triton's tutorial calls their number `GROUP_SIZE_M`.
    entries: [swizzle]
    replaces: [band, banded]
    not_in: [guard band, band matrix, banded matrix]
  cuda-graph:
    term: CUDA graph
    definition: A recorded set of kernel launches and copies, with their dependencies, which the host submits with one call.
    entries: [launch-batching]
  stream-capture:
    term: stream capture
    definition: Making a CUDA graph from ordinary launch code. Between `cudaStreamBeginCapture` and `cudaStreamEndCapture`, the work that is put on the stream is recorded and not run.
    entries: [launch-batching]
  pdl:
    term: programmatic dependent launch
    also_known_as: [PDL]
    definition: Programmatic dependent launch, from `sm_90` on, lets a kernel start before the previous one in its stream has ended. The new kernel waits explicitly where it first needs the other's results.
    entries: [programmatic-dependent-launch]
  kernel-fusion:
    term: kernel fusion
    forms: [fusion, fused kernel]
    definition: Doing the work of several kernels in one. Usually each step feeds the next, and intermediate results stay on the chip instead of going through global memory. Independent kernels can also be fused, to run side by side.
    entries: [kernel-fusion]
  eager-mode:
    term: eager mode
    forms: [eager PyTorch]
    definition: PyTorch's default way of running, in which Python launches each operator's kernels as it reaches them.
    entries: [launch-batching, kernel-fusion]
  autocast:
    term: autocast
    also_known_as: [automatic mixed precision]
    definition: A PyTorch context in which matrix products and convolutions get their inputs cast to 16 bits, while the weights and sensitive operators such as softmax stay in fp32.

  # Memory
  pinned-memory:
    term: pinned memory
    also_known_as: [page-locked memory]
    definition: Host memory that the operating system may not move or swap out, so that the GPU can copy from it without the CPU. All other host memory is pageable.
    entries: [pageable-transfers]
  dram:
    term: DRAM
    also_known_as: [HBM, device memory]
    definition: The GPU's main memory, which holds global and local memory. All SMs share its bandwidth, and reach it through the L2 cache.
  l2:
    term: L2
    definition: The cache that all SMs share, in front of the GPU's main memory. The H100 has 50 MiB.
    entries: [swizzle]
  l2-slice:
    term: L2 slice
    definition: One of the parts of the L2 cache that work in parallel, each on its own share of the addresses. An atomic on global memory is carried out in the slice that owns its address.
    entries: [contended-atomics]
  l2-request-coalescer:
    term: L2 request coalescer
    also_known_as: [LRC]
    definition: A unit between the SMs and the L2 cache that tries to merge read requests before it passes them on, and that also serves multicast. With it, SMs can receive more bytes than L2 reads.
    entries: [cga]
  l1:
    term: L1
    also_known_as: [L1TEX, L1/TEX]
    definition: The cache inside each SM. It is the same storage as shared memory, 256 KiB in all on the H100, so what a kernel takes as shared memory is lost to the cache.
  shared-memory:
    term: shared memory
    also_known_as: [SMEM]
    definition: Fast memory inside an SM that the threads of a block share and manage themselves. A block can have up to 227 KiB on the H100.
    entries: [shared-memory-tiling]
    only_with: {shared memory: []}
  local-memory:
    term: local memory
    definition: A thread's private memory, for spilled registers and for arrays that are indexed at run time. Despite its name it lies in the GPU's main memory, and is cached as global memory is.
    entries: [local-memory-arrays, register-spills]
  constant-memory:
    term: constant memory
    forms: [constant cache]
    definition: Read-only memory for `__constant__` variables, 64 KiB in all, with a cache of its own in each SM. A read serves a whole warp at one address, and is repeated for each other address that its threads ask for.
    entries: [divergent-constant-reads]
  aliasing:
    term: aliasing
    definition: Two pointers leading to the same memory. Unless `__restrict__` rules it out, the compiler must assume that a store through one changes what the other reads, and so keeps every load and store in order.
    entries: [pointer-aliasing]
  tensor-memory:
    term: tensor memory
    also_known_as: [TMEM]
    definition: A memory of 256 KiB in each SM of the B200 that holds the Tensor Cores' accumulators. Hopper has none, and keeps them in registers.
    entries: [blind-large-tile-port]
  spill:
    term: register spill
    forms: [spill, spilled, spilling]
    definition: A value that the compiler stores to local memory and loads again later, because the thread has too few registers. A thread can have at most 255 registers.
    entries: [register-spills, spill-heavy-persistent, blind-large-tile-port, chasing-occupancy]
  stack-frame:
    term: stack frame
    definition: The local memory that each thread of a kernel needs, which `ptxas -v` reports, and `cuobjdump -res-usage` calls `STACK`. It holds spilled registers, arrays that are indexed at run time, and the state of function calls.
    entries: [local-memory-arrays]
  sector:
    term: sector
    definition: An aligned piece of 32 bytes, the least that the caches move for a global or local access. Four make a cache line of 128 bytes.
    entries: [uncoalesced-access]
  coalescing:
    term: coalescing
    forms: [coalesced, uncoalesced]
    definition: The merging of a warp's 32 global accesses into the 32-byte sectors that they touch. An access is coalesced when it uses all the bytes of those sectors, as when adjacent threads read adjacent elements.
    entries: [uncoalesced-access]
  array-of-structs:
    term: array of structs
    also_known_as: [AoS]
    definition: A layout in which the fields of each record lie together, so one field of adjacent records is a whole record apart. Its opposite, the struct of arrays (SoA), keeps an array for each field.
    entries: [uncoalesced-access]
  vectorized-access:
    term: vectorized access
    forms: [vectorized load, vectorized store]
    definition: A load or store that moves several adjacent elements for each thread in one instruction, up to 16 bytes on the H100. Its address must be a multiple of its size.
    entries: [vectorized-access]
  bank:
    term: bank
    definition: One of the 32 parts of shared memory, each of which serves one 4-byte word in a cycle. Word number i lies in bank i mod 32.
    entries: [shared-bank-conflicts]
    only_with: {bank: [shared, word, conflict, padding, lane, column]}
  bank-conflict:
    term: bank conflict
    definition: Threads of one warp asking, in one access, for different words in the same one of shared memory's 32 banks. The words are served one after another, so an eight-way conflict takes eight passes.
    entries: [shared-bank-conflicts]
  register-bank:
    term: register bank
    definition: One of the parts of the register file, each of which can deliver only so many operands in a cycle. An instruction that needs too many from one bank takes an extra cycle.
  wavefront:
    term: wavefront
    definition: In Nsight Compute, one pass through L1 or shared memory, which takes a cycle. A warp's access takes more of them if it is wide or has bank conflicts. (AMD uses the word for a warp.)
    entries: [shared-bank-conflicts]
    replaces_noun: [turn]
  swizzle:
    term: swizzle
    forms: [swizzled, swizzling]
    definition: In shared memory, a layout that permutes the pieces of each row by an XOR with bits of the row's number, so that a column spreads over the banks. The word is also used for a reordering of thread blocks, which is rasterization.
    entries: [shared-bank-conflicts, swizzle]
  pitch:
    term: pitch
    definition: The distance in memory from the start of one row of a matrix to the start of the next, padding included.
  atomic:
    term: atomic
    also_known_as: [atomic operation]
    definition: An operation, such as `atomicAdd`, that reads, changes and writes a word of memory with no other thread's update in between. Atomics on one address take effect one after another.
    entries: [contended-atomics]
  privatization:
    term: privatization
    forms: [privatize, privatized]
    definition: Giving each thread block its own copy of a contended result, such as a histogram, and merging the copies at the end.
    entries: [contended-atomics]
  cp-async:
    term: cp.async
    also_known_as: [LDGSTS]
    definition: An instruction of `sm_80` and later by which a thread copies 4, 8 or 16 bytes from global to shared memory. The data passes through no register, and the thread waits for it later.
    entries: [tma-loads]
  tma:
    term: TMA
    also_known_as: [Tensor Memory Accelerator]
    definition: The Tensor Memory Accelerator, a unit in each SM from Hopper on that copies whole tiles between global and shared memory. One thread starts the copy, and the unit works out the addresses and handles the edges.
    entries: [tma-loads]
  tensor-map:
    term: tensor map
    also_known_as: [TMA descriptor]
    definition: A description of an array, usually made on the host, from which TMA copies tiles. It holds the address, sizes and strides, the swizzle, and the shape of one tile, which is called the box.
    entries: [tma-loads]
  tensor-descriptor:
    term: tensor descriptor
    definition: Triton's object for loading and storing whole tiles of an array by their offsets. From Hopper on it is a tensor map, and the copies use TMA.
    entries: [tma-loads]
  multicast:
    term: multicast
    definition: A TMA load that reads a tile once and writes it to the shared memory of several thread blocks of a cluster.
    entries: [cga]
  async-proxy:
    term: async proxy
    also_known_as: [asynchronous proxy]
    forms: [generic proxy]
    definition: PTX's name for the way in which TMA and wgmma access memory, as against the generic proxy of ordinary loads and stores. A write through the generic proxy needs a proxy fence before they read it.

  # Pipelines
  software-pipeline:
    term: software pipeline
    also_known_as: [software pipelining, multistage pipeline]
    forms: [pipeline, pipelined, pipelining]
    definition: A loop that loads the tiles of later iterations while it computes on the present one, through several buffers in shared memory that it reuses in rotation.
    entries: [pipeline-driven-low-occupancy, latency-hints]
    not_in: [calls it a pipeline, FMA pipeline, tensor pipeline, fp64 pipeline, ring buffer, ring attention, ring all-reduce]
    replaces: [ring]
  stage:
    term: stage
    also_known_as: [pipeline stage]
    definition: One buffer of a software pipeline, which holds the tiles of one iteration in shared memory. With more stages, more loads can be in flight.
    entries: [pipeline-driven-low-occupancy]
    only_with: {stage: [pipeline, pipelining, producer, buffer, mbarrier, mainloop, K step, in flight, consumer, TMA, barrier, KiB, keys]}
    not_in: [stage in shared, stages in shared, stage reused, to stage, warp slot, block slot, wave slot, workgroup slot]
    replaces: [slot]
  prefetch:
    term: prefetch
    forms: [prefetches, prefetched, prefetching]
    definition: To start a load some time before its data is needed, so that other work hides its latency. The prefetch distance of a loop is how many iterations ahead it loads.
    entries: [latency-hints, pipeline-driven-low-occupancy]
  double-buffering:
    term: double buffering
    definition: A software pipeline of two buffers, in which one is loaded while the other is computed on.
    entries: [pipeline-driven-low-occupancy]
  warp-specialization:
    term: warp specialization
    forms: [warp-specialized]
    definition: Giving the warps of one thread block different jobs. Typically producer warps only load tiles, consumer warps only compute, and barriers in shared memory pass the buffers between them.
    entries: [pipeline-driven-low-occupancy]
  producer:
    term: producer
    definition: In a kernel whose warps have different jobs, the warp or warpgroup that waits for an empty buffer in shared memory and starts the load into it.
    entries: [pipeline-driven-low-occupancy]
    only_with: {producer: &in-a-pipeline [warp, warpgroup, stage, pipeline, barrier, mbarrier, tile, TMA, wgmma, MMA]}
    replaces: [filler]
  consumer:
    term: consumer
    definition: In a kernel whose warps have different jobs, a warp or warpgroup that waits for a full buffer in shared memory, computes on it and releases it.
    entries: [pipeline-driven-low-occupancy]
    only_with: {consumer: *in-a-pipeline}
    not_in: [consumer card, consumer GPU]
    replaces: [drainer]
  mbarrier:
    term: mbarrier
    definition: A barrier object of 8 bytes in shared memory, at which arriving and waiting are separate steps. From Hopper on it can also count bytes, which is how threads learn that a TMA load has landed.
    entries: [pipeline-driven-low-occupancy, tma-loads]
  phase:
    term: phase
    definition: One use of an mbarrier, which ends when all the arrivals and bytes that it expects have come. The barrier then resets itself, and a thread names the phase that it waits for by its parity, 0 or 1.
    only_with: {phase: [mbarrier, parity, stage]}
    replaces_noun: [turn]
  named-barrier:
    term: named barrier
    definition: One of a thread block's 16 hardware barriers, used with a count of threads, so that only some of the warps take part. `__syncthreads()` is barrier 0 with all of them.
  setmaxnreg:
    term: setmaxnreg
    definition: An instruction, new with Hopper, by which a warpgroup gives up or claims registers while the kernel runs. Warps that only load can then leave theirs to the warps that hold the accumulators.
    entries: [spill-heavy-persistent]
  ping-pong:
    term: ping-pong
    forms: [pingpong]
    definition: A schedule in which two warpgroups alternate on the Tensor Cores. While one multiplies, the other does its softmax or stores its tile.
    entries: [ping-pong-scheduling]
    replaces_noun: [turn]
  cooperative-schedule:
    term: cooperative schedule
    definition: CUTLASS's Hopper schedule in which two warpgroups each compute half of the same output tile, while another loads for both.
    entries: [ping-pong-scheduling]
  mainloop:
    term: mainloop
    forms: [main loop, K loop]
    definition: The loop in which a kernel does most of its work. In a matrix product it walks along K, and in attention along the keys, a tile at a time.
  iteration:
    term: iteration
    definition: One pass through a loop's body. In the main loop of a matrix product or of attention, it handles one tile along K or along the keys.
    only_with: {iteration: []}
    replaces_noun: [turn]
  prologue:
    term: prologue
    definition: What a thread block does before its main loop, such as setting up barriers and waiting for its first tiles. In programmatic dependent launch, it is all that comes before the wait for the previous kernel.
  epilogue:
    term: epilogue
    definition: What a thread block does after its main loop. It scales and converts the accumulators, applies any bias or activation, and stores the output tile.
    entries: [epilogue-fusion, tma-stores]
  swiglu:
    term: SwiGLU
    definition: The activation of a gated MLP, `silu(gate) * up`, where `gate` and `up` are two linear layers over the same input, and `silu(g) = g / (1 + exp(-g))`.
    entries: [epilogue-fusion]
  trip-count:
    term: trip count
    definition: The number of iterations that a loop runs.
  peeling:
    term: loop peeling
    forms: [peel, peeled]
    definition: Moving a loop's first or last iteration out of it, so that the others need not handle its special case.
    entries: [causal-k-loop-split]

  # Matrix products
  gemm:
    term: GEMM
    definition: A general matrix product. An M×K matrix A times a K×N matrix B gives M×N outputs, in 2 · M · N · K operations.
  sgemm:
    term: SGEMM
    definition: A matrix product whose inputs, sums and output are all fp32.
    entries: [shared-memory-tiling, register-tiling]
  mixture-of-experts:
    term: mixture of experts
    also_known_as: [MoE]
    definition: A layer with many sets of weights, its experts, of which a router picks a few for each token.
    entries: [grouped-gemm]
  gemv:
    term: GEMV
    also_known_as: [matrix-vector product]
    definition: A product of a matrix and a vector. It uses each element of the matrix only once, so reading the matrix is what limits it.
    entries: [tile-m-one-combine]
  batched-gemm:
    term: batched GEMM
    definition: Many independent matrix products of the same shape in one launch, such as one for each attention head.
    entries: [tile-m-one-combine]
  tile:
    term: tile
    definition: A rectangular piece of a matrix that a thread block, warp or thread handles as a unit. A tile of 128×256×64 has 128×256 outputs, and advances 64 elements along K in each iteration.
    entries: [adaptive-tile-autotuning]
    only_with: {tile: []}
  warp-tile:
    term: warp tile
    definition: The part of a thread block's output tile that one warp computes. A block tile of 256×128 with warp tiles of 64×64 takes 8 warps.
    entries: [register-tiling]
  register-tiling:
    term: register tiling
    also_known_as: [register blocking]
    definition: Having each thread compute a small rectangle of outputs in its registers, so that every value that it loads is used several times.
    entries: [register-tiling]
  outer-product:
    term: outer product
    definition: The products of every element of one vector with every element of another. Vectors of 8 values each give 64 multiply-adds for 16 values loaded.
    entries: [register-tiling]
  accumulator:
    term: accumulator
    definition: The running sums of a product or a reduction, usually in fp32. On Hopper those of an output tile stay in registers for the whole main loop.
  fma:
    term: FMA
    also_known_as: [fused multiply-add, FFMA]
    definition: A fused multiply-add, a · b + c in one instruction with one rounding. It counts as two operations, and is `FFMA` in the machine code for fp32.
  mma:
    term: MMA
    also_known_as: [matrix multiply-accumulate]
    definition: A matrix multiply-accumulate, the Tensor Cores' instruction. It adds the product of an M×K and a K×N matrix to an M×N one, for a few fixed shapes such as 16×8×16.
    entries: [matmul-without-tensor-cores, sub-16-mma-dimension]
  mma-sync:
    term: mma.sync
    also_known_as: [HMMA]
    definition: The Tensor Core instruction that a single warp issues, with all its operands in registers. It runs on Hopper too, but cannot reach the peak there.
    entries: [sub-16-mma-dimension]
  wmma:
    term: WMMA
    definition: CUDA C++'s interface to the Tensor Cores, `nvcuda::wmma`, in which a warp loads, multiplies and stores small matrices such as 16×16.
    entries: [matmul-without-tensor-cores]
  wgmma:
    term: wgmma
    also_known_as: [HGMMA, warpgroup MMA]
    definition: Hopper's asynchronous Tensor Core instruction, which four warps issue together, for 64 rows and up to 256 columns. It reads B from shared memory and A from there or from registers, and accumulates in registers.
    entries: [sub-16-mma-dimension, pipeline-driven-low-occupancy]
  fragment:
    term: fragment
    definition: The part of a Tensor Core instruction's operand or result that one thread holds in its registers.
  simt:
    term: SIMT
    definition: Single instruction, multiple threads, which is how a warp executes. In CUTLASS and in kernel names it marks a kernel that uses ordinary multiply-adds and no Tensor Cores.
  swap-ab:
    term: swap-AB
    forms: [swapAB]
    definition: Computing the transpose of a product by exchanging its operands. A small dimension then lies along the Tensor Core instruction's N, which can be as small as 8, and not along its M, which is 64 in wgmma.
    entries: [swap-ab, blind-dataflow-flip, sub-16-mma-dimension]
  queries-on-m:
    term: queries on M
    definition: The usual form of attention's two products, in which the queries are the rows, or M, of the Tensor Core instruction. Its opposite is swap-AB, with the queries along N.
    entries: [blind-dataflow-flip]
    replaces: [upright]
  split-k:
    term: split-K
    definition: Dividing the summed dimension K of a matrix product among several thread blocks, and adding their partial results. It makes more blocks when the output has too few tiles to fill the GPU.
    entries: [split-k]
  stream-k:
    term: Stream-K
    definition: A schedule that gives each SM an equal share of all the iterations of a matrix product, across the borders of tiles. A tile that several SMs worked on is summed afterwards.
    entries: [stream-k, wave-quantization, split-k]
  decoupled-look-back:
    term: decoupled look-back
    definition: A way to compute a prefix sum in one kernel. Each thread block publishes the sum of its own tile, and adds up those of the earlier tiles until it meets one whose sum from the start is known.
    entries: [single-pass-scan]
  sliding-window:
    term: sliding window
    definition: An attention mask under which each query sees only a fixed number of the most recent keys.
    entries: [block-sparse-attention]
  ragged:
    term: ragged
    definition: Said of a size that is not a multiple of the tile, so that the last tile is partly outside the array. Elsewhere it is also said of a batch of sequences of different lengths, which is varlen here.
  autotuning:
    term: autotuning
    forms: [autotuner, autotune]
    definition: Timing several configurations of a kernel, such as its tile sizes, and keeping the fastest for each shape and GPU.
    entries: [adaptive-tile-autotuning]

  # Number formats
  bf16:
    term: bf16
    also_known_as: [bfloat16]
    definition: A 16-bit float with the 8 exponent bits of fp32, and so its range, but only 7 stored bits of mantissa, against 23.
  tf32:
    term: TF32
    definition: The format in which Tensor Cores take fp32 inputs, with 8 exponent bits and 10 of the 23 mantissa bits. The sums stay in fp32.
    entries: [tf32-matmul, matmul-without-tensor-cores]
  dequantization:
    term: dequantization
    forms: [dequantize, dequantizes, dequantizing]
    definition: Turning a value that is stored in a few bits back into a float, usually by subtracting an offset and multiplying by a scale that a group of values shares.
    entries: [weight-only-quantization]
  fp8:
    term: FP8
    also_known_as: [E4M3, E5M2]
    definition: A floating-point format of 8 bits. E4M3 has 4 exponent bits and 3 mantissa bits, and reaches 448. E5M2 has 5 and 2. A scale in fp32 brings the values into that range.
    entries: [fp8-gemm]
  fast-accumulation:
    term: fast accumulation
    definition: Leaving the whole sum of an FP8 product to Hopper's Tensor Cores, which keep about 14 bits of it. The alternative, promotion, adds partial sums in fp32 on the CUDA cores.
    entries: [fp8-gemm]
  denormal:
    term: denormal
    also_known_as: [subnormal]
    definition: A float other than zero that is nearer to zero than the smallest normal one, which is about 1.2e-38 in fp32.
  flush-to-zero:
    term: flush to zero
    also_known_as: [FTZ]
    definition: Treating floats below the normal range, about 1.2e-38 in fp32, as zero. Some functions then need fewer instructions.
    entries: [fast-math-online-softmax]

  # Attention
  head:
    term: attention head
    definition: One of the independent attentions that a layer computes side by side, each with its own queries. The head size is the length of one query or key vector, often 128.
    forms: [head size, head dimension]
  score:
    term: score
    also_known_as: [logit]
    definition: In attention, the scaled dot product of one query and one key. The softmax of a query's scores gives the weights with which the values are summed.
    not_in: [warpgroups score]
  causal-mask:
    term: causal mask
    forms: [causal, causal masking]
    definition: The rule that a token attends only to itself and to earlier tokens. It hides the scores above the diagonal, about half of them.
    entries: [causal-k-loop-split, uniform-causal-masking, causal-program-id-remap]
  flash-attention:
    term: FlashAttention
    forms: [FlashAttention-2, FlashAttention-3, FlashAttention-4]
    definition: Exact attention in one kernel, which walks over the keys a tile at a time and never writes the matrix of scores to global memory. It is also the name of its authors' library.
  rmsnorm:
    term: RMSNorm
    definition: A layer that divides each row by the root of its mean square, and multiplies each column by a learned weight. LayerNorm also subtracts the row's mean first.
    entries: [fused-norm]
  online-softmax:
    term: online softmax
    definition: A softmax that is computed in one pass, a tile at a time. It keeps each row's running maximum and sum, and rescales what it has accumulated whenever the maximum grows.
    entries: [fast-math-online-softmax]
  log-sum-exp:
    term: log-sum-exp
    also_known_as: [LSE]
    definition: The logarithm of the sum of the exponentials of a row's scores. That sum is the softmax's denominator. With the log-sum-exp of each, attention outputs over separate ranges of keys can be merged exactly.
    entries: [split-kv]
  kv-cache:
    term: KV cache
    definition: The keys and values of all the earlier tokens of a sequence, which a language model keeps so that each new token can attend to them.
    entries: [paged-kv-cache, quantized-kv-cache]
  paged-cache:
    term: paged cache
    forms: [paged KV cache]
    definition: A cache of keys and values that is stored in pages of a fixed number of tokens, with a table of each sequence's pages.
    entries: [paged-kv-cache]
  prefill:
    term: prefill
    definition: The pass of a language model over a whole prompt at once, in which attention has as many queries as keys.
  decode:
    term: decode
    forms: [decoding]
    definition: Generating text a token, or a few, at a time. Attention then has very few queries against a long cache of keys and values.
    entries: [split-kv, head-grouping]
  speculative-decoding:
    term: speculative decoding
    definition: Decoding in which a cheaper model drafts several tokens, and the main model checks them all in one pass. Attention then has several new queries for each sequence in place of one.
    entries: [equal-block-split]
  split-kv:
    term: split-KV
    also_known_as: [Flash-Decoding]
    forms: [FlashDecoding]
    definition: Dividing a sequence's keys and values among several thread blocks, and merging their partial attention outputs. It fills the GPU when there are few queries.
    entries: [split-kv]
  gqa:
    term: GQA
    also_known_as: [grouped-query attention]
    definition: Grouped-query attention, in which several query heads share one head of keys and values.
    entries: [head-grouping]
  mqa:
    term: MQA
    also_known_as: [multi-query attention]
    definition: Multi-query attention, in which all query heads share a single head of keys and values.
    entries: [head-grouping]
  mla:
    term: MLA
    also_known_as: [multi-head latent attention]
    definition: Multi-head latent attention, from DeepSeek's models. It caches one compressed vector for each token, here 512 values and 64 more for the position, from which every head's keys and values derive.
    entries: [head-grouping, split-kv]
  latent-path:
    term: latent form
    also_known_as: [absorbed form, latent path]
    forms: [latent cache]
    definition: MLA computed directly on the compressed cache that all heads share, with the key weights applied to the queries and the value weights to the output. It reads far fewer bytes than the decompressed form, and does more arithmetic.
    entries: [equal-block-split]
  decompressed-form:
    term: decompressed form
    definition: MLA computed as ordinary multi-head attention, on each head's own keys and values, which are first made from the compressed cache. It is also called the naive form.
    entries: [equal-block-split]
  two-path:
    term: two-path kernel
    forms: [two-path form, per-head path]
    definition: This book's name for an MLA kernel in which some thread blocks attend to old tokens in the compressed cache (the latent path), and others to new tokens through each head's own keys and values (the per-head path).
    entries: [equal-block-split, independent-tiles]
  combine-gemm:
    term: combine GEMM
    definition: In MLA, the product after attention that takes each head's output from the 512 compressed values to its own 128. It is not the merge of split-KV's partial outputs, which FlashMLA also calls combine.
    entries: [tile-m-one-combine]
  rope:
    term: rotary position embedding
    also_known_as: [RoPE]
    forms: [rotary]
    definition: Encoding a token's position by rotating pairs of elements of its query and key. MLA caches this part of the key, 64 values, beside the compressed vector.
  varlen:
    term: varlen
    definition: A batch of sequences of different lengths, packed end to end without padding, with an array of the offsets at which they start.
    entries: [varlen-load-balancing]
  cu-seqlens:
    term: cu_seqlens
    definition: The cumulative sequence lengths of a batch that is packed end to end. The array starts at 0 and has one more element than there are sequences, so sequence i runs from element i up to element i + 1.
    entries: [varlen-load-balancing]
  tensor-parallelism:
    term: tensor parallelism
    forms: [tensor-parallel]
    definition: Dividing each layer of a model among several GPUs. In attention each GPU gets a share of the heads.

  # Models of speed
  roofline:
    term: roofline
    definition: The model in which a kernel takes at least the longer of two times, its bytes over the memory bandwidth and its operations over the peak rate of arithmetic. A share of the roofline is that least time over the measured one.
  arithmetic-intensity:
    term: arithmetic intensity
    definition: The operations that a kernel does for each byte that it moves to or from memory.
  ridge:
    term: ridge point
    forms: [ridge]
    definition: A GPU's peak rate of arithmetic over its memory bandwidth, in operations for each byte. A kernel that does fewer operations for each byte is limited by memory.
  memory-bound:
    term: memory-bound
    also_known_as: [bandwidth-bound]
    definition: Limited by the rate at which memory delivers bytes, so that less arithmetic would not shorten the kernel.
  compute-bound:
    term: compute-bound
    definition: Limited by the rate of an arithmetic unit, so that moving fewer bytes would not shorten the kernel.
  latency-bound:
    term: latency-bound
    definition: Limited by waiting for results, with too little independent work to keep memory or any arithmetic unit near its peak.
    entries: [pipeline-driven-low-occupancy, vectorized-access]
  in-flight:
    term: in flight
    definition: Said of a load or another operation that has been issued and has not yet finished.
  littles-law:
    term: Little's law
    definition: The work in flight equals the throughput times the latency. To reach a memory's bandwidth, the bytes that are requested and not yet returned must equal that bandwidth times the latency.
    entries: [chasing-occupancy, vectorized-access]
  ilp:
    term: instruction-level parallelism
    also_known_as: [ILP]
    definition: Independent instructions within one thread, which can be in flight together. They hide latency as more warps would.
    entries: [chasing-occupancy]

  # Tools
  ptx:
    term: PTX
    definition: NVIDIA's portable assembly language, which compilers emit and `ptxas` translates to the machine code of one architecture.
  ptxas:
    term: ptxas
    definition: NVIDIA's optimizing assembler, which translates PTX to machine code, allocates the registers and orders the instructions. `nvcc -Xptxas -v` prints its report of registers and spills.
  sass:
    term: SASS
    forms: [disassembly]
    definition: The machine code that an NVIDIA GPU runs, in readable form. `cuobjdump -sass` prints it for a compiled kernel.
  nsight-compute:
    term: Nsight Compute
    also_known_as: [ncu]
    definition: NVIDIA's profiler for what happens inside a kernel, which reads the GPU's hardware counters. By default it runs each kernel alone, several times over.
  nsight-systems:
    term: Nsight Systems
    also_known_as: [nsys]
    definition: NVIDIA's profiler for a whole program, which shows the CPU's calls and the GPU's kernels and copies on one timeline.
  range-replay:
    term: range replay
    definition: A mode of Nsight Compute that profiles a marked range of launches as one unit, and lets its kernels run concurrently. The counters then belong to the whole range, and not to single kernels.
  cublas:
    term: cuBLAS
    definition: NVIDIA's closed-source library of matrix products and other dense linear algebra.
  cutlass:
    term: CUTLASS
    definition: NVIDIA's open-source library of C++ templates from which matrix-product kernels are put together.
  collective-builder:
    term: CollectiveBuilder
    forms: [collective builder]
    definition: The CUTLASS template that puts together a kernel's mainloop or epilogue from a few choices, such as the architecture, data types, tile, cluster and schedule.
  cute-dsl:
    term: CuTe DSL
    definition: CUTLASS's Python language for kernels, in which the author controls each thread, layout, copy and barrier.
  cutile:
    term: cuTile
    definition: NVIDIA's Python language in which a kernel is written as operations on whole tiles. Its compiler chooses the threads' work, the use of shared memory and the barriers.
  triton:
    term: Triton
    definition: A Python language in which a kernel is written for one thread block, as operations on tensors whose sides are powers of two. Its compiler divides them among the threads, and places shared memory and barriers.
    only_with: {Triton: []}
  jit:
    term: JIT
    also_known_as: [just-in-time compiler]
    definition: The part of Triton that compiles a kernel when it is first called. It compiles again for other types and `tl.constexpr` values, and for whether an integer equals 1 or an integer or address is a multiple of 16.
  constexpr:
    term: tl.constexpr
    definition: In Triton, the annotation of an argument whose value is compiled in, so that each value gets a kernel of its own. Block sizes must have it.
  num-warps:
    term: num_warps
    definition: The launch option of Triton that sets the warps in a thread block, 4 by default. They share the block's tensors, so more warps leave fewer values in each thread's registers.
  num-stages:
    term: num_stages
    definition: The option of Triton that sets the depth of a loop's software pipeline. At a launch it is 3 by default and applies to loops with a `tl.dot`, and in `tl.range` it applies to that loop.
  libdevice:
    term: libdevice
    definition: NVIDIA's library of math functions for device code, such as `pow` and `tanh`. CUDA's math functions compile to it, and Triton has a module of that name.
    entries: [slow-math-functions]
  intrinsic:
    term: intrinsic
    definition: A function that the compiler turns directly into one instruction or a few. Those for math, such as `__expf` and `__fdividef`, give up some accuracy or range for speed.
    entries: [slow-math-functions]
  compiler-hint:
    term: compiler hint
    forms: [hint]
    definition: An optional setting that steers a compiler's choices and leaves the meaning of the kernel as it is, such as cuTile's `latency` and `occupancy`. The compiler may ignore it.
    entries: [latency-hints]
    only_with: {hint: [cuTile, compiler]}
  atom:
    term: atom
    definition: In CUTLASS and CuTe DSL, one copy or Tensor Core instruction together with the layout of the threads and values that it works on.
  worker-warp:
    term: worker warp
    definition: In cuTile, a warp that does a tile's arithmetic, as against those that the compiler adds for loading. The hint `num_worker_warps` sets their number.

  # Instructions in SASS
  ldg:
    term: LDG
    definition: The SASS instruction that loads from global memory, as `STG` stores to it. `LDG.E` moves 4 bytes for each thread, `LDG.E.U16` moves 2, and `LDG.E.128` moves 16.
    entries: [vectorized-access]
  lds:
    term: LDS
    definition: The SASS instruction that loads from shared memory, as `STS` stores to it.
    entries: [shared-bank-conflicts]
  ldl:
    term: LDL
    definition: The SASS instruction that loads from local memory, as `STL` stores to it. They come from register spills, or from an array that is indexed at run time.
    entries: [local-memory-arrays, spill-heavy-persistent]
  utmaldg:
    term: UTMALDG
    definition: The SASS instruction that starts a TMA load of a tile from global to shared memory. With `.MULTICAST` it writes to several thread blocks of a cluster.
    entries: [tma-loads, cga]
  atoms:
    term: ATOMS
    definition: The SASS instruction for an atomic operation on shared memory. `ATOMS.POPC.INC` adds the number of the warp's active threads that name each address.
    entries: [contended-atomics]
  hfma2:
    term: HFMA2
    definition: The SASS instruction for two 16-bit fused multiply-adds on a packed pair of values. It is not a matrix product, even where it is spelled `HFMA2.MMA`.
    entries: [matmul-without-tensor-cores]
  dfma:
    term: DFMA
    definition: The SASS instruction for a fused multiply-add in fp64. `DMUL` and `DADD` are the multiplication and the addition.
    entries: [accidental-fp64]
  f2f:
    term: F2F
    definition: The SASS instruction that converts between floating-point formats. `F2F.F64.F32` widens a float to a double.
    entries: [accidental-fp64]
  isetp:
    term: ISETP
    definition: The SASS instruction that compares two integers and sets a predicate, a true-or-false register. `FSETP` does so for floats.
    entries: [uniform-causal-masking]
  fsel:
    term: FSEL
    definition: The SASS instruction that picks one of two floats by a true-or-false register, with no branch.
    entries: [uniform-causal-masking]
  warpgroup-depbar:
    term: WARPGROUP.DEPBAR
    definition: The SASS instruction that waits for earlier wgmma instructions to finish, `wgmma.wait_group` in PTX. One after every `HGMMA` means that the compiler has serialized them.
  acqbulk:
    term: ACQBULK
    definition: The SASS instruction at which a kernel that was launched early waits for the one before it. It comes from `cudaGridDependencySynchronize()`.
    entries: [programmatic-dependent-launch]

  # This book
  anti-pattern:
    term: anti-pattern
    definition: An entry of this book about a fault that makes a kernel slow. Its speed-up is the gain from removing the fault.
  overlay:
    term: language note
    also_known_as: [overlay]
    definition: A page of this book on how an entry's change is written in one kernel language, or on a trap in that language's compiler.
  workload:
    term: workload
    definition: In this book, a problem that kernels solve, such as a matrix product, with its inputs and a reference that their results are checked against.
    only_with: {workload: []}
  variant:
    term: variant
    definition: In this book, one kernel with all its parameters set, as an experiment times it. The two variants of a comparison, "before" and "after", differ by one switch.
  switch:
    term: switch
    definition: In this book, the one setting in which the "before" and "after" kernels of a comparison differ.
    only_with: {switch: []}
    forms: [the switch, our switch]
  speed-up:
    term: speed-up
    definition: The time before a change over the time after it, as the median of many rounds. Above 1 the change is faster, and below 1 slower.
    only_with: {speed-up: []}
  target:
    term: target
    definition: In this book, a measured case in which the change is predicted to pay.
    only_with: {target: [control, confirmed, refuted, verdict, second target, first target]}
  control:
    term: control
    definition: In this book, a measured case in which the change is predicted to gain nothing, or to lose. It tests whether the stated mechanism is the real cause of the gain, and reads "not as predicted" if it gains beyond the noise.
    only_with: {control: [the control, a control, that control, this control, our control, its control, true control, only control, listed control]}
    not_in: [control flow, clock control]
  verdict:
    term: verdict
    definition: What a measurement says of a change. It is "confirmed" if faster beyond the noise floor, "refuted" if slower beyond it, "no effect" if surely within 2% of equal, and otherwise "inconclusive".
  noise-floor:
    term: noise floor
    forms: [the floor, our floor]
    definition: The least difference in time that this book counts as real. It is how far a kernel's time strays from an identical copy's in the same run, and at least 2%.
  peer:
    term: peer
    definition: In this book, an established library's kernel for the same problem, such as cuBLAS's, which is timed in the same run as ours.
  reference-device:
    term: reference device
    definition: The GPU, an H100, on which the figures in this book's sentences were measured unless they name another.
  error-by-norm:
    term: error by norm
    definition: The Euclidean norm of a result's difference from an fp64 reference, over the norm of that reference.
