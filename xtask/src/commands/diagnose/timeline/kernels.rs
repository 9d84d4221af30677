//! The kernels that take most time, under the operators that launched them.

use indexmap::IndexMap;

use crate::advise::KernelName;
use crate::advise::timeline::{Detail, KernelGroup, TimelineDiagnosis};
use crate::support::figure;
use crate::support::text::cut;

const MOST_OPERATORS: usize = 5;
const MOST_KERNELS_OF_AN_OPERATOR: usize = 3;
/// Where no operators are known.
const MOST_KERNELS: usize = 8;
const LONGEST_NAME: usize = 72;
const NO_OPERATOR: &str = "(no operator: a graph, or a direct launch)";

pub fn render(diagnosis: &TimelineDiagnosis, shows_all: bool) -> String {
    let mut by_operator: IndexMap<Option<&str>, Vec<&KernelGroup>> = IndexMap::new();
    for &kernel in &diagnosis.kernels {
        by_operator.entry(kernel.operator.as_deref()).or_default().push(kernel);
    }
    if by_operator.is_empty() {
        return String::new();
    }
    let total_of =
        |kernels: &[&KernelGroup]| kernels.iter().map(|kernel| kernel.total_ns).sum::<f64>();
    by_operator.sort_by(|_, a, _, b| total_of(b).total_cmp(&total_of(a)));
    let has_operators = by_operator.keys().any(Option::is_some);
    let (most_operators, most_kernels) = if shows_all {
        (usize::MAX, usize::MAX)
    } else if has_operators {
        (MOST_OPERATORS, MOST_KERNELS_OF_AN_OPERATOR)
    } else {
        (1, MOST_KERNELS)
    };
    let all_ns: f64 = diagnosis.timeline.kernels.iter().map(|kernel| kernel.total_ns).sum();
    let columns =
        |ns: f64| format!("  {:>8} {:>4}", figure::time(ns), figure::share(ns / all_ns.max(1.0)));

    let mut lines = vec![if has_operators { "Kernels, by operator" } else { "Kernels" }.to_owned()];
    let indent = if has_operators { "    " } else { "  " };
    let mut shown = 0;
    for (operator, kernels) in by_operator.iter().take(most_operators) {
        if has_operators {
            let name = cut(operator.unwrap_or(NO_OPERATOR), LONGEST_NAME);
            lines.push(format!("{}  {name}", columns(total_of(kernels))));
        }
        for kernel in kernels.iter().take(most_kernels) {
            let start = columns(kernel.total_ns);
            lines.push(format!(
                "{start}{indent}{} × {}",
                figure::whole(kernel.count as f64),
                name_of(kernel)
            ));
            lines
                .extend(sizes(kernel).map(|sizes| {
                    format!("{}{indent}  {sizes}", " ".repeat(start.chars().count()))
                }));
            shown += 1;
        }
    }
    if shown < diagnosis.kernels.len() {
        lines.push(format!("  and {} more; see them with --all", diagnosis.kernels.len() - shown));
    }
    lines.join("\n")
}

pub fn closer_look(diagnosis: &TimelineDiagnosis) -> String {
    let Some(look) = &diagnosis.closer_look else { return String::new() };
    let timeline = diagnosis.timeline;
    let operator = look
        .kernel
        .operator
        .as_ref()
        .map(|operator| format!(", from {}", cut(operator, LONGEST_NAME)));
    let mut text = format!(
        "The kernel most worth a closer look{}:\n  {}\n",
        operator.unwrap_or_default(),
        name_of(look.kernel)
    );
    if timeline.gpu.is_amd {
        text += "ncu does not run on AMD's GPUs, so collect its counters with:";
    } else if timeline.detail == Detail::Totals {
        text += "Collect its counters, and then run `casebook diagnose kernel.ncu-rep`:";
    } else {
        text += "Collect its counters from the same steps, and then run `casebook diagnose kernel.ncu-rep`:";
    }
    format!("{text}\n  {}", look.command)
}

fn name_of(kernel: &KernelGroup) -> String {
    cut(&KernelName::new(&kernel.name).without_noise(), LONGEST_NAME)
}

fn sizes(kernel: &KernelGroup) -> Option<String> {
    let share =
        kernel.roofline_share.map(|share| format!(", at {} of the roofline", figure::share(share)));
    Some(format!("{}{}", kernel.sizes.as_ref()?, share.unwrap_or_default()))
}
