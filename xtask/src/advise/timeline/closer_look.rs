//! The kernel that is most worth profiling with counters, and the command that picks it.

use std::collections::HashSet;

use indexmap::IndexSet;
use regex::Regex;

use super::findings::TimelineFinding;
use super::report::{KernelGroup, Timeline};
use super::trace::is_copy;
use crate::advise::KernelName;
use crate::catalog::syntax::kernel_source::identifiers;

/// What could be gained of a kernel's time where the roofline is unknown.
const UNKNOWN_HEADROOM: f64 = 0.4;
/// A kernel at this share of the roofline leaves little to gain.
const REACHABLE_SHARE: f64 = 0.9;
/// A finding would replace the kernel, so its counters matter less.
const WEIGHT_WITH_A_FINDING: f64 = 0.3;
/// More words than this do not tell the instances of a template apart any better.
const MOST_WORDS: usize = 4;
const LONGEST_WORD: usize = 200;

pub(crate) struct CloserLook<'a> {
    pub kernel: &'a KernelGroup,
    /// For a POSIX shell, with `PROGRAM` for the user's own command.
    pub command: String,
}

impl<'a> CloserLook<'a> {
    /// `None` if there is no kernel with a name to go by.
    pub(super) fn of(
        candidates: &[&'a KernelGroup],
        timeline: &Timeline,
        findings: &[TimelineFinding],
    ) -> Option<Self> {
        let worth = |kernel: &KernelGroup| {
            let headroom = kernel
                .roofline_share
                .map_or(UNKNOWN_HEADROOM, |share| (REACHABLE_SHARE - share).max(0.05));
            let has_finding =
                kernel.metric.is_some() && findings.iter().any(|each| each.metric == kernel.metric);
            kernel.total_ns * headroom * if has_finding { WEIGHT_WITH_A_FINDING } else { 1.0 }
        };
        // An old table has operators in place of kernels.
        let kernels = candidates
            .iter()
            .copied()
            .filter(|kernel| !kernel.name.starts_with("aten::") && !is_copy(&kernel.name));
        let kernel = kernels.rev().max_by(|a, b| worth(a).total_cmp(&worth(b)))?;
        let pattern = pattern_for(&kernel.name, timeline)?;
        let command = if timeline.gpu.is_amd {
            format!(
                "rocprof-compute profile --name kernel --kernel '{}' -- PROGRAM",
                pattern.split(".*").next()?
            )
        } else {
            let skipped = earlier_matches(&pattern, kernel, timeline)?;
            let skip =
                if skipped > 0 { format!(" --launch-skip {skipped}") } else { String::new() };
            format!(
                "ncu --set full --kernel-name-base demangled --kernel-name 'regex:{pattern}'{skip} \
                 --launch-count 1 --export kernel PROGRAM"
            )
        };
        Some(Self { kernel, command })
    }
}

/// The function's name, and such words of its template arguments as tell it from its other
/// instances. Nsight Compute spells numbers and namespaces its own way, so only identifiers are used.
/// That also leaves nothing for a shell to interpret.
fn pattern_for(name: &str, timeline: &Timeline) -> Option<String> {
    let name = KernelName::new(name);
    let readable =
        name.readable().replace("(anonymous namespace)::", "").replace("<unnamed>::", "");
    let (before_arguments, arguments) = readable.split_at(start_of_arguments(&readable));
    // A return type or an ending such as `.kd` may stand beside it.
    let qualified = before_arguments.strip_prefix("void ").unwrap_or(before_arguments);
    let function = identifiers(qualified.rsplit("::").next()?).max_by_key(|word| word.len())?;
    let names: IndexSet<&str> =
        timeline.kernels.iter().map(|kernel| kernel.name.as_str()).collect();
    let mut rivals = Vec::from_iter(
        names.into_iter().filter(|other| *other != name.logged && other.contains(function)),
    );

    let mut words = vec![function];
    let mut seen = HashSet::new();
    for word in
        words_of_template(arguments).filter(|word| is_spelled_alike(word) && seen.insert(*word))
    {
        let before = rivals.len();
        rivals.retain(|rival| rival.contains(word));
        if rivals.len() < before || names_the_operation(word) {
            words.push(word);
        }
    }
    // The later words are the more specific.
    words.drain(1..words.len().saturating_sub(MOST_WORDS - 1).max(1));
    let plain = words.into_iter().map(|word| {
        let characters = word.chars().take(LONGEST_WORD);
        String::from_iter(
            characters.map(|c| if c.is_ascii_alphanumeric() || c == '_' { c } else { '.' }),
        )
    });
    Some(Vec::from_iter(plain).join(".*"))
}

/// Where the function's own name ends. Its return type may have template arguments too.
fn start_of_arguments(name: &str) -> usize {
    let after_return_type = name.find(">::type ").map_or(0, |at| at + ">::type ".len());
    name[after_return_type..].find(['<', '(']).map_or(name.len(), |at| after_return_type + at)
}

/// The identifiers in the template arguments that `arguments` starts with, less the namespaces.
/// Nsight Compute drops those, and abbreviates the parameters that follow.
fn words_of_template(arguments: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let is_outside = |c: char| {
        depth += i32::from(c == '<') - i32::from(c == '>');
        depth <= 0
    };
    let template = &arguments[..arguments.find(is_outside).unwrap_or(arguments.len())];
    let paths = template.split(|c: char| !c.is_alphanumeric() && c != '_' && c != ':');
    paths.filter_map(|path| path.rsplit("::").next())
}

/// CUTLASS and PyTorch give many kernels one function, and the program may launch some of them
/// before the traced steps.
fn names_the_operation(word: &str) -> bool {
    let marks = ["cutlass_", "Functor", "_kernel", "Kernel", "Ops"];
    marks.iter().any(|mark| word.contains(mark)) && !word.starts_with("gpu_kernel")
}

/// Built-in types and constants are written in several ways, and short words match by chance.
fn is_spelled_alike(word: &str) -> bool {
    const SHORTEST: usize = 6;
    word.len() >= SHORTEST && !["unsigned", "signed", "lambda", "operator"].contains(&word)
}

/// How many launches that the pattern matches come before the first of this group.
fn earlier_matches(pattern: &str, kernel: &KernelGroup, timeline: &Timeline) -> Option<usize> {
    let rank = timeline.kernels.iter().position(|each| std::ptr::eq(each, kernel))?;
    let pattern = Regex::new(pattern).ok()?;
    let matches =
        Vec::from_iter(timeline.kernels.iter().map(|kernel| pattern.is_match(&kernel.name)));
    let earlier =
        timeline.launch_order.iter().map(|&each| each as usize).take_while(|&each| each != rank);
    Some(earlier.filter(|&each| matches[each]).count())
}
