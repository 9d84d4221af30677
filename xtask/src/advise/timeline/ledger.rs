//! Which operators the time of each metric belongs to.

use std::collections::BTreeMap;

use indexmap::IndexMap;

use super::activity::Activity;
use super::origin::Origin;
use super::trace::{Name, Names, Trace};
use crate::catalog::format::timeline::{TimelineSummary, TimelineVocabulary, class_metric};

/// An operator's part in a metric.
#[derive(Clone, Debug)]
pub(crate) struct Culprit {
    /// Or else the name of the kernel or call, where the file has no operator for it.
    pub operator: String,
    /// Those of a matrix product, if shapes were recorded.
    pub sizes: Option<String>,
    pub place: Option<Place>,
    pub count: u64,
    /// From 0 to 1.
    pub share: f64,
}

/// A function of the user's. The profiler gives the line of its `def`, or before PyTorch 1.11 that
/// of the call.
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize)]
pub(crate) struct Place {
    pub file: String,
    pub line: u32,
    pub function: String,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Account {
    pub operator: Name,
    pub sizes: Name,
    pub place: Name,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Amount {
    pub ns: f64,
    pub count: u64,
}

/// The amounts behind one metric.
#[derive(Default)]
pub(super) struct Accounts(IndexMap<Account, Amount>);

/// By the metric's id.
#[derive(Default)]
pub(super) struct Ledger(BTreeMap<String, Accounts>);

impl Account {
    /// `name` stands in for an operator that is not known.
    pub fn new(origin: Origin, name: Name) -> Self {
        let operator = if origin.operator.is_empty() { name } else { origin.operator };
        Self { operator, place: origin.place, sizes: Name::default() }
    }

    pub fn of(activity: &Activity, trace: &Trace) -> Self {
        let scope = activity.location.product_scope.map(|scope| &trace.scopes[scope as usize]);
        let product = scope.and_then(|scope| scope.product);
        let sizes = product.map(|product| trace.products[product as usize].sizes);
        let account = Self::new(activity.location.origin, activity.work.name);
        Self { sizes: sizes.unwrap_or_default(), ..account }
    }
}

impl Amount {
    pub fn once(ns: f64) -> Self {
        Self { ns, count: 1 }
    }

    pub fn add(&mut self, other: Self) {
        self.ns += other.ns;
        self.count = self.count.saturating_add(other.count);
    }
}

impl Accounts {
    pub fn add(&mut self, account: Account, amount: Amount) {
        self.0.entry(account).or_default().add(amount);
    }

    pub fn total_ns(&self) -> f64 {
        self.0.values().fold(0.0, |total, amount| total + amount.ns)
    }

    /// The largest first.
    pub fn culprits(&self, names: &Names) -> Vec<Culprit> {
        const MOST_CULPRITS: usize = 20;
        let total_ns = self.total_ns().max(1.0);
        let mut accounts = Vec::from_iter(&self.0);
        accounts.sort_by(|a, b| b.1.ns.total_cmp(&a.1.ns));
        let culprits = accounts.into_iter().take(MOST_CULPRITS).map(|(account, amount)| Culprit {
            operator: names.printable(account.operator),
            sizes: (!account.sizes.is_empty()).then(|| names.printable(account.sizes)),
            place: Place::parse(&names.printable(account.place)),
            count: amount.count,
            share: amount.ns / total_ns,
        });
        culprits.collect()
    }
}

impl Ledger {
    pub fn of(&mut self, metric: &str) -> &mut Accounts {
        self.0.entry(metric.to_owned()).or_default()
    }

    pub fn total_ns(&self, metric: &str) -> f64 {
        self.0.get(metric).map_or(0.0, Accounts::total_ns)
    }

    /// A summary with the time of every class, multiplied by `factor`.
    pub fn class_times(&self, vocabulary: &TimelineVocabulary, factor: f64) -> TimelineSummary {
        let metrics = vocabulary.classes.keys().map(|class| class_metric(class));
        let time_of = |metric: &str| (factor * self.total_ns(metric)).round();
        TimelineSummary(metrics.map(|metric| (metric.clone(), time_of(&metric))).collect())
    }

    pub fn culprits(&self, names: &Names) -> BTreeMap<String, Vec<Culprit>> {
        self.0.iter().map(|(metric, accounts)| (metric.clone(), accounts.culprits(names))).collect()
    }
}

impl Place {
    /// From `model.py(54): forward`.
    pub(super) fn parse(frame: &str) -> Option<Self> {
        let (place, function) = frame.split_once("): ")?;
        let (file, line) = place.rsplit_once('(')?;
        Some(Self { file: file.into(), line: line.parse().ok()?, function: function.into() })
    }
}
