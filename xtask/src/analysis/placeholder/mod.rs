//! What each placeholder means. `validate` reports what fails here, and `publish` draws the rest.

mod quantity;

pub(crate) use quantity::Quantity;

use strum::VariantArray;

use super::across_shapes::{Overall, Spread};
use super::findings::{Reading, Record};
use super::roofline::UnknownShare;
use crate::catalog::block::{Launch, Setting};
use crate::catalog::excerpt::Excerpt;
use crate::catalog::format::architecture::Limits;
use crate::catalog::format::device::Device;
use crate::catalog::format::diagram::Diagram;
use crate::catalog::format::entry::{Comparison, Source};
use crate::catalog::syntax::placeholder::{Placeholder, Table};
use crate::catalog::{Article, Catalog, Planned};
use crate::support::diagnostic::suggest;
use crate::support::figure;

/// What a placeholder stands for. A chart's `record` is from the first device that ran its
/// experiment, if any did.
pub(crate) enum Meaning<'a> {
    Measured {
        /// `None` until the reference device has been measured.
        figure: Option<String>,
        stale: bool,
        device: Option<&'a Device>,
        /// The record whose counters the figure comes from, unless it comes from the timing run.
        counted_in: Option<Record<'a>>,
    },
    /// A figure or chart of shares of the roofline, none of which can be known.
    UnknownShare(UnknownShare),
    Derived(&'a str),
    Reported {
        figure: &'a str,
        source: &'a Source,
        device: &'a str,
    },
    Code(Excerpt<'a>),
    Occupancy {
        limits: Limits<'a>,
        launch: Launch,
    },
    Table(Table),
    Diagram {
        name: &'a str,
        diagram: &'a Diagram,
    },
    Waterfall {
        record: Option<Record<'a>>,
        shape: &'a str,
    },
    HeatMap {
        record: Option<Record<'a>>,
        variant: &'a str,
    },
    Sweep {
        record: Option<Record<'a>>,
        shape: &'a str,
        param: &'a str,
        quantity: Quantity<'a>,
    },
    Roofline {
        record: Option<Record<'a>>,
    },
    Compare {
        record: Option<Record<'a>>,
    },
    Timelines {
        record: Option<Record<'a>>,
        shape: &'a str,
    },
    Shapes {
        record: Option<Record<'a>>,
    },
    Configs {
        record: Option<Record<'a>>,
        variant: &'a str,
    },
}

/// Why a placeholder has no meaning.
pub enum Unresolved {
    Fault(String),
    /// It depends on a file or claim whose own fault has been reported.
    Elsewhere,
}

type Result<T> = std::result::Result<T, Unresolved>;

/// `article` is the page that holds the placeholder, unless that is a page of the manual.
pub(crate) fn resolve<'a>(
    catalog: &'a Catalog,
    article: Option<Article<'a>>,
    placeholder: &'a Placeholder,
) -> Result<Meaning<'a>> {
    let scope = Scope { catalog, article };
    match placeholder {
        Placeholder::Speedup { claim, case } => {
            let Comparison { claim, case, before, after, .. } = scope.comparison(claim, case)?;
            scope.ratio(&claim.experiment, before, after, &case.shape).map_err(reported_at_claim)
        }
        Placeholder::Side { after, claim, case, quantity } => {
            let comparison = scope.comparison(claim, case)?;
            let quantity = scope.quantity(quantity)?;
            let variant = if *after { comparison.after } else { comparison.before };
            scope
                .value(&comparison.claim.experiment, variant, &comparison.case.shape, quantity)
                .map_err(reported_at_claim)
        }
        Placeholder::Value { experiment, variant, shape, quantity } => {
            scope.value(experiment, variant, shape, scope.quantity(quantity)?)
        }
        Placeholder::Ratio { experiment, before, after, shape } => {
            scope.ratio(experiment, before, after, shape)
        }
        Placeholder::Derived(figure) => Ok(Meaning::Derived(figure)),
        Placeholder::Reported { figure, source, device } => {
            Ok(Meaning::Reported { figure, source: scope.source(source)?, device })
        }
        Placeholder::Code(reference) => {
            catalog.excerpt(reference).map(Meaning::Code).map_err(Unresolved::Fault)
        }
        Placeholder::Occupancy { architecture, settings } => {
            let limits = scope.limits(architecture)?;
            Ok(Meaning::Occupancy { limits, launch: parse_launch(settings)? })
        }
        Placeholder::Table(table) => Ok(Meaning::Table(*table)),
        Placeholder::Diagram(name) => Ok(Meaning::Diagram { name, diagram: scope.diagram(name)? }),
        Placeholder::Waterfall { experiment, shape } => {
            let planned = scope.experiment(experiment)?;
            let first_step = planned.plan.variants.first().map_or("", |variant| &variant.name);
            check_runs_at(planned, first_step, shape)?;
            Ok(Meaning::Waterfall { record: scope.first_record(planned), shape })
        }
        Placeholder::Sweep { experiment, shape, param, quantity } => {
            let quantity = scope.quantity(quantity)?;
            let planned = scope.experiment(experiment)?;
            check_sweep(planned, shape, param)?;
            let record = scope.first_record(planned);
            let readings = record.into_iter().flat_map(|record| record.readings(shape));
            if quantity == Quantity::RooflineShare
                && let Some(reason) = why_none_has_a_share(readings)
            {
                return Ok(Meaning::UnknownShare(reason));
            }
            Ok(Meaning::Sweep { record, shape, param, quantity })
        }
        Placeholder::Roofline { experiment } => {
            let record = scope.first_record(scope.experiment(experiment)?);
            Ok(match why_none_has_a_share(record.into_iter().flat_map(Record::all_readings)) {
                Some(reason) => Meaning::UnknownShare(reason),
                None => Meaning::Roofline { record },
            })
        }
        Placeholder::Compare { experiment } => {
            let planned = scope.experiment(experiment)?;
            if planned.plan.variants.len() < 2 {
                return Err(Unresolved::Fault(format!("`{experiment}` has nothing to compare")));
            }
            Ok(Meaning::Compare { record: scope.first_record(planned) })
        }
        Placeholder::Timelines { experiment, shape } => {
            let planned = scope.experiment(experiment)?;
            if !planned.plan.is_python() {
                let message = format!("`{experiment}` has no timelines, as it is not in Python");
                return Err(Unresolved::Fault(message));
            }
            check_known("shape", shape, &planned.spec.shapes)?;
            Ok(Meaning::Timelines { record: scope.first_record(planned), shape })
        }
        Placeholder::HeatMap { experiment, variant } => {
            let planned = scope.experiment(experiment)?;
            check_search(planned, variant)?;
            Ok(Meaning::HeatMap { record: scope.first_record(planned), variant })
        }
        Placeholder::Configs { experiment, variant } => {
            let planned = scope.experiment(experiment)?;
            check_search(planned, variant)?;
            Ok(Meaning::Configs { record: scope.first_record(planned), variant })
        }
        Placeholder::Shapes { experiment } => {
            let planned = scope.experiment(experiment)?;
            check_has_peer(planned)?;
            Ok(Meaning::Shapes { record: scope.first_record(planned) })
        }
        Placeholder::Overall { experiment, figure } => scope.overall(experiment, figure),
    }
}

