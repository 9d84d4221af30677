//! The entries' triggers, with their metrics looked up and their measured effects beside them.

use std::collections::{BTreeMap, BTreeSet};

use super::facts::Inferences;
use super::units::{HardwareUnit, Units};
use crate::analysis::findings::Headline;
use crate::analysis::lexicon::Lexicon;
use crate::analysis::stats::median;
use crate::catalog::format::device::Device;
use crate::catalog::format::entry::{Direction, Entry, Role, Trigger};
use crate::catalog::syntax::yaml::Document;
use crate::catalog::{Article, Catalog};

/// A catalog's triggers, ready to be applied to many launches.
pub struct Rules<'a> {
    /// It gives the metrics their indexes.
    pub lexicon: &'a Lexicon<'a>,
    /// One for each entry, in the catalog's order.
    pub rules: Vec<Rule<'a>>,
    pub(super) units: Units<'a>,
    pub(super) inferences: Inferences<'a>,
}

/// One entry's triggers, and what its change gained when it was measured.
pub struct Rule<'a> {
    /// The entry in the catalog.
    pub entry: &'a Document<Entry>,
    /// Its triggers, in order. Any one of them is enough.
    pub tests: Vec<Test<'a>>,
    /// Its effect on the reference device, or else on the first that was measured.
    pub measured: Option<(&'a Device, Headline)>,
    /// The same in a user's own catalog, if `measured` is the built-in one's.
    pub(crate) measured_again: Option<(&'a Device, Headline)>,
    /// The median speed-up over its targets there, or 1 if there are none.
    pub usual_gain: f64,
}

/// One trigger, with its metrics as indexes into a launch's values.
pub struct Test<'a> {
    /// As the entry's front matter gives it.
    pub trigger: &'a Trigger,
    /// One for each of the trigger's conditions.
    pub metrics: Vec<usize>,
    /// The metric that bounds a launch's speed-up, if the trigger names one.
    pub ceiling: Option<usize>,
    /// The units whose work its fix does not lessen.
    pub(super) keeps: Vec<HardwareUnit<'a>>,
    command: Option<String>,
    /// For the architectures that rename or lack one of its counters.
    command_by_architecture: BTreeMap<&'a str, Option<String>>,
}

impl<'a> Rules<'a> {
    /// `lexicon` must come from this catalog's vocabulary.
    pub fn new(catalog: &'a Catalog, lexicon: &'a Lexicon<'a>) -> Self {
        let units = Units::new(lexicon);
        let rules = catalog.entries.iter().map(|entry| Rule::new(catalog, lexicon, &units, entry));
        Self { lexicon, rules: rules.collect(), units, inferences: Inferences::new(lexicon) }
    }
}

impl<'a> Rule<'a> {
    fn new(
        catalog: &'a Catalog,
        lexicon: &Lexicon<'a>,
        units: &Units<'a>,
        entry: &'a Document<Entry>,
    ) -> Self {
        let mut targets = catalog.findings(Article::Entry(entry));
        targets.retain(|finding| finding.comparison.role == Role::Target);
        let devices = targets.iter().map(|target| target.record().device);
        let device = devices.min_by_key(|device| (!device.reference, device.owner().is_some()));
        if let Some(device) = device {
            targets.retain(|target| target.record().device.id == device.id);
        }
        let speedups = targets.iter().map(|target| target.judged.speedup.value);
        Self {
            entry,
            tests: entry
                .triggers
                .iter()
                .filter_map(|trigger| {
                    Test::new(trigger, kept_units(entry, trigger, units), lexicon)
                })
                .collect(),
            usual_gain: if targets.is_empty() { 1.0 } else { median(speedups) },
            measured: device.zip(Headline::of(&targets)),
            measured_again: catalog.own.as_ref().and_then(|_| {
                catalog.main_headlines(Article::Entry(entry), None).into_iter().nth(1)
            }),
        }
    }
}

impl<'a> Test<'a> {
    /// `None` if the trigger names an unknown metric, which `validate` reports.
    fn new(
        trigger: &'a Trigger,
        keeps: Vec<HardwareUnit<'a>>,
        lexicon: &Lexicon<'a>,
    ) -> Option<Self> {
        let metrics = trigger.when.iter().map(|condition| lexicon.index(&condition.metric));
        let metrics: Vec<usize> = metrics.collect::<Option<_>>()?;
        Some(Self {
            trigger,
            command: ncu_command(metrics.iter().flat_map(|&metric| lexicon.counters_for(metric))),
            command_by_architecture: command_by_architecture(&metrics, lexicon),
            metrics,
            keeps,
            ceiling: trigger.ceiling.as_ref().and_then(|id| lexicon.index(id)),
        })
    }

    /// The run of Nsight Compute that collects all of its metrics. `None` if it needs no counter.
    pub fn command(&self) -> Option<String> {
        self.command.clone()
    }

    /// The same for one architecture. Also `None` if that has no counter for one of its metrics.
    pub(super) fn command_on(&self, architecture: Option<&str>) -> Option<&str> {
        let exception = architecture.and_then(|name| self.command_by_architecture.get(name));
        exception.unwrap_or(&self.command).as_deref()
    }
}

/// A change that works by driving a real limit harder cannot drive it past its peak.
fn kept_units<'a>(entry: &Entry, trigger: &Trigger, units: &Units<'a>) -> Vec<HardwareUnit<'a>> {
    if let Some(ids) = &trigger.keeps {
        return ids.iter().filter_map(|id| units.named(id)).collect();
    }
    let goes_up = |unit: &&HardwareUnit| {
        let mut effects = entry.affects.iter();
        effects.any(|effect| effect.metric == unit.id && effect.direction == Direction::Up)
    };
    units.real_limits().filter(goes_up).copied().collect()
}

fn command_by_architecture<'a>(
    metrics: &[usize],
    lexicon: &Lexicon<'a>,
) -> BTreeMap<&'a str, Option<String>> {
    let vocabulary = lexicon.vocabulary;
    let inputs = metrics.iter().flat_map(|&metric| vocabulary.with_inputs(lexicon.id(metric)));
    let inputs: Vec<_> = inputs.map(|id| &vocabulary.metrics[id]).collect();
    let mut commands = BTreeMap::new();
    for architecture in inputs.iter().flat_map(|input| input.exceptions()) {
        // A unit is taken to be below its peak there, and others have a stand-in or are zero.
        let lacks_counter = |&index: &usize| {
            let metric = lexicon.metric(index);
            metric.no_counter_on.contains(architecture)
                && metric.stand_ins.is_empty()
                && metric.zero_without.is_none()
                && !vocabulary.limits.contains_key(lexicon.id(index))
        };
        let uncounted = inputs.iter().filter(|input| input.no_counter_on.contains(architecture));
        let stand_ins = uncounted.filter_map(|input| input.stand_ins.first());
        let substitutes = stand_ins.flat_map(|formula| vocabulary.metrics_in(formula));
        let needed = inputs.iter().copied().chain(substitutes.map(|id| &vocabulary.metrics[id]));
        let counters = needed.filter_map(|input| input.nsight_name_on(architecture));
        let command = ncu_command(counters.map(String::as_str));
        commands
            .insert(architecture.as_str(), command.filter(|_| !metrics.iter().any(lacks_counter)));
    }
    commands
}

fn ncu_command<'c>(counters: impl Iterator<Item = &'c str>) -> Option<String> {
    let counters: BTreeSet<&str> = counters.collect();
    if counters.is_empty() {
        return None;
    }
    Some(format!("ncu --csv --page raw --metrics {} PROGRAM", Vec::from_iter(counters).join(",")))
}
