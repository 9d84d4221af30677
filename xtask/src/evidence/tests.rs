//! The whole catalog on cards that are simulated by `gpu::stand_in`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use super::build::{self, Builder, Purpose};
use super::bundle::Bundle;
use super::gpu::stand_in::{Card, plug_in};
use super::results::{Results, Status};
use super::run::{self, worker};
use super::select::{self, Wanted};
use super::{Progress, gpu, report};
use crate::catalog::{ArchitectureId, Catalog};

pub const TURING: Card = Card {
    name: "NVIDIA GeForce RTX 2060",
    architecture: "sm_75",
    sms: 30,
    memory_bytes: 6 << 30,
    l2_bytes: 3 << 20,
    shared_bytes_per_block: 64 << 10,
};
const ADA: Card = Card {
    name: "NVIDIA GeForce RTX 4060 Ti",
    architecture: "sm_89",
    sms: 34,
    memory_bytes: 8 << 30,
    l2_bytes: 32 << 20,
    shared_bytes_per_block: 99 << 10,
};
pub const BLACKWELL: Card = Card {
    name: "NVIDIA GeForce RTX 5090",
    architecture: "sm_120",
    sms: 170,
    memory_bytes: 32 << 30,
    l2_bytes: 96 << 20,
    shared_bytes_per_block: 99 << 10,
};

struct Silent;

impl Progress for Silent {
    fn begin(&self, _task: &str, _total: usize) {}
    fn step(&self, _detail: &str) {}
    fn finished(&self, _item: &str) {}
}

pub fn real_catalog() -> &'static Catalog {
    static CATALOG: LazyLock<Catalog> = LazyLock::new(|| {
        Catalog::load(Path::new(env!("CARGO_MANIFEST_DIR")), &mut Default::default())
    });
    &CATALOG
}

/// Of the named experiments, or of all. Also gives the folder of its builds.
pub fn stand_in_bundle(
    catalog: &Catalog,
    names: &[String],
    card: &Card,
    work_folder: &Path,
) -> (Bundle, PathBuf) {
    let wanted = Wanted { names, all: false, self_test: false, counters: false };
    let mut selection = select::for_device(catalog, &wanted, None).unwrap();
    selection.extend(select::limits(catalog, &selection));
    let architecture = ArchitectureId::as_written(card.architecture);
    let builds = build::builds_in(work_folder);
    build::stand_in::fill_cache(catalog, &selection, &architecture, &builds);
    let builder = Builder { catalog, work_folder, extras: &[], threads: None, progress: &Silent };
    (builder.bundle(&selection, &[architecture], Purpose::Run).unwrap(), builds)
}

fn run_on(card: Card, bundle: &Bundle, builds: &Path) -> Results {
    run_with_python(card, bundle, builds, Path::new("no-such-python"))
}

pub fn run_with_python(card: Card, bundle: &Bundle, builds: &Path, python: &Path) -> Results {
    plug_in(card);
    let in_this_process: &run::StartWorker =
        &|request, _wrapper, on_step| Ok(worker::answer(request, on_step));
    let gpu = gpu::probe().unwrap();
    run::run_with(in_this_process, python, bundle, builds, gpu, &Silent, &mut |_, _| Ok(()))
        .unwrap()
}

/// Holds that each experiment was timed or says why not, and gives those that were timed.
fn timed_on(card: Card) -> (BTreeSet<String>, Results) {
    let (catalog, folder) = (real_catalog(), tempfile::tempdir().unwrap());
    let (bundle, builds) = stand_in_bundle(catalog, &[], &card, folder.path());
    let results = run_on(card, &bundle, &builds);
    let (mut timed, mut seen) = (BTreeSet::new(), BTreeSet::new());
    for outcome in &results.outcomes {
        seen.insert(&outcome.experiment);
        match &outcome.status {
            Status::Measured { .. } => drop(timed.insert(outcome.experiment.clone())),
            Status::Skipped(reason) => assert!(!reason.is_empty(), "{}", outcome.experiment),
            Status::Failed(fault) => panic!("{} failed: {fault}", outcome.experiment),
        }
    }
    for (id, experiment) in &catalog.experiments {
        let is_reported = experiment.spec.limit.is_none() && experiment.spec.self_test.is_none();
        assert!(seen.contains(id) || !is_reported, "{id} has no outcome");
    }
    (timed, results)
}

