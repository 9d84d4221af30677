//! Public paths that no longer match the layout. Each module here is re-exported, hidden, by the
//! module of its name. Nothing else in the crate may use them, and none may ever be removed.

pub mod root {
    pub use crate::advise::{compiler_log, diagnose, occupancy, profile};
    pub use crate::support::diagnostic;

    pub mod lookup {
        pub use crate::analysis::filter::Filter;
        pub use crate::catalog::lookup::named;
    }

    pub mod source_map {
        pub use crate::author::source_map::{Checkout, check};
        pub use crate::catalog::source_search::search;
    }

    pub mod text {
        pub use crate::support::atomic_file::write_atomically;
        pub use crate::support::digest::digest;
        pub use crate::support::paths::{folder_of, join_inside};
        pub use crate::support::text::{
            MAX_SOURCE_BYTES, MIB, SourceFile, printable, read, read_lossy, read_lossy_from,
        };
    }

    pub mod validate {
        pub use crate::author::validate::check;

        pub mod links {
            pub use crate::author::validate::links::{check, check_summary};
            pub use crate::catalog::links::destination;
        }

        pub mod source_map {
            pub use crate::author::validate::source_map::check;
        }
    }
}

pub mod format {
    use crate::catalog::block::Setting;
    use crate::catalog::format::Language;

    /// The name that a unit variant has in files.
    pub fn key_of(value: &impl serde::Serialize) -> String {
        let value = serde_json::to_value(value).unwrap_or_default();
        value.as_str().unwrap_or_default().to_owned()
    }

    impl Language {
        /// The languages of the first release. Its length is part of its type, so it cannot grow.
        #[doc(hidden)]
        pub const ALL: [Self; 4] =
            [Self::CutileDsl, Self::CuteDsl, Self::CudaCpp, Self::CutlassCpp];
    }

    impl Setting {
        #[doc(hidden)]
        pub const ALL: [Self; 5] =
            [Self::Threads, Self::Registers, Self::Agprs, Self::Shared, Self::Sgprs];
    }

    #[cfg(test)]
    mod tests {
        use super::*;
        use crate::advise::occupancy::Limiter;
        use crate::catalog::format::Verdict;
        use crate::catalog::format::entry::{Direction, Impact, Kind, Role};
        use crate::catalog::format::experiment::LaunchMode;
        use crate::catalog::format::measurement::FaultKind;

        fn assert_same_keys<T>(key: fn(T) -> &'static str)
        where
            T: Copy + serde::Serialize + strum::VariantArray,
        {
            for variant in T::VARIANTS {
                assert_eq!(key(*variant), key_of(variant));
            }
        }

        #[test]
        fn strum_and_serde_give_the_same_keys() {
            assert_same_keys(Direction::key);
            assert_same_keys(FaultKind::key);
            assert_same_keys(Impact::key);
            assert_same_keys(Kind::key);
            assert_same_keys(Language::key);
            assert_same_keys(LaunchMode::key);
            assert_same_keys(Limiter::key);
            assert_same_keys(Role::key);
            assert_same_keys(Setting::key);
            assert_same_keys(Verdict::key);
        }
    }
}

mod expr {
    use anyhow::{Context, Result};

    use crate::catalog::syntax::expr::{Algebra, Names, value_of};
    use crate::catalog::syntax::number::{Number, UNDEFINED_RESULT};

    /// Computes while parsing, so both branches of an `if` are evaluated.
    #[doc(hidden)]
    impl Algebra for Names {
        type Value = i64;

        fn number(&self, number: i64) -> i64 {
            number
        }

        fn name(&self, word: &str) -> Result<i64> {
            value_of(word, self)
        }

        fn apply(&self, operator: &str, a: i64, b: i64) -> Result<i64> {
            i64::apply(i64::operation(operator)?, a, b).context(UNDEFINED_RESULT)
        }

        fn choose(&self, condition: i64, then: i64, otherwise: i64) -> i64 {
            if condition != 0 { then } else { otherwise }
        }
    }
}

pub mod evidence {
    pub mod worker {
        pub use crate::analysis::protocol::GUARD_BYTES;
        pub use crate::evidence::run::worker::{
            Report, Request, STEP_PREFIX, Subject, Task, serve,
        };

        pub mod timing {
            pub use crate::analysis::protocol::{
                BURST, MOST_LAUNCHES_PER_BURST, MOST_PLACEMENTS, PATIENCE, PLACEMENT_BYTES,
                REST_FACTOR, ROUNDS, SEARCH_ROUNDS, SUSTAINED, TIME_PER_SHAPE,
            };
            use crate::analysis::protocol::{LATE_UNCERTAINTY, WANTED_UNCERTAINTY};

            pub const UNCERTAINTY: [f64; 2] = [WANTED_UNCERTAINTY, LATE_UNCERTAINTY];
        }
    }
}

pub mod build {
    use std::collections::BTreeSet;
    use std::path::PathBuf;

    use crate::catalog::{ArchitectureId, Catalog, ExperimentId};
    use crate::evidence::Progress;
    use crate::evidence::build::{Builder, Purpose, builds_in, work_folder};
    use crate::evidence::bundle::Bundle;

    pub fn builds_folder(catalog: &Catalog) -> PathBuf {
        builds_in(&work_folder(catalog))
    }

