//! How `diagnose` decides and ranks, on made-up entries and launches. The metrics, libraries,
//! languages and verdicts are the real ones.

use serde_json::{Value, json};

use crate::sandbox::*;

const METRICS: &str = "knowledge/metrics.yaml";
const INFERENCES: &str = "inferences:
  - {fact: matmul, is: certain, sign: MMAs run, when: [{metric: tensor-utilization, above: 5}]}
  - {fact: matmul, is: ruled-out, sign: nothing multiplies, when: [{metric: fma-utilization, below: 1}]}
  - {fact: matmul, is: likely, sign: FMAs run, when: [{metric: fma-utilization, above: 10}]}
  - {fact: shared-operand, is: certain, sign: products reuse, facts: [matmul]}
";
const COUNTERS: [(&str, &str, &str); 17] = [
    ("ns", "gpu__time_duration.sum", "ns"),
    ("grid", "launch__grid_size", ""),
    ("block", "launch__block_size", ""),
    ("height", "launch__block_dim_y", ""),
    ("static", "launch__shared_mem_per_block_static", "byte/block"),
    ("dram", "gpu__dram_throughput.avg.pct_of_peak_sustained_elapsed", "%"),
    ("memory", "gpu__compute_memory_throughput.avg.pct_of_peak_sustained_elapsed", "%"),
    ("l1", "l1tex__throughput.avg.pct_of_peak_sustained_elapsed", "%"),
    ("l2", "lts__throughput.avg.pct_of_peak_sustained_elapsed", "%"),
    ("sm", "sm__throughput.avg.pct_of_peak_sustained_elapsed", "%"),
    ("tensor", "sm__pipe_tensor_cycles_active.avg.pct_of_peak_sustained_elapsed", "%"),
    ("fma", "sm__pipe_fma_cycles_active.avg.pct_of_peak_sustained_active", "%"),
    ("hits", "lts__t_sector_hit_rate.pct", "%"),
    ("lanes", "smsp__thread_inst_executed_per_inst_executed.ratio", ""),
    ("cycles", "smsp__average_warp_latency_per_inst_issued.ratio", "cycle"),
    ("loads", "smsp__average_warps_issue_stalled_long_scoreboard_per_issue_active.ratio", "inst"),
    ("barrier", "smsp__average_warps_issue_stalled_barrier_per_issue_active.ratio", "inst"),
];

const BUSY_L1: &str = "when: [{metric: l1-throughput, above: 50}]";

/// One made-up launch.
#[derive(Clone, Copy)]
struct Launch<'a> {
    name: &'a str,
    process: &'a str,
    compute_capability: &'a str,
    device: &'a str,
    /// Such as `dram=20 l1=80`, by the short names of `COUNTERS`.
    counters: &'a str,
}

fn launch(counters: &str) -> Launch<'_> {
    Launch {
        name: "k(float *)",
        process: "demo",
        compute_capability: "9.0",
        device: "GPU",
        counters,
    }
}

impl Launch<'_> {
    fn csv(&self, id: usize) -> String {
        let mut columns = vec![
            ("ID", "", id.to_string()),
            ("Process Name", "", self.process.into()),
            ("Kernel Name", "", self.name.into()),
            ("CC", "", self.compute_capability.into()),
            ("device__attribute_display_name", "", self.device.into()),
        ];
        for pair in self.counters.split(' ') {
            let (short, value) = pair.split_once('=').unwrap();
            let (_, counter, unit) = COUNTERS.iter().find(|known| known.0 == short).unwrap();
            columns.push((counter, unit, value.into()));
        }
        let row = |cells: Vec<&str>| format!("\"{}\"\n", cells.join("\",\""));
        row(columns.iter().map(|column| column.0).collect())
            + &row(columns.iter().map(|column| column.1).collect())
            + &row(columns.iter().map(|column| column.2.as_str()).collect())
    }
}