fn why_none_has_a_share<'a>(readings: impl Iterator<Item = Reading<'a>>) -> Option<UnknownShare> {
    let reasons: Option<Vec<_>> = readings.map(Reading::unknown_share).collect();
    reasons?.first().copied()
}

/// A claim that names an unknown experiment, variant or shape is reported once, at the claim.
fn reported_at_claim(_: Unresolved) -> Unresolved {
    Unresolved::Elsewhere
}

/// Where a placeholder's names are looked up.
struct Scope<'a> {
    catalog: &'a Catalog,
    article: Option<Article<'a>>,
}

impl<'a> Scope<'a> {
    /// The page's article, then the entry that it extends.
    fn lineage(&self) -> impl Iterator<Item = Article<'a>> {
        self.article.into_iter().flat_map(|article| self.catalog.lineage(article))
    }

    /// An unknown name is no fault of an overlay whose parent, which may define it, did not load.
    fn unless_parent_missing(&self, fault: Unresolved) -> Unresolved {
        if let Some(Article::Overlay(_, overlay)) = self.article
            && !overlay.standalone
            && self.lineage().nth(1).is_none()
        {
            return Unresolved::Elsewhere;
        }
        fault
    }

    /// The articles that may define a claim or source, and its id in them. It belongs to this
    /// page or its parent, unless it is written `ENTRY/ID`.
    fn owners_and_id<'n>(&self, name: &'n str) -> Result<(Vec<Article<'a>>, &'n str)> {
        let Some((entry, id)) = name.split_once('/') else {
            return Ok((self.lineage().collect(), name));
        };
        if self.catalog.is_unreadable_entry(entry) {
            return Err(Unresolved::Elsewhere);
        }
        Ok((self.catalog.articles_named(entry), id))
    }

    fn source(&self, name: &str) -> Result<&'a Source> {
        let (owners, id) = self.owners_and_id(name)?;
        let sources = || owners.iter().flat_map(|article| article.sources());
        sources().find(|source| source.id == id).ok_or_else(|| {
            self.unless_parent_missing(unknown("source", name, sources().map(|source| &source.id)))
        })
    }

    fn comparison(&self, claim_name: &str, case: &str) -> Result<Comparison<'a>> {
        let (owners, id) = self.owners_and_id(claim_name)?;
        let claims = || owners.iter().flat_map(|article| article.claims());
        let Some(claim) = claims().find(|claim| claim.id == id) else {
            let fault = unknown("claim", claim_name, claims().map(|claim| &claim.id));
            return Err(self.unless_parent_missing(fault));
        };
        claim.comparisons().find(|comparison| comparison.id == case).ok_or_else(|| {
            unknown("case", case, claim.comparisons().map(|comparison| comparison.id))
        })
    }

    fn quantity(&self, key: &'a str) -> Result<Quantity<'a>> {
        if let Quantity::Timeline(id) = Quantity::from_key(key) {
            let vocabulary = self.catalog.timeline.as_ref().ok_or(Unresolved::Elsewhere)?;
            check_known("timeline metric", id, Vec::from_iter(vocabulary.metric_ids()))?;
            return Ok(Quantity::Timeline(id));
        }
        let vocabulary = self.catalog.vocabulary.as_ref().ok_or(Unresolved::Elsewhere)?;
        let metrics = vocabulary.metrics.keys().map(String::as_str);
        check_known(
            "metric",
            key,
            Quantity::BUILT_IN.map(Quantity::key).into_iter().chain(metrics),
        )?;
        Ok(Quantity::from_key(key))
    }

    fn limits(&self, architecture: &str) -> Result<Limits<'a>> {
        if self.catalog.architectures.is_none() {
            return Err(Unresolved::Elsewhere);
        }
        self.catalog
            .limits(architecture)
            .ok_or_else(|| Unresolved::Fault(self.catalog.unknown_architecture(architecture)))
    }

    fn experiment(&self, id: &str) -> Result<&'a Planned> {
        if let Some(planned) = self.catalog.experiments.get(id) {
            return Ok(planned);
        }
        if self.catalog.is_unreadable_experiment(id) {
            return Err(Unresolved::Elsewhere);
        }
        Err(unknown("experiment", id, self.catalog.experiments.keys()))
    }

    fn diagram(&self, name: &str) -> Result<&'a Diagram> {
        if let Some(diagram) = self.catalog.diagrams.get(name) {
            return Ok(diagram);
        }
        if self.catalog.is_unreadable_diagram(name) {
            return Err(Unresolved::Elsewhere);
        }
        Err(unknown("diagram", name, self.catalog.diagrams.keys()))
    }

    /// A chart shows every device, so it needs no result from the reference.
    fn first_record(&self, planned: &Planned) -> Option<Record<'a>> {
        self.catalog.records(&planned.id).first().copied()
    }

    fn ratio(
        &self,
        experiment: &str,
        before: &str,
        after: &str,
        shape: &str,
    ) -> Result<Meaning<'a>> {
        let planned = self.experiment(experiment)?;
        check_runs_at(planned, before, shape)?;
        check_runs_at(planned, after, shape)?;
        let record = self.catalog.reference_record(&planned.id);
        let judged =
            record.and_then(|record| record.measurement.case(shape)?.judge_named(before, after));
        Ok(Meaning::Measured {
            figure: judged.map(|judged| figure::speedup(judged.speedup.value)),
            stale: record.is_some_and(Record::is_stale),
            device: record.map(|record| record.device),
            counted_in: None,
        })
    }

    fn overall(&self, experiment: &str, key: &str) -> Result<Meaning<'a>> {
        let planned = self.experiment(experiment)?;
        check_has_peer(planned)?;
        let known = || Overall::VARIANTS.iter().copied();
        let Some(wanted) = known().find(|figure| figure.key() == key) else {
            return Err(unknown("figure", key, known().map(Overall::key)));
        };
        let record = self.catalog.reference_record(&planned.id);
        let spread = record.and_then(|record| Spread::of(&record.standings_by_shape()));
        Ok(Meaning::Measured {
            figure: spread.map(|spread| wanted.figure(&spread)),
            stale: record.is_some_and(Record::is_stale),
            device: record.map(|record| record.device),
            counted_in: None,
        })
    }

    fn value(
        &self,
        experiment: &str,
        variant: &str,
        shape: &str,
        quantity: Quantity,
    ) -> Result<Meaning<'a>> {
        let planned = self.experiment(experiment)?;
        check_runs_at(planned, variant, shape)?;
        let record = self.catalog.reference_record(&planned.id);
        let reading = record.and_then(|record| record.reading(shape, variant));
        if quantity == Quantity::RooflineShare
            && let Some(reason) = reading.and_then(Reading::unknown_share)
        {
            return Ok(Meaning::UnknownShare(reason));
        }
        let figure = reading.and_then(|reading| quantity.figure(reading));
        Ok(Meaning::Measured {
            counted_in: record.filter(|_| figure.is_some() && quantity.is_counted(self.catalog)),
            stale: record.is_some_and(Record::is_stale),
            device: record.map(|record| record.device),
            figure,
        })
    }
}

