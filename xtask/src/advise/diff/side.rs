//! The launches on one side of a comparison, taken as one piece of work.

use indexmap::IndexSet;

use crate::advise::diagnose::LaunchReport;
use crate::analysis::metric_value::{LaunchValue, over_launches};
use crate::catalog::format::metric::Metric;

/// Mostly one launch, and several where kernels were fused or split. It is never empty.
pub(crate) struct Side<'a>(pub Vec<LaunchReport<'a>>);

impl<'a> Side<'a> {
    /// The kernels' names, each once, joined by ` + `.
    pub fn name(&self) -> String {
        let names: IndexSet<&str> = self.0.iter().map(|launch| launch.name.logged).collect();
        Vec::from_iter(names).join(" + ")
    }

    pub fn ids(&self) -> Vec<u64> {
        self.0.iter().map(|launch| launch.id).collect()
    }

    pub fn duration_ns(&self) -> Option<f64> {
        self.value("duration")
    }

    /// Over all of the launches. `None` if any of them lacks the metric.
    pub(super) fn value(&self, id: &str) -> Option<f64> {
        self.combined(self.metric(id)?, |launch| launch.value(id))
    }

    pub(super) fn stall_share(&self, id: &str) -> Option<f64> {
        self.combined(self.metric(id)?, |launch| launch.stall_share(id))
    }

    pub(super) fn metric(&self, id: &str) -> Option<&'a Metric> {
        self.0.first()?.lexicon().vocabulary.metrics.get(id)
    }

    fn combined(
        &self,
        metric: &Metric,
        read: impl Fn(&LaunchReport) -> Option<f64>,
    ) -> Option<f64> {
        if let [launch] = &self.0[..] {
            return read(launch);
        }
        let values = self.0.iter().map(|launch| {
            Some(LaunchValue { value: read(launch)?, duration: launch.duration_ns.unwrap_or(1.0) })
        });
        over_launches(metric, &values.collect::<Option<Vec<_>>>()?)
    }
}
