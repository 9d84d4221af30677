//! The `{{…}}` forms through which prose takes figures, code and tables.

use anyhow::{Result, bail};
use strum::{IntoStaticStr, VariantArray};

use crate::support::diagnostic::suggest;

/// A placeholder as written. Its names may not exist, which `validate` reports.
#[derive(Clone, Debug, PartialEq)]
pub enum Placeholder {
    /// A claim's speed-up in one of its cases.
    Speedup {
        claim: String,
        case: String,
    },
    /// A quantity of a claim's before or after variant.
    Side {
        after: bool,
        claim: String,
        case: String,
        quantity: String,
    },
    /// A quantity of any variant.
    Value {
        experiment: String,
        variant: String,
        shape: String,
        quantity: String,
    },
    /// The speed-up between any two variants of an experiment.
    Ratio {
        experiment: String,
        before: String,
        after: String,
        shape: String,
    },
    /// A figure that the text works out.
    Derived(String),
    /// A figure that a cited source measured.
    Reported {
        figure: String,
        source: String,
        device: String,
    },
    /// A region of kernel source, as `PATH#REGION`.
    Code(String),
    /// A launch's occupancy, worked through.
    Occupancy {
        architecture: String,
        settings: Vec<String>,
    },
    Table(Table),
    /// An experiment's variants at one shape, as steps that build on each other.
    Waterfall {
        experiment: String,
        shape: String,
    },
    /// The search of a variant that picks the fastest.
    HeatMap {
        experiment: String,
        variant: String,
    },
    /// A quantity against a parameter that variants sweep.
    Sweep {
        experiment: String,
        shape: String,
        param: String,
        quantity: String,
    },
    /// Every variant of an experiment under the roofline.
    Roofline {
        experiment: String,
    },
    /// A schematic from `knowledge/diagrams/`, by name.
    Diagram(String),
    /// At each shape of an experiment, every variant against the first.
    Compare {
        experiment: String,
    },
    /// Each variant's stored timeline at one shape, with its findings.
    Timelines {
        experiment: String,
        shape: String,
    },
    /// An experiment's first variant against its peer, at every shape.
    Shapes {
        experiment: String,
    },
    /// One figure of that comparison, such as its geometric mean.
    Overall {
        experiment: String,
        figure: String,
    },
    /// How often each config of a variant that picks the fastest was tried, and won.
    Configs {
        experiment: String,
        variant: String,
    },
}

/// What `{{table NAME}}` can generate.
#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Table {
    Optimizations,
    AntiPatterns,
    Overlays,
    Metrics,
    Peers,
    Devices,
    Architectures,
    ArchitectureSources,
    RegisterSteps,
    SharedSteps,
    Workloads,
    Protocol,
    Repeatability,
    SelfTest,
    CompareTrials,
    CutlassSources,
    Symptoms,
    Entries,
    Effects,
    Detected,
    Suggested,
    Facts,
    Libraries,
    RealLimits,
    Capabilities,
    TimelineMetrics,
    TimelineTriggers,
    Glossary,
}

impl Table {
    /// Its name in `{{table NAME}}`.
    pub(crate) fn key(self) -> &'static str {
        self.into()
    }

    fn from_key(key: &str) -> Result<Self> {
        let tables = || Self::VARIANTS.iter().copied();
        match tables().find(|table| table.key() == key) {
            Some(table) => Ok(table),
            None => bail!("unknown table `{key}`; {}", suggest(key, tables().map(Self::key))),
        }
    }
}

/// Each placeholder's name and arguments.
const USAGE: [(&str, &str); 20] = [
    ("speedup", "CLAIM CASE"),
    ("before", "CLAIM CASE QUANTITY"),
    ("after", "CLAIM CASE QUANTITY"),
    ("value", "EXPERIMENT VARIANT SHAPE QUANTITY"),
    ("ratio", "EXPERIMENT BEFORE AFTER SHAPE"),
    ("derived", "FIGURE"),
    ("reported", "FIGURE; SOURCE; DEVICE"),
    ("code", "PATH#REGION"),
    ("occupancy", "ARCHITECTURE threads=N registers=N …"),
    ("table", "NAME"),
    ("waterfall", "EXPERIMENT SHAPE"),
    ("heat-map", "EXPERIMENT VARIANT"),
    ("sweep", "EXPERIMENT SHAPE PARAM QUANTITY"),
    ("roofline", "EXPERIMENT"),
    ("diagram", "NAME"),
    ("compare", "EXPERIMENT"),
    ("timelines", "EXPERIMENT SHAPE"),
    ("shapes", "EXPERIMENT"),
    ("overall", "EXPERIMENT FIGURE"),
    ("configs", "EXPERIMENT VARIANT"),
];

