//! One test for each kind of form that people have. The values are made up.

use super::{HEADER, Profile, layouts, parse, value};

const RULE: &str = "    ----------------- ----------- ------------\n";
const TITLES: &str = "    Metric Name       Metric Unit Metric Value\n";
const ROWS: &str = "    DRAM Throughput             %        94.00\n    Duration                   us       250.00\n";
const SIZES: &str = "(4, 1, 1)x(512, 1, 1), Context 1, Stream 7, Device 0, CC 10.0";

fn section(title: &str, rows: &str) -> String {
    format!("    Section: {title}\n{RULE}{TITLES}{RULE}{rows}{RULE}\n")
}

fn launch(name: &str) -> String {
    format!("  {name} {SIZES}\n{}", section("Speed", ROWS))
}

/// The name and the duration in microseconds of each launch.
fn summary(profile: &Profile) -> Vec<(&str, Option<f64>)> {
    let microseconds = |launch| value(launch, "duration").map(|ns| ns / 1e3);
    profile.launches.iter().map(|launch| (&*launch.name, microseconds(launch))).collect()
}

fn without_warnings(text: &str) -> Profile {
    let profile = parse(text).unwrap();
    assert_eq!(profile.warnings, [], "{text}");
    profile
}

#[test]
fn what_follows_a_whole_table_is_no_truncation() {
    let rule_details = "    OPT   Few blocks.\n\n    ----------- ----- --------\n    Metric Name Value \
        Guidance\n    ----------- ----- --------\n    launch__sm_count  4  Launch more             \n";
    let raw = format!("  k {SIZES}\n{TITLES}{RULE}{ROWS}\n");
    for after in [
        "The launch above has only 4 blocks, so the next step is to cut its rows into pieces.\n",
        "First line\nIt has 4",
        "----- -----\nloss   0.5\n",
        "---------\n",
        "    Section: PM Sampling\n",
        rule_details,
    ] {
        for table in [launch("k"), raw.clone()] {
            let profile = without_warnings(&format!("{}{table}{after}", launch("first")));
            assert_eq!(summary(&profile), [("first", Some(250.0)), ("k", Some(250.0))], "{after}");
            assert_eq!(value(&profile.launches[1], "sm-count"), None);
        }
    }
}

#[test]
fn a_later_run_may_have_fewer_metrics() {
    let rows = [("Duration", "us", "2.50"), ("DRAM Throughput", "%", "9.00")];
    for (full, fewer) in layouts(&rows).iter().zip(layouts(&rows[..1])) {
        let process = "[1] train@127.0.0.1\n";
        let profile = without_warnings(&format!("{process}{full}{process}{fewer}"));
        assert_eq!(summary(&profile), [("k", Some(2.5)); 2]);
    }
}

#[test]
fn an_excerpt_keeps_its_rows_and_is_partial() {
    let start = format!("  k {SIZES}\n    Section: Speed\n{RULE}{TITLES}{RULE}{ROWS}");
    for end in ["...", "    [...]\n", "…\n", "```\nSo it is slow.\n", "", &launch("next")] {
        let profile = parse(format!("{start}{end}")).unwrap();
        assert_eq!(summary(&profile)[0], ("k", Some(250.0)), "{end}");
        let cause = if end.is_empty() { "truncated" } else { "excerpt" };
        assert!(profile.launches[0].is_partial && profile.warnings[0].1.contains(cause), "{end}");
    }
}

#[test]
fn values_that_a_narrow_window_has_clipped_are_not_read() {
    let raw = format!("{TITLES}{RULE}{ROWS}\n");
    for table in [section("Speed", ROWS), raw] {
        for width in 30..RULE.trim_end().len() {
            let clipped: String = table.lines().map(|line| format!("{line:.width$}\n")).collect();
            let profile = parse(format!("  k {SIZES}\n{clipped}")).unwrap();
            assert_eq!(summary(&profile), [("k", None)], "{clipped}");
            assert!(profile.launches[0].is_partial, "{clipped}");
            assert!(profile.warnings[0].1.contains("cut off at the right"), "{clipped}");
        }
    }
}

