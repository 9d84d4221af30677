//! The hash that tells whether a measurement still describes its experiment.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde_json::json;

use crate::catalog::format::toolchain::Toolchain;
use crate::catalog::plan::{PROTOCOL, Plan, Step};
use crate::catalog::syntax::{kernel_source, python};
use crate::catalog::{Catalog, SHARED_PYTHON};
use crate::support::diagnostic::{Diagnostics, Place};
use crate::support::digest::digest;
use crate::support::paths::{folder_of, join_inside};
use crate::support::text::SourceFile;

/// For each source that a plan builds: its own path, and those of all that it imports.
pub type Imports = BTreeMap<String, BTreeSet<String>>;

/// What the hash needs of every kernel source, by path.
pub struct Sources(BTreeMap<String, Source>);

struct Source {
    /// Without comments, so that editing one leaves measurements fresh.
    code_digest: String,
    /// The catalog's files that it imports or includes directly.
    imports: Vec<String>,
}

impl Sources {
    pub fn of(catalog: &Catalog, faults: &mut Diagnostics) -> Self {
        let mut sources = BTreeMap::new();
        for (path, file) in &catalog.sources {
            let code = kernel_source::code_only(path, &file.text);
            let imports = imports_in_python_workload(catalog, path, &code).unwrap_or_else(|| {
                let imports = kernel_source::imports(path, &code).into_iter();
                imports.filter_map(|import| find_import(catalog, file, &import, faults)).collect()
            });
            sources.insert(path.clone(), Source { code_digest: digest(&code), imports });
        }
        Self(sources)
    }

    pub fn imports(&self, plan: &Plan) -> Imports {
        let built: BTreeSet<_> = plan.steps().map(|step| &step.build.source).collect();
        built.into_iter().map(|path| (path.clone(), self.reachable_from(path))).collect()
    }

    fn reachable_from(&self, start: &str) -> BTreeSet<String> {
        let mut reached = BTreeSet::new();
        let mut pending = vec![start];
        while let Some(path) = pending.pop() {
            if reached.insert(path.to_owned())
                && let Some(source) = self.0.get(path)
            {
                pending.extend(source.imports.iter().map(String::as_str));
            }
        }
        reached
    }

    /// A change to this JSON makes every stored measurement stale.
    pub fn hash(&self, plan: &Plan, imports: &Imports, toolchain: &Toolchain) -> String {
        let plan = plan.without_pytorch_peers();
        let code = self.code_digests(plan.steps(), imports);
        digest(json!([PROTOCOL, plan, code, plan.pins(toolchain)]).to_string())
    }

    /// By name, for the peers that `hash` leaves out.
    pub fn peer_hashes(&self, plan: &Plan, imports: &Imports) -> BTreeMap<String, String> {
        let mut hashes = BTreeMap::new();
        for peer in plan.variants.iter().filter(|variant| variant.is_pytorch_peer()) {
            let steps = peer.candidates.iter().flat_map(|candidate| &candidate.steps);
            let code = self.code_digests(steps, imports);
            hashes.insert(peer.name.clone(), digest(json!([peer, code]).to_string()));
        }
        hashes
    }

    /// By path, for the steps' sources and their imports.
    fn code_digests<'a>(
        &'a self,
        steps: impl Iterator<Item = &'a Step>,
        imports: &'a Imports,
    ) -> BTreeMap<&'a String, Option<&'a String>> {
        let paths = steps.filter_map(|step| imports.get(&step.build.source)).flatten();
        paths.map(|path| (path, self.0.get(path).map(|source| &source.code_digest))).collect()
    }
}

/// A workload that is defined in Python may hold packages, and the C++ files of an extension.
/// `None` for any other source.
fn imports_in_python_workload(catalog: &Catalog, path: &str, code: &str) -> Option<Vec<String>> {
    let (workload, inside) = path.strip_prefix("kernels/")?.split_once('/')?;
    if catalog.workloads.get(workload)?.python.is_none() || !kernel_source::is_python(path) {
        return None;
    }
    let possible = python::possible_imports(inside, code);
    let in_folder = |folder: &str, import: &str| {
        Some(format!("{folder}/{import}")).filter(|path| catalog.sources.contains_key(path))
    };
    let home = format!("kernels/{workload}");
    let find = |import: &String| in_folder(&home, import).or(in_folder(SHARED_PYTHON, import));
    Some(possible.iter().filter_map(find).collect())
}

/// Looks beside the importing file, then among the shared Python modules. `None` for a library.
fn find_import(
    catalog: &Catalog,
    file: &Arc<SourceFile>,
    import: &str,
    faults: &mut Diagnostics,
) -> Option<String> {
    let beside = join_inside(folder_of(&file.path), import);
    if beside.is_none() {
        let start = file.text.find(import).unwrap_or(0);
        let at = Place::Span(file.clone(), start..start + import.len());
        faults.error(at, format!("`{import}` leaves the catalog's root"));
    }
    let shared = kernel_source::is_python(&file.path).then(|| format!("{SHARED_PYTHON}/{import}"));
    beside.into_iter().chain(shared).find(|path| catalog.sources.contains_key(path))
}