/// Each entry is an id, the keys of its one trigger, and further lines of front matter.
fn catalog(entries: &[(&str, &str, &str)]) -> Sandbox {
    let catalog = Sandbox::new();
    let mut metrics = String::new();
    let mut is_inference = false;
    for line in std::fs::read_to_string(checkout().join(METRICS)).unwrap().lines() {
        if line.starts_with(char::is_alphabetic) {
            is_inference = line == "inferences:";
        }
        if !is_inference {
            metrics += &format!("{line}\n");
        }
    }
    catalog.write(METRICS, metrics + INFERENCES);
    let model = catalog.read(ENTRY).replace("aliases: [O4]\n", "");
    let (start, end) = (model.find("triggers:").unwrap(), model.find("affects:").unwrap());
    catalog.remove(OVERLAY);
    catalog.remove(ENTRY);
    for (id, trigger, more) in entries {
        let head = model[..start].replace("id: swizzle", &format!("id: {id}"));
        let head = head.replace("  architectures: [sm_90]\n", "");
        let text =
            format!("{head}{more}\ntriggers: [{{sign: a sign, {trigger}}}]\n{}", &model[end..]);
        catalog.write(&format!("knowledge/optimizations/{id}.md"), text);
    }
    catalog
}

fn terminal(catalog: &Sandbox, launches: &[Launch], args: &[&str]) -> String {
    let tables = launches.iter().enumerate().map(|(id, launch)| launch.csv(id));
    catalog.write("profile.csv", tables.collect::<String>());
    let mut command = catalog.command(&[&["diagnose", "profile.csv"], args].concat());
    ran(command.current_dir(&catalog.root)).succeeds().stdout
}

fn diagnose(catalog: &Sandbox, launches: &[Launch], args: &[&str]) -> Vec<Value> {
    let json = terminal(catalog, launches, &[args, &["--json"]].concat());
    serde_json::from_str::<Value>(&json).unwrap()["kernels"].as_array().unwrap().clone()
}

/// For each launch, such as `a:detected b:likely c?`, where `c` is undecided.
fn outcomes(catalog: &Sandbox, launches: &[Launch], args: &[&str]) -> Vec<String> {
    let outcome = |kernel: &Value| {
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        let findings = kernel["findings"].as_array().unwrap().iter();
        let findings =
            findings.map(|each| format!("{}:{}", text(&each["id"]), text(&each["basis"])));
        let undecided = kernel["undecided"].as_array().unwrap().iter();
        findings.chain(undecided.map(|each| text(&each["id"]) + "?")).collect::<Vec<_>>().join(" ")
    };
    diagnose(catalog, launches, args).iter().map(outcome).collect()
}

#[test]
fn counters_decide_a_fact_and_the_user_overrides_them() {
    let trigger = format!("{BUSY_L1}, facts: [shared-operand]");
    let catalog = catalog(&[("a", &trigger, "detected: true")]);
    let launches = ["l1=80 tensor=30", "l1=80 fma=30", "l1=80 fma=5"].map(launch);
    assert_eq!(outcomes(&catalog, &launches, &[]), ["a:detected", "a:likely", "a?"]);
    assert_eq!(outcomes(&catalog, &launches, &["--fact", "matmul"]), ["a:detected"; 3]);
    assert_eq!(outcomes(&catalog, &launches, &["--fact", "shared-operand=no"]), [""; 3]);

    let likely = &diagnose(&catalog, &launches, &[])[1]["findings"][0];
    assert_eq!(likely["question"]["fact"], "shared-operand");
    let inferred = json!([{"fact": "shared-operand", "is": "likely", "sign": "products reuse"}]);
    assert_eq!(likely["inferred"], inferred);
    let shown = terminal(&catalog, &launches[1..2], &[]);
    assert!(shown.contains("(likely)") && shown.contains("--fact shared-operand=no"), "{shown}");
}

#[test]
fn a_trigger_on_request_takes_no_inferred_fact() {
    let catalog = catalog(&[("asked", "facts: [matmul], on_request: true", "")]);
    let launches = [launch("tensor=40"), launch("fma=5")];
    assert_eq!(outcomes(&catalog, &launches, &[]), ["", "asked?"]);
    assert_eq!(outcomes(&catalog, &launches, &["--fact", "matmul"]), ["asked:suggested"; 2]);
}

#[test]
fn a_fact_is_ruled_out_with_what_it_presupposes() {
    let catalog = catalog(&[("a", &format!("{BUSY_L1}, facts: [decode]"), "")]);
    let launches = ["l1=80 fma=0", "l1=80 tensor=30"].map(launch);
    assert_eq!(outcomes(&catalog, &launches, &[]), ["", "a?"]);
    assert_eq!(outcomes(&catalog, &launches, &["--fact", "decode"]), ["a:suggested"; 2]);
}