#[test]
fn a_heading_may_be_broken_anywhere() {
    let name = "void scale<float, 4>(const T1 *, int)";
    let heading = format!("  {name} {SIZES}");
    for at in 3..heading.len() {
        let (start, end) = heading.split_at(at);
        let text = format!("{}{start}\n{end}\n{}", launch("first"), section("Speed", ROWS));
        let second = &without_warnings(&text).launches[1];
        let read = (&*second.name, second.architecture.as_deref(), value(second, "block-size"));
        assert_eq!(read, (name, Some("10.0"), Some(512.0)), "{text}");
    }
    let text = format!("  {name}\n  {SIZES}\n{}", section("Speed", ROWS)).repeat(2);
    assert_eq!(summary(&without_warnings(&text)), [(name, Some(250.0)); 2]);
}

#[test]
fn tables_without_headings_stay_apart() {
    let both = section("Speed", ROWS) + &section("Speed", &ROWS.replace("250", "125"));
    let grepped = "    Duration    us    250.00\n    Duration    us    125.00\n";
    let markdown = "| Metric Name | Metric Unit | Metric Value |\n|---|---|--:|\n\
        | Duration | us | 250.00 |\n| Duration | us | 125.00 |\n";
    for text in [&both, grepped, markdown] {
        let wanted = [("(no name)", Some(250.0)), ("(no name)", Some(125.0))];
        assert_eq!(summary(&without_warnings(text)), wanted, "{text}");
    }
    assert!(parse("Block Size 256\nDuration of 5 us\n").is_err());
}

#[test]
fn the_tables_of_a_sections_body_are_read() {
    let table =
        |name, row| format!("    Table Name : {name}\n{RULE}{TITLES}{RULE}    {row}\n{RULE}\n");
    let pipes = table("Pipe Utilization", "FP64   %   85.00");
    let stalls = table("Warp State (All Cycles)", "Stall Long Scoreboard   inst   12.00");
    let profile = without_warnings(&format!("  k {SIZES}\n\n{pipes}{stalls}{pipes}"));
    let values =
        ["fp64-utilization", "stall-long-scoreboard"].map(|id| value(&profile.launches[0], id));
    assert_eq!((values, profile.launches.len()), ([Some(85.0), Some(12.0)], 1));
}

#[test]
fn a_row_or_unit_that_cannot_be_read_is_named_with_its_line() {
    for (row, cause) in [
        (("Duration", "ticks", "2.50"), "the unit `ticks`"),
        (("Duration", "", "2.50"), "the unit is missing"),
        (("Elapsed Cycles", "kilocycle", "2.50"), "the unit `kilocycle`"),
        (("DRAM Throughput", "sector", "2.50"), "the unit `sector`"),
        (("Duration", "us", "######"), "no number"),
        (("Duration", "us", "-2.50"), "no number"),
    ] {
        for text in layouts(&[("Waves Per SM", "", "0.50"), row]) {
            let Profile { launches, warnings } = parse(&text).unwrap();
            let [(line, warning)] = &warnings[..] else { panic!("{warnings:?} for {text}") };
            assert!(warning.contains(cause), "{warning}");
            assert!(text.lines().nth(line - 1).unwrap().contains(row.2));
            assert!(launches[0].is_partial && launches[0].measured.len() == 1);
        }
    }
}

#[test]
fn a_counter_below_zero_is_zero() {
    for written in ["-37", "-1,024", "-0.25", "-1e-05"] {
        for text in layouts(&[("Branch Instructions", "inst", written)]) {
            assert_eq!(value(&without_warnings(&text).launches[0], "branches"), Some(0.0));
        }
    }
}