fn says(results: &Results, words: &str) -> bool {
    results.outcomes.iter().any(|outcome| match &outcome.status {
        Status::Measured { times, .. } => times.notes.iter().any(|note| note.contains(words)),
        Status::Skipped(reason) => reason.contains(words),
        Status::Failed(fault) => fault.detail.contains(words),
    })
}

#[test]
fn a_turing_card_with_6_gb_runs_or_skips_every_experiment() {
    let (timed, results) = timed_on(TURING);
    assert!(timed.contains("recurrence/waves") && timed.len() >= 15, "{timed:?}");
    for reason in ["cuTile needs sm_80 or later", "requires warps <=", "throttling is unseen"] {
        assert!(says(&results, reason), "{reason}");
    }
}

#[test]
fn an_ada_card_runs_or_skips_every_experiment() {
    let (timed, results) = timed_on(ADA);
    assert!(timed.contains("attention/best-cutile") && timed.len() >= 35, "{timed:?}");
    assert!(says(&results, "of shared memory, and sm_89 allows 99"));
    assert!(!says(&results, "its reference cannot run"));
}

#[test]
fn a_card_with_tma_runs_or_skips_every_experiment() {
    let (timed, results) = timed_on(BLACKWELL);
    assert!(timed.contains("layers/overlap-triton") && timed.contains("attention/autotune-triton"));
    assert!(!says(&results, "TMA cannot address"));
}

#[test]
fn every_language_launches_with_narrow_types_floats_and_two_references() {
    let folder = tempfile::tempdir().unwrap();
    let names = ["cuda", "cute", "cutile", "triton"].map(|it| format!("self-test-types/{it}"));
    let (bundle, builds) = stand_in_bundle(real_catalog(), &names, &BLACKWELL, folder.path());
    let results = run_on(BLACKWELL, &bundle, &builds);
    let timed = results.measurements().map(|times| &times.experiment);
    assert!(timed.eq(&names), "{:?}", results.outcomes);
}

#[test]
fn a_run_measures_only_the_limits_that_it_needs() {
    let catalog = real_catalog();
    let limits = |name: &str| {
        let selection = select::by_name(catalog, &[name.into()]).unwrap();
        let ids = select::limits(catalog, &selection);
        BTreeSet::from_iter(ids.iter().flat_map(|id| catalog.experiments[&**id].spec.limit.clone()))
    };
    assert!(limits("softmax").iter().eq(["bandwidth", "bf16"]));
    assert!(limits("tf32-matmul").contains("tf32"));
}

#[test]
fn compiling_tells_what_an_architecture_has_no_room_for() {
    let folder = tempfile::tempdir().unwrap();
    let names = ["recurrence/occupancy".into(), "attention/large-tile-cutile".into()];
    let (bundle, _) = stand_in_bundle(real_catalog(), &names, &ADA, folder.path());
    let reasons = Vec::from_iter(report::left_out(&bundle).into_iter().map(|row| row.reason));
    for words in ["it requires warps <= sm_warps", "of shared memory, and sm_89 allows 99"] {
        assert!(reasons.iter().any(|reason| reason.contains(words)), "{reasons:?}");
    }
}

#[test]
fn a_shape_that_does_not_fit_in_memory_is_left_out_and_the_others_are_timed() {
    let card = Card { memory_bytes: 2 << 30, ..TURING };
    let folder = tempfile::tempdir().unwrap();
    let (bundle, builds) =
        stand_in_bundle(real_catalog(), &["layers".into()], &card, folder.path());
    let results = run_on(card, &bundle, &builds);
    assert_eq!(results.failures(), 0);
    let partial = results
        .measurements()
        .filter(|times| times.notes.iter().any(|note| note.contains("does not fit")));
    assert!(partial.map(|times| times.cases.len()).any(|timed_shapes| timed_shapes > 0));
}

#[test]
fn the_stand_in_fails_a_block_that_the_build_step_should_have_left_out() {
    let card = Card { shared_bytes_per_block: 16 << 10, ..TURING };
    let folder = tempfile::tempdir().unwrap();
    let names = ["recurrence/waves".into()];
    let (bundle, builds) = stand_in_bundle(real_catalog(), &names, &card, folder.path());
    let results = run_on(card, &bundle, &builds);
    assert!(results.failures() == 1 && says(&results, "CUDA_ERROR_INVALID_VALUE"));
}
