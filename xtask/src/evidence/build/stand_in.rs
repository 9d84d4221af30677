//! Fills the cache of builds for tests, with no compiler. Each build gets the resources that the
//! reference device's measurement recorded for it.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use super::draft::Draft;
use super::languages::backend;
use super::unit::{RECORD, Unit};
use crate::catalog::format::Language;
use crate::catalog::format::measurement::Binary;
use crate::catalog::{ArchitectureId, Catalog};
use crate::evidence::bundle::{Artifact, CompiledLaunch};
use crate::evidence::gpu::TensorMap;
use crate::evidence::gpu::stand_in::StandInBuild;
use crate::evidence::select::Selection;

#[derive(Default)]
struct Recorded {
    binary: Option<Binary>,
    shared_bytes: u32,
    /// Static and dynamic together.
    launched_shared_bytes: u32,
    is_peer: bool,
}

pub fn fill_cache(
    catalog: &Catalog,
    selection: &Selection,
    architecture: &ArchitectureId,
    builds: &Path,
) {
    let recorded = recorded_builds(catalog);
    let unknown = Recorded::default();
    write(&Unit::of_support(catalog, architecture), &unknown, builds);
    for id in selection {
        let draft = Draft::new(catalog, &catalog.experiments[&**id], architecture);
        for (key, unit) in &draft.units {
            write(unit, recorded.get(key).unwrap_or(&unknown), builds);
        }
    }
}

/// By the key of their build.
fn recorded_builds(catalog: &Catalog) -> BTreeMap<String, Recorded> {
    let mut builds = BTreeMap::new();
    for experiment in catalog.experiments.values() {
        let record = catalog.reference_record(&experiment.id);
        for variant in &experiment.plan.variants {
            let cases = record.iter().flat_map(|record| &record.measurement.cases);
            let runs = Vec::from_iter(cases.filter_map(|case| case.variant(&variant.name)));
            for candidate in &variant.candidates {
                let timed = runs.iter().find(|timed| timed.params == candidate.params);
                for (index, step) in candidate.steps.iter().enumerate() {
                    let build: &mut Recorded = builds.entry(step.build.key()).or_default();
                    build.is_peer = variant.peer;
                    let Some(timed) = timed else { continue };
                    let Some(mut binary) = timed.binaries.get(index).cloned() else { continue };
                    // Only Hopper's figure includes the KiB that the system reserves.
                    binary.static_shared_bytes = binary.static_shared_bytes.saturating_sub(1024);
                    build.shared_bytes = match timed.launches.get(index) {
                        Some(launch) if step.build.library => launch.shared_bytes,
                        _ => binary.static_shared_bytes,
                    };
                    build.launched_shared_bytes =
                        timed.launches.get(index).map_or(0, |launch| launch.shared_bytes);
                    build.binary = Some(binary);
                }
            }
        }
    }
    builds
}

fn write(unit: &Unit, recorded: &Recorded, builds: &Path) {
    let Recorded { binary, shared_bytes, is_peer, .. } = recorded;
    let architecture = unit.architecture.to_string();
    let build = StandInBuild { architecture, shared_bytes: *shared_bytes, is_peer: *is_peer };
    let file = Path::new(&unit.key).join("program");
    fs::create_dir_all(builds.join(&unit.key)).unwrap();
    let program = match unit.build.language {
        Language::Pytorch => serde_json::to_vec(&unit.files),
        _ => serde_json::to_vec(&build),
    };
    fs::write(builds.join(&file), program.unwrap()).unwrap();
    let artifact = Artifact {
        file,
        binary: binary.clone(),
        compile_ms: 0,
        sections_hash: String::new(),
        launch: backend(unit.build.language).launch_file().map(|_| compiled_launch(unit, recorded)),
    };
    fs::write(builds.join(&unit.key).join(RECORD), serde_json::to_vec(&artifact).unwrap()).unwrap();
}

fn compiled_launch(unit: &Unit, recorded: &Recorded) -> CompiledLaunch {
    let option = |name: &str, default: u32| match unit.build.params.get(name) {
        Some(value) if value.as_number() > 0 => value.as_number() as u32,
        _ => default,
    };
    let tensor_maps = unit.build.descriptors.values().map(|block_shape| TensorMap {
        data_type: 0,
        swizzle: 0,
        box_extents: block_shape.iter().map(|&extent| extent as u32).collect(),
    });
    CompiledLaunch {
        threads: 32 * option("num_warps", 4),
        shared_bytes: recorded.launched_shared_bytes.saturating_sub(recorded.shared_bytes),
        cluster_blocks: option("num_ctas", 1),
        scratch_bytes_per_block: 0,
        overlaps_previous: option("launch_pdl", 0) > 0,
        tensor_maps: tensor_maps.collect(),
    }
}
