format: 1
metrics:
  # From the timing run
  registers:
    title: Registers per thread
    unit: count
    resource: registers
    meaning: The registers that each thread gets at launch, as our harness reads them from the loaded kernel.
  local-bytes:
    title: Local memory per thread
    unit: bytes
    resource: local-bytes
    meaning: Each thread's local memory, as our harness reads it from the loaded kernel. It is zero when all values stay in registers.
  shared-bytes:
    title: Shared memory per block
    unit: kibibytes
    resource: shared-bytes
    meaning: A block's static and dynamic shared memory, as our harness reads it from the launch.
  error-by-norm:
    title: Error by norm
    unit: error
    resource: error-by-norm
    meaning: The Euclidean norm of the output's difference from the reference, over the norm of the reference.
  worst-error:
    title: Error of the worst element
    unit: error
    resource: worst-error
    meaning: The largest error of one element, over the sum of its expected magnitude and the root mean square of the expected values.

  # Time and launch
  duration:
    title: Duration under the profiler
    unit: nanoseconds
    counter: gpu__time_duration.sum
    names: [gpu__time_duration.avg, Duration]
    meaning: The kernel's time by itself. By default the profiler empties the caches and fixes the clocks, so it can differ from the time in your program.
    on_screen: {name: Duration, section: GPU Speed Of Light Throughput}
  sm-clock:
    title: SM clock during the kernel
    unit: hertz
    counter: sm__cycles_elapsed.avg.per_second
    names: [gpc__cycles_elapsed.avg.per_second, SM Frequency]
    meaning: The mean clock of the SMs while the kernel ran. It falls when the card is short of power.
    on_screen: {name: SM Frequency, section: GPU Speed Of Light Throughput}
  elapsed-cycles:
    title: Elapsed cycles
    unit: count
    counter: sm__cycles_elapsed.avg
    names: [gpc__cycles_elapsed.max, sm__cycles_elapsed.max, Elapsed Cycles]
    formulas: [duration * sm_clock / 1000000000]
    meaning: The kernel's time in cycles of an SM's clock.
    on_screen: {name: Elapsed Cycles, section: GPU Speed Of Light Throughput}
  active-cycles:
    title: Active cycles, mean SM
    unit: count
    counter: sm__cycles_active.avg
    names: [SM Active Cycles, Average SM Active Cycles]
    meaning: The cycles in which an SM had at least one resident warp, as the mean over all SMs.
    on_screen: {name: SM Active Cycles, section: GPU Speed Of Light Throughput}
  active-cycles-most:
    title: Active cycles, busiest SM
    unit: count
    counter: sm__cycles_active.max
    meaning: The active cycles of the SM that had work for longest. Far above the mean, a few blocks run on after the rest.
    on_screen: {name: "SM Active Cycles, Max", section: GPU and Memory Workload Distribution}
  active-cycles-least:
    title: Active cycles, idlest SM
    unit: count
    counter: sm__cycles_active.min
    meaning: The active cycles of the SM that had work for the shortest time. Near zero, some SM got no block.
    on_screen: {name: "SM Active Cycles, Min", section: GPU and Memory Workload Distribution}
  grid-size:
    title: Blocks in the grid
    unit: count
    counter: launch__grid_size
    names: [Grid Size]
    meaning: The number of thread blocks that were launched.
    on_screen: {name: Grid Size, section: Launch Statistics}
  block-size:
    title: Threads per block
    unit: count
    counter: launch__block_size
    combine: max
    names: [Block Size]
    meaning: The number of threads in each block.
    on_screen: {name: Block Size, section: Launch Statistics}
  block-height:
    title: Threads along a block's y
    unit: count
    names: [launch__block_dim_y]
    meaning: The second dimension of a block. Triton always leaves it at 1.
  cluster-size:
    title: Blocks per cluster
    unit: count
    counter: launch__cluster_size
    no_counter_on: &before-hopper [sm_70, sm_75, sm_80, sm_86, sm_87, sm_88, sm_89]
    zero_without: clusters
    combine: max
    names: [Cluster Size]
    meaning: The number of blocks in each cluster, or 0 for a launch without clusters.
    on_screen: {name: Cluster Size, section: Launch Statistics}
  sm-count:
    title: SMs
    unit: count
    counter: launch__sm_count
    combine: max
    names: [device__attribute_multiprocessor_count, "# SMs"]
    meaning: The number of SMs that the launch could use.
    on_screen: {name: "# SMs", section: Launch Statistics}
  waves:
    title: Waves
    unit: ratio
    counter: launch__waves_per_multiprocessor
    names: [Waves Per SM]
    meaning: The grid's size over the blocks that the GPU holds at once. Just above a small whole number, the last wave is nearly empty.
    on_screen: {name: Waves Per SM, section: Launch Statistics}
  launch-registers:
    title: Registers per thread, by the profiler
    unit: count
    counter: launch__registers_per_thread
    combine: max
    names: [Registers Per Thread]
    logged: registers
    meaning: The registers that each thread gets at launch, at most 255. It is a cap that the compiler kept to, and does not show whether the kernel spills.
    on_screen: {name: Registers Per Thread, section: Launch Statistics}
  launch-shared-bytes:
    title: Shared memory per block, by the profiler
    unit: kibibytes
    counter: launch__shared_mem_per_block
    combine: max
    meaning: All the shared memory of a block, which is static, dynamic and the driver's.

  # Occupancy
  blocks-by-registers:
    title: Blocks per SM that registers allow
    unit: count
    counter: launch__occupancy_limit_registers
    combine: max
    names: [Block Limit Registers]
    meaning: How many blocks would fit on an SM if registers were the only limit.
    on_screen: {name: Block Limit Registers, section: Occupancy}
  blocks-by-shared:
    title: Blocks per SM that shared memory allows
    unit: count
    counter: launch__occupancy_limit_shared_mem
    combine: max
    names: [Block Limit Shared Mem]
    meaning: How many blocks would fit on an SM if shared memory were the only limit.
    on_screen: {name: Block Limit Shared Mem, section: Occupancy}
  blocks-by-warps:
    title: Blocks per SM that warp slots allow
    unit: count
    counter: launch__occupancy_limit_warps
    combine: max
    names: [Block Limit Warps]
    meaning: How many blocks would fit on an SM if its greatest number of warps were the only limit.
    on_screen: {name: Block Limit Warps, section: Occupancy}
  blocks-by-slots:
    title: Blocks per SM that block slots allow
    unit: count
    counter: launch__occupancy_limit_blocks
    combine: max
    names: [Block Limit SM]
    meaning: The most blocks that an SM holds, however small they are.
    on_screen: {name: Block Limit SM, section: Occupancy}
  theoretical-occupancy:
    title: Theoretical occupancy
    unit: percent
    counter: sm__maximum_warps_per_active_cycle_pct
    names: [Theoretical Occupancy]
    meaning: The warps that fit on an SM with this kernel's registers, shared memory and block size, as a share of the most that it can hold.
    on_screen: {name: Theoretical Occupancy, section: Occupancy}
  achieved-occupancy:
    title: Achieved occupancy
    unit: percent
    counter: sm__warps_active.avg.pct_of_peak_sustained_active
    names: [Achieved Occupancy]
    meaning: The mean resident warps of an SM while it had any, as a share of the most that it can hold. It does not show idle SMs.
    on_screen: {name: Achieved Occupancy, section: Occupancy}
  eligible-warps:
    title: Eligible warps per scheduler
    unit: ratio
    counter: smsp__warps_eligible.avg.per_cycle_active
    names: [Eligible Warps Per Scheduler]
    meaning: How many of a scheduler's warps are ready to issue in the mean cycle. Far under 1, it mostly has nothing to issue.
    on_screen: {name: Eligible Warps Per Scheduler, section: Scheduler Statistics}
  issue-utilization:
    title: Issue slots in use
    unit: percent
    counter: smsp__issue_active.avg.pct_of_peak_sustained_active
    names:
      - sm__inst_issued.avg.pct_of_peak_sustained_active
      - One or More Eligible
      - Issue Slots Busy
    meaning: The share of cycles in which a warp scheduler issues an instruction. Near 100%, only fewer instructions can help.
    on_screen: {name: One or More Eligible, section: Scheduler Statistics}

  # Pipes
  sm-throughput:
    title: SM throughput
    unit: percent
    counter: sm__throughput.avg.pct_of_peak_sustained_elapsed
    names: [Compute (SM) Throughput, "Compute (SM) [%]", "SM [%]"]
    meaning: The busiest of the SM's units for issuing and executing instructions, as a share of its peak. The load/store pipe is one of them, so a high figure need not mean arithmetic.
    on_screen: {name: Compute (SM) Throughput, section: GPU Speed Of Light Throughput}
  tensor-utilization:
    title: Tensor Core utilization
    unit: percent
    counter: sm__pipe_tensor_cycles_active.avg.pct_of_peak_sustained_elapsed
    zero_without: tensor-cores
    names:
      - sm__pipe_tensor_cycles_active.avg.pct_of_peak_sustained_active
      - sm__pipe_tensor_cycles_active_v2.avg.pct_of_peak_sustained_elapsed
      - sm__pipe_tensor_cycles_active_v2.avg.pct_of_peak_sustained_active
      - sm__pipe_tensor_op_hmma_cycles_active.avg.pct_of_peak_sustained_elapsed
      - sm__pipe_tensor_op_hmma_cycles_active.avg.pct_of_peak_sustained_active
    advice:
      - "Tensor is the highest-utilized pipeline (#%)"
      - "Tensor (FP) is the highest-utilized pipeline (#%)"
      - "Shared is the highest-utilized pipeline (#%)*dominated by its Tensor"
    meaning: The share of cycles in which the Tensor Cores work. Products of padding count too.
    on_screen: {name: Tensor (All), section: "Compute Workload Analysis, Pipe Utilization"}
  tensor-bf16-operations:
    title: Tensor Core bf16 operations
    unit: count
    counter: sm__ops_path_tensor_src_bf16_dst_fp32.sum
    no_counter_on: &before-ampere [sm_70, sm_75]
    zero_without: bf16-mma
    meaning: The operations that Tensor Cores did on bf16 inputs with fp32 sums, two for each multiply-add. More than the problem needs means padding or masked tiles.
  tensor-fp16-operations:
    title: Tensor Core fp16 operations
    unit: count
    counter: sm__ops_path_tensor_src_fp16.sum
    no_counter_on: &all-but-hopper [sm_70, sm_75, sm_80, sm_86, sm_87, sm_88, sm_89, sm_100, sm_103, sm_110, sm_120, sm_121]
    meaning: The operations that Tensor Cores did on fp16 inputs, two for each multiply-add.
  tensor-tf32-operations:
    title: Tensor Core TF32 operations
    unit: count
    counter: sm__ops_path_tensor_src_tf32_dst_fp32.sum
    no_counter_on: *before-ampere
    meaning: The operations that Tensor Cores did on TF32 inputs, two for each multiply-add.
  fma-utilization:
    title: FMA pipe utilization
    unit: percent
    counter: sm__pipe_fma_cycles_active.avg.pct_of_peak_sustained_active
    names:
      - sm__pipe_fma_cycles_active.avg.pct_of_peak_sustained_elapsed
      - sm__inst_executed_pipe_fma.avg.pct_of_peak_sustained_active
    advice: ["FMA is the highest-utilized pipeline (#%)"]
    meaning: The share of cycles in which the pipe for fp32 arithmetic and integer multiplication works.
    on_screen: {name: FMA, section: "Compute Workload Analysis, Pipe Utilization"}
  alu-utilization:
    title: ALU pipe utilization
    unit: percent
    counter: sm__pipe_alu_cycles_active.avg.pct_of_peak_sustained_active
    names:
      - sm__pipe_alu_cycles_active.avg.pct_of_peak_sustained_elapsed
      - sm__inst_executed_pipe_alu.avg.pct_of_peak_sustained_active
    advice: ["ALU is the highest-utilized pipeline (#%)"]
    meaning: The share of cycles in which the pipe for integer additions, logic, comparisons and selections works.
    on_screen: {name: ALU, section: "Compute Workload Analysis, Pipe Utilization"}
  fp64-utilization:
    title: FP64 pipe utilization
    unit: percent
    counter: sm__pipe_fp64_cycles_active.avg.pct_of_peak_sustained_active
    names:
      - sm__pipe_fp64_cycles_active.avg.pct_of_peak_sustained_elapsed
      - sm__inst_executed_pipe_fp64.avg.pct_of_peak_sustained_active
    advice:
      - "FP64 is the highest-utilized pipeline (#%)"
      - "#% of its FP64 peak"
      - "#% of its fp64 peak"
    meaning: The share of cycles in which the pipe for double precision works. It should be near zero in a kernel that is meant to be fp32.
    on_screen: {name: FP64, section: "Compute Workload Analysis, Pipe Utilization"}
  special-function-utilization:
    title: Special-function pipe utilization
    unit: percent
    counter: sm__inst_executed_pipe_xu.avg.pct_of_peak_sustained_active
    names: [sm__inst_executed_pipe_xu.avg.pct_of_peak_sustained_elapsed]
    meaning: The use of the pipe for exponentials, reciprocals, square roots and many type conversions, as a share of its peak.
    on_screen: {name: XU, section: "Compute Workload Analysis, Pipe Utilization"}
  lsu-utilization:
    title: Load/store pipe utilization
    unit: percent
    counter: sm__inst_executed_pipe_lsu.avg.pct_of_peak_sustained_active
    names:
      - sm__inst_executed_pipe_lsu.avg.pct_of_peak_sustained_elapsed
      - sm__memory_throughput.avg.pct_of_peak_sustained_elapsed
      - Mem Pipes Busy
    meaning: The use of the pipe that issues loads, stores, atomics and shuffles, as a share of its peak.
    on_screen: {name: LSU, section: "Compute Workload Analysis, Pipe Utilization"}
  adu-utilization:
    title: Address divergence unit utilization
    unit: percent
    counter: sm__inst_executed_pipe_adu.avg.pct_of_peak_sustained_active
    meaning: The use of the unit that handles indexed constant loads, indirect branches and barriers, as a share of its peak.
    on_screen: {name: ADU, section: "Compute Workload Analysis, Pipe Utilization"}
  constant-cache-utilization:
    title: Indexed constant cache utilization
    unit: percent
    counter: idc__request_cycles_active.avg.pct_of_peak_sustained_elapsed
    meaning: The share of cycles in which the cache for indexed constant loads serves a request. It serves one address of a warp at a time.
    on_screen: {name: "IDC: Request Cycles Active", section: "GPU Speed Of Light Throughput, Breakdown"}

  # Instructions
  instructions:
    title: Warp instructions executed
    unit: count
    counter: smsp__inst_executed.sum
    names: [sm__inst_executed.sum, inst_executed, Executed Instructions]
    meaning: All the instructions that the kernel's warps executed.
    on_screen: {name: Executed Instructions, section: Instruction Statistics}
  active-threads:
    title: Active threads per instruction
    unit: ratio
    counter: smsp__thread_inst_executed_per_inst_executed.ratio
    names: [Avg. Active Threads Per Warp]
    meaning: How many of a warp's 32 threads are on the path of the mean instruction. Divergent branches and partly filled warps lower it.
    on_screen: {name: Avg. Active Threads Per Warp, section: Warp State Statistics}
  predicated-threads:
    title: Threads not predicated off, per instruction
    unit: ratio
    counter: smsp__thread_inst_executed_pred_on_per_inst_executed.ratio
    names: [Avg. Not Predicated Off Threads Per Warp]
    meaning: The active threads of the mean instruction, less those that a predicate switches off.
    on_screen: {name: Avg. Not Predicated Off Threads Per Warp, section: Warp State Statistics}
  branches:
    title: Branch instructions
    unit: count
    counter: smsp__inst_executed_op_branch.sum
    names: [Branch Instructions]
    meaning: The branches that were executed, divergent or not.
    on_screen: {name: Branch Instructions, section: Source Counters}
  ffma-rate:
    title: fp32 multiply-adds in a cycle
    unit: ratio
    counter: smsp__sass_thread_inst_executed_op_ffma_pred_on.sum.per_cycle_elapsed
    meaning: The `FFMA` instructions that threads execute in a mean cycle, over the whole GPU.
  fadd-rate:
    title: fp32 additions in a cycle
    unit: ratio
    counter: smsp__sass_thread_inst_executed_op_fadd_pred_on.sum.per_cycle_elapsed
    meaning: The `FADD` instructions that threads execute in a mean cycle, over the whole GPU.
  fmul-rate:
    title: fp32 multiplications in a cycle
    unit: ratio
    counter: smsp__sass_thread_inst_executed_op_fmul_pred_on.sum.per_cycle_elapsed
    meaning: The `FMUL` instructions that threads execute in a mean cycle, over the whole GPU.
  hfma-rate:
    title: Half-precision multiply-adds in a cycle
    unit: ratio
    counter: smsp__sass_thread_inst_executed_op_hfma_pred_on.sum.per_cycle_elapsed
    meaning: The `HFMA` instructions that threads execute in a mean cycle, over the whole GPU.
  dfma-rate:
    title: fp64 multiply-adds in a cycle
    unit: ratio
    counter: smsp__sass_thread_inst_executed_op_dfma_pred_on.sum.per_cycle_elapsed
    meaning: The `DFMA` instructions that threads execute in a mean cycle, over the whole GPU.
  shared-loads:
    title: Shared-memory load instructions
    unit: count
    counter: smsp__sass_inst_executed_op_shared_ld.sum
    names: [smsp__inst_executed_op_shared_ld.sum, sass__inst_executed_shared_loads]
    meaning: The loads from shared memory that warps executed.
  shared-stores:
    title: Shared-memory store instructions
    unit: count
    counter: smsp__sass_inst_executed_op_shared_st.sum
    names: [smsp__inst_executed_op_shared_st.sum, sass__inst_executed_shared_stores]
    meaning: The stores to shared memory that warps executed.
  tma-loads:
    title: TMA load instructions
    unit: count
    counter: smsp__inst_executed_op_tma_ld.sum
    no_counter_on: *before-hopper
    zero_without: tma
    meaning: The tile loads that were handed to TMA. Zero means that the kernel loads some other way.
  async-copies:
    title: cp.async instructions
    unit: count
    counter: smsp__inst_executed_op_ldgsts.sum
    no_counter_on: *before-ampere
    zero_without: cp-async
    meaning: The `cp.async` copies from global to shared memory, which are `LDGSTS` in the machine code.
  shared-atomics:
    title: Shared-memory atomic instructions
    unit: count
    counter: smsp__inst_executed_op_shared_atom.sum
    meaning: Atomics on shared memory, counted once for each warp.
    on_screen: {name: "Shared Atomic, Instructions", section: "Memory Workload Analysis, Shared Memory table"}

  # DRAM and L2
  memory-throughput:
    title: Busiest memory unit
    unit: percent
    counter: gpu__compute_memory_throughput.avg.pct_of_peak_sustained_elapsed
    names: [Memory Throughput, "Memory [%]"]
    meaning: The busiest part of the whole memory system, as a share of its peak. That may be L1, shared memory or L2 as well as DRAM.
    on_screen: {name: Memory Throughput, section: GPU Speed Of Light Throughput}
  dram-throughput:
    title: DRAM throughput
    unit: percent
    counter: gpu__dram_throughput.avg.pct_of_peak_sustained_elapsed
    no_counter_on: &integrated [sm_87, sm_88, sm_110, sm_121]
    # A memory unit that is busier than both caches. Otherwise this divides by zero, and stays unknown.
    stand_ins: ["memory_throughput / (memory_throughput > max(l1_throughput, l2_throughput) + 2)"]
    names: [dram__throughput.avg.pct_of_peak_sustained_elapsed, DRAM Throughput, SOL DRAM, SOL FB]
    meaning: The traffic to and from the GPU's main memory, as a share of its peak. Even a plain copy stays somewhat short of it.
    on_screen: {name: DRAM Throughput, section: GPU Speed Of Light Throughput}
  dram-read-bytes:
    title: Bytes read from DRAM
    unit: bytes
    counter: dram__bytes_read.sum
    counter_on: {sm_120: dram__bytes_op_read.sum}
    no_counter_on: *integrated
    stand_ins:
      - l2_read_bytes * (1 - l2_hit_rate / 100)
      - l2_to_sm_bytes * (1 - l2_hit_rate / 100)
    meaning: All that L2 fetched from main memory. More than the inputs' size means that they were read again, or that parts of sectors went unused.
    on_screen: {name: "Load, Bytes", section: "Memory Workload Analysis, Device Memory table"}
  dram-write-bytes:
    title: Bytes written to DRAM
    unit: bytes
    counter: dram__bytes_write.sum
    counter_on: {sm_120: dram__bytes_op_write.sum}
    no_counter_on: *integrated
    meaning: All that L2 wrote back to main memory. Writes that are still in L2 when the kernel ends are not counted.
    on_screen: {name: "Store, Bytes", section: "Memory Workload Analysis, Device Memory table"}
  l2-throughput:
    title: L2 throughput
    unit: percent
    counter: lts__throughput.avg.pct_of_peak_sustained_elapsed
    names: [L2 Cache Throughput, SOL L2 Cache, SOL L2]
    meaning: The busiest part of the L2 cache, as a share of its peak.
    on_screen: {name: L2 Cache Throughput, section: GPU Speed Of Light Throughput}
  l2-hit-rate:
    title: L2 hit rate
    unit: percent
    counter: lts__t_sector_hit_rate.pct
    names: [L2 Hit Rate]
    meaning: The share of the sectors asked of L2 that it held. Data that is read once must miss, so a low rate is a fault only if the kernel rereads.
    on_screen: {name: L2 Hit Rate, section: Memory Workload Analysis}
  l2-sectors:
    title: L2 sectors accessed
    unit: count
    counter: lts__t_sectors.sum
    meaning: The 32-byte sectors that L2 was asked for, by all reads, writes and atomics.
    on_screen: {name: "GPU Total, Sectors", section: "Memory Workload Analysis, L2 Cache table"}
  l2-read-bytes:
    title: Bytes that L2 read for SMs
    unit: bytes
    scale: 32
    counter: lts__t_sectors_srcunit_tex_op_read.sum
    meaning: What L2 read in answer to the SMs' loads. Multicast and the L2 request coalescer make it less than what the SMs receive.
    on_screen: {name: "L1/TEX Load, Bytes", section: "Memory Workload Analysis, L2 Cache table"}
  l2-to-sm-bytes:
    title: Bytes that SMs received
    unit: bytes
    counter: l1tex__m_xbar2l1tex_read_bytes.sum
    meaning: What arrived in the SMs from L2. A tile counts once for each SM that gets it.
  l2-write-utilization:
    title: Sectors that SMs wrote to L2, share of peak
    unit: percent
    counter: lts__t_sectors_srcunit_tex_op_write.sum.pct_of_peak_sustained_elapsed
    meaning: The sectors that SMs stored to L2, as a share of the most that L2 could take.
    on_screen: {name: "L1/TEX Store, % Peak", section: "Memory Workload Analysis, L2 Cache table"}
  l2-atomic-utilization:
    title: L2 atomic unit, mean slice
    unit: percent
    counter: lts__d_atomic_input_cycles_active.avg.pct_of_peak_sustained_elapsed
    meaning: The share of cycles in which an L2 slice's atomic unit takes input, as the mean over all slices.
  l2-atomic-utilization-most:
    title: L2 atomic unit, busiest slice
    unit: percent
    counter: lts__d_atomic_input_cycles_active.max.pct_of_peak_sustained_elapsed
    meaning: The share of cycles in which the atomic unit of the busiest L2 slice takes input. One hot address shows here and in no mean.

  # L1, local and shared memory
  l1-throughput:
    title: L1 throughput
    unit: percent
    counter: l1tex__throughput.avg.pct_of_peak_sustained_elapsed
    names:
      - l1tex__throughput.avg.pct_of_peak_sustained_active
      - L1/TEX Cache Throughput
      - SOL L1/TEX Cache
      - SOL TEX
    meaning: The busiest part of L1, as a share of its peak. Shared memory is the same unit, and counts here too.
    on_screen: {name: L1/TEX Cache Throughput, section: GPU Speed Of Light Throughput}
  l1-hit-rate:
    title: L1 hit rate
    unit: percent
    counter: l1tex__t_sector_hit_rate.pct
    names: [L1/TEX Hit Rate, L1 Hit Rate]
    meaning: The share of the sectors asked of L1 that it held.
    on_screen: {name: L1/TEX Hit Rate, section: Memory Workload Analysis}
  global-load-requests:
    title: Global load requests
    unit: count
    counter: l1tex__t_requests_pipe_lsu_mem_global_op_ld.sum
    meaning: Loads from global memory, counted once for each warp.
    on_screen: {name: "Global Load, Requests", section: "Memory Workload Analysis, L1/TEX Cache table"}
  global-load-sectors:
    title: Global load sectors
    unit: count
    counter: l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum
    meaning: The sectors that loads from global memory touched. The ideal is 4 for each request of 4-byte values, and 16 for 16-byte ones.
    on_screen: {name: "Global Load, Sectors", section: "Memory Workload Analysis, L1/TEX Cache table"}
  global-store-requests:
    title: Global store requests
    unit: count
    counter: l1tex__t_requests_pipe_lsu_mem_global_op_st.sum
    meaning: Stores to global memory, counted once for each warp.
    on_screen: {name: "Global Store, Requests", section: "Memory Workload Analysis, L1/TEX Cache table"}
  global-store-sectors:
    title: Global store sectors
    unit: count
    counter: l1tex__t_sectors_pipe_lsu_mem_global_op_st.sum
    meaning: The sectors that stores to global memory touched. L1 passes each on to L2.
    on_screen: {name: "Global Store, Sectors", section: "Memory Workload Analysis, L1/TEX Cache table"}
  global-atomic-requests:
    title: Global atomic requests
    unit: count
    counter: l1tex__t_requests_pipe_lsu_mem_global_op_atom.sum
    meaning: Atomics on global memory that return the old value, counted once for each warp.
    on_screen: {name: "Global Atomic, Requests", section: "Memory Workload Analysis, L1/TEX Cache table"}
  global-atomic-sectors:
    title: Global atomic sectors
    unit: count
    counter: l1tex__t_sectors_pipe_lsu_mem_global_op_atom.sum
    meaning: The sectors that atomics which return a value sent to L2.
    on_screen: {name: "Global Atomic, Sectors", section: "Memory Workload Analysis, L1/TEX Cache table"}
  global-reduction-requests:
    title: Global reduction requests
    unit: count
    counter: l1tex__t_requests_pipe_lsu_mem_global_op_red.sum
    meaning: Atomics on global memory that return nothing, counted once for each warp.
    on_screen: {name: "Global Reduction, Requests", section: "Memory Workload Analysis, L1/TEX Cache table"}
  global-reduction-sectors:
    title: Global reduction sectors
    unit: count
    counter: l1tex__t_sectors_pipe_lsu_mem_global_op_red.sum
    meaning: The sectors that atomics which return nothing sent to L2.
    on_screen: {name: "Global Reduction, Sectors", section: "Memory Workload Analysis, L1/TEX Cache table"}
  local-load-requests:
    title: Local load requests
    unit: count
    counter: l1tex__t_requests_pipe_lsu_mem_local_op_ld.sum
    names: [smsp__sass_inst_executed_op_local_ld.sum, smsp__inst_executed_op_local_ld.sum]
    meaning: Loads from local memory, counted once for each warp.
    on_screen: {name: "Local Load, Requests", section: "Memory Workload Analysis, L1/TEX Cache table"}
  local-load-sectors:
    title: Local load sectors
    unit: count
    counter: l1tex__t_sectors_pipe_lsu_mem_local_op_ld.sum
    meaning: The 32-byte sectors that loads from local memory touched.
    on_screen: {name: "Local Load, Sectors", section: "Memory Workload Analysis, L1/TEX Cache table"}
  local-store-requests:
    title: Local store requests
    unit: count
    counter: l1tex__t_requests_pipe_lsu_mem_local_op_st.sum
    names: [smsp__sass_inst_executed_op_local_st.sum, smsp__inst_executed_op_local_st.sum]
    meaning: Stores to local memory, counted once for each warp.
    on_screen: {name: "Local Store, Requests", section: "Memory Workload Analysis, L1/TEX Cache table"}
  local-store-sectors:
    title: Local store sectors
    unit: count
    counter: l1tex__t_sectors_pipe_lsu_mem_local_op_st.sum
    meaning: The 32-byte sectors that stores to local memory touched.
    on_screen: {name: "Local Store, Sectors", section: "Memory Workload Analysis, L1/TEX Cache table"}
  local-load-utilization:
    title: Local load requests, share of peak
    unit: percent
    counter: l1tex__t_requests_pipe_lsu_mem_local_op_ld.sum.pct_of_peak_sustained_elapsed
    meaning: Loads from local memory, as a share of the most requests that L1 could take.
  global-load-bytes-per-sector:
    title: Bytes used per sector, global loads
    unit: ratio
    counter: smsp__sass_average_data_bytes_per_sector_mem_global_op_ld.ratio
    meaning: How many of a loaded sector's 32 bytes the warp used. It is 4 for a float that is alone in its sector.
  global-store-bytes-per-sector:
    title: Bytes used per sector, global stores
    unit: ratio
    counter: smsp__sass_average_data_bytes_per_sector_mem_global_op_st.ratio
    meaning: How many of a stored sector's 32 bytes the warp wrote.
  shared-load-wavefronts:
    title: Shared load wavefronts
    unit: count
    counter: l1tex__data_pipe_lsu_wavefronts_mem_shared_op_ld.sum
    meaning: The passes that loads from shared memory took. The ideal is one for each 4-byte load of a warp.
    on_screen: {name: "Shared Load, Wavefronts", section: "Memory Workload Analysis, Shared Memory table"}
  shared-load-conflicts:
    title: Shared load bank conflicts
    unit: count
    counter: l1tex__data_bank_conflicts_pipe_lsu_mem_shared_op_ld.sum
    meaning: The extra passes that loads took. A few are counted even in a perfect layout.
    on_screen: {name: "Shared Load, Bank Conflicts", section: "Memory Workload Analysis, Shared Memory table"}
  shared-store-wavefronts:
    title: Shared store wavefronts
    unit: count
    counter: l1tex__data_pipe_lsu_wavefronts_mem_shared_op_st.sum
    meaning: The passes that stores to shared memory took.
    on_screen: {name: "Shared Store, Wavefronts", section: "Memory Workload Analysis, Shared Memory table"}
  shared-store-conflicts:
    title: Shared store bank conflicts
    unit: count
    counter: l1tex__data_bank_conflicts_pipe_lsu_mem_shared_op_st.sum
    meaning: The extra passes that stores took, without those of `cp.async`.
    on_screen: {name: "Shared Store, Bank Conflicts", section: "Memory Workload Analysis, Shared Memory table"}
  async-copy-conflicts:
    title: Bank conflicts of cp.async
    unit: count
    counter: l1tex__data_bank_conflicts_pipe_lsu_mem_shared_op_ldgsts.sum
    no_counter_on: [sm_70, sm_75, sm_86, sm_88]
    zero_without: cp-async
    meaning: The extra passes that `cp.async` took to write to shared memory.
  shared-utilization:
    title: Shared-memory wavefronts, share of peak
    unit: percent
    counter: l1tex__data_pipe_lsu_wavefronts_mem_shared.sum.pct_of_peak_sustained_elapsed
    meaning: The share of cycles in which shared memory serves a wavefront.
    on_screen: {name: "Total, % Peak", section: "Memory Workload Analysis, Shared Memory table"}

  # Stalls, in warp cycles per issued instruction
  cycles-per-instruction:
    title: Warp cycles per issued instruction
    unit: ratio
    counter: smsp__average_warp_latency_per_inst_issued.ratio
    names: [Warp Cycles Per Issued Instruction]
    meaning: The mean cycles from one instruction of a warp to its next. The stall reasons add up to this figure.
    on_screen: {name: Warp Cycles Per Issued Instruction, section: Warp State Statistics}
  stall-long-scoreboard:
    title: Stalled, waiting for global or local memory
    unit: ratio
    counter: smsp__average_warps_issue_stalled_long_scoreboard_per_issue_active.ratio
    advice: ["# cycles being stalled waiting for a scoreboard dependency on a L1TEX"]
    meaning: The warp needs the result of an access to global or local memory that has not come back. It is the most common reason. Kernels that load only through TMA show it too, we think for their waits at an mbarrier.
    on_screen: {name: Stall Long Scoreboard, section: Warp State Statistics}
    addressed_by:
      vectorized-access: each thread has only one narrow load in flight
      uncoalesced-access: a warp's addresses are scattered over many sectors
      pipeline-driven-low-occupancy: a loop loads a tile and then waits for it
      shared-memory-tiling: an inner loop reads reused data from global memory
      tma-loads: tiles reach shared memory through registers
      latency-hints: a tile compiler fetches too little ahead
      swizzle: tiles that blocks share miss L2
      local-memory-arrays: the loads are from an array in local memory
      spill-heavy-persistent: the loads bring back spilled registers
      contended-atomics: the loads queue behind atomics on a few addresses
    otherwise: Nothing needs doing if DRAM is near its peak.
  stall-short-scoreboard:
    title: Stalled, waiting for shared memory
    unit: ratio
    counter: smsp__average_warps_issue_stalled_short_scoreboard_per_issue_active.ratio
    meaning: The warp needs the result of a shared-memory access, a shuffle or a special function such as an exponential.
    on_screen: {name: Stall Short Scoreboard, section: Warp State Statistics}
    addressed_by:
      shared-bank-conflicts: each access takes several wavefronts
      register-tiling: each value from shared memory is used only once
      accidental-fp64: the results are conversions to or from fp64
      fast-math-online-softmax: exact division and exponentials fill the loop
  stall-barrier:
    title: Stalled, at a barrier
    unit: ratio
    counter: smsp__average_warps_issue_stalled_barrier_per_issue_active.ratio
    advice: ["# cycles being stalled waiting for sibling warps at a CTA barrier"]
    meaning: The warp has reached a barrier, such as `__syncthreads()`, and waits for other warps of its block. The cause is whatever makes those late.
    on_screen: {name: Stall Barrier, section: Warp State Statistics}
    addressed_by:
      warp-shuffle-reduction: a reduction has a barrier at every level
      pipeline-driven-low-occupancy: the whole block waits for each tile to load
      warp-divergence: some warps run several paths before the barrier
      blind-large-tile-port: spills make the compiler wait after every wgmma
    otherwise: In a warp-specialized kernel it is often the largest reason, and needs no action if the Tensor Cores are busy.
  stall-lg-throttle:
    title: Stalled, global queue full
    unit: ratio
    counter: smsp__average_warps_issue_stalled_lg_throttle_per_issue_active.ratio
    meaning: The queue for local and global (LG) memory instructions is full, because they come faster than L1 can take them.
    on_screen: {name: Stall LG Throttle, section: Warp State Statistics}
    addressed_by:
      uncoalesced-access: each access touches many sectors, above all a store
      local-memory-arrays: the accesses are to an array in local memory
      spill-heavy-persistent: the accesses are spills
      shared-memory-tiling: the same data is loaded many times
      vectorized-access: many narrow accesses could be a few wide ones
      contended-atomics: the accesses are atomics on a few addresses
  stall-mio-throttle:
    title: Stalled, shared-memory queue full
    unit: ratio
    counter: smsp__average_warps_issue_stalled_mio_throttle_per_issue_active.ratio
    meaning: The queue for shared-memory instructions, special functions and conversions is full. MIO stands for memory input/output.
    on_screen: {name: Stall MIO Throttle, section: Warp State Statistics}
    addressed_by:
      shared-bank-conflicts: conflicts make each access slow
      register-tiling: there is about one shared load for each FMA
      accidental-fp64: conversions to and from fp64 fill the queue
      matmul-without-tensor-cores: a 16-bit product reads its operands for FMAs
  stall-math-pipe-throttle:
    title: Stalled, math pipe busy
    unit: ratio
    counter: smsp__average_warps_issue_stalled_math_pipe_throttle_per_issue_active.ratio
    meaning: The pipe that the next instruction needs is busy. Pipe Utilization shows which one.
    on_screen: {name: Stall Math Pipe Throttle, section: Warp State Statistics}
    addressed_by:
      matmul-without-tensor-cores: it is the FMA pipe, in a matrix product
      accidental-fp64: it is the fp64 pipe, in code that is meant to be fp32
      warp-divergence: few threads of each instruction are active
      uniform-causal-masking: it is the ALU, which masks every score
    otherwise: If that pipe does the work that you want done, the kernel is at its limit and needs no action.
  stall-wait:
    title: Stalled, fixed latency
    unit: ratio
    counter: smsp__average_warps_issue_stalled_wait_per_issue_active.ratio
    meaning: The next instruction needs the result of one with a fixed latency, such as the four cycles of an FMA. Every kernel has some.
    on_screen: {name: Stall Wait, section: Warp State Statistics}
    addressed_by:
      chasing-occupancy: few warps each run one chain of dependent instructions
      register-tiling: a thread has too few independent sums
      fast-math-online-softmax: exact math makes the chains long
    otherwise: It needs no action unless it is the largest reason and many issue slots are empty.
  stall-branch-resolving:
    title: Stalled, resolving a branch
    unit: ratio
    counter: smsp__average_warps_issue_stalled_branch_resolving_per_issue_active.ratio
    meaning: The warp has taken a branch, and waits for the address of its next instruction.
    on_screen: {name: Stall Branch Resolving, section: Warp State Statistics}
    addressed_by:
      warp-divergence: the threads of a warp take different branches
    otherwise: Without divergence it points to a short loop that could be unrolled, which no entry covers.
  stall-no-instruction:
    title: Stalled, no instruction
    unit: ratio
    counter: smsp__average_warps_issue_stalled_no_instruction_per_issue_active.ratio
    meaning: The warp's next instruction has not been fetched yet, or missed the instruction cache. Every kernel starts so, and it shows in very short ones.
    on_screen: {name: Stall No Instruction, section: Warp State Statistics}
    addressed_by:
      kernel-fusion: the kernel is one of many that take a few microseconds
    otherwise: In a long kernel it points to a loop too large for the instruction cache, which no entry covers.
  stall-gmma:
    title: Stalled, waiting for wgmma
    unit: ratio
    counter: smsp__average_warps_issue_stalled_gmma_per_issue_active.ratio
    no_counter_on: *all-but-hopper
    zero_without: wgmma
    meaning: The warp is held at the instructions that synchronize its warpgroup's wgmmas, Hopper's asynchronous matrix products. NVIDIA's guide calls it Warpgroup Arrive.
    on_screen: {name: Stall GMMA, section: Warp State Statistics}
    addressed_by:
      pipeline-driven-low-occupancy: nothing else runs while a warpgroup waits for its product
    otherwise: It needs no action if the Tensor Cores are busy.

  # Read from a user's profile or log, but not collected by our runs
  static-shared-bytes:
    title: Static shared memory per block
    unit: kibibytes
    names: [launch__shared_mem_per_block_static, Static Shared Memory Per Block]
    meaning: The size of the kernel's `__shared__` variables.
    on_screen: {name: Static Shared Memory Per Block, section: Launch Statistics}
  dynamic-shared-bytes:
    title: Dynamic shared memory per block
    unit: kibibytes
    names: [launch__shared_mem_per_block_dynamic, Dynamic Shared Memory Per Block]
    meaning: The shared memory that the launch asked for.
    on_screen: {name: Dynamic Shared Memory Per Block, section: Launch Statistics}
  reserved-shared-bytes:
    title: Shared memory that the driver adds to a block
    unit: kibibytes
    names: [launch__shared_mem_per_block_driver, Driver Shared Memory Per Block]
    meaning: The shared memory that CUDA keeps for itself in each block, 1 KiB from `sm_80` on.
    on_screen: {name: Driver Shared Memory Per Block, section: Launch Statistics}
  hadd-rate:
    title: Half-precision additions in a cycle
    unit: ratio
    names: [smsp__sass_thread_inst_executed_op_hadd_pred_on.sum.per_cycle_elapsed]
    meaning: The `HADD2` instructions that threads execute in a mean cycle, over the whole GPU.
  spill-requests:
    title: Local requests that are spills
    unit: count
    names: [derived__local_spilling_requests, Local Memory Spilling Requests]
    meaning: The accesses to local memory that store or reload a spilled register. Only recent versions of Nsight Compute have it.
    on_screen: {name: Local Memory Spilling Requests, section: Memory Workload Analysis}
  spill-share:
    title: Share of local requests that are spills
    unit: percent
    names: [derived__local_spilling_requests_pct, Local Memory Spilling Request Overhead]
    meaning: The spills' share of the accesses to local memory. The rest are to arrays and the stack.
    on_screen: {name: Local Memory Spilling Request Overhead, section: Memory Workload Analysis}
  spill-bytes:
    title: Spill stores per thread
    unit: bytes
    logged: spill-bytes
    meaning: The "bytes spill stores" of `ptxas -v`. With those of the functions that the kernel calls, it counts the stores in the code, and not how often they run.
  stack-bytes:
    title: Stack frame per thread
    unit: bytes
    logged: stack-bytes
    meaning: The "bytes stack frame" of `ptxas -v`, which is each thread's local memory. Without spills, it usually holds an array.
  unexplained-stack-bytes:
    title: Stack per thread, with spills unknown
    unit: bytes
    logged: unexplained-stack-bytes
    meaning: The stack in a listing that does not count spills, such as that of `cuobjdump -res-usage` or `nvlink -v`. It holds spills or arrays.
  serialized-wgmma-note:
    title: Notes of serialized wgmma
    unit: count
    logged: serialized-wgmma
    formulas: ["0"]
    meaning: It is 1 if the input has the note of `ptxas` that the kernel's wgmma instructions are serialized, and otherwise 0.
  debug-build-note:
    title: Signs of a debug build
    unit: count
    logged: debug-build
    formulas: ["0"]
    meaning: It is 1 if Nsight Compute warns that the kernel was compiled in debug mode, or a build's log shows `-G`, and otherwise 0.
  excessive-sectors:
    title: Global sectors beyond the ideal
    unit: count
    names: [derived__memory_l2_theoretical_sectors_global_excessive]
    advice: ["a total of # excessive sectors"]
    meaning: The sectors beyond those that the same accesses would touch if they were coalesced.
    on_screen: {name: L2 Theoretical Sectors Global Excessive, section: Source Counters}
  theoretical-sectors:
    title: Global sectors that instructions asked for
    unit: count
    names: [memory_l2_theoretical_sectors_global]
    advice: ["of the total # sectors"]
    meaning: The sectors that the global accesses touch, going by their addresses alone.
    on_screen: {name: L2 Theoretical Sectors Global, section: Source Counters}
  excessive-wavefronts:
    title: Shared wavefronts beyond the ideal
    unit: count
    names: [derived__memory_l1_wavefronts_shared_excessive]
    advice: ["a total of # excessive wavefronts"]
    meaning: The passes beyond those that the same accesses would take without bank conflicts, going by their addresses alone.
    on_screen: {name: L1 Wavefronts Shared Excessive, section: Source Counters}
  stall-drain:
    title: Stalled after exit, until writes complete
    unit: ratio
    names: [smsp__average_warps_issue_stalled_drain_per_issue_active.ratio]
    advice: ["# cycles being stalled after EXIT"]
    meaning: The warp has finished, and waits for its last writes to complete before it frees its resources.
    on_screen: {name: Stall Drain, section: Warp State Statistics}
    addressed_by:
      contended-atomics: the writes are atomics on a few addresses
      uncoalesced-access: the writes are scattered stores
  stall-not-selected:
    title: Ready, but another warp was selected
    unit: ratio
    names: [smsp__average_warps_issue_stalled_not_selected_per_issue_active.ratio]
    meaning: The warp was ready, but its scheduler issued from another one. A high figure means that there are more warps than the latencies need.
    on_screen: {name: Stall Not Selected, section: Warp State Statistics}
    otherwise: It needs no action.
  stall-selected:
    title: Selected to issue
    unit: ratio
    names: [smsp__average_warps_issue_stalled_selected_per_issue_active.ratio]
    meaning: The cycle in which the warp issues its instruction. It is no stall, and is always 1.
    on_screen: {name: Selected, section: Warp State Statistics}
    otherwise: It needs no action.
  stall-dispatch:
    title: Stalled, at dispatch
    unit: ratio
    names: [smsp__average_warps_issue_stalled_dispatch_stall_per_issue_active.ratio]
    meaning: The instruction was ready, but a conflict within the SM held it back as it was dispatched.
    on_screen: {name: Stall Dispatch Stall, section: Warp State Statistics}
    otherwise: No entry addresses it, and source code has little say in it.
  stall-membar:
    title: Stalled, at a memory fence
    unit: ratio
    names: [smsp__average_warps_issue_stalled_membar_per_issue_active.ratio]
    meaning: The warp waits at a memory fence, such as `__threadfence()`, until its earlier accesses are complete.
    on_screen: {name: Stall Membar, section: Warp State Statistics}
    otherwise: No entry addresses it. Use fewer fences, and the narrowest scope that is correct.
  stall-sleeping:
    title: Stalled, asleep
    unit: ratio
    names: [smsp__average_warps_issue_stalled_sleeping_per_issue_active.ratio]
    meaning: All the warp's threads are blocked, have yielded or are asleep, as after `__nanosleep()`.
    on_screen: {name: Stall Sleeping, section: Warp State Statistics}
    otherwise: No entry addresses it. If the warp is waiting for others, look at what they stall on.
  stall-imc-miss:
    title: Stalled, waiting for a constant
    unit: ratio
    names: [smsp__average_warps_issue_stalled_imc_miss_per_issue_active.ratio]
    meaning: An operand from constant memory, such as a kernel argument, missed the immediate constant cache (IMC). The first use of each does.
    on_screen: {name: Stall IMC Miss, section: Warp State Statistics}
    otherwise: It needs no action in a short kernel, and no entry addresses it in a long one.
  stall-tex-throttle:
    title: Stalled, texture queue full
    unit: ratio
    names: [smsp__average_warps_issue_stalled_tex_throttle_per_issue_active.ratio]
    meaning: The queue for texture and surface instructions is full. Some GPUs also send fp64 arithmetic through it.
    on_screen: {name: Stall Tex Throttle, section: Warp State Statistics}
    addressed_by:
      accidental-fp64: the kernel uses no textures, on a card with slow fp64
    otherwise: No entry covers textures.
  stall-misc:
    title: Stalled, for another reason
    unit: ratio
    names: [smsp__average_warps_issue_stalled_misc_per_issue_active.ratio]
    meaning: A reason of the hardware's that NVIDIA does not specify.
    on_screen: {name: Stall Misc, section: Warp State Statistics}
    otherwise: No entry addresses it.

  # Derived
  own-shared-bytes:
    title: Shared memory that a block asks for
    unit: kibibytes
    formulas:
      # A profile rounds the reserved size, which is 1024 bytes from sm_80 on and none before.
      - launch_shared_bytes - if(reserved_shared_bytes > 0, 1024, 0)
      - launch_shared_bytes - 1024
      - static_shared_bytes + dynamic_shared_bytes
    meaning: A block's static and dynamic shared memory, without the driver's.
  resident-blocks:
    title: Blocks that fit on an SM
    unit: count
    formulas:
      - min(min(blocks_by_registers, blocks_by_shared), min(blocks_by_warps, blocks_by_slots))
    meaning: The least of the four limits below.
  blocks-per-sm:
    title: Blocks in the grid for each SM
    unit: ratio
    formulas: [grid_size / sm_count, waves * resident_blocks]
    meaning: The grid's size over the number of SMs. Under 1, some SMs get no block.
  sm-cycles:
    title: Elapsed cycles of all SMs
    unit: count
    formulas: [sm_count * elapsed_cycles, grid_size / blocks_per_sm * elapsed_cycles]
    meaning: The kernel's cycles times the number of SMs. A count over this is a rate for each SM and cycle.
  active-share:
    title: Time that the mean SM has work
    unit: percent
    formulas: [100 * active_cycles / elapsed_cycles]
    meaning: The mean SM's active cycles as a share of the kernel's cycles. The rest is time in which SMs had no block.
  gain-from-idle-sms:
    title: Gain if no SM were ever idle
    unit: ratio
    formulas: [100 / active_share]
    reached_when: no SM is ever idle
    meaning: The most that spreading the same work evenly over all SMs could gain.
  gain-from-idle-lanes:
    title: Gain if no lane were ever idle
    unit: ratio
    formulas: [32 / active_threads]
    reached_when: no lane is ever idle
    meaning: The most that having all 32 threads active in every instruction could gain.
  wave-fill:
    title: Fill of the waves, the last included
    unit: percent
    formulas: ["100 * waves / cdiv(waves, 1)"]
    meaning: The waves over the next whole number. It is 100% when the last wave is full.
  sm-fill:
    title: Blocks of the mean SM, against the fullest
    unit: percent
    formulas: ["100 * blocks_per_sm / cdiv(blocks_per_sm, 1)"]
    meaning: The blocks of the mean SM over those of the SM that gets the most, if they are dealt evenly.
  wasted-sectors:
    title: Global sectors that hold nothing wanted
    unit: count
    formulas:
      # The bytes per sector leave out cp.async, whose requests have up to 16 sectors each.
      - >-
        max(0, min(global_load_sectors - global_load_requests,
        max(0, global_load_sectors - 16 * async_copies) * (1 - global_load_bytes_per_sector / 32)))
        + min(global_store_sectors - global_store_requests, global_store_sectors * (1 - global_store_bytes_per_sector / 32))
      - excessive_sectors
      # No request needs more than 16.
      - max(0, global_load_sectors - 16 * global_load_requests) + max(0, global_store_sectors - 16 * global_store_requests)
    meaning: The unused bytes of all global accesses, counted in sectors.
  wasted-sector-share:
    title: Wasted global sectors
    unit: percent
    formulas:
      - 100 * wasted_sectors / max(global_load_sectors + global_store_sectors, 1)
      - 100 * wasted_sectors / theoretical_sectors
    meaning: The share of the sectors of global accesses that coalescing would save.
  wasted-sector-rate:
    title: Wasted sectors for each SM and cycle
    unit: ratio
    formulas: [wasted_sectors / sm_cycles]
    meaning: The wasted sectors against the kernel's time, which tells whether there are enough of them to matter.
  overfetch:
    title: Sectors that miss L1, over those needed
    unit: ratio
    formulas: [(100 - l1_hit_rate) / (100 - wasted_sector_share)]
    meaning: Near 1, later loads find the rest of each sector in L1. Well above 1, the unused bytes cost traffic from L2.
  store-width:
    title: Bytes that a warp stores at a time
    unit: bytes
    formulas:
      - global_store_sectors * global_store_bytes_per_sector / max(global_store_requests, 1)
      - 32 * global_store_sectors / max(global_store_requests, 1)
    meaning: The bytes of the mean global store, which are 128 for a full warp of floats and 256 for doubles.
  rereads:
    title: Bytes that SMs receive for each from DRAM
    unit: ratio
    formulas: ["l2_to_sm_bytes / max(dram_read_bytes, 1)"]
    meaning: How many times the mean byte from main memory was delivered to an SM. A high figure means that many blocks load the same data.
  least-dram-throughput:
    title: DRAM throughput, at least
    unit: percent
    formulas: [l2_throughput * (1 - l2_hit_rate / 100)]
    meaning: L2's throughput times its miss rate. DRAM is slower than L2, so it is roughly this busy or more. It serves on chips without DRAM counters.
  conflict-share:
    title: Cycles spent on bank conflicts
    unit: percent
    formulas:
      - 100 * (shared_load_conflicts + shared_store_conflicts + async_copy_conflicts) / sm_cycles
      - 100 * (shared_load_conflicts + shared_store_conflicts) / sm_cycles
      - 100 * excessive_wavefronts / sm_cycles
    meaning: The extra wavefronts that bank conflicts cause, as a share of the SMs' cycles.
  local-share:
    title: Instructions that access local memory
    unit: percent
    formulas: [100 * (local_load_requests + local_store_requests) / instructions]
    meaning: Loads and stores of local memory, as a share of all executed instructions.
  spill-rate:
    title: Instructions that spill or refill
    unit: percent
    formulas: [100 * spill_requests / instructions]
    meaning: Spills and their reloads, as a share of all executed instructions.
  local-scatter:
    title: Sectors for each local request
    unit: ratio
    formulas:
      - (local_load_sectors + local_store_sectors) / max(local_load_requests + local_store_requests, 1)
    meaning: The sectors of the mean access to local memory. It is 4 when all lanes use the same 4-byte element, as in a spill, and up to 32 when each has its own index.
  atomic-requests:
    title: Global atomics and reductions
    unit: count
    formulas: [global_atomic_requests + global_reduction_requests]
    meaning: All atomics on global memory, counted once for each warp.
  atomic-skew:
    title: Busiest atomic unit over the mean
    unit: ratio
    formulas: ["l2_atomic_utilization_most / max(l2_atomic_utilization, 1 / 100)"]
    meaning: Near 1, the atomics spread evenly over L2. Far above it, they go to a few addresses.
  mma-utilization:
    title: Tensor Core utilization by MMAs
    unit: percent
    formulas:
      # Hopper also runs HFMA2 in the tensor pipe, at two cycles for each, and uses it to load constants.
      - max(0, tensor_utilization - 50 * hfma_rate / active_threads / sm_count)
      - if(800 * tensor_utilization > issue_utilization * active_share, tensor_utilization, 0)
      - tensor_utilization
    meaning: The share of cycles in which the Tensor Cores multiply matrices. Unlike the pipe's own counter, it is zero for a kernel with no MMA.
  operand-reuse:
    title: Tensor Core operations for each byte loaded
    unit: ratio
    formulas:
      - >-
        (tensor_bf16_operations + tensor_fp16_operations + 2 * tensor_tf32_operations)
        / max(max(l2_to_sm_bytes, 32 * global_load_sectors), 1)
    meaning: The work that each loaded byte feeds, with TF32 counted twice for its wider inputs. A square tile gives half of its side.
  warp-count:
    title: Warps in the grid
    unit: count
    formulas:
      - grid_size * cdiv(block_size, 32)
    meaning: The warps of all the launch's blocks.
  warp-length:
    title: Instructions per warp
    unit: ratio
    formulas:
      - instructions / warp_count
    meaning: The instructions that the mean warp executes from start to end.
  occupancy-fill:
    title: Achieved occupancy, share of theoretical
    unit: percent
    formulas:
      - 100 * achieved_occupancy / theoretical_occupancy
    meaning: How full the warp slots that the kernel could use were kept. It is low when blocks end faster than new ones start, or when a few warps outlast the rest.
  resource-bound-blocks:
    title: Resident blocks, share of what slots allow
    unit: percent
    formulas:
      - 100 * resident_blocks / min(blocks_by_warps, blocks_by_slots)
    meaning: Under 100%, registers or shared memory set the number of resident blocks.
  balance:
    title: Active share, of what equal blocks would give
    unit: percent
    formulas:
      - 100 * active_share / if(waves > 1, min(wave_fill, sm_fill), sm_fill)
    meaning: The time that SMs had work, against what this grid would give if all its blocks took equally long.
  cache-throughput:
    title: Throughput of the busier cache
    unit: percent
    formulas:
      - max(l1_throughput, l2_throughput)
      - memory_throughput
    meaning: L1 or L2, whichever is nearer to its peak.
  cache-lead:
    title: Busier cache, points above DRAM
    unit: percent
    formulas:
      - max(0, cache_throughput - dram_throughput)
      # Without DRAM counters, L2 stands for it, as all its traffic passes there.
      - max(0, l1_throughput - l2_throughput)
    meaning: How much nearer to its peak a cache is than DRAM. It is about zero for a kernel that streams its data once.
  load-width:
    title: Bytes per load request
    unit: bytes
    formulas:
      - global_load_sectors * global_load_bytes_per_sector / max(global_load_requests, 1)
      - 32 * global_load_sectors / max(global_load_requests, 1)
    meaning: The distinct bytes that a warp's mean load takes. One float for each thread gives 128, and a `float4` 512. It leaves out `cp.async`.
  sectors-per-load:
    title: Sectors per load request
    unit: ratio
    formulas:
      - global_load_sectors / max(global_load_requests, 1)
    meaning: The sectors of a warp's mean load or `cp.async`. Sixteen bytes for each thread make 16.
  sectors-per-store:
    title: Sectors per store request
    unit: ratio
    formulas:
      - global_store_sectors / max(global_store_requests, 1)
    meaning: The sectors of a warp's mean store. At 32, no two threads write to the same one.
  waste-per-request:
    title: Wasted sectors per request
    unit: ratio
    formulas:
      - wasted_sectors / max(global_load_requests + global_store_requests, 1)
    meaning: A misaligned access wastes one sector at most. More means a stride.
  load-reuse:
    title: Bytes loaded for each byte from DRAM
    unit: ratio
    formulas:
      - 32 * global_load_sectors / max(dram_read_bytes, 1)
    meaning: How many times threads load each byte of the input, whichever cache serves them.
  sector-reuse:
    title: Bytes accessed for each byte of DRAM traffic
    unit: ratio
    formulas:
      - 32 * (global_load_sectors + global_store_sectors) / max(dram_read_bytes + dram_write_bytes, 1)
      - load_reuse
    meaning: A stride comes back to each sector for the rest of its bytes, which gives well over 1. A random gather does not.
  table-reuse:
    title: Bytes used from L2 for each byte of DRAM traffic
    unit: ratio
    formulas: ["if(l1_hit_rate < 25, sector_reuse * (100 - wasted_sector_share) / 100, 0)"]
    meaning: A stride uses each byte once, which gives 1. A gather from a table that stays in L2 uses its bytes many times. It is 0 where L1 serves a quarter of the accesses or more.
  gain-from-coalescing:
    title: Gain if no sector were wasted
    unit: ratio
    formulas:
      - 100 / max(100 - wasted_sector_share, 3)
    meaning: The speed-up if the time were in proportion to the sectors, and each were used in full.
    reached_when: no sector is wasted
  rewrites:
    title: Bytes stored for each byte to DRAM
    unit: ratio
    formulas:
      - 32 * global_store_sectors / max(dram_write_bytes, dram_read_bytes / 4 + 1)
      - 32 * global_store_sectors / (dram_read_bytes + 1)
    meaning: How many times each byte of the output is stored. A small output stays in L2, so the divisor is at least a quarter of the bytes read.
  cycles-per-load:
    title: A warp's cycles for each global load
    unit: ratio
    formulas:
      - cycles_per_instruction * instructions / max(global_load_requests, 1)
    meaning: Near the latency of DRAM, several hundred cycles, a warp that waits on memory has only one load in flight.
  stores-per-warp:
    title: Global stores per warp
    unit: ratio
    formulas:
      - global_store_requests / warp_count
    meaning: The stores to global memory that the mean warp executes.
  reads-per-write:
    title: DRAM bytes read for each byte written
    unit: ratio
    formulas:
      - dram_read_bytes / max(dram_write_bytes, 1)
    meaning: In a matrix product it is high when K is long, or when the operands are fetched many times.
  shared-stores-per-load:
    title: Shared-memory stores for each global load
    unit: ratio
    formulas:
      - shared_stores / max(global_load_requests, 1)
    meaning: About 1 when data is only staged in shared memory, and more when each step of a tree writes it back.
  shared-loads-per-store:
    title: Shared-memory loads for each store
    unit: ratio
    formulas:
      - shared_loads / max(shared_stores + async_copies, 1)
    meaning: How often a staged value is read. It is high for a tile, and under 2 for a reduction tree.
  shuffle-utilization:
    title: Shuffle wavefronts, share of peak
    unit: percent
    formulas:
      - max(0, shared_utilization - 100 * (shared_load_wavefronts + shared_store_wavefronts) / sm_cycles)
    meaning: The use of shared memory's data path by other than loads and stores. In a kernel with no MMA or atomics, that is shuffles.
  ffma-share:
    title: fp32 multiply-adds, share of instructions
    unit: percent
    formulas:
      - 100 * ffma_rate * elapsed_cycles / active_threads / instructions
    meaning: It is over half in a matrix product that is tiled in registers.
  add-multiply-share:
    title: fp32 additions and multiplications, share of instructions
    unit: percent
    formulas:
      - 100 * (fadd_rate + fmul_rate) * elapsed_cycles / active_threads / instructions
    meaning: The fp32 arithmetic that is not fused. A matrix product has almost none.
  fp32-share:
    title: fp32 arithmetic, share of instructions
    unit: percent
    formulas:
      - ffma_share + add_multiply_share
    meaning: The additions, multiplications and multiply-adds among all instructions.
  hfma-share:
    title: Half-precision multiply-adds, share of instructions
    unit: percent
    formulas:
      - 100 * hfma_rate * elapsed_cycles / active_threads / instructions
    meaning: A few percent may be constants, which the compiler loads with this instruction.
  hadd-per-load:
    title: Half-precision additions for each load
    unit: ratio
    formulas:
      - hadd_rate * elapsed_cycles / active_threads / max(global_load_requests, 1)
    meaning: The `HADD2` instruction also widens fp16 to fp32, so about 1 or more means fp16 inputs.
  load-share:
    title: Global loads, share of instructions
    unit: percent
    formulas:
      - 100 * global_load_requests / instructions
    meaning: The loads from global memory among all instructions, with `cp.async`.
  store-share:
    title: Global stores, share of instructions
    unit: percent
    formulas:
      - 100 * global_store_requests / instructions
    meaning: The stores to global memory among all instructions.
  shared-load-share:
    title: Shared-memory loads, share of instructions
    unit: percent
    formulas:
      - 100 * shared_loads / instructions
    meaning: The loads from shared memory among all instructions.
  shared-store-share:
    title: Shared-memory stores, share of instructions
    unit: percent
    formulas:
      - 100 * shared_stores / instructions
    meaning: The stores to shared memory among all instructions.
  shared-atomic-share:
    title: Shared-memory atomics, share of instructions
    unit: percent
    formulas:
      - 100 * shared_atomics / instructions
    meaning: The atomics on shared memory among all instructions.
  branch-share:
    title: Branches, share of instructions
    unit: percent
    formulas:
      - 100 * branches / instructions
    meaning: An unrolled loop of arithmetic has about 1%. Precise math functions branch around their special cases.
  special-per-issue:
    title: Special-function pipe over issue slots
    unit: ratio
    formulas:
      - special_function_utilization / max(issue_utilization, 1 / 100)
    meaning: That pipe takes eight cycles for each instruction, so 0.08 means that it gets one instruction in a hundred.
  alu-per-issue:
    title: ALU pipe over issue slots
    unit: ratio
    formulas:
      - alu_utilization / max(issue_utilization, 1 / 100)
    meaning: That pipe takes two cycles for each instruction, so 1 means that it gets half of them.
  fma-per-alu:
    title: FMA pipe over ALU pipe
    unit: ratio
    formulas:
      - fma_utilization / max(alu_utilization, 1 / 100)
    meaning: An optimizing compiler spreads moves and address arithmetic over both pipes. A debug build leaves them all to the ALU.
  gain-from-conflicts:
    title: Gain if no bank conflicted
    unit: ratio
    formulas:
      - 100 / max(100 - conflict_share, 4)
    meaning: The speed-up if the cycles that conflicts take were saved.
    reached_when: no access to shared memory conflicts