#[test]
fn a_likely_cause_goes_above_its_detected_symptom_until_it_is_denied() {
    let catalog = catalog(&[
        ("cause", &format!("{BUSY_L1}, likely: misaligned, explains: [symptom]"), ""),
        ("guess", &format!("{BUSY_L1}, facts: [persistent], explains: [symptom]"), ""),
        ("symptom", &format!("{BUSY_L1}, ceiling: gain-from-idle-lanes"), "detected: true"),
    ]);
    let launches = [launch("l1=80 lanes=2")];
    let with = |facts| outcomes(&catalog, &launches, &["--fact", facts]).remove(0);
    assert_eq!(with("persistent=no"), "cause:likely symptom:detected");
    assert_eq!(with("persistent=no,misaligned"), "cause:suggested symptom:detected");
    assert_eq!(with("persistent,misaligned=no"), "symptom:detected guess:suggested");
    assert_eq!(diagnose(&catalog, &launches, &[])[0]["findings"][1]["symptom_of"], "cause");
}

#[test]
fn the_launchs_own_gain_ranks_findings_and_drops_small_ones() {
    let catalog = catalog(&[
        ("lanes", &format!("{BUSY_L1}, ceiling: gain-from-idle-lanes"), "detected: true"),
        ("stream", &format!("{BUSY_L1}, keeps: [dram-throughput]"), "detected: true"),
    ]);
    let launches =
        ["l1=80 lanes=4 dram=45", "l1=80 lanes=31 dram=45", "l1=104 lanes=16 dram=85"].map(launch);
    let expected = ["lanes:detected stream:detected", "stream:detected", "lanes:detected"];
    assert_eq!(outcomes(&catalog, &launches, &[]), expected);

    let kernels = diagnose(&catalog, &launches, &[]);
    let ceilings = [0, 1].map(|index| kernels[0]["findings"][index]["ceiling"].as_f64().unwrap());
    assert_eq!(ceilings, [8.0, 2.0]);
    assert_eq!(kernels[2]["findings"][0]["values"]["l1-throughput"], 100.0);
    let shown = terminal(&catalog, &launches[..1], &[]);
    let place = |text| shown.find(text).unwrap_or_else(|| panic!("no `{text}` in:\n{shown}"));
    assert!(place("this launch: up to 8.00×, when no lane") < place("our kernels: 1."));
}

#[test]
fn a_healthy_launch_gets_no_guess_that_needs_more_of_its_limit() {
    let trigger = format!("{BUSY_L1}, likely: misaligned, keeps: [tensor-utilization]");
    let launches = ["l1=80 tensor=40", "l1=80 tensor=75"].map(launch);
    assert_eq!(outcomes(&catalog(&[("a", &trigger, "")]), &launches, &[]), ["a:likely", ""]);
}

#[test]
fn only_a_librarys_name_supplies_facts() {
    let trigger = format!("{BUSY_L1}, facts: [misaligned]");
    let catalog = catalog(&[
        ("a", &trigger, "detected: true\nfix: Edit it.\nlibrary_fix: Pad the tensors."),
        ("b", &format!("{BUSY_L1}, likely: persistent"), ""),
    ]);
    let launches = [
        "void cutlass::Kernel2<cutlass_75_tensorop_bf16_s1688gemm_bf16_64x64_nn_align1>(T1::Params)",
        "void cutlass::Kernel2<cutlass_80_tensorop_bf16_s16816gemm_bf16_64x64_nn_align8>(T1::Params)",
        "my_tensorop_sgemm_align1",
        "void mine<at::Half>(cutlass_75_tensorop_align1)",
    ]
    .map(|name| Launch { name, ..launch("l1=80") });
    assert_eq!(
        outcomes(&catalog, &launches, &[]),
        ["a:detected", "a?", "b:likely a?", "b:likely a?"]
    );
    let kernels = diagnose(&catalog, &launches, &["--fact", "misaligned,persistent=no"]);
    let library_and_fix = |kernel: &Value| json!([kernel["library"], kernel["findings"][0]["fix"]]);
    assert_eq!(library_and_fix(&kernels[0]), json!(["cublas", "Pad the tensors."]));
    assert_eq!(library_and_fix(&kernels[2]), json!([null, "Edit it."]));
}