impl Placeholder {
    /// Parses what stands between the braces.
    pub fn parse(text: &str) -> Result<Self> {
        let words: Vec<&str> = text.split_whitespace().collect();
        let (&name, arguments) = words.split_first().unwrap_or((&"", &[]));
        let free_text = arguments.join(" ");
        let parts: Vec<&str> = free_text.split(';').map(str::trim).collect();
        Ok(match (name, arguments, &parts[..]) {
            ("speedup", &[claim, case], _) => {
                Self::Speedup { claim: claim.into(), case: case.into() }
            }
            ("before" | "after", &[claim, case, quantity], _) => Self::Side {
                after: name == "after",
                claim: claim.into(),
                case: case.into(),
                quantity: quantity.into(),
            },
            ("value", &[experiment, variant, shape, quantity], _) => Self::Value {
                experiment: experiment.into(),
                variant: variant.into(),
                shape: shape.into(),
                quantity: quantity.into(),
            },
            ("ratio", &[experiment, before, after, shape], _) => Self::Ratio {
                experiment: experiment.into(),
                before: before.into(),
                after: after.into(),
                shape: shape.into(),
            },
            ("waterfall", &[experiment, shape], _) => {
                Self::Waterfall { experiment: experiment.into(), shape: shape.into() }
            }
            ("timelines", &[experiment, shape], _) => {
                Self::Timelines { experiment: experiment.into(), shape: shape.into() }
            }
            ("heat-map", &[experiment, variant], _) => {
                Self::HeatMap { experiment: experiment.into(), variant: variant.into() }
            }
            ("sweep", &[experiment, shape, param, quantity], _) => Self::Sweep {
                experiment: experiment.into(),
                shape: shape.into(),
                param: param.into(),
                quantity: quantity.into(),
            },
            ("roofline", &[experiment], _) => Self::Roofline { experiment: experiment.into() },
            ("diagram", &[name], _) => Self::Diagram(name.into()),
            ("compare", &[experiment], _) => Self::Compare { experiment: experiment.into() },
            ("shapes", &[experiment], _) => Self::Shapes { experiment: experiment.into() },
            ("overall", &[experiment, figure], _) => {
                Self::Overall { experiment: experiment.into(), figure: figure.into() }
            }
            ("configs", &[experiment, variant], _) => {
                Self::Configs { experiment: experiment.into(), variant: variant.into() }
            }
            ("derived", [_, ..], _) => Self::Derived(free_text.clone()),
            ("reported", _, &[figure, source, device]) if !parts.contains(&"") => Self::Reported {
                figure: figure.into(),
                source: source.into(),
                device: device.into(),
            },
            ("code", [_, ..], _) => Self::Code(free_text.clone()),
            ("occupancy", [architecture, settings @ ..], _) => Self::Occupancy {
                architecture: architecture.to_string(),
                settings: settings.iter().map(|setting| setting.to_string()).collect(),
            },
            ("table", &[table], _) => Self::Table(Table::from_key(table)?),
            _ => bail!(usage_fault(name)),
        })
    }

    /// Whether it must stand in a paragraph of its own.
    pub fn is_block(&self) -> bool {
        matches!(
            self,
            Self::Code(_)
                | Self::Diagram(_)
                | Self::Table(_)
                | Self::HeatMap { .. }
                | Self::Configs { .. }
                | Self::Occupancy { .. }
        ) || self.charted().is_some()
    }

    /// The experiment whose variants it shows side by side.
    pub fn charted(&self) -> Option<&String> {
        match self {
            Self::Waterfall { experiment, .. }
            | Self::Sweep { experiment, .. }
            | Self::Compare { experiment }
            | Self::Shapes { experiment }
            | Self::Timelines { experiment, .. }
            | Self::Roofline { experiment } => Some(experiment),
            _ => None,
        }
    }
}

fn usage_fault(name: &str) -> String {
    match USAGE.iter().find(|(known, _)| *known == name) {
        Some((_, arguments)) => format!("write this as `{{{{{name} {arguments}}}}}`"),
        None => format!(
            "unknown placeholder `{name}`; {}",
            suggest(name, USAGE.map(|(known, _)| known))
        ),
    }
}