#[test]
fn a_trimmed_or_turned_table_is_read() {
    for text in [
        "gpu__time_duration.sum,launch__grid_size\nmsecond,-\n2.5,4\n",
        "launch__grid_size;Kernel Name;gpu__time_duration.sum\n4;k;2,5\n;;ms\n",
        "kernel_name,metric_name,metric_unit,metric_value\nk,Duration,ms,2.5\nk,Grid Size,,4\n",
        "\"ID\", \"Kernel Name\", \"gpu__time_duration.sum\", \"Grid Size\"\n\
         \"\"   , \"\"  , \"ms\" , \"\"\n\"0\"  , \"k(int, int)\" , \"2.5\", \"(2, 2, 1)\"\n",
        "ID   , KERNEL NAME , GPU__TIME_DURATION.SUM , GRID SIZE\n  ,  , ms ,\n0    , k , 2.5 , 4\n",
        "\" ID \",\" Kernel Name \",\" Duration \",\" Grid Size \"\n,,ms,\n0,k,2.5,4\n",
        "ID,Kernel Name,gpu__time_duration.sum,launch__grid_size\n0.0,0,ms,0\n0.0,k,2.5,4\n",
        "Kernel Name,Metric Name,Metric Unit,Metric Value\nk,Duration,ms,2.5\nk,Grid Size,0,4\n",
        ",0,1\nID,,0.0\nKernel Name,,k\ngpu__time_duration.sum,ms,2.5\nlaunch__grid_size,,4\n",
        "\"ID,\"\"gpu__time_duration.sum\"\",\"\"launch__grid_size\"\"\"\n\
         \",\"\"ms\"\",\"\"\"\"\"\n\"0,\"\"2.5\"\",\"\"4\"\"\"\n",
    ] {
        let profile = without_warnings(text);
        let values = ["duration", "grid-size"].map(|id| value(&profile.launches[0], id));
        assert_eq!((values, profile.launches.len()), ([Some(2.5e6), Some(4.0)], 1), "{text}");
    }
}

#[test]
fn joined_raw_tables_each_keep_their_units() {
    let text = ",ID,Kernel Name,CC,gpu__time_duration.sum\n0,,,,ms\n1,done,,,\n2,0,a,9,2.5\n\
        3,ID,Kernel Name,CC,gpu__time_duration.sum\n4,,,,us\n5,0,b,12,2.5\n";
    for delimiter in [",", ";", "\t"] {
        let profile = without_warnings(&text.replace(',', delimiter));
        assert_eq!(summary(&profile), [("a", Some(2500.0)), ("b", Some(2.5))], "{delimiter}");
        let architectures = profile.launches.iter().map(|launch| launch.architecture.as_deref());
        assert!(architectures.eq([Some("9.0"), Some("12.0")]));
    }
}

#[test]
fn a_row_may_be_pointed_at_or_spaced_for_the_web() {
    let marked = |mark| launch("k").replace("    Duration", &format!("{mark} Duration"));
    let spaced = launch("k").replace("  ", "&nbsp; ");
    for text in ["-->", "=>", ">>>", "→", "!!"].map(marked).iter().chain([&spaced]) {
        assert_eq!(summary(&without_warnings(text)), [("k", Some(250.0))], "{text}");
    }
}

#[test]
fn other_numbers_under_a_quoted_table_are_no_row() {
    let [table, _] = layouts(&[("Duration", "us", "2.50")]);
    for after in ["1, 2, 3, 4\n", "\"Total\",\"\",\"\",\"7\",\"\",\"2.50\",\"\"\n"] {
        assert_eq!(summary(&without_warnings(&format!("{table}{after}"))), [("k", Some(2.5))]);
    }
}

#[test]
fn an_architecture_that_is_no_number_is_unknown() {
    for written in ["#VALUE!", "09-Jan", "45666", "inf"] {
        let profile = parse(format!("ID,Kernel Name,CC,Grid Size\n0,k,{written},4\n")).unwrap();
        assert_eq!(profile.launches[0].architecture, None);
        assert!(matches!(&profile.warnings[..], [(2, warning)] if warning.contains(written)));
    }
}

#[test]
fn the_rows_of_two_processes_may_alternate() {
    let row = |process, name, value| format!("0,{process},k,{name},,{value}\n");
    let rows =
        [row(1, "Grid Size", 4), row(2, "Grid Size", 8), row(1, "# SMs", 40), row(2, "# SMs", 80)];
    let profile = without_warnings(&format!("{HEADER}{HEADER}{}", rows.concat()));
    let values = |launch| ["grid-size", "sm-count"].map(|id| value(launch, id).unwrap());
    assert!(profile.launches.iter().map(values).eq([[4.0, 40.0], [8.0, 80.0]]));
}

