//! A metric's value for one variant at one shape, from the timing run or from stored counters.

use std::cell::LazyCell;

use super::findings::Reading;
use super::lexicon::Lexicon;
use crate::catalog::format::measurement::{Counters, Launched, Profiled};
use crate::catalog::format::metric::{Combine, Metric, Resource, Unit};

pub(super) const DURATION_COUNTER: &str = "gpu__time_duration.sum";

impl<'a> Reading<'a> {
    /// Over all of the variant's launches. `None` if any of them lacks the metric.
    pub fn metric(self, metric: &Metric) -> Option<f64> {
        match metric.resource {
            Some(resource) => self.resource(resource),
            None => self.counter(metric),
        }
    }

    /// Its launches in the counter pass.
    pub fn profiled(self) -> impl Iterator<Item = &'a Profiled> {
        let launches = self.record.counters().into_iter().flat_map(|counters| &counters.launches);
        launches.filter(move |launch| {
            launch.shape == self.case.shape
                && launch.variant == self.timed.name
                // A later timing may have picked another candidate than the one that was profiled.
                && launch.params == self.timed.params
        })
    }

    fn resource(self, resource: Resource) -> Option<f64> {
        let largest =
            |read: fn(&Launched) -> u32| self.timed.launches.iter().map(read).max().map(f64::from);
        match resource {
            Resource::Registers => largest(|launch| launch.registers),
            Resource::LocalBytes => largest(|launch| launch.local_bytes),
            Resource::SharedBytes => largest(|launch| launch.shared_bytes),
            Resource::ErrorByNorm => Some(self.timed.error.norm),
            Resource::WorstError => Some(self.timed.error.worst),
        }
    }

    fn counter(self, metric: &Metric) -> Option<f64> {
        let counters = self.record.counters()?;
        let vocabulary = self.record.catalog.vocabulary.as_ref()?;
        // Only a metric with no counter of its own needs the formulas parsed.
        let lexicon = LazyCell::new(|| Lexicon::new(vocabulary).0);
        let mut launches = Vec::new();
        for launch in self.profiled() {
            let value = match &metric.counter {
                Some(_) => {
                    let mut names = metric.profile_names();
                    names.find_map(|name| stored_value(counters, launch, name))?
                        * metric.scale.unwrap_or(1.0)
                }
                None => {
                    let mut metrics = vocabulary.metrics.values();
                    let index = metrics.position(|other| std::ptr::eq(other, metric))?;
                    lexicon.of_stored(counters, launch)[index]?
                }
            };
            let duration = stored_value(counters, launch, DURATION_COUNTER).unwrap_or(1.0);
            launches.push(LaunchValue { value, duration });
        }
        over_launches(metric, &launches)
    }
}

pub(super) fn stored_value(counters: &Counters, launch: &Profiled, counter: &str) -> Option<f64> {
    let index = counters.names.iter().position(|name| name == counter)?;
    *launch.values.get(index)?
}

pub(crate) struct LaunchValue {
    pub value: f64,
    /// Its weight in a mean.
    pub duration: f64,
}

/// One value for several launches, in the way that suits the metric. `None` if there are none.
pub(crate) fn over_launches(metric: &Metric, launches: &[LaunchValue]) -> Option<f64> {
    combine(metric.combine.unwrap_or(default_combine(metric.unit)), launches)
}

fn default_combine(unit: Unit) -> Combine {
    match unit {
        Unit::Bytes | Unit::Kibibytes | Unit::Count | Unit::Nanoseconds => Combine::Sum,
        Unit::Percent | Unit::Ratio | Unit::Hertz | Unit::Error => Combine::Mean,
    }
}

fn combine(how: Combine, launches: &[LaunchValue]) -> Option<f64> {
    let values = launches.iter().map(|launch| launch.value);
    match how {
        Combine::Sum => values.reduce(|a, b| a + b),
        Combine::Max => values.reduce(f64::max),
        Combine::Mean => {
            let duration: f64 = launches.iter().map(|launch| launch.duration).sum();
            let weighted: f64 = launches.iter().map(|launch| launch.value * launch.duration).sum();
            (duration > 0.0).then(|| weighted / duration)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn launches_combine_and_none_is_not_zero() {
        let all = [Combine::Sum, Combine::Max, Combine::Mean];
        let launches =
            [(10.0, 3.0), (50.0, 1.0)].map(|(value, duration)| LaunchValue { value, duration });
        assert_eq!(all.map(|how| combine(how, &launches)), [60.0, 50.0, 20.0].map(Some));
        assert_eq!(all.map(|how| combine(how, &[])), [None; 3]);
    }
}
