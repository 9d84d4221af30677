//! Files a user's measurements beside the built-in ones, even those of one experiment on one model.

use std::collections::BTreeMap;

use crate::catalog::Catalog;
use crate::catalog::format::build_record::BuildRecord;
use crate::catalog::format::device::own_id;

impl Catalog {
    /// `theirs` holds only results and build records. The experiments must have been resolved.
    pub(in crate::catalog) fn add_own_results(&mut self, theirs: Self) {
        self.copy_devices();
        self.unreadable.extend(theirs.unreadable);
        self.measurements.extend(under_own_devices(theirs.measurements));
        self.counters.extend(under_own_devices(theirs.counters));
        for (id, record) in theirs.build_records {
            let hash = self.experiments.get(&*id).map(|experiment| experiment.hash.as_str());
            let joined = match self.build_records.remove(&id) {
                Some(built_in) => join(built_in, record, hash),
                None => record,
            };
            self.build_records.insert(id, joined);
        }
    }

    fn copy_devices(&mut self) {
        let Some(own) = &mut self.own else { return };
        let chosen = own.settings.as_ref().and_then(|settings| settings.reference.as_ref());
        let mut devices = Vec::from_iter(&self.devices);
        devices.sort_by_key(|device| (Some(&device.id) != chosen, !device.reference));
        own.devices = devices.into_iter().map(|device| device.owned_by(&own.name)).collect();
    }
}

fn under_own_devices<T>(
    results: BTreeMap<(String, String), T>,
) -> impl Iterator<Item = ((String, String), T)> {
    results.into_iter().map(|((device, id), result)| ((own_id(&device), id), result))
}

/// What the user compiled before an upgrade must not hide what we have compiled since.
fn join(mut built_in: BuildRecord, theirs: BuildRecord, hash: Option<&str>) -> BuildRecord {
    for build in theirs.measured {
        if !built_in.measured.contains(&build) {
            built_in.measured.push(build);
        }
    }
    let current = theirs.latest.into_iter().filter(|(_, latest)| Some(&*latest.hash) == hash);
    built_in.latest.extend(current);
    built_in
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalog::format::build_record::LatestBuild;

    fn compiled_at(hash: &str) -> BuildRecord {
        let latest = LatestBuild { hash: hash.into(), fingerprint: Default::default() };
        BuildRecord { latest: [("sm_90".into(), latest)].into(), ..BuildRecord::default() }
    }

    #[test]
    fn the_build_of_todays_sources_stays_whoever_made_it() {
        for (ours, theirs) in [("today", "older"), ("older", "today")] {
            let joined = join(compiled_at(ours), compiled_at(theirs), Some("today"));
            assert_eq!(joined, compiled_at("today"));
        }
    }
}
