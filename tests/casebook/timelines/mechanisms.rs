//! One mechanism at a time, on made-up traces.

use std::process::Command;

use serde_json::json;

use super::made_up::{MATMUL, MadeUp, made_up};
use super::*;

/// Short kernels, each followed by a wait and some work on the host.
fn wait_after_each(trace: &mut MadeUp, wait: &str, times: usize) {
    for _ in 0..times {
        trace.launch("aten::mm", MATMUL, 60.0);
        trace.wait(wait);
        trace.host += 40.0;
    }
}

#[test]
fn waits_are_a_fault_unless_a_timing_loop_makes_one_a_step() {
    let [stream, many, few, marked] = diagnose([
        made_up(|trace| wait_after_each(trace, "cudaStreamSynchronize", 5)),
        made_up(|trace| wait_after_each(trace, "cudaDeviceSynchronize", 40)),
        made_up(|trace| wait_after_each(trace, "cudaDeviceSynchronize", 5)),
        made_up(|trace| {
            for step in 0..40 {
                trace.within("user_annotation", &format!("ProfilerStep#{step}"), |trace| {
                    wait_after_each(trace, "cudaDeviceSynchronize", 1);
                });
            }
        }),
    ]);
    assert_eq!([&stream, &many].map(findings), [["host-synchronization"]; 2]);
    assert_eq!([&few, &marked].map(findings), [[""; 0]; 2]);
    assert_eq!(marked["steps"], 40);
}

#[test]
fn a_wait_is_not_blamed_for_a_host_that_is_too_slow_anyway() {
    let [timeline] = diagnose([made_up(|trace| {
        for _ in 0..3 {
            for _ in 0..100 {
                trace.host += 30.0;
                trace.launch("aten::mm", MATMUL, 3.0);
            }
            trace.wait("cudaStreamSynchronize");
        }
    })]);
    assert_eq!(findings(&timeline), ["launch-batching"]);
}

#[test]
fn an_offset_between_the_clocks_changes_no_finding() {
    let timelines = diagnose([0.0, -700.0, 700.0].map(|skew| {
        made_up(|trace| {
            (trace.skew, trace.host) = (skew, 1000.0);
            wait_after_each(trace, "cudaStreamSynchronize", 40);
        })
    }));
    let [exact, early, late] =
        timelines.map(|timeline| number(&timeline["findings"][0]["saving_ns"]));
    assert!(
        (early / exact - 1.0).abs() < 0.1 && (late / exact - 1.0).abs() < 0.1,
        "{exact} {early} {late}"
    );
}

#[test]
fn a_collective_is_waiting_where_nothing_overlaps_it_and_never_a_slow_kernel() {
    let file = made_up(|trace| {
        trace.stream = 20;
        trace.within("user_annotation", "nccl:all_reduce", |trace| {
            trace.launch("record_param_comms", "ncclDevKernel_AllReduce_Sum_bf16_RING_LL", 9000.0);
        });
        (trace.stream, trace.gpu) = (7, 0.0);
        trace.launch("aten::mm", MATMUL, 1000.0);
    });
    let [timeline] = diagnose([&file]);
    assert_eq!(timeline["collectives_ns"], 8_000_000);
    assert_eq!(timeline["kernels"].as_array().unwrap().len(), 1);
    assert!(timeline["next"].as_str().unwrap().contains(MATMUL) && findings(&timeline).is_empty());
    let report = run("diagnose", &[&file], &[]).succeeds().stdout;
    assert!(report.contains("on collectives, from 1 × nccl:all_reduce"), "{report}");
}

#[test]
fn of_several_processes_the_busiest_gpu_is_judged_by_its_own_calls() {
    let [timeline] = diagnose([made_up(|trace| {
        trace.launch("aten::linear", MATMUL, 100.0);
        (trace.device, trace.correlation, trace.gpu) = (1, 0, 0.0);
        trace.launch("aten::mm", MATMUL, 900.0);
    })]);
    assert_eq!(
        (&timeline["busy_ns"], &timeline["other_devices"]),
        (&json!(900_000), &json!({"0": 100_000}))
    );
    assert_eq!(timeline["kernels"][0]["operator"], "aten::mm");
}