#[test]
fn libraries_are_told_by_name_and_align1_counts_only_where_it_is_a_choice() {
    let catalog = catalog(&[("odd", &format!("{BUSY_L1}, facts: [misaligned]"), "detected: true")]);
    let cases = [
        ("ampere_sgemm_128x64_nn", "cublas"),
        ("void Kernel2<cutlass_80_simt_sgemm_256x128_8x4_nn_align1>(Params)", "cublas"),
        ("void Kernel2<cutlass_80_tensorop_d884gemm_64x32_16x4_nn_align1>(Params)", "cublas"),
        ("void gemv2T_kernel_val<int, float, (int)128, cublasGemvParams<float>>(T1)", "cublas"),
        ("sm80_xmma_fprop_implicit_gemm_f16f16_f16f32_f32_nhwckrsc_nhwc", "cudnn"),
        (
            "void pytorch_flash::flash_fwd_kernel<Flash_fwd_kernel_traits<64>>(T1)",
            "flash-attention",
        ),
        ("triton_poi_fused_add_0", "inductor"),
        ("void at::native::vectorized_elementwise_kernel<4, Add>(int, T2)", "pytorch"),
        ("_ZN3cub18DeviceReduceKernelIfEEvv", "cub"),
        ("sgemm_128x64_nn(float *)", ""),
        ("void reduce_kernel<256>(const at::Half *)", ""),
    ];
    let launches = cases.map(|(name, _)| Launch { name, ..launch("l1=80") });
    for (kernel, (name, library)) in diagnose(&catalog, &launches, &[]).iter().zip(cases) {
        assert_eq!(kernel["library"].as_str().unwrap_or_default(), library, "{name}");
        assert_eq!(kernel["findings"], json!([]), "{name}");
    }
}

#[test]
fn the_fix_is_in_the_language_that_the_profile_shows() {
    let catalog = catalog(&[("a", BUSY_L1, "detected: true\nfix: Use float4.")]);
    let overlay = |more: &str| {
        format!(
            "---\nformat: 1\nid: a\nextends: a\ntitle: A\nsummary: It cannot.\n{more}\n---\n\nText.\n"
        )
    };
    catalog.write("knowledge/languages/triton/a.md", overlay("fix: Raise BLOCK."));
    catalog.write("knowledge/languages/cute-dsl/a.md", overlay("inexpressible: true"));
    let cases = [
        ("add", "python3.12", "l1=80 block=128 height=1 static=0", json!("triton"), "Raise BLOCK."),
        ("add", "python3.12", "l1=80 block=128 static=0", json!("triton"), "Raise BLOCK."),
        ("add", "python3.12", "l1=80 block=128 height=8 static=0", json!(null), "Use float4."),
        ("add", "python3.12", "l1=80 block=128 height=1 static=512", json!(null), "Use float4."),
        ("add", "demo", "l1=80 block=128 height=1 static=0", json!("cuda-cpp"), "Use float4."),
        ("add(float *)", "python", "l1=80 block=128 static=0", json!("cuda-cpp"), "Use float4."),
        ("kernel_cutlass_add", "python", "l1=80", json!("cute-dsl"), "It cannot."),
    ];
    let launches = cases.each_ref().map(|&(name, process, counters, ..)| Launch {
        name,
        process,
        ..launch(counters)
    });
    for (kernel, (.., language, fix)) in diagnose(&catalog, &launches, &[]).iter().zip(&cases) {
        assert_eq!((&kernel["language"], &kernel["findings"][0]["fix"]), (language, &json!(fix)));
    }
    let overridden = terminal(&catalog, &launches[4..5], &["--language", "triton"]);
    assert!(overridden.contains("(Triton) Raise BLOCK."), "{overridden}");
}

#[test]
fn a_library_kernel_gets_an_overlays_fix_only_in_pytorch() {
    let catalog = catalog(&[("a", BUSY_L1, "detected: true\nlibrary_fix: Change the call.")]);
    for (key, fix) in [("pytorch", "Call F.gelu."), ("triton", "Raise BLOCK.")] {
        let front = format!("format: 1\nid: a\nextends: a\ntitle: A\nsummary: B.\nfix: {fix}");
        catalog.write(&format!("knowledge/languages/{key}/a.md"), format!("---\n{front}\n---\n"));
    }
    let launches = ["at::native::gelu<4>(int)", "triton_poi_fused_add_0", "nvjet_tst_128x256"]
        .map(|name| Launch { name, ..launch("l1=80") });
    let fixes = |flags| -> Vec<_> {
        let kernels = diagnose(&catalog, &launches, flags);
        kernels.iter().map(|kernel| kernel["findings"][0]["fix"].clone()).collect()
    };
    assert_eq!(fixes(&[]), ["Call F.gelu.", "Change the call.", "Change the call."]);
    assert_eq!(fixes(&["--language", "pytorch"]), ["Call F.gelu."; 3]);
}

