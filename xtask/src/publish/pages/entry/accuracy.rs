//! What a claim's change costs in accuracy, beside the time that it gains.

use super::mechanism::before_and_after;
use crate::analysis::findings::{Finding, Record};
use crate::analysis::placeholder::Quantity;
use crate::catalog::format::entry::{Claim, Role};
use crate::publish::markdown::case_names::CaseNames;
use crate::publish::markdown::side_by_side::{self, Cell};
use crate::publish::markdown::{Writer, blocks};

/// Another order of summing changes the error by less than this factor.
const LEAST_GROWTH: f64 = 8.0;
const INTRODUCTION: &str =
    "**It costs accuracy.** The error is by norm, from the fp64 result for the original inputs.";

/// Empty unless the error grows at a target.
pub fn render(writer: Writer, claim: &Claim, names: &CaseNames, records: &[Record]) -> String {
    let table = side_by_side::figures(writer, ["Case"], records, |record| {
        let findings = record.findings(claim).into_iter().filter(costs_accuracy);
        findings.map(|finding| cell(writer, names, &finding))
    });
    if table.is_empty() { table } else { blocks([INTRODUCTION.into(), table]) }
}

/// A variant with no error at all may be the reference of a workload in Python.
fn costs_accuracy(finding: &Finding) -> bool {
    let [before, after] = [finding.before, finding.after].map(|side| side.timed.error.norm);
    finding.comparison.role == Role::Target && before > 0.0 && after > LEAST_GROWTH * before
}

fn cell(writer: Writer, names: &CaseNames, finding: &Finding) -> Cell<1> {
    let [before, after] = [finding.before, finding.after].map(|side| side.timed.error.norm);
    let comparison = finding.comparison;
    let case = names.case(comparison).cell(writer, String::new());
    let times = before_and_after(finding, Quantity::Time);
    Cell {
        row: [format!("**{}.** {case}", comparison.number())],
        content: writer.above(format!("error {before:.1e} → {after:.1e}"), times),
    }
}