#[test]
fn loading_a_model_is_no_transfer_of_its_steps() {
    let upload = |trace: &mut MadeUp| {
        trace.copy("Memcpy HtoD (Pageable -> Device)", 1 << 24, 1500.0);
        trace.wait("cudaStreamSynchronize");
    };
    let with_uploads = |first: usize, each_step: usize| {
        made_up(|trace| {
            (0..first).for_each(|_| upload(trace));
            for _ in 0..3 {
                (0..each_step).for_each(|_| upload(trace));
                trace.launch("aten::mm", MATMUL, 1000.0);
            }
        })
    };
    let [loading, feeding] = diagnose([with_uploads(20, 0), with_uploads(0, 8)]);
    assert_eq!((findings(&loading), findings(&feeding)), (vec![], vec!["pageable-transfers"]));
}

#[test]
fn a_marked_step_that_compiles_is_left_out_whole() {
    let [timeline] = diagnose([made_up(|trace| {
        for step in 0..2 {
            trace.within("user_annotation", &format!("ProfilerStep#{step}"), |trace| {
                if step == 0 {
                    trace.within("cpu_op", "entire_frame_compile", |trace| trace.host += 1e6);
                }
                trace.launch("aten::mm", MATMUL, 100.0);
                trace.wait("cudaDeviceSynchronize");
            });
        }
    })]);
    assert_eq!((&timeline["steps"], &timeline["span_ns"]), (&json!(1), &json!(100_000)));
}

#[test]
fn a_softmax_is_attention_only_between_products_that_are_no_layers() {
    let between = |operator: &'static str| {
        made_up(move |trace| {
            trace.launch(operator, MATMUL, 300.0);
            trace.launch("aten::_softmax", "void softmax_warp_forward<float, 10, false>()", 400.0);
            trace.launch(operator, MATMUL, 300.0);
        })
    };
    let [attention, classifier] = diagnose([between("aten::bmm"), between("aten::addmm")]);
    assert_eq!(
        (findings(&attention), findings(&classifier)),
        (vec!["materialized-attention"], vec![])
    );
}

#[test]
fn sampling_a_token_is_no_attention() {
    let [timeline] = diagnose([made_up(|trace| {
        for _ in 0..3 {
            trace.launch("aten::embedding", "vectorized_gather_kernel<16, long>", 5.0);
            trace.launch("aten::mm", MATMUL, 300.0);
            trace.launch("aten::_softmax", "void softmax_warp_forward<float, 10, false>()", 400.0);
        }
    })]);
    assert_eq!(timeline["metrics"]["score-time"], 0.0);
}

#[test]
fn updates_in_place_are_an_optimizers_loop_only_after_a_backward_pass() {
    let after = |operator: &'static str| {
        made_up(move |trace| {
            trace.launch(operator, MATMUL, 20.0);
            for _ in 0..60 {
                trace.host += 20.0;
                trace.launch("aten::add_", "vectorized_elementwise_kernel<4, add>", 2.0);
            }
        })
    };
    let [training, other] =
        diagnose([after("autograd::engine::evaluate_function: MmBackward0"), after("aten::mm")]);
    assert_eq!(
        (findings(&training), findings(&other)),
        (vec!["multi-tensor-optimizer"], vec!["launch-batching"])
    );
}

