format: 1
# A kernel belongs to the first class that matches.
classes:
  collective:
    title: collectives
    role: collective
    matches:
      - kernel: '(?i)^(void )?(nccl|rccl|msccl|nvshmem)|(one|two)_shot_all_?reduce|multimem_all_|cross_device_reduce|oneRankReduce'
  foreach-update:
    title: passes of a foreach optimizer
    matches:
      - kernel: 'multi_tensor_apply_kernel<.*(TernaryOpScalar|PointwiseOpScalar(List)?|BinaryOpScalar(List)?|UnaryOp)Functor'
  multi-tensor:
    title: multi-tensor kernels
    matches:
      - kernel: 'multi_tensor_apply|^triton_for_'
  compiled-softmax:
    title: compiled softmaxes
    role: softmax
    matches:
      - kernel: '^triton_(red|per)_fused\w*_(_|safe_)softmax'
  compiled-matmul:
    title: compiled matrix products
    role: matmul
    matches:
      - kernel: '^triton_tem_fused\w*mm(_|$)'
  compiled:
    title: compiled kernels
    matches:
      - kernel: '^triton_(poi|red|per|tem|spl|unk|mix)?_'
  fused-attention:
    title: fused attention
    matches:
      - kernel: '(?i)flash_?(fwd|bwd|attn)|fmha|_sdpa_|attn_(fwd|bwd)|paged_attention'
      - operator: '_(flash|efficient|cudnn)_attention'
  format-conversion:
    title: conversions between NCHW and NHWC
    matches:
      - kernel: '(?i)nc(d?hw)ToN(d?hw)c|n(d?hw)cToNc(d?hw)|tensorTransformGeneric|^batched_transpose_'
      - {kernel: direct_copy_kernel, operator: 'convolution.*aten::contiguous'}
  strided-copy:
    title: copies into another layout
    matches:
      - {kernel: direct_copy_kernel, operator: 'aten::clone'}
      - {kernel: '[: ]elementwise_kernel<.*gpu_kernel_impl_nocast.*direct_copy_kernel', operator: '^$'}
  convolution:
    title: convolutions
    matches:
      - kernel: '(?i)fprop|dgrad|wgrad|convolve|winograd|conv_?(2d|3d|depthwise)|_[sh]\d*cudnn_|^(miopenSp3AsmConv|igemm_)'
      - operator: 'aten::(cudnn|miopen)_convolution|aten::convolution_backward'
  misaligned-matmul:
    title: matrix products with unaligned rows
    role: matmul
    matches:
      # Kernels for fp64 are align1 whatever the shape.
      - kernel: 'tensorop_(b?f16_)?[sh]\d+gemm\w*_align[12]\b|tensorop_\w*f16\w*_align4\b'
  fp32-matmul:
    title: fp32 matrix products on the CUDA cores
    role: fp32-matmul
    matches:
      - kernel: '(^(maxwell|volta|turing|ampere|hopper)|simt)_sgemm_\d|^(void )?(magma_)?sgemm(Ex)?_\w+<(float, float|true|false|\(bool)|gemm_f32f32_f32f32_f32_'
  matmul:
    title: matrix products
    role: matmul
    matches:
      - kernel: '(?i)gemm|gemv|^nvjet_|^Cijk_|splitKreduce|matmul'
  softmax:
    title: softmaxes
    role: softmax
    matches:
      - {kernel: '(?i)softmax', operator: 'aten::_(masked_)?softmax'}
      # Without operators: the first flag of these templates says whether it is a log-softmax.
      - {kernel: 'softmax_warp_(for|back)ward<[^>]*\d, (false|\(bool\)0)(, [^,>]*)?>|::SoftMax(For|Back)wardEpilogue', operator: '^$'}
  normalization:
    title: normalizations and losses
    matches:
      - kernel: '(?i)(layer|batch|group|rms)_?norm|\bbn_[fb]w|GammaBeta|RowwiseMoments|softmax|nll_loss'
  indexing:
    title: gathers, scatters and sorts
    role: indexing
    matches:
      - kernel: '(?i)index_?(elementwise|select|put|func|add|ing)|gather|scatter|embedding|sort|topk'
  fill:
    title: fills and random numbers
    matches:
      - kernel: 'FillFunctor|distribution_elementwise'
  elementwise:
    title: elementwise kernels and reductions
    role: elementwise
    matches:
      - kernel: 'elementwise_kernel|\breduce_kernel<|fused_dropout_kernel|triu_tril_kernel|CatArrayBatchedCopy'

