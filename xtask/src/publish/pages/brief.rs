//! An entry in a few lines: what it gained, its sign, its change and its catch.

use super::applicability;
use crate::catalog::format::Language;
use crate::catalog::{Article, Catalog};
use crate::publish::markdown::{Medium, Writer, blocks, joined, text};

/// As plain Markdown. With a language: its figures, and then its overlays.
pub fn render(catalog: &Catalog, articles: &[Article], language: Option<Language>) -> String {
    let overlays = articles.iter().flat_map(|&article| catalog.overlays_of(article));
    let overlays = overlays.filter(|overlay| overlay.language() == language);
    let shown = articles.iter().copied().chain(overlays);
    blocks(shown.map(|article| article_in_brief(catalog, article, language)))
}

fn article_in_brief(catalog: &Catalog, article: Article, language: Option<Language>) -> String {
    let writer = Writer { catalog, medium: Medium::Plain, path: article.path() };
    let mut facts = vec![("Measured", measured(catalog, article, language))];
    facts.extend(catalog.owner_of(article.path()).map(|owner| ("Catalog", text(owner))));
    let title = match article {
        Article::Entry(entry) => {
            let cure = entry.cure.as_ref().and_then(|id| catalog.entry(id));
            let fix = entry.fix.as_deref().or_else(|| cure?.fix.as_deref());
            facts.extend([
                ("Sign", text(&entry.signs())),
                ("Change", text(fix.unwrap_or_default())),
                ("In a library's kernel", text(entry.library_fix.as_deref().unwrap_or_default())),
                ("Catch", text(entry.catch.as_deref().unwrap_or_default())),
            ]);
            format!("# {}", text(article.title()))
        }
        Article::Overlay(language, _) => {
            facts.push(("Change", text(article.fix().unwrap_or_default())));
            format!("# {} ({language})", text(article.title()))
        }
    };
    if catalog.applies_to(article) != catalog.nvidia_architectures() {
        facts.push(("Only for", text(&applicability::applies_to(catalog, article))));
    }
    facts.push(("In full", writer.link(article.id(), article.path())));
    facts.retain(|(_, value)| !value.is_empty());
    let facts = facts.iter().map(|(label, value)| format!("- **{label}:** {value}"));
    blocks([title, text(article.summary()), joined(facts, "\n")])
}

/// Empty for an overlay whose figures are those of its entry.
fn measured(catalog: &Catalog, article: Article, language: Option<Language>) -> String {
    if let Article::Overlay(language, overlay) = article {
        if overlay.inexpressible {
            return format!("{language} cannot express this switch.");
        }
        if !overlay.standalone {
            return String::new();
        }
    }
    let mut headlines = catalog.headlines(article, language);
    let mut scope = language.map_or(String::new(), |language| format!(" in {language}"));
    if headlines.is_empty() {
        headlines = catalog.headlines(article, None);
        scope = " in other languages".into();
    }
    if headlines.is_empty() {
        return "not yet.".into();
    }
    let figures = headlines.iter().map(|(device, headline)| {
        format!("{} on the {}, {}", headline.range(), text(&device.model), headline.tally())
    });
    let source = catalog.kind_of(article).source_of_gain();
    format!("{}. That is the speed-up {source}{scope}.", joined(figures, "; "))
}
