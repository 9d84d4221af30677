//! An id is its file's name, and no two entries share an id or an alias.

use std::collections::HashMap;
use std::path::Path;

use super::own_catalog::clash_severity;
use crate::catalog::Catalog;
use crate::support::diagnostic::{Diagnostics, Place};

pub fn check(catalog: &Catalog, faults: &mut Diagnostics) {
    for article in catalog.articles() {
        check_file_name(article.id(), article.path(), article.at("/id"), faults);
    }
    for device in &catalog.devices {
        check_file_name(&device.id, device.path(), device.at("/id"), faults);
    }
    check_duplicates(catalog, faults);
}

fn check_file_name(id: &str, path: &str, at: Place, faults: &mut Diagnostics) {
    let stem = Path::new(path).file_stem().unwrap_or_default();
    if stem != id {
        faults
            .error(at, format!("the id `{id}` is not the file's name, `{}`", stem.display()))
            .help("make them the same");
    }
}

fn check_duplicates(catalog: &Catalog, faults: &mut Diagnostics) {
    let mut first_use: HashMap<String, Place> = HashMap::new();
    let mut register = |what: &str, name: &str, at: Place| {
        if let Some(first) = first_use.get(&name.to_lowercase()) {
            let help = format!("{first} has it too");
            faults
                .add(clash_severity(catalog, first, &at), at, format!("duplicate {what} `{name}`"))
                .help(help);
        } else {
            first_use.insert(name.to_lowercase(), at);
        }
    };
    // A clash is reported at a user's entry and not a built-in one, and at an alias and not an id.
    let (built_in, others): (Vec<_>, Vec<_>) =
        catalog.entries.iter().partition(|entry| catalog.is_beneath_own(entry.path()));
    for entries in [built_in, others] {
        for entry in &entries {
            register("id", &entry.id, entry.at("/id"));
        }
        for entry in &entries {
            for (index, alias) in entry.aliases.iter().enumerate() {
                register("alias", alias, entry.at(format!("/aliases/{index}")));
            }
        }
    }
    for (_, overlay) in &catalog.overlays {
        if overlay.extends.as_ref() != Some(&overlay.id)
            && let Some(first) = first_use.get(&overlay.id)
        {
            let help = format!(
                "{first} has it too; an overlay may share only the id of the entry that it extends"
            );
            let at = overlay.at("/id");
            let severity = clash_severity(catalog, first, &at);
            faults.add(severity, at, format!("duplicate id `{}`", overlay.id)).help(help);
        }
    }
}
