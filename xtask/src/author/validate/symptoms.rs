//! The symptoms that lead from the front page to the entries.

use super::typed_figures;
use crate::catalog::format::is_id;
use crate::catalog::syntax::yaml::child_pointer;
use crate::catalog::{Catalog, SYMPTOMS};
use crate::support::diagnostic::{Diagnostics, Severity};

pub fn check(catalog: &Catalog, faults: &mut Diagnostics) {
    if catalog.unreadable.contains(SYMPTOMS) {
        return;
    }
    let mut known = Vec::new();
    if let Some(file) = &catalog.symptoms {
        for (id, symptom) in &file.symptoms {
            let at = |rest: &str| file.at(child_pointer("/symptoms", id) + rest);
            if !is_id(id) {
                faults.error(at(""), format!("the id `{id}` is not lower case with hyphens"));
            }
            typed_figures::check_text(&symptom.title, at("/title"), faults);
            typed_figures::check_text(&symptom.tell, at("/tell"), faults);
            known.push(id.as_str());
        }
    }
    for entry in &catalog.entries {
        for (index, id) in entry.symptoms.iter().enumerate() {
            if !known.contains(&id.as_str()) {
                faults.unknown(entry.at(format!("/symptoms/{index}")), "symptom", id, &known);
            }
        }
        if entry.symptoms.is_empty() && !known.is_empty() && catalog.own.is_none() {
            faults
                .add(Severity::Note, entry.at("/id"), "no symptom leads to this entry")
                .help(format!("add `symptoms`, from: {}", known.join(", ")));
        }
    }
}