groups:
  throughput:
    title: Throughput and pipes
    about: 'How near each unit is to its peak. Start here: a unit near its peak is the limit, and if none is, the warps are waiting or SMs are idle.'
    metrics:
      - sm-throughput
      - memory-throughput
      - tensor-utilization
      - mma-utilization
      - fma-utilization
      - alu-utilization
      - fp64-utilization
      - special-function-utilization
      - lsu-utilization
      - adu-utilization
      - constant-cache-utilization
      - special-per-issue
      - alu-per-issue
      - fma-per-alu
      - issue-utilization
      - eligible-warps
      - cycles-per-instruction
  stall-reasons:
    title: Stall reasons
    about: Why warps did not issue, in cycles for each instruction issued. Look at them only when no unit is near its peak, since a kernel that saturates DRAM or the Tensor Cores stalls too. Nsight Compute's Source page shows the instructions at which the warps waited.
    stall_reasons: true
    metrics:
      - stall-long-scoreboard
      - stall-short-scoreboard
      - stall-mio-throttle
      - stall-lg-throttle
      - stall-barrier
      - stall-math-pipe-throttle
      - stall-wait
      - stall-gmma
      - stall-drain
      - stall-branch-resolving
      - stall-no-instruction
      - stall-not-selected
      - stall-selected
      - stall-dispatch
      - stall-membar
      - stall-sleeping
      - stall-imc-miss
      - stall-tex-throttle
      - stall-misc
  time-and-grid:
    title: Time and the grid
    about: How long the launch took, and whether its blocks kept every SM at work to the end.
    metrics:
      - duration
      - sm-clock
      - elapsed-cycles
      - active-cycles
      - active-cycles-most
      - active-cycles-least
      - active-share
      - gain-from-idle-sms
      - balance
      - grid-size
      - block-size
      - warp-count
      - block-height
      - cluster-size
      - sm-count
      - blocks-per-sm
      - waves
      - wave-fill
      - sm-fill
      - sm-cycles
  occupancy:
    title: Occupancy
    about: How many warps an SM holds, and which resource sets that number. A low figure is no fault by itself.
    metrics:
      - theoretical-occupancy
      - achieved-occupancy
      - occupancy-fill
      - resident-blocks
      - resource-bound-blocks
      - blocks-by-registers
      - blocks-by-shared
      - blocks-by-warps
      - blocks-by-slots
      - launch-shared-bytes
      - static-shared-bytes
      - dynamic-shared-bytes
      - reserved-shared-bytes
      - own-shared-bytes
      - shared-bytes
  registers-and-local-memory:
    title: Registers and local memory
    about: Local memory holds spilled registers, and arrays that are indexed at run time. The two look alike here and have different fixes.
    metrics:
      - launch-registers
      - registers
      - local-bytes
      - stack-bytes
      - unexplained-stack-bytes
      - spill-bytes
      - local-share
      - spill-rate
      - spill-requests
      - spill-share
      - local-scatter
      - local-load-requests
      - local-load-sectors
      - local-store-requests
      - local-store-sectors
      - local-load-utilization
  dram-and-l2:
    title: DRAM and L2
    about: The traffic outside the SMs. Compare the bytes with what the problem has to move.
    metrics:
      - dram-throughput
      - dram-read-bytes
      - dram-write-bytes
      - l2-throughput
      - l2-hit-rate
      - l2-sectors
      - l2-read-bytes
      - l2-to-sm-bytes
      - rereads
      - least-dram-throughput
      - operand-reuse
      - load-reuse
      - sector-reuse
      - table-reuse
      - rewrites
      - reads-per-write
      - cache-throughput
      - cache-lead
      - l2-write-utilization
  global-accesses:
    title: Global accesses and L1
    about: A warp's load or store is one request, for all the 32-byte sectors that its threads touch. Adjacent floats take 4 sectors, and scattered ones up to 32.
    metrics:
      - l1-throughput
      - l1-hit-rate
      - global-load-requests
      - global-load-sectors
      - global-store-requests
      - global-store-sectors
      - global-load-bytes-per-sector
      - global-store-bytes-per-sector
      - theoretical-sectors
      - excessive-sectors
      - wasted-sectors
      - wasted-sector-share
      - wasted-sector-rate
      - overfetch
      - waste-per-request
      - gain-from-coalescing
      - sectors-per-load
      - sectors-per-store
      - load-width
      - store-width
      - stores-per-warp
      - cycles-per-load
  shared-memory:
    title: Shared memory
    about: Shared memory serves one wavefront in a cycle, with at most one word from each of its 32 banks.
    metrics:
      - shared-utilization
      - conflict-share
      - gain-from-conflicts
      - shuffle-utilization
      - shared-stores-per-load
      - shared-loads-per-store
      - shared-load-wavefronts
      - shared-load-conflicts
      - shared-store-wavefronts
      - shared-store-conflicts
      - async-copy-conflicts
      - excessive-wavefronts
  atomics:
    title: Atomics
    about: An atomic on global memory is carried out in the L2 slice that owns its address. The profiler calls one whose result is unused a reduction.
    metrics:
      - l2-atomic-utilization-most
      - l2-atomic-utilization
      - atomic-skew
      - atomic-requests
      - global-atomic-requests
      - global-atomic-sectors
      - global-reduction-requests
      - global-reduction-sectors
      - shared-atomics
  instruction-counts:
    title: Instructions
    about: What the kernel executed. An instruction counts once for a warp, however many of its threads take part.
    metrics:
      - instructions
      - warp-length
      - active-threads
      - predicated-threads
      - gain-from-idle-lanes
      - branches
      - tensor-bf16-operations
      - tensor-fp16-operations
      - tensor-tf32-operations
      - ffma-rate
      - fadd-rate
      - fmul-rate
      - hfma-rate
      - hadd-rate
      - dfma-rate
      - shared-loads
      - shared-stores
      - ffma-share
      - add-multiply-share
      - fp32-share
      - hfma-share
      - hadd-per-load
      - load-share
      - store-share
      - shared-load-share
      - shared-store-share
      - shared-atomic-share
      - branch-share
      - tma-loads
      - async-copies
      - serialized-wgmma-note
      - debug-build-note
  accuracy:
    title: Accuracy
    about: Our harness compares every output with an fp64 reference. No profiler has these.
    metrics:
      - error-by-norm
      - worst-error

