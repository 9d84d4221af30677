//! The diagnosis of a timeline for a person: the time, the findings, the kernels and the next step.

mod findings;
pub(super) mod json;
mod kernels;
mod time;

use crate::advise::timeline::TimelineDiagnosis;

pub(super) fn render(file: &str, diagnosis: &TimelineDiagnosis, shows_all: bool) -> String {
    let paragraphs = [
        time::render(file, diagnosis),
        kernels::render(diagnosis, shows_all),
        findings::render(diagnosis, shows_all),
        kernels::closer_look(diagnosis),
    ];
    Vec::from_iter(paragraphs.into_iter().filter(|text| !text.is_empty())).join("\n\n")
}
