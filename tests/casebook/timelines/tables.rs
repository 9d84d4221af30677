//! `key_averages`, `nsys stats` and rocprofv3.

use super::*;

const NSYS_TRACE: &str =
    "Start (ns),Duration (ns),CorrId,GrdX,Bytes (MB),SrcMemKd,DstMemKd,Device,Ctx,Strm,Name\n";
const ROCPROF_TRACE: &str =
    "\"Kind\",\"Agent_Id\",\"Queue_Id\",\"Kernel_Name\",\"Start_Timestamp\",\"End_Timestamp\"\n";

#[test]
fn key_averages_gives_what_sums_can_show() {
    let names = ["train-fp32.txt", "feed-pageable.txt", "decode-eager.txt", "train-logged.txt"];
    let [fp32, pageable, eager, healthy] = diagnose_sums(names.map(fixture));
    assert_eq!(findings(&fp32), ["tf32-matmul"]);
    assert_eq!(findings(&pageable), ["pageable-transfers"]);
    assert_eq!(
        (findings(&eager), &eager["findings"][0]["basis"]),
        (vec!["launch-batching"], &"likely".into())
    );
    assert_eq!(findings(&healthy), [""; 0]);
    // Operators and annotations repeat their kernels' time, and must not add to it.
    let [trace] = diagnose([fixture("train-logged")]);
    assert!((number(&healthy["busy_ns"]) / number(&trace["busy_ns"]) - 1.0).abs() < 0.01);
}

fn diagnose_sums<const N: usize>(files: [impl AsRef<Path>; N]) -> [Value; N] {
    let timelines = diagnose(files);
    assert!(timelines.iter().all(|timeline| timeline["detail"] == "totals"));
    timelines
}

#[test]
fn the_summaries_of_nsys_read_as_csv_and_as_text_and_count_each_kernel_once() {
    let csv = "Processing [report.sqlite] with [nvtx_sum.py]...\n\
        Time (%),Total Time (ns),Instances,Avg (ns),Style,Range\n\
        100.0,9000000,1,9000000.0,PushPop,:step\n\n\
        Time (%),Total Time (ns),Num Calls,Avg (ns),Name\n\
        60.0,700000,2,350000.0,poll\n\
        40.0,30000,6,5000.0,cudaLaunchKernel\n\n\
        Time (%),Total Time (ns),Instances,Avg (ns),Name\n\
        75.0,1500000,3,500000.0,ampere_sgemm_128x64_nn\n\
        25.0,500000,3,166666.7,\"scale<float, 4>(float *, int)\"\n\n\
        Time (%),Total Time (ns),Instances,Avg (ns),Category,Operation\n\
        75.0,1500000,3,500000.0,CUDA_KERNEL,ampere_sgemm_128x64_nn\n\n\
        Total (MB),Count,Avg (MB),Operation\n\
        38.0,38,1.0,[CUDA memcpy Host-to-Device]\n";
    let text = " ** CUDA GPU Kernel Summary (cuda_gpu_kern_sum):\n\n \
        Time (%)  Total Time (us)  Instances  Avg (us)            Name\n \
        --------  ---------------  ---------  --------  ------------------------\n     \
        75.0          1,500.0          3     500.0  ampere_sgemm_128x64_nn\n     \
        25.0            500.0          3     166.7  scale<float, 4>(float *, int)\n";
    for timeline in diagnose_sums([saved(csv), saved(text)]) {
        assert_eq!(
            (&timeline["busy_ns"], findings(&timeline)),
            (&2_000_000.into(), vec!["tf32-matmul"])
        );
        assert_eq!(timeline["kernels"][1]["name"], "scale<float, 4>(float *, int)");
    }
}

#[test]
fn a_table_is_found_at_the_end_of_a_long_log_and_behind_a_prefix() {
    let table = std::fs::read_to_string(fixture("train-fp32.txt")).unwrap();
    let prefixed = String::from_iter(table.lines().map(|line| format!("[rank0]: {line}\n")));
    for timeline in
        diagnose_sums([saved("step 1: loss 2.5\n".repeat(9000) + &table), saved(prefixed)])
    {
        assert_eq!(findings(&timeline), ["tf32-matmul"]);
    }
}

#[test]
fn a_trace_of_the_gpu_alone_is_judged_by_its_gaps() {
    let nsys = |correlation_of: fn(u64) -> u64| {
        let rows = (0..50).map(|launch| {
            let (start, id) = (launch * 20_000, correlation_of(launch));
            format!(
                "{start},3000,{id},64,,,,NVIDIA H100 80GB HBM3 (0),1,7,\"step(float *, int)\"\n"
            )
        });
        saved(NSYS_TRACE.to_owned() + &String::from_iter(rows))
    };
    let upload = NSYS_TRACE.to_owned()
        + "0,900000,1,,9.0,Pageable,Device,NVIDIA H100 80GB HBM3 (0),1,7,[CUDA memcpy Host-to-Device]\n\
           901000,300000,2,64,,,,NVIDIA H100 80GB HBM3 (0),1,7,step\n";
    let rocprof = (0..50u64).map(|launch| {
        let start = 1_700_000_000_000_000_001 + launch * 20_000;
        format!("\"KERNEL_DISPATCH\",\"Agent 2\",1,\"step.kd\",{start},{}\n", start + 3000)
    });
    let rocprof = saved(ROCPROF_TRACE.to_owned() + &String::from_iter(rocprof));
    let [single, graph, upload, rocprof] =
        diagnose([nsys(|launch| launch), nsys(|_| 1), saved(upload), rocprof]);
    for timeline in [&single, &rocprof] {
        assert_eq!(
            (&timeline["busy_ns"], &timeline["span_ns"]),
            (&150_000.into(), &983_000.into())
        );
        assert_eq!(
            (findings(timeline), &timeline["findings"][0]["basis"]),
            (vec!["launch-batching"], &"likely".into())
        );
    }
    assert_eq!((findings(&graph), findings(&upload)), (vec![], vec!["pageable-transfers"]));
    assert_eq!(single["device"], "NVIDIA H100 80GB HBM3");
}

#[test]
fn a_cut_row_is_left_out_and_a_table_without_kernels_says_how_to_get_them() {
    let whole = "\"KERNEL_DISPATCH\",1,1,\"step\",1000,501000\n";
    let cut = saved(format!("{ROCPROF_TRACE}{whole}\"KERNEL_DISPATCH\",1,1,\"step\",600000,70"));
    let ran = run("diagnose", &[cut], &["--json"]).succeeds().says(":3: left out 1 row");
    assert_eq!(timelines_in(&ran)[0]["busy_ns"], 500_000);

    let on_host = "Name  Self CPU %  Self CPU  # of Calls\naten::mm  100.00%  1.500ms  3\n";
    let calls = "Time (%),Total Time (ns),Num Calls,Name\n100.0,30000,6,cudaMalloc\n";
    run("diagnose", &[saved(on_host), saved(calls)], &[])
        .fails()
        .says("ProfilerActivity.CUDA")
        .says("nsys profile");
}