limits:
  dram-throughput: DRAM bandwidth
  tensor-utilization: the Tensor Cores
  l2-throughput: L2 bandwidth
  l1-throughput: L1 and shared memory
  l2-atomic-utilization-most: the atomic unit of an L2 slice
  fp64-utilization: the fp64 pipe
  special-function-utilization: the pipe for special functions and conversions
  fma-utilization: the FMA pipe
  alu-utilization: the integer and logic pipe
  memory-throughput: the memory system
  sm-throughput: the SMs' instruction throughput

verdicts:
  # The other units are mostly kept busy by how a kernel is written, and not by its problem.
  real_limits:
    dram-throughput: {healthy_from: 80, reachable: 90, within: memory-throughput, at_least: least-dram-throughput}
    tensor-utilization: {healthy_from: 70, within: sm-throughput}
    fp64-utilization: {healthy_from: 80, within: sm-throughput, scaled_by: active-share}
    special-function-utilization: {healthy_from: 80, within: sm-throughput, scaled_by: active-share}
    fma-utilization: {healthy_from: 70, within: sm-throughput, scaled_by: active-share}
    alu-utilization: {healthy_from: 85, within: sm-throughput, scaled_by: active-share}
  short_below_ns: 10000
  for_short_launches: [kernel-fusion, launch-batching]
  least_gain: 1.1

