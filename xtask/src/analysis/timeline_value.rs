//! The metrics of a [`Reading`]'s stored timeline.

use super::findings::Reading;
use super::timeline_lexicon::{TimelineLexicon, TimelineValues};
use crate::catalog::format::timeline::TimelineSummary;

impl Reading<'_> {
    /// Of the whole trace, as `diagnose` would make it.
    pub(crate) fn timeline_summary(self) -> Option<TimelineSummary> {
        Some(TimelineSummary(self.timed.timeline.as_ref()?.metrics.clone()))
    }

    /// Of the whole trace, which is what triggers test.
    pub(crate) fn timeline_values(self) -> Option<TimelineValues> {
        self.derive_from(&self.timeline_summary()?)
    }

    /// By its id in `knowledge/timeline.yaml`. A count or a time is for one call, as the variant's
    /// own time is.
    pub(crate) fn timeline_metric(self, id: &str) -> Option<f64> {
        let calls = f64::from(self.timed.timeline.as_ref()?.calls.get());
        let mut of_one_call = self.timeline_summary()?;
        of_one_call.0.values_mut().for_each(|total| *total /= calls);
        self.derive_from(&of_one_call)?.get(id).copied()
    }

    fn derive_from(self, summary: &TimelineSummary) -> Option<TimelineValues> {
        let vocabulary = self.record.catalog.timeline.as_ref()?;
        Some(TimelineLexicon::of_metrics(vocabulary).values(summary))
    }
}
