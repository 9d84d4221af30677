//! Every placeholder names something that exists, and that can be known.

use std::collections::HashMap;

use crate::analysis::placeholder::{Meaning, Unresolved, resolve};
use crate::catalog::{Article, Catalog};
use crate::support::diagnostic::{Diagnostics, Severity};

pub fn check(catalog: &Catalog, faults: &mut Diagnostics) {
    let articles_by_path: HashMap<&str, Article> =
        catalog.articles().map(|article| (article.path(), article)).collect();
    for (path, page) in &catalog.pages {
        // With its front matter unread, a page's claims and sources are unknown.
        if catalog.unreadable.contains(path) {
            continue;
        }
        let article = articles_by_path.get(path.as_str()).copied();
        for (placeholder, range) in &page.placeholders {
            match resolve(catalog, article, placeholder) {
                Err(Unresolved::Fault(message)) => {
                    faults.error(page.at(range), message);
                }
                Ok(Meaning::UnknownShare(reason)) => {
                    let message = format!("this share of the roofline cannot be known: {reason}");
                    faults
                        .add(Severity::Warning, page.at(range), message)
                        .help("quote a time, a rate or a counter in its place");
                }
                Ok(Meaning::Measured {
                    figure: None, stale: false, device: Some(device), ..
                }) => {
                    // A user's own catalog needs no counters.
                    let severity =
                        if catalog.own.is_some() { Severity::Note } else { Severity::Warning };
                    let message = format!("the run on the {} has no such figure", device.model);
                    faults.add(severity, page.at(range), message).help(
                        "measure the experiment again with `--counters`, or quote another figure",
                    );
                }
                Ok(_) | Err(Unresolved::Elsewhere) => {}
            }
        }
    }
}