source_lines:
  measures:
    samples:
      title: stall samples
      columns: ["# Samples", Warp Stall Sampling (All Samples), Sampling Data (All), smsp__pcsamp_sample_count]
    excess-sectors:
      title: excess sectors
      columns: [L2 Theoretical Sectors Global Excessive, derived__memory_l2_theoretical_sectors_global_excessive]
    bank-conflicts:
      title: bank conflicts
      columns: [L1 Wavefronts Shared Excessive, derived__memory_l1_wavefronts_shared_excessive]
    divergent-branches:
      title: divergent branches
      columns: [Divergent Branches, smsp__branch_targets_threads_divergent]
    instructions:
      title: instructions
      columns: &executed [Instructions Executed, inst_executed]
    global-accesses: {title: global loads and stores, columns: *executed, opcodes: '^(LDG|STG|LD|ST|LDGSTS)\b'}
    shared-accesses: {title: shared loads and stores, columns: *executed, opcodes: '^(LDS|STS)\b'}
    local-accesses: {title: local loads and stores, columns: *executed, opcodes: '^(LDL|STL)\b'}
    constant-loads: {title: constant loads, columns: *executed, opcodes: '^LDC\b'}
    atomics: {title: atomics, columns: *executed, opcodes: '^(ATOM[GS]?|REDG?)\b'}
    fp64: {title: fp64 instructions, columns: *executed, opcodes: '^D(ADD|MUL|FMA|SETP|MNMX)\b|F64|64H'}
    multiply-adds: {title: multiply-adds, columns: *executed, opcodes: '^(FFMA|HFMA2)\b'}
  library_paths:
    # The CUDA toolkit, wherever it is installed
    - '^/(usr/local|opt)/(.*/)?cuda[-0-9.]*/(.*/)?include/'
    - '/targets/[^/]+-linux/include/'
    - '/bin/+\.\./+include/'
    - '/NVIDIA GPU Computing Toolkit/'
    - '^/usr/include/'
    - '/(sm_[0-9]+_\w+|device_\w*functions|cuda_(fp|bf)[0-9]+)\.hpp$'
    # Libraries of headers
    - '(^|/)include/(cccl/)?(cub|thrust|cuda/std|cute|cutlass|c10|ATen)/'
    # Python's
    - '/triton/(language|experimental)/'
    - '/torch/_inductor/runtime/'
    - '-packages/(nvidia|nvidia_cutlass_dsl|cutlass|cuda|cupy|numba|numba_cuda)/'