metrics:
  span:
    title: Span
    unit: nanoseconds
    meaning: From the start of the GPU's first work to the end of its last, after any warm-up.
  busy-time:
    title: Busy time
    unit: nanoseconds
    meaning: The part of the span in which a kernel or a copy runs on any stream.
  step-time:
    title: Time without the profiler
    unit: nanoseconds
    meaning: An estimate of the span without the profiler's cost on the host, and without first-use costs. Every share is of this.
  kernels:
    title: Kernels
    unit: count
    meaning: All launches, those of graphs included.
  single-launches:
    title: Kernels launched one by one
    unit: count
    meaning: Those that no graph launched.
  synchronizations:
    title: Waits for the GPU
    unit: count
    meaning: How often the host waits for the GPU and then launches more. One `torch.cuda.synchronize()` a step is taken for a timing loop's, and does not count.
  optimizer-launches:
    title: Launches in the optimizer's loop
    unit: count
    meaning: Kernels that update one parameter each.
  pageable-time:
    title: Time in pageable copies
    unit: nanoseconds
    meaning: Bulk copies between the GPU and host memory that is not pinned.
  pinned-time:
    title: Time in pinned copies
    unit: nanoseconds
    meaning: Bulk copies between the GPU and pinned memory, overlapped or not.
  transfer-delay:
    title: Time lost to transfers
    unit: nanoseconds
    meaning: What the step would gain if bulk copies were pinned and ran beside the kernels. It can get no shorter than the copies.
  sync-delay:
    title: Time lost to waits
    unit: nanoseconds
    meaning: What it would then gain if the host never waited for the GPU.
  optimizer-delay:
    title: Time lost to the optimizer's loop
    unit: nanoseconds
    meaning: What it would then gain if one launch updated all parameters.
  launch-delay:
    title: Time lost to launches
    unit: nanoseconds
    meaning: What it would then gain if launches cost the host nothing. Long stretches of other work on the host stay.
  collective-wait:
    title: Time waiting on collectives
    unit: nanoseconds
    meaning: A collective runs, and nothing else does.
  score-time:
    title: Time spent on attention scores
    unit: nanoseconds
    meaning: Where a softmax stands between two matrix products, all that runs between them, and half of the products.
  fusable-time:
    title: Time in intermediate passes
    unit: nanoseconds
    meaning: In each run of three or more elementwise kernels and reductions, all but the one pass that a fused kernel would make.

  launches-per-wait:
    title: Launches between waits
    unit: count
    formula: single_launches / (synchronizations + 1)
  idle-share:
    title: GPU idle
    unit: percent
    meaning: An estimate for a run without the profiler.
    formula: 100 * max(step_time - busy_time, 0) / step_time
  transfer-share:
    title: Share lost to transfers
    unit: percent
    formula: 100 * transfer_delay / step_time
  pageable-share:
    title: Pageable part of the copies
    unit: percent
    formula: 100 * pageable_time / (pageable_time + pinned_time)
  sync-share:
    title: Share lost to waits
    unit: percent
    formula: 100 * sync_delay / step_time
  optimizer-share:
    title: Share lost to the optimizer's loop
    unit: percent
    formula: 100 * optimizer_delay / step_time
  launch-share:
    title: Share lost to launches
    unit: percent
    formula: 100 * launch_delay / step_time
  score-share:
    title: Share spent on attention scores
    unit: percent
    formula: 100 * score_time / step_time
  fusable-share:
    title: Share of intermediate passes
    unit: percent
    formula: 100 * fusable_time / step_time
  format-conversion-share:
    title: Share of conversions between NCHW and NHWC
    unit: percent
    formula: 100 * format_conversion_time / step_time
  strided-copy-share:
    title: Share of copies into another layout
    unit: percent
    formula: 100 * strided_copy_time / step_time
  fp32-matmul-share:
    title: Share of fp32 matrix products
    unit: percent
    formula: 100 * fp32_matmul_time / step_time
  misaligned-matmul-share:
    title: Share of unaligned matrix products
    unit: percent
    formula: 100 * misaligned_matmul_time / step_time
  foreach-update-share:
    title: Share of a foreach optimizer's passes
    unit: percent
    formula: 100 * foreach_update_time / step_time
  fused-update-saving:
    title: Time that a fused optimizer could save
    unit: nanoseconds
    formula: foreach_update_time * 3 / 5
  tf32-saving:
    title: Time that TF32 could save
    unit: nanoseconds
    formula: fp32_matmul_time * 3 / 4
  alignment-saving:
    title: Time that padding could save
    unit: nanoseconds
    formula: misaligned_matmul_time * 2 / 3