#[test]
fn a_launch_without_findings_gets_a_verdict_that_its_metrics_bear_out() {
    let trigger = "when: [{metric: l2-hit-rate, below: 5}, {metric: dram-throughput, above: 70}]";
    let catalog = catalog(&[("a", trigger, "detected: true")]);
    let cases = [
        ("ns=90000 dram=88 hits=50", "healthy", "Healthy: limited by DRAM bandwidth, at 88%"),
        ("ns=90000 dram=88", "healthy", "to rule out a."),
        ("ns=90000 dram=9 l1=95 memory=95 sm=8", "unexplained", "10.0× of headroom"),
        ("ns=90000 dram=30 memory=30 sm=8", "unexplained", "no unit passes 30%"),
        ("ns=90000 dram=30", "unexplained", "Of the units measured"),
        ("ns=3000 dram=30", "short", "Too short to judge"),
        ("ns=90000 grid=4096", "unchecked", "Nothing could be checked"),
    ];
    let launches = cases.map(|(counters, ..)| launch(counters));
    let kernels = diagnose(&catalog, &launches, &[]);
    for (index, (_, verdict, sentence)) in cases.into_iter().enumerate() {
        assert_eq!(kernels[index]["verdict"], verdict, "{}", kernels[index]);
        let shown = terminal(&catalog, &launches[index..=index], &[]);
        assert!(shown.contains(sentence), "{shown}");
    }
    assert_eq!([&kernels[4]["limited_by"], &kernels[4]["headroom"]], [&Value::Null; 2]);
    assert!(kernels[0]["next"].is_null());
    assert!(kernels[3]["next"].as_str().unwrap().contains("--import-source yes -k k "));
    assert!(kernels[6]["next"].as_str().unwrap().contains("--set full --csv"));
}

#[test]
fn stalls_are_shares_of_the_warps_time() {
    let launches = ["cycles=20 loads=5 barrier=10", "cycles=20 loads=22", "loads=5"].map(launch);
    let kernels = diagnose(&catalog(&[("a", BUSY_L1, "")]), &launches, &[]);
    let loads = |share: f64| json!({"metric": "stall-long-scoreboard", "share": share});
    assert_eq!(
        kernels[0]["stalls"],
        json!([{"metric": "stall-barrier", "share": 0.5}, loads(0.25)])
    );
    assert_eq!(kernels[1]["stalls"], json!([loads(1.0)]));
    assert_eq!(kernels[2]["stalls"], json!([]));
}

#[test]
fn a_card_without_tensor_cores_is_never_told_to_use_them() {
    let idle = "when: [{metric: tensor-utilization, below: 2}]";
    let catalog = catalog(&[
        ("mma", idle, "  needs: [tensor-cores]\ndetected: true"),
        ("tiles", idle, "detected: true"),
    ]);
    let on = |device, counters| Launch { compute_capability: "7.5", device, ..launch(counters) };
    let launches = [
        on("NVIDIA GeForce GTX 1660 Ti", "l1=80"),
        on("Tesla T4", "l1=80 tensor=0"),
        on("NVIDIA T400 4GB", "l1=80 tensor=0"),
    ];
    let expected = ["tiles:detected", "mma:detected tiles:detected", "tiles:detected"];
    assert_eq!(outcomes(&catalog, &launches, &[]), expected);
}

#[test]
fn rules_fire_without_a_dram_counter() {
    let catalog = catalog(&[
        (
            "a",
            "when: [{metric: l1-throughput, above: 20}, {metric: dram-throughput, below: 80}]",
            "detected: true",
        ),
        ("b", "when: [{metric: dram-throughput, above: 95}]", "detected: true"),
    ]);
    for compute_capability in ["8.7", "11.0", "12.1"] {
        let launches = ["l1=85 l2=30 memory=85", "l1=25 l2=30 memory=90"]
            .map(|counters| Launch { compute_capability, ..launch(counters) });
        assert_eq!(outcomes(&catalog, &launches, &[]), ["a:likely", ""]);
        let question = &diagnose(&catalog, &launches, &[])[0]["findings"][0]["question"];
        assert!(question["question"].as_str().unwrap().contains("no counter for DRAM"));
    }
    // So many misses in so busy an L2 leave no room for an assumption.
    let streaming =
        [Launch { compute_capability: "12.1", ..launch("l1=30 l2=98 memory=98 hits=1") }];
    assert_eq!(outcomes(&catalog, &streaming, &[]), ["b:detected"]);
    let idle = [Launch { compute_capability: "12.1", ..launch("l1=10 l2=30 memory=30") }];
    assert!(terminal(&catalog, &idle, &[]).contains("may be limited by DRAM bandwidth"));
    // Elsewhere the counter was only left out, and the busiest memory unit bounds it.
    let launches = ["l1=40 memory=40", "l1=85 memory=85", "l1=85"].map(launch);
    assert_eq!(outcomes(&catalog, &launches, &[]), ["a:detected", "a?", "a? b?"]);
}