fn check_runs_at(planned: &Planned, variant_name: &str, shape: &str) -> Result<()> {
    let Some(variant) = planned.plan.variant(variant_name) else {
        let names = planned.plan.variants.iter().map(|variant| &variant.name);
        return Err(unknown("variant", variant_name, names));
    };
    check_known("shape", shape, planned.spec.shapes.iter().filter(|shape| variant.runs_at(shape)))
}

fn check_has_peer(planned: &Planned) -> Result<()> {
    if planned.plan.variants.iter().any(|variant| variant.peer) {
        return Ok(());
    }
    Err(Unresolved::Fault(format!("`{}` has no peer to compare with", planned.id)))
}

/// A parameter is swept if a variant's name has a `{slot}` for it.
fn check_sweep(planned: &Planned, shape: &str, param: &str) -> Result<()> {
    check_known("shape", shape, &planned.spec.shapes)?;
    let slots = planned.spec.variants.iter().flat_map(|variant| variant.name.split('{').skip(1));
    let swept = slots.filter_map(|slot| slot.split_once('}')).map(|(name, _)| name);
    check_known("swept parameter", param, swept)
}

/// A search is a variant that tries several candidates.
fn check_search(planned: &Planned, variant_name: &str) -> Result<()> {
    let searches = planned.plan.variants.iter().filter(|variant| variant.candidates.len() > 1);
    check_known("search", variant_name, searches.map(|variant| &variant.name))
}

