//! `list`, `peers` and `show`.

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::Serialize;
use strum::VariantArray;

use super::output;
use crate::analysis::filter::Filter;
use crate::analysis::listing::{self, ListedEntry};
use crate::analysis::peers::{self, PeerResult};
use crate::catalog::format::{Language, Verdict};
use crate::catalog::{ArticleKind, Catalog, lookup};
use crate::publish;
use crate::support::figure;

const LIST_LEGEND: &str = "a target is a case where the change should pay, and is confirmed if it \
    did; \"expected\" is our estimate from before measuring, where there was one";

#[derive(clap::Args)]
pub struct ListArgs {
    /// Words that must all occur in an entry's names, summary or signs
    text: Vec<String>,
    /// Only entries with an overlay or an experiment in this language
    #[arg(long, value_name = "KEY", value_parser = language_key())]
    language: Option<Language>,
    /// Only entries that this metric points to, or that move it: an id or Nsight Compute's name
    #[arg(long)]
    metric: Option<String>,
    /// Only entries that apply to this architecture or device, such as sm_89, 8.9 or rtx-4090
    #[arg(long, visible_alias = "architecture")]
    arch: Option<String>,
    /// Only entries with a target that got this verdict
    #[arg(long, value_parser = verdict_key())]
    verdict: Option<Verdict>,
    /// Print every result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub struct ShowArgs {
    /// An id, an alias such as O4, or a path such as docs/knowledge/optimizations/swizzle.md
    id: String,
    /// Add this language's overlay, and leave out the evidence of the others
    #[arg(long, value_name = "KEY", value_parser = language_key())]
    language: Option<Language>,
    /// Only its measured effect, its sign, its change and its catch
    #[arg(long)]
    brief: bool,
}

pub fn language_key() -> impl TypedValueParser<Value = Language> {
    PossibleValuesParser::new(Language::all().map(Language::key))
        .try_map(|key| Language::from_key(&key).ok_or("unknown language"))
}

fn verdict_key() -> impl TypedValueParser<Value = Verdict> {
    PossibleValuesParser::new(Verdict::VARIANTS.iter().copied().map(Verdict::key))
        .try_map(|key| serde_json::from_value(key.into()))
}

pub fn list(catalog: &Catalog, args: &ListArgs) -> Result<()> {
    let filter = Filter {
        text: &args.text.join(" "),
        language: args.language,
        metric: args.metric.as_deref(),
        architecture: args.arch.as_deref(),
        verdict: args.verdict,
    };
    let entries = listing::report(catalog, &filter)?;
    if entries.is_empty() {
        output::message("note", "no entry matches");
    }
    if args.json {
        return print_json(&entries);
    }
    if catalog.own.is_some() {
        let header = ["id", "alias", "catalog", "kind", "expected", "measured"];
        output::table(header, entries.iter().map(row_with_owner).collect())?;
    } else {
        let header = ["id", "alias", "kind", "expected", "measured"];
        output::table(header, entries.iter().map(entry_row).collect())?;
    }
    if !entries.is_empty() {
        output::message("note", LIST_LEGEND);
    }
    Ok(())
}

fn row_with_owner(entry: &ListedEntry) -> [String; 6] {
    let [id, alias, kind, expected, measured] = entry_row(entry);
    [id, alias, entry.owner.unwrap_or("built-in").to_owned(), kind, expected, measured]
}

fn entry_row(entry: &ListedEntry) -> [String; 5] {
    let source = ArticleKind::from(entry.kind).source_of_gain();
    let results = Vec::from_iter(entry.headlines.iter().map(|(device, headline)| {
        format!("{} {source} on {}, {}", headline.range(), device.model, headline.tally())
    }));
    let measured = if results.is_empty() { "not measured".to_owned() } else { results.join("; ") };
    let expected =
        if entry.expected_before_measuring { entry.expected_impact.key() } else { figure::MISSING };
    [
        entry.id.to_owned(),
        entry.aliases.join(" "),
        entry.kind.key().to_owned(),
        expected.to_owned(),
        measured,
    ]
}

pub fn peers(catalog: &Catalog, as_json: bool) -> Result<()> {
    let results = peers::report(catalog);
    if as_json {
        return print_json(&results);
    }
    let header = ["workload", "shape", "language", "device", "ours", "peer", "ratio", "sustained"];
    output::table(header, results.iter().map(peer_row).collect())
}

fn peer_row(result: &PeerResult) -> [String; 8] {
    [
        result.workload.to_owned(),
        result.shape.to_owned(),
        result.language.key().to_owned(),
        result
            .owner
            .map_or(result.device.to_owned(), |owner| format!("{} ({owner})", result.device)),
        figure::time(result.our_time_ns),
        format!("{} {}", result.peer, figure::time(result.peer_time_ns)),
        figure::fine_ratio(result.ratio) + if result.stale { " (stale)" } else { "" },
        result.sustained_ratio.map_or(figure::MISSING.into(), figure::speedup),
    ]
}

pub fn show(catalog: &Catalog, args: &ShowArgs) -> Result<()> {
    let name = &args.id;
    let selection = lookup::select(catalog, name, args.language)?;
    if let Some(language) = selection.missing_overlay {
        output::message("note", &format!("`{name}` has no overlay for {language}"));
    }
    let render = if args.brief { publish::show_brief } else { publish::show };
    output::data(&render(catalog, &selection.articles, selection.language))
}

pub fn print_json(report: &impl Serialize) -> Result<()> {
    output::data(&serde_json::to_string_pretty(report)?)
}