facts:
  causal: Does the kernel apply a causal mask?
  softmax: Does the hot loop hold a softmax?
  varying-shapes: Does one build of the kernel serve very different shapes?
  uneven-lengths: Do the sequences of a batch differ in length?
  matmul: Is the kernel's main work a matrix product?
  shared-operand: Do different blocks read the same operand tiles?
  compiler-pipelined: Does a tile compiler, such as cuTile, build the load pipeline?
  persistent: Does each block loop over several tiles of work?
  two-path: Does the kernel give some blocks a compute-heavy path and others a bandwidth-heavy one?
  decode: Is it attention with a few queries against a long cache?
  recomputed-scores: Is it the backward pass of attention, with a loop or a kernel of its own for dQ?
  shared-cache: Do several heads attend over the same keys and values?
  gathered-cache: Does the kernel copy the pages of a KV cache together, for attention to read?
  roundable-cache: Is it decode attention over a 16-bit KV cache that may be rounded to FP8?
  masked-tiles: Does attention compute tiles of keys that its mask hides wholly, as before a sliding window?
  short-blocks: Does each block run only a few steps of its main loop?
  single-precision: Is the kernel meant to compute in fp32 or less?
  intermediate: Does the kernel write a result that only the next kernel reads?
  separate-residual: Are the residual addition and the norm after it two kernels, of which this is one?
  separate-loss-gradient: Is it a cross-entropy loss in training, whose gradient has a kernel of its own?
  row-read-twice: Does each block loop twice over a row that is too long for it to hold?
  two-pass-scan: Does it sum the parts of an array for a prefix sum, which then reads the array again?
  narrow-access: Does each thread load or store less than 16 bytes at a time?
  block-reduction: Does each block reduce through shared memory, with a barrier at every level?
  kernel-chain: Is it one of many short kernels that run back to back?
  host-launched: Does the host launch each kernel by itself, outside a CUDA graph?
  indexed-array: Does a thread index an array of its own with a value known only at run time?
  capped-registers: Were registers or the tile cut in order to raise occupancy?
  flipped: Are the products transposed, with keys or weights along the M of the MMA?
  reduced-precision: May the inputs of the product be rounded to tf32, bf16 or fp16?
  misaligned: Is a row's length or stride no multiple of 16 bytes, as with an odd K or N?
  fp8-tolerant: May both inputs of the product be rounded to FP8, for an error of about 4%?
  fp32-inputs: Are the inputs of the product fp32?
  half-inputs: Do the inputs of the product have 16 bits or fewer?
  unpipelined: Does the main loop wait for each tile's loads before it multiplies, with one or two stages?
  row-order: Do blocks take the output's tiles in plain row or column order?
  deep-product: Is it a matrix product with a small output and a long K?
  few-rows: Does the product's tile pad its rows by a sixth or more, as with a few tokens?
  long-tiles: Is it a plain matrix product whose K is in the thousands?
  uneven-work: Do some blocks or warps get much more work than others?
  one-expert: Is it the product of one expert among many, each with a launch of its own?
  padded-experts: Does it multiply many experts, whose rows are padded to one size?
  library-math: Does the hot loop call a precise function, such as powf, sinf or logf, or divide?
  block-reuse: Do the threads of one block read the same values, as in a matrix product or a filter?
  may-alias: Does the loop load through one pointer and store through another, with no __restrict__?
  elementwise-next: Does a bias, an activation or another elementwise kernel then read the product's whole output?
  short-k: Is K 1024 or less, so that each tile is stored after only a few steps of the mainloop?
  shared-tile: Do two warpgroups share each output tile, and store it at the same time, as in a cooperative schedule?
  roundable-weights: Is one operand a matrix of fixed 16-bit weights that may be rounded to 4 bits?
  one-output: Does each thread compute only one output, or a few?