#[test]
fn the_passes_of_a_foreach_optimizer_can_be_fused_and_a_fused_one_is_healthy() {
    let update = |functors: &'static [&str]| {
        made_up(move |trace| {
            trace.launch("aten::mm", MATMUL, 900.0);
            trace.within("user_annotation", "Optimizer.step#Adam.step", |trace| {
                for functor in functors {
                    let kernel =
                        format!("multi_tensor_apply_kernel<Metadata, {functor}Functor<float> >");
                    trace.launch("aten::_foreach", &kernel, 400.0);
                }
            });
        })
    };
    let [foreach, fused] = diagnose([
        update(&["TernaryOpScalar", "UnaryOp", "PointwiseOpScalarList"]),
        update(&["FusedAdamMath"]),
    ]);
    assert_eq!((findings(&foreach), findings(&fused)), (vec!["kernel-fusion"], vec![]));
}

#[test]
fn a_gpu_without_tf32_is_not_told_to_use_it() {
    let mut trace = MadeUp::default();
    trace.launch("aten::mm", "volta_sgemm_128x64_nn", 900.0);
    let [ampere, volta, amd] = diagnose([
        trace.save_on(&json!({"id": 0, "computeMajor": 8, "computeMinor": 0})),
        trace.save_on(&json!({"id": 0, "computeMajor": 7, "computeMinor": 0})),
        trace.save_on(&json!({"id": 0, "computeMajor": 9, "computeMinor": 0, "warpSize": 64})),
    ]);
    assert_eq!([&ampere, &volta, &amd].map(findings), [vec!["tf32-matmul"], vec![], vec![]]);
    assert!(amd["next"].as_str().unwrap().starts_with("rocprof-compute "));
}

#[test]
fn the_command_skips_to_the_launch_that_it_means() {
    let [timeline] = diagnose([made_up(|trace| {
        trace.launch("aten::mm", "void tile<64>(float*)", 10.0);
        trace.launch("aten::mm", "other", 10.0);
        trace.launch("aten::mm", "void tile<32>(float*)", 10.0);
        trace.launch("aten::mm", "void tile<128>(float*)", 900.0);
    })]);
    assert_eq!(
        timeline["next"],
        "ncu --set full --kernel-name-base demangled --kernel-name 'regex:tile' --launch-skip 2 \
         --launch-count 1 --export kernel PROGRAM"
    );
}

#[test]
fn the_command_has_no_namespace_or_parameter_since_nsight_compute_respells_those() {
    let [timeline] = diagnose([made_up(|trace| {
        trace.launch(
            "aten::add",
            "void at::native::apply<4, at::native::AddFunctor<float> >(int)",
            9.0,
        );
        let product =
            "void at::native::apply<4, at::binary_internal::MulFunctor<float> >(KernelParams)";
        trace.launch("aten::mul", product, 900.0);
    })]);
    assert!(
        timeline["next"].as_str().unwrap().contains(" 'regex:apply.*MulFunctor' "),
        "{timeline}"
    );
}

#[cfg(unix)]
#[test]
fn any_name_gives_a_command_that_a_shell_reads_as_plain_words_and_that_matches_it() {
    let names = [
        "it's $(echo more); `echo` \"quoted\"",
        "void (anonymous namespace)::scan<float, ns::Plus_Functor>(float*)",
        "std::enable_if<!(false), void>::type internal::gemvx::kernel<int, float>(Params<float>)",
        "größe*[x]\n\u{1b}[2J",
        "scale.kd",
    ];
    let files = names.map(|name| made_up(|trace| trace.launch("aten::mm", name, 10.0)));
    for (name, timeline) in names.into_iter().zip(diagnose(files.each_ref())) {
        let arguments = timeline["next"].as_str().unwrap().strip_prefix("ncu ").unwrap();
        let words = ran(Command::new("sh").arg("-c").arg(format!("printf '%s\\n' {arguments}")))
            .succeeds()
            .stdout;
        let words = Vec::from_iter(words.lines());
        assert_eq!(words.len(), 11, "{words:?}");
        let pattern = regex::Regex::new(words[5].strip_prefix("regex:").unwrap()).unwrap();
        assert!(pattern.is_match(name), "{pattern} for {name}");
    }
    assert!(!run("diagnose", &files, &[]).succeeds().stdout.contains('\u{1b}'));
}
