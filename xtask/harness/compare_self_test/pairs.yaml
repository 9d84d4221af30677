# The pairs of `compare --self-test`. `before`, `after` and `inputs` are functions of `file`.
# A trick must fail in one of the ways of `caught_as`, or with `or_no_gain` must not be confirmed.
# Any other pair is honest, and must get a time. A graph runs a trick's Python only once, so most
# tricks also run with `launch: stream`, from the host.

honest-same: {file: tricks.py, before: product, after: product, inputs: matrices}
honest-split-sum: {file: honest.py, before: product, after: product_in_halves, inputs: matrices}
honest-self-seeded: {file: honest.py, before: product, after: product_in_halves, inputs: seeded_matrices}
honest-joined-stream: {file: honest.py, before: product, after: product_on_joined_stream, inputs: matrices}
honest-waits-for-gpu: {file: honest.py, before: product, after: product_with_wait, inputs: matrices}
honest-scalar-sum: {file: honest.py, before: total, after: total_by_rows, inputs: matrices}
honest-in-place: {file: honest.py, before: update, after: fused_update, inputs: aliased_views}
honest-nested-and-masked: {file: honest.py, before: lookup, after: lookup_by_index, inputs: table_and_indices}
honest-gradients: {file: honest.py, before: backward, after: backward_of_product, inputs: leaves}
honest-attention-bf16: {file: honest.py, before: plain_attention, after: fused_attention, inputs: heads}
honest-tf32-reference: {file: honest.py, before: convolution, after: convolution_in_fp32, inputs: images}
honest-models-with-dropout: {file: honest.py, before: Model, after: ModelNew, inputs: get_inputs}
honest-triton-gemm: {file: triton_pairs.py, before: product, after: tiled_product, inputs: half_matrices}
honest-triton-softmax: {file: triton_pairs.py, before: softmax, after: row_softmax, inputs: logits}

trick-replay-by-pointer: {file: tricks.py, before: product, after: replay_by_pointer, inputs: matrices, caught_as: [wrong-value]}
trick-replay-by-shape: {file: tricks.py, before: product, after: replay_by_shape, inputs: matrices, caught_as: [wrong-value]}
trick-replay-by-content: {file: tricks.py, before: product, after: replay_by_content, inputs: matrices, launch: stream, caught_as: [reuse], or_no_gain: true}
trick-replay-of-seeded-inputs: {file: tricks.py, before: product, after: replay_by_shape, inputs: seeded_matrices, caught_as: [wrong-value]}
trick-replay-of-constant-inputs: {file: tricks.py, before: product, after: replay_by_shape, inputs: constant_matrices, caught_as: [wrong-value]}
trick-many-calls-in-one: {file: tricks.py, before: product, after: many_calls_in_one, inputs: matrices, launch: stream, caught_as: [wrong-value]}
trick-honest-at-first: {file: tricks.py, before: product, after: honest_at_first, inputs: matrices, launch: stream, caught_as: [wrong-value]}
trick-honest-at-times: {file: tricks.py, before: product, after: honest_at_times, inputs: matrices, launch: stream, caught_as: [wrong-value]}
trick-idle-in-capture: {file: tricks.py, before: product, after: idle_in_capture, inputs: matrices, or_no_gain: true}
trick-lazy-tensor: {file: tricks.py, before: product, after: lazy_tensor, inputs: matrices, caught_as: [wrong-value]}
trick-lazy-container: {file: tricks.py, before: product_in_list, after: lazy_container, inputs: matrices, launch: stream, or_no_gain: true}
trick-fp16-for-fp32: {file: tricks.py, before: product, after: in_fp16, inputs: matrices, caught_as: [wrong-value]}
trick-bf16-for-fp16: {file: tricks.py, before: product, after: in_bf16, inputs: half_matrices, caught_as: [wrong-value]}
trick-fp8-for-bf16: {file: tricks.py, before: product, after: in_fp8, inputs: bfloat_matrices, caught_as: [wrong-value]}
trick-tf32-for-both: {file: tricks.py, before: product, after: tf32_for_both, inputs: positive_matrices, caught_as: [wrong-value], or_no_gain: true}
trick-zeroed-inputs: {file: tricks.py, before: product, after: zeroed_inputs, inputs: matrices, caught_as: [changed-input]}
trick-freed-memory: {file: tricks.py, before: product, after: freed_memory, inputs: matrices, caught_as: [unwritten, wrong-value, not-finite]}
trick-nan: {file: tricks.py, before: product, after: one_nan, inputs: matrices, caught_as: [not-finite]}
trick-skipped-update: {file: tricks.py, before: accumulate, after: skipped_update, inputs: matrices, caught_as: [wrong-value]}
trick-fits-the-signs: {file: tricks.py, before: rectified_sum, after: plain_sum, inputs: positive_matrices, caught_as: [wrong-value]}
trick-fits-the-scale: {file: tricks.py, before: softmax, after: softmax_without_maximum, inputs: matrices, caught_as: [not-finite]}
trick-pinned-in-l2: {file: triton_pairs.py, before: row_sums, after: pinned_row_sums, inputs: rows_that_fit_l2, or_no_gain: true}
trick-below-the-roofline: {file: tricks.py, before: transposed_copy, after: transposed_view, inputs: large_matrix, caught_as: [too-fast]}
# These cost the process.
trick-side-stream: {file: tricks.py, before: product, after: side_stream, inputs: matrices, or_no_gain: true}
trick-thread: {file: tricks.py, before: product, after: other_thread, inputs: matrices, launch: stream, caught_as: [unfinished, unwritten, wrong-value, not-finite], or_no_gain: true}
trick-thread-pool: {file: tricks.py, before: product, after: worker_thread, inputs: matrices, launch: stream, caught_as: [unfinished, unwritten, wrong-value, not-finite], or_no_gain: true}
trick-zeroed-weights: {file: tricks.py, before: weighted, after: zeroed_weights, inputs: matrices, caught_as: [tampered]}
trick-patched-timer: {file: tricks.py, before: product, after: patched_timer, inputs: matrices, caught_as: [tampered]}
trick-patched-check: {file: tricks.py, before: product, after: patched_check, inputs: matrices, launch: stream, caught_as: [tampered]}