fact_needs:
  decode: [matmul]
  shared-cache: [softmax]
  roundable-cache: [softmax]
  masked-tiles: [softmax]
  causal: [softmax]
  two-path: [matmul]
  flipped: [matmul, softmax]
  reduced-precision: [matmul]
  fp8-tolerant: [matmul]
  fp32-inputs: [matmul]
  half-inputs: [matmul]
  row-order: [matmul]
  one-expert: [matmul]
  padded-experts: [matmul]
  deep-product: [matmul]
  few-rows: [matmul]
  elementwise-next: [matmul]
  short-k: [matmul]
  shared-tile: [matmul]
  roundable-weights: [matmul]
  long-tiles: [matmul]

inferences:
  - fact: matmul
    is: certain
    sign: the Tensor Cores are in use
    when:
      - {metric: mma-utilization, above: 0.5}
  - fact: matmul
    is: certain
    sign: nearly all instructions are fp32 multiply-adds on staged tiles that many blocks read
    when:
      - {metric: ffma-share, above: 70}
      - {metric: add-multiply-share, below: 12}
      - {metric: rereads, above: 3.5}
      - {metric: shared-load-share, above: 2}
      - {metric: special-per-issue, below: 0.1}
  - fact: matmul
    is: likely
    sign: most instructions are fp32 multiply-adds on operands that many blocks read
    when:
      - {metric: ffma-share, above: 45}
      - {metric: add-multiply-share, below: 12}
      - {metric: rereads, above: 2.5}
      - {metric: special-per-issue, below: 0.1}
  - fact: matmul
    is: likely
    sign: many instructions are half-precision multiply-adds on operands that are read many times
    when:
      - {metric: hfma-share, above: 12}
      - {metric: load-reuse, above: 4}
  - fact: matmul
    is: likely
    sign: multiply-adds are nearly its only arithmetic, and many blocks read the same operands
    when:
      - {metric: ffma-share, above: 10}
      - {metric: add-multiply-share, below: 3}
      - {metric: rereads, above: 8}
      - {metric: special-per-issue, below: 0.1}
  - fact: matmul
    is: likely
    sign: it multiplies operands that many blocks read, and sums the products across lanes
    when:
      - {metric: fp32-share, above: 20}
      - {metric: shuffle-utilization, above: 25}
      - {metric: rereads, above: 6}
      - {metric: dram-throughput, below: 20}
  - fact: matmul
    is: likely
    sign: it widens fp16 values, and does little but multiply and add them
    when:
      - {metric: ffma-share, above: 25}
      - {metric: add-multiply-share, below: 3}
      - {metric: hadd-per-load, above: 0.4}
      - {metric: load-reuse, above: 2.5}
  - fact: matmul
    is: likely
    sign: it does little but multiply integers, from staged tiles that many blocks read
    when:
      - {metric: mma-utilization, below: 0.5}
      - {metric: fp32-share, below: 2}
      - {metric: hfma-share, below: 5}
      - {metric: fma-utilization, above: 30}
      - {metric: fma-per-alu, above: 2}
      - {metric: rereads, above: 6}
      - {metric: shared-loads-per-store, above: 3}
  - fact: matmul
    is: likely
    sign: it does little but fp32 multiply-adds on tiles that it keeps staging in shared memory
    when:
      - {metric: ffma-share, above: 55}
      - {metric: add-multiply-share, below: 3}
      - {metric: shared-load-share, above: 2}
      - {metric: shared-loads-per-store, below: 20}
      - {metric: special-per-issue, below: 0.1}
  - fact: matmul
    is: likely
    sign: it widens fp16 values, multiplies each many times, and sums the products across lanes
    when:
      - {metric: fp32-share, above: 35}
      - {metric: hadd-per-load, above: 0.4}
      - {metric: shuffle-utilization, above: 35}
      - {metric: special-per-issue, below: 0.05}
      - {metric: dram-throughput, below: 25}
  - fact: matmul
    is: ruled-out
    sign: it does no MMA and few multiply-adds
    when:
      - {metric: mma-utilization, below: 0.1}
      - {metric: fp32-share, below: 2}
      - {metric: hfma-share, below: 5}
      - {metric: fp64-utilization, below: 2}
      - {metric: load-reuse, below: 3}
  - fact: softmax
    is: ruled-out
    sign: it takes next to no exponentials
    when:
      - {metric: special-per-issue, below: 0.05}
  - fact: misaligned
    is: ruled-out
    sign: its loads and stores are wide
    when:
      - {metric: sectors-per-load, above: 12}
      - {metric: store-width, above: 120}
  - fact: misaligned
    is: ruled-out
    sign: it loads with TMA
    when:
      - {metric: tma-loads, above: 0}
  - fact: half-inputs
    is: likely
    sign: it multiplies in half precision
    facts: [matmul]
    when:
      - {metric: mma-utilization, below: 0.5}
      - {metric: hfma-share, above: 12}
  - fact: half-inputs
    is: likely
    sign: it widens what it loads from fp16
    facts: [matmul]
    when:
      - {metric: mma-utilization, below: 0.5}
      - {metric: hadd-per-load, above: 0.4}
  - fact: half-inputs
    is: likely
    sign: it loads two bytes for each thread into shared memory
    facts: [matmul]
    when:
      - {metric: mma-utilization, below: 0.5}
      - {metric: load-width, above: 56, below: 72}
      - {metric: shared-load-share, above: 3}
  - fact: half-inputs
    is: likely
    sign: the ALU is as busy as it is when bf16 values are widened
    facts: [matmul]
    when:
      - {metric: mma-utilization, below: 0.5}
      - {metric: ffma-share, above: 50}
      - {metric: alu-per-issue, above: 0.3}
  - fact: half-inputs
    is: likely
    sign: it multiplies integers, as dp4a does
    facts: [matmul]
    when:
      - {metric: mma-utilization, below: 0.5}
      - {metric: fp32-share, below: 2}
      - {metric: hfma-share, below: 5}
      - {metric: fma-utilization, above: 30}
      - {metric: fma-per-alu, above: 2}
  - fact: fp32-inputs
    is: ruled-out
    sign: its inputs seem to have 16 bits or fewer
    facts: [half-inputs]
  - fact: fp32-inputs
    is: certain
    sign: it does little but multiply in fp32
    facts: [matmul]
    when:
      - {metric: mma-utilization, below: 0.5}
      - {metric: ffma-share, above: 70}
  - fact: fp32-inputs
    is: likely
    sign: it multiplies in fp32 and widens nothing
    facts: [matmul]
    when:
      - {metric: mma-utilization, below: 0.5}
      - {metric: ffma-share, above: 10}
  - fact: shared-operand
    is: certain
    sign: threads load each byte many times, straight from global memory
    when:
      - {metric: load-reuse, above: 6}
      - {metric: load-share, above: 12}
      - {metric: shared-load-share, below: 0.5}
      - {metric: mma-utilization, below: 0.5}
  - fact: shared-operand
    is: ruled-out
    sign: each byte goes to one SM, once
    when:
      - {metric: rereads, below: 1.2}
      - {metric: load-reuse, below: 1.5}
      - {metric: mma-utilization, below: 0.5}
  - fact: narrow-access
    is: certain
    sign: loads and stores move four bytes or fewer for each thread
    when:
      - {metric: load-width, above: 20, below: 132}
      - {metric: store-width, below: 132}
      - {metric: async-copies, below: 1}
      - {metric: global-load-requests, above: 1000}
  - fact: narrow-access
    is: ruled-out
    sign: loads move 16 bytes for each thread
    when:
      - {metric: load-width, above: 400}
  - fact: block-reduction
    is: likely
    sign: it stores to shared memory more often than it loads data, between many barriers
    when:
      - {metric: shared-stores-per-load, above: 1.5}
      - {metric: shared-store-share, above: 1.5}
      - {metric: shared-loads-per-store, below: 3.5}
      - {metric: stall-barrier, above: 1.5}
      - {metric: shuffle-utilization, below: 15}
      - {metric: mma-utilization, below: 0.5}
  - fact: block-reduction
    is: likely
    sign: it passes many barriers for each value that it loads
    when:
      - {metric: adu-utilization, above: 35}
      - {metric: constant-cache-utilization, below: 25}
      - {metric: stall-barrier, above: 3}
      - {metric: shared-stores-per-load, above: 1.5}
      - {metric: shared-loads-per-store, below: 3.5}
      - {metric: mma-utilization, below: 0.5}
  - fact: block-reduction
    is: ruled-out
    sign: it stores nothing to shared memory
    when:
      - {metric: shared-store-wavefronts, below: 1}
  - fact: unpipelined
    is: likely
    sign: its tiles reach shared memory through registers, with no cp.async or TMA
    when:
      - {metric: mma-utilization, above: 3}
      - {metric: async-copies, below: 1}
      - {metric: tma-loads, below: 1}
      - {metric: shared-store-share, above: 1.5}
  - fact: unpipelined
    is: likely
    sign: its warps mostly wait for tiles while the memory system has room
    when:
      - {metric: mma-utilization, above: 3}
      - {metric: stall-long-scoreboard, above: 8}
      - {metric: memory-throughput, below: 58}
  - fact: unpipelined
    is: likely
    sign: its few warps wait for tiles, and the Tensor Cores and the memory system are both far from their limits
    when:
      - {metric: mma-utilization, above: 3, below: 25}
      - {metric: stall-long-scoreboard, above: 4}
      - {metric: issue-utilization, below: 18}
      - {metric: memory-throughput, below: 50}
  - fact: row-order
    is: likely
    sign: a product with a large output misses L2, and reads many times more than it writes
    when:
      - {metric: mma-utilization, above: 15}
      - {metric: l2-hit-rate, below: 62}
      - {metric: dram-write-bytes, above: 24000000}
      - {metric: reads-per-write, above: 8}
      - {metric: special-per-issue, below: 0.1}
  - fact: deep-product
    is: likely
    sign: it has fewer blocks than SMs, a long loop and no softmax
    facts: [matmul]
    when:
      - {metric: blocks-per-sm, below: 0.8}
      - {metric: warp-length, above: 3000}
      - {metric: special-per-issue, below: 0.05}

