//! The report on whole profiles. A profile may hold very many launches, so each is diagnosed only
//! when it is asked for.

use std::collections::HashMap;
use std::rc::Rc;

use anyhow::{Result, bail};
use indexmap::{IndexMap, IndexSet};

use super::chip::Chip;
use super::groups::{self, Group};
use super::launch_report::{Context, LaunchReport, SelectedLaunch};
use super::origin::Recognizer;
use super::stalls::StallReasons;
use super::{Facts, Input, Rules, launch_ids};
use crate::advise::KernelName;
use crate::advise::profile::Launch;
use crate::analysis::lexicon::Lexicon;
use crate::catalog::Catalog;
use crate::catalog::format::Language;
use crate::support::diagnostic::suggest;

/// What the user asks about the inputs.
pub(crate) struct Request<'a> {
    /// Selects the launches with any of these texts in their name. Empty selects all.
    pub kernels: &'a [String],
    /// Selects the launches with these ids. Empty selects all.
    pub launch_ids: &'a [u64],
    pub facts: Facts,
    /// The kernels' language, in place of a guess.
    pub language: Option<Language>,
}

impl Request<'_> {
    pub fn selects(&self, launch: &Launch) -> bool {
        let has_name = || {
            let name = KernelName::new(&launch.name);
            self.kernels.iter().any(|text| name.contains(text))
        };
        (self.launch_ids.is_empty() || self.launch_ids.contains(&launch.id))
            && (self.kernels.is_empty() || has_name())
    }
}

pub(crate) struct Report<'a> {
    context: Context<'a>,
    launches: Vec<SelectedLaunch<'a>>,
}

impl<'a> Report<'a> {
    /// Fails if the request selects no launch. `lexicon` is the one that read the inputs.
    pub fn new(
        catalog: &'a Catalog,
        lexicon: &'a Lexicon<'a>,
        inputs: &'a [Input],
        request: Request,
    ) -> Result<Self> {
        let Request { kernels, launch_ids, facts, language } = request;
        let context = Context {
            catalog,
            rules: Rules::new(catalog, lexicon),
            recognizer: Recognizer::new(lexicon)?,
            stall_reasons: StallReasons::new(lexicon),
            facts,
            language,
        };
        let mut launches = select(&context, inputs, kernels)?;
        launch_ids::retain(&mut launches, launch_ids, kernels)?;
        Ok(Self { context, launches })
    }

    /// Every selected launch, in the inputs' order.
    pub fn launches(&self) -> impl Iterator<Item = LaunchReport<'_>> {
        self.launches.iter().map(|launch| LaunchReport::new(&self.context, launch))
    }

    /// The one at this position among [`Self::launches`].
    pub fn launch(&self, position: usize) -> LaunchReport<'_> {
        LaunchReport::new(&self.context, &self.launches[position])
    }

    /// Like launches together, the longest total first.
    pub fn groups(&self) -> Vec<Group<'_>> {
        groups::of(&self.context, &self.launches)
    }
}

fn select<'a>(
    context: &Context<'a>,
    inputs: &'a [Input],
    kernels: &[String],
) -> Result<Vec<SelectedLaunch<'a>>> {
    // What follows from a name or a GPU is worked out once, however many launches share it.
    let mut names: IndexMap<&str, Rc<KernelName>> = IndexMap::new();
    let mut origins = HashMap::new();
    let mut chips = HashMap::new();
    let mut selected = Vec::new();
    for input in inputs {
        for launch in &input.profile.launches {
            let name =
                names.entry(&launch.name).or_insert_with(|| Rc::new(KernelName::new(&launch.name)));
            if !kernels.is_empty() && !kernels.iter().any(|text| name.contains(text)) {
                continue;
            }
            let process = launch.process.as_deref();
            let origin = origins
                .entry((name.logged, process))
                .or_insert_with(|| Rc::new(context.recognizer.origin(name, process)));
            let (architecture, device) = (launch.architecture.as_deref(), launch.device.as_deref());
            let chip = chips.entry((architecture, device)).or_insert_with(|| {
                Rc::new(Chip::new(context.catalog, &context.rules, architecture, device))
            });
            selected.push(SelectedLaunch {
                file: &input.name,
                name: name.clone(),
                origin: origin.clone(),
                chip: chip.clone(),
                launch,
            });
        }
    }
    if selected.is_empty()
        && let Some(wanted) = kernels.first()
    {
        let known: IndexSet<String> = names.values().map(|name| name.abbreviated()).collect();
        bail!("no kernel has `{wanted}` in its name; {}", suggest(wanted, known));
    }
    Ok(selected)
}