#[test]
fn text_that_we_do_not_read_is_named() {
    for (text, name) in [
        ("Time (%),Total Time (ns),Instances,Name\n100.0,500,1,k\n", "Nsight Systems"),
        ("Name  Self CPU %  Self CUDA\nk  0.00%  500.000us\n", "torch.profiler"),
        ("\"Kind\",\"Kernel_Name\",\"Start_Timestamp\"\n\"KERNEL_DISPATCH\",\"k\",1\n", "rocprof"),
        ("==7== NVPROF is profiling process 7\n", "nvprof"),
        ("<!DOCTYPE html>\n<html><body>Not found</body></html>\n", "HTML"),
        ("{\"cells\": [{\"cell_type\": \"code\", \"outputs\": []}]}", "no cell of this notebook"),
        ("version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
        ("<pre>&quot;ID&quot;,&quot;Metric Unit&quot;\n", "HTML"),
        ("b'\"ID\",\"Kernel Name\",\"gpu__time_duration.sum\"\\n\"0\"'", "line ends"),
        (&launch("k").replace('\n', "\\n"), "line ends"),
        (&launch("k").replace('\n', " "), "line ends"),
        ("ID,0,0\nKernel Name,k,k\nMetric Name,Duration,# SMs\nMetric Value,2,4\n", "transposed"),
        ("I\0D\0,\0", "UTF-16"),
        ("\"Kernel Name\",\"k\",\n\"Address\",\"Source\"\n", "source page"),
        ("Session Attribute   Value\n", "session page"),
        ("3: ==ERROR== Failed to connect\n", "the profiler said `==ERROR== Failed"),
        ("\"0\",\"7\",\"train\",\"127.0.0.1\",\"k\"\n", "no whole header"),
        (
            "k Section: GPU Speed Of Light Duration us 2.5 Achieved Occupancy % 9\n",
            "changed too much",
        ),
    ] {
        let error = parse(text).unwrap_err().to_string();
        assert!(error.contains(name), "{error}");
    }
}

#[test]
fn a_summary_whose_cells_have_slipped_is_realigned() {
    let titles =
        "Process ID,Process Name,Host Name,Kernel Name,Invocations,Metric Name,Metric Unit,Average";
    let start = "7,train,127.0.0.1,k,1";
    for short in [start, "0,,,,,device__attribute_warp_size,32"] {
        let duration = format!("{start},Duration,us,2.50");
        let cells = format!("{titles},{short},{duration},{duration},{start},Grid Size,,4.00");
        let quoted: Vec<_> = cells.split(',').map(|cell| format!("\"{cell}\"")).collect();
        let text: String = quoted.chunks(8).map(|line| line.join(",") + "\n").collect();
        let profile = without_warnings(&text);
        assert_eq!(summary(&profile), [("k", Some(2.5))], "{text}");
        assert_eq!(value(&profile.launches[0], "grid-size"), Some(4.0));
    }
}

#[test]
fn of_two_figures_in_advice_the_earlier_pattern_counts() {
    let peak = "    OPT   It achieved 16% of its fp64\n          peak.\n";
    let pipe = "    INF   FP64 is the highest-util\nized pipeline (31.9%).\n";
    for (advice, percent) in [([peak, pipe], 31.9), ([pipe, peak], 31.9), ([peak, ""], 16.0)] {
        let profile = without_warnings(&(launch("k") + &advice.concat()));
        assert_eq!(value(&profile.launches[0], "fp64-utilization"), Some(percent));
    }
}

#[test]
fn under_a_narrow_table_a_bad_row_is_told_from_prose() {
    let table = "Kernel Name,Metric Name,Metric Unit,Metric Value\nk,Duration,us,2.50\n";
    assert_eq!(without_warnings(&format!("{table}Well, so, then, done\n")).launches.len(), 1);
    assert!(parse(format!("{table}k,L2 Hit Rate,%,####\n")).unwrap().launches[0].is_partial);
}