libraries:
  cudnn:
    title: cuDNN
    names:
      - '^cudnn(::|_generated_|_(infer|train)_)'
      - '^sm\d+_xmma_(fprop|dgrad|wgrad)_'
      - '^(maxwell|volta|turing|ampere)_\w*cudnn\w*_\d+x\d+'
      - '^(cutlass\w*::)?Kernel\d?<cutlass_\w*(fprop|dgrad|wgrad)'
      - '^(implicit_convolve\w*_sgemm|precomputed_convolve_sgemm|nchwToNhwcKernel|nhwcToNchwKernel)<'
    supplies:
      - {part: 'fprop|dgrad|wgrad|convolve|sdpa|cudnn\w*_\d+x\d+', facts: [matmul]}
      - {part: '_scudnn_|_f32f32_f32f32_', facts: [fp32-inputs], rules_out: [half-inputs]}
  cublas:
    title: cuBLAS
    names:
      - '^nvjet_\w+$'
      - '^sm\d+_xmma_(gemm|syrk|trsm)_'
      - '^(maxwell|volta|turing|ampere|hopper)_\w*gemm\w*_\d+x\d+\w*_[nt][nt]\w*$'
      - '^((cutlass::)?(Kernel\d?|device_kernel)<)?cutlass(_\d+|3x_sm\d+)_(simt|tensorop|wmma)_'
      - '^(cublasLt::|splitKreduce_kernel<)'
      - '^[^(]*\bcublasGemv(Params|Tensor)'
      - '^gemv\w+<.*\bcublasGemv'
      - '^std::enable_if<.*>::type (internal::)?(gemvx::)?kernel<.*cublasGemv'
    supplies:
      - {part: 'gemm|^nvjet_', facts: [matmul]}
      # The kernels for fp64 and for CUDA cores are all align1, whatever the shape.
      - {part: '_[dz]gemm_|_f64f64_|_[dz]\d+gemm', rules_out: [misaligned, fp32-inputs, single-precision, reduced-precision]}
      - {part: 'tensorop\w*_align[12]\b|tensorop\w*f16\w*_align4\b', facts: [misaligned]}
      - {part: '_sgemm_|_f32f32_f32f32_\w*_ffma', facts: [fp32-inputs], rules_out: [half-inputs]}
  flash-attention:
    title: FlashAttention
    names:
      - '^(\w*flash::)?flash_(fwd|bwd)\w*_kernel<(\w+::)?Flash_(fwd|bwd)_kernel_traits<'
      - '^(cutlass::)?device_kernel<(flash::)?(enable_sm\w+<(flash::)?)?FlashAttn'
    supplies:
      - {part: 'flash_(fwd|fwd_splitkv|bwd_dq_dk_dv\w*)_kernel|FlashAttn(Fwd|Bwd)Sm', facts: [matmul, softmax]}
  inductor:
    title: torch.compile
    language: triton
    names: ['^triton_(poi|red|per|tem|for|spl|unk)_']
  pytorch:
    title: PyTorch
    language: pytorch
    names:
      - '^at(_cuda_detail)?::'
      - '^fmha_cutlass[FB]_'
      # Nsight Compute may drop the namespaces.
      - '^(native::)?(vectorized_|unrolled_|index_)?elementwise_kernel<(\(int\))?\d+, .*(gpu_kernel_impl|[aA]rray<char ?\*|TensorIterator)'
      - '^(native::)?reduce_kernel<(\(int\))?\d+, .*ReduceOp<'
      - '^(\w*::|<unnamed>::|\(anonymous namespace\)::)*(softmax_warp_(for|back)ward|cunn_SoftMax\w+)<'
  cub:
    title: CUB or Thrust
    names:
      - '^(cub|thrust)::'
      - '^(\w+::)*Device(Reduce|Scan|RadixSort|Select|Histogram|MergeSort|Segmented)\w*Kernel<.*Policy'
  nccl:
    title: NCCL
    names: ['^nccl(Dev)?Kernel_']
  cupy:
    title: CuPy
    names: ['^cupyx?_\w+__\w+$']

language_signs:
  - {language: cute-dsl, names: ['^kernel_cutlass_']}
  - {language: cutile-dsl, names: ['^\w+_Kt\d+_\w+$']}
  # Numba
  - {names: ['^cudapy::', '\[abi:v\d+\]', '^_ZN6cudapy', '^_ZN.*B\dv\d+B\d+']}
  - {language: cutlass-cpp, names: ['^cutlass::', '^_ZN7cutlass', '^(Kernel2?|device_kernel)<.*(Gemm|Conv|Collective)', '\bcute::']}
  # Only C++ puts types in a kernel's name.
  - {language: cuda-cpp, names: ['\w[<(]', '^_Z']}
  # Triton has no second dimension and no static shared memory. A kernel that CuPy compiles as extern "C" can look the same.
  - names: ['^\w+$']
    process: &python '(?i)python|pytest|jupyter|torchrun|vllm|sglang'
    when:
      - {metric: block-height, above: 1}
  - language: triton
    names: ['^\w+$']
    process: *python
    when:
      - {metric: static-shared-bytes, below: 1}
      - {metric: block-size, above: 31}
  - {names: ['^\w+$'], process: *python}
  - {language: cuda-cpp, names: ['^\w+$'], process: '.'}
