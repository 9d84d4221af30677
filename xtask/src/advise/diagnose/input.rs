//! A profile or timeline with the name of its file, which every message about it starts with.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};

use crate::advise::profile::{self, AtLine, Launch, Opened, Options, Profile};
use crate::advise::saved::Content;
use crate::advise::timeline::{self, Timeline, TimelineRules};
use crate::analysis::lexicon::Lexicon;
use crate::catalog::Catalog;

pub(crate) struct Input {
    /// It holds no control character.
    pub name: String,
    pub profile: Profile,
}

pub(crate) struct TimelineInput {
    /// It holds no control character.
    pub name: String,
    pub timeline: Timeline,
}

/// What a file turns out to hold.
pub(crate) enum AnyInput {
    Profile(Input),
    Timeline(Box<TimelineInput>),
}

impl Input {
    /// For a stream that has no path, and is known to be a profile.
    pub fn read(name: &str, stream: impl Read, options: &Options) -> Result<Self> {
        let profile = profile::read_with(stream, None, options);
        Ok(Self { profile: profile.map_err(|error| in_file(name, error))?, name: name.to_owned() })
    }
}

impl AnyInput {
    pub fn open(path: &Path, options: &Options, catalog: &Catalog) -> Result<Self> {
        let name = name_of(path);
        let opened = open(path).and_then(|file| profile::open(file, Some(path)));
        opened
            .and_then(|opened| Self::of(&name, opened, options, catalog))
            .or_else(|error| Self::table_in_log(&name, path, catalog).ok_or(error))
            .map_err(|error| in_file(&name, error))
    }

    /// A timeline's table may come after much other output, beyond the head that tells formats.
    fn table_in_log(name: &str, path: &Path, catalog: &Catalog) -> Option<Self> {
        // A pipe cannot be read twice.
        let file = path.is_file().then(|| File::open(path))?.ok()?;
        let content = Content::open(file).ok().filter(|content| !timeline::is_timeline(content))?;
        let timeline = timeline::read(content, &TimelineRules::new(catalog).ok()?).ok()?;
        Some(Self::Timeline(Box::new(TimelineInput { name: name.to_owned(), timeline })))
    }

    /// For a stream that has no path.
    pub fn read(
        name: &str,
        stream: impl Read,
        options: &Options,
        catalog: &Catalog,
    ) -> Result<Self> {
        let opened = profile::open(stream, None);
        opened
            .and_then(|opened| Self::of(name, opened, options, catalog))
            .map_err(|error| in_file(name, error))
    }

    fn of(name: &str, opened: Opened, options: &Options, catalog: &Catalog) -> Result<Self> {
        let name = name.to_owned();
        Ok(match opened {
            Opened::Other(content) if timeline::is_timeline(&content) => {
                let timeline = timeline::read(content, &TimelineRules::new(catalog)?)?;
                Self::Timeline(Box::new(TimelineInput { name, timeline }))
            }
            opened => {
                Self::Profile(Input { name, profile: profile::read_opened(opened, options)? })
            }
        })
    }

    /// Each starts with the file's name and a line's number.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let (name, warnings) = match self {
            Self::Profile(input) => (&input.name, &input.profile.warnings),
            Self::Timeline(input) => (&input.name, &input.timeline.warnings),
        };
        warnings.iter().map(move |(line, message)| format!("{name}:{line}: {message}"))
    }
}

/// Gives the inputs' launches their lines from the source page at `path`, and returns its warnings.
/// `is_wanted` settles which launches are meant by a page that has only some of them.
pub(crate) fn add_source_page(
    inputs: &mut [Input],
    path: &Path,
    lexicon: &Lexicon,
    is_wanted: &dyn Fn(&Launch) -> bool,
) -> Result<Vec<String>> {
    let name = name_of(path);
    let page = open(path).and_then(|file| profile::read_source_page(file, Some(path), lexicon));
    let mut page = page.map_err(|error| in_file(&name, error))?;
    let launches = inputs.iter_mut().flat_map(|input| &mut input.profile.launches);
    page.attach(launches.filter(|launch| launch.compiled.is_none()).collect(), is_wanted);
    Ok(page.warnings.iter().map(|(line, message)| format!("{name}:{line}: {message}")).collect())
}

fn name_of(path: &Path) -> String {
    profile::safe_to_print(&path.to_string_lossy())
}

fn open(path: &Path) -> Result<File> {
    File::open(path).context("cannot open it")
}

fn in_file(name: &str, error: anyhow::Error) -> anyhow::Error {
    // A line further down the chain is one of `ncu`'s export, and not of this file.
    match error.chain().next().and_then(|cause| cause.downcast_ref()) {
        Some(AtLine(line, cause)) => anyhow!("{name}:{line}: {cause}"),
        None => anyhow!("{name}: {error:#}"),
    }
}

/// The metrics to read inputs with. A vocabulary with faults is refused.
pub(crate) fn lexicon_of(catalog: &Catalog) -> Result<Lexicon<'_>> {
    let vocabulary =
        catalog.vocabulary.as_ref().context("the catalog has no knowledge/metrics.yaml")?;
    let (lexicon, faults) = Lexicon::new(vocabulary);
    ensure!(faults.is_empty(), "knowledge/metrics.yaml has faults; run `validate`");
    Ok(lexicon)
}