#[test]
fn the_terminal_shows_the_longest_kernels_and_counts_the_rest() {
    let catalog = catalog(&[("a", BUSY_L1, "detected: true")]);
    let kernels: Vec<_> = (1..=20)
        .map(|rank| (format!("kernel_{rank}_"), format!("l1=80 ns={}", 100_000 - rank)))
        .collect();
    let launches: Vec<_> =
        kernels.iter().rev().map(|(name, counters)| Launch { name, ..launch(counters) }).collect();
    let capped = terminal(&catalog, &launches, &[]);
    assert!(capped.starts_with("kernel_1_\n") && capped.contains("kernel_15_"), "{capped}");
    assert!(capped.contains("5 more, 5 of them with findings, take 25%"), "{capped}");
    assert_eq!((capped.matches("Sign").count(), capped.contains("kernel_16_")), (5, false));
    assert_eq!(terminal(&catalog, &launches, &["--all"]).matches("Sign").count(), 20);
}

#[test]
fn the_trial_of_a_detected_entry_uses_inferred_facts() {
    let heavy = "when: [{metric: dram-read-bytes, above: 1900000000}]";
    for (inference, cause) in [
        (format!("is: certain, {heavy}"), None),
        (format!("is: ruled-out, {heavy}"), Some("no trigger fires on `row-order`")),
        (
            "is: likely, when: [{metric: l2-hit-rate, above: 1}]".into(),
            Some("still fires on `banded`"),
        ),
    ] {
        let catalog = Sandbox::new();
        let inferences =
            format!("inferences: [{{fact: shared-operand, sign: reads, {inference}}}]");
        catalog.edit(METRICS, "facts:", &format!("{inferences}\nfacts:"));
        catalog.edit(ENTRY, "l2-hit-rate, below: 65}", "l2-hit-rate, above: 1}");
        catalog.edit(ENTRY, "affects:", "detected: true\naffects:");
        let ran = catalog.run(&["validate"]);
        match cause {
            Some(cause) => drop(ran.fails().says(cause)),
            None => drop(ran.succeeds()),
        }
    }
}

#[test]
fn validate_names_the_line_of_a_faulty_rule() {
    let in_vocabulary = [
        (
            "inferences: [{fact: sun, is: likely, sign: a, facts: [shared-operand]}]",
            "unknown fact `sun`",
        ),
        ("inferences: [{fact: shared-operand, is: likely, sign: a}]", "needs `when` or `facts`"),
        (
            "inferences: [{fact: shared-operand, is: likely, sign: a, facts: [shared-operand]}]",
            "not yet decided",
        ),
        ("fact_needs: {shared-operand: [sun]}", "unknown fact `sun`"),
        ("libraries: {a: {title: A, names: [gemm]}}", "must start with `^`"),
        ("language_signs: [{names: ['(']}]", "no regular expression"),
        ("verdicts: {real_limits: {sun: {healthy_from: 80}}}", "unknown limit `sun`"),
    ]
    .map(|(line, cause)| (METRICS, "facts:", line, cause));
    let in_trigger = [
        ("    likely: sun", "unknown fact `sun`"),
        ("    likely: shared-operand", "in both `facts` and `likely`"),
        ("    keeps: [l2-hit-rate]", "unknown limit"),
        ("    explains: [sun]", "unknown entry"),
    ]
    .map(|(line, cause)| (ENTRY, "    facts:", line, cause));
    for (path, before, line, cause) in in_vocabulary.into_iter().chain(in_trigger) {
        let catalog = Sandbox::new();
        let number = catalog.edit(path, before, &format!("{line}\n{before}"));
        catalog.run(&["validate"]).fails().says(cause).says(&format!("{path}:{number}"));
    }
}