    pub fn bundle(
        catalog: &Catalog,
        ids: &BTreeSet<String>,
        architectures: &[String],
        extras: &[String],
        progress: &dyn Progress,
    ) -> anyhow::Result<Bundle> {
        let ids = ids.iter().map(|id| ExperimentId::as_written(id)).collect();
        let architectures: Vec<_> =
            architectures.iter().map(|name| ArchitectureId::as_written(name)).collect();
        let work_folder = &work_folder(catalog);
        let builder = Builder { catalog, work_folder, extras, threads: None, progress };
        builder.bundle(&ids, &architectures, Purpose::CheckAll)
    }
}

pub mod select {
    use std::collections::BTreeSet;

    use anyhow::Result;

    use crate::catalog::Catalog;
    use crate::catalog::format::device::Device;
    use crate::evidence::select::{self, Selection, Wanted};

    pub fn named(catalog: &Catalog, names: &[String]) -> Result<BTreeSet<String>> {
        select::by_name(catalog, names).map(as_strings)
    }

    pub fn to_measure(
        catalog: &Catalog,
        wanted: &Wanted,
        device: Option<&Device>,
    ) -> Result<BTreeSet<String>> {
        select::for_device(catalog, wanted, device).map(as_strings)
    }

    pub fn with_limits(catalog: &Catalog, mut ids: BTreeSet<String>) -> BTreeSet<String> {
        ids.extend(as_strings(select::matching(catalog, |it| it.spec.limit.is_some())));
        ids
    }

    fn as_strings(selection: Selection) -> BTreeSet<String> {
        selection.iter().map(ToString::to_string).collect()
    }
}

pub mod run {
    pub use crate::analysis::protocol::TIME_LIMIT;
}

mod repeat {
    use crate::analysis::findings::Finding;
    use crate::analysis::repeat::Card;

    fn card(same_card: bool) -> Card {
        if same_card { Card::Same } else { Card::Another }
    }

    #[doc(hidden)]
    impl Finding<'_> {
        pub fn earlier_speedup(&self, same_card: bool) -> Option<f64> {
            self.earlier_speedup_on(card(same_card))
        }

        pub fn drift(&self, same_card: bool) -> Option<f64> {
            self.drift_on(card(same_card))
        }
    }
}

pub mod publish {
    pub mod figure {
        use crate::analysis::stats::Estimate;
        use crate::catalog::format::metric::Unit;
        pub use crate::support::figure::{
            MISSING, byte_rate, fine_ratio, fine_share, flop_rate, number, share, speedup, time,
            whole,
        };

        pub fn interval(estimate: Estimate) -> String {
            estimate.interval_text()
        }

        pub fn in_unit(value: f64, unit: Unit) -> String {
            unit.format(value)
        }
    }

    pub mod placeholder {
        use crate::advise::occupancy::{Occupancy, compute};
        use crate::analysis::findings::{Reading, Record};
        pub use crate::analysis::placeholder::Unresolved;
        use crate::analysis::placeholder::{self, Meaning, Quantity};
        use crate::catalog::format::entry::Source;
        use crate::catalog::syntax::placeholder::{Placeholder, Table};
        use crate::catalog::{Article, Catalog};

        pub const QUANTITIES: [&str; 5] = [
            Quantity::Time.key(),
            Quantity::FlopRate.key(),
            Quantity::ByteRate.key(),
            Quantity::RooflineShare.key(),
            Quantity::PeerRatio.key(),
        ];

        pub enum Resolved<'a> {
            Measured { figure: Option<String>, stale: bool },
            Derived(&'a str),
            Reported { figure: &'a str, source: &'a Source, device: &'a str },
            Code { path: &'a str, code: String },
            Occupancy(Occupancy<'a>),
            Table(Table),
            Waterfall { record: Option<Record<'a>>, shape: &'a str },
            HeatMap { record: Option<Record<'a>>, variant: &'a str },
            Sweep { record: Option<Record<'a>>, shape: &'a str, param: &'a str, quantity: &'a str },
            Roofline(Option<Record<'a>>),
        }

        pub fn resolve<'a>(
            catalog: &'a Catalog,
            article: Option<Article<'a>>,
            placeholder: &'a Placeholder,
        ) -> Result<Resolved<'a>, Unresolved> {
            Ok(match placeholder::resolve(catalog, article, placeholder)? {
                Meaning::Measured { figure, stale, .. } => Resolved::Measured { figure, stale },
                Meaning::UnknownShare(_) => Resolved::Measured { figure: None, stale: false },
                Meaning::Derived(figure) => Resolved::Derived(figure),
                Meaning::Reported { figure, source, device } => {
                    Resolved::Reported { figure, source, device }
                }
                Meaning::Code(excerpt) => Resolved::Code { path: excerpt.path, code: excerpt.code },
                Meaning::Occupancy { limits, launch } => {
                    Resolved::Occupancy(compute(limits, launch))
                }
                Meaning::Table(table) => Resolved::Table(table),
                Meaning::Waterfall { record, shape } => Resolved::Waterfall { record, shape },
                Meaning::HeatMap { record, variant } | Meaning::Configs { record, variant } => {
                    Resolved::HeatMap { record, variant }
                }
                Meaning::Sweep { record, shape, param, quantity } => {
                    Resolved::Sweep { record, shape, param, quantity: quantity.key() }
                }
                // All are charts of every shape.
                Meaning::Roofline { record }
                | Meaning::Compare { record }
                | Meaning::Shapes { record } => Resolved::Roofline(record),
                Meaning::Timelines { record, shape } => Resolved::Waterfall { record, shape },
                // Callers match every variant, so a diagram comes to them as its text.
                Meaning::Diagram { diagram, .. } => Resolved::Derived(&diagram.alt),
            })
        }

        pub fn quantity(reading: Reading, name: &str) -> Option<String> {
            Quantity::from_key(name).figure(reading)
        }
    }

    pub mod review {
        pub use crate::author::review::report::report;
    }
}