/// Reads the settings of `{{occupancy ARCHITECTURE threads=N registers=N …}}`.
fn parse_launch(settings: &[String]) -> Result<Launch> {
    let mut launch = Launch::default();
    for written in settings {
        let malformed = || Unresolved::Fault(format!("write `{written}` as `SETTING=NUMBER`"));
        let (key, value) = written.split_once('=').ok_or_else(malformed)?;
        let value = value.parse().map_err(|_| malformed())?;
        let Some(setting) = Setting::all().find(|setting| setting.key() == key) else {
            return Err(unknown("setting", key, Setting::all().map(Setting::key)));
        };
        launch = launch.with(setting, value);
    }
    if launch.threads == 0 || launch.registers == 0 {
        return Err(Unresolved::Fault("an example needs `threads=N` and `registers=N`".into()));
    }
    Ok(launch)
}

fn check_known<S: AsRef<str>>(
    what: &str,
    name: &str,
    known: impl IntoIterator<Item = S> + Clone,
) -> Result<()> {
    if known.clone().into_iter().any(|candidate| candidate.as_ref() == name) {
        return Ok(());
    }
    Err(unknown(what, name, known))
}

fn unknown<S: AsRef<str>>(
    what: &str,
    name: &str,
    known: impl IntoIterator<Item = S>,
) -> Unresolved {
    Unresolved::Fault(format!("unknown {what} `{name}`; {}", suggest(name, known)))
}
