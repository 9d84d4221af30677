//! Marks in the recorded sources what each side runs, for the entry's page to show.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

use super::sources::Sources;
use crate::catalog::format::entry::Side;
use crate::catalog::syntax::kernel_source::{self, identifiers};
use crate::catalog::syntax::python::{self, Statement};

/// For each side. The page links to the whole files.
const MOST_STATEMENTS: usize = 6;

/// A function, by the path of its file from the workload's folder.
#[derive(Clone, Copy)]
pub struct Start<'a> {
    pub path: &'a str,
    pub name: &'a str,
}

pub struct Listing {
    pub path: String,
    pub region: String,
    /// `None` if both run it.
    pub side: Option<Side>,
}

pub struct Marked {
    /// The text of every source, by path.
    pub texts: BTreeMap<String, String>,
    pub listings: Vec<Listing>,
}

/// A statement, by its file's path and its place there.
type Key<'a> = (&'a str, usize);
type Statements<'a> = BTreeMap<&'a str, Vec<Statement<'a>>>;

/// Anchors are comments, which are no part of any hash.
pub fn mark(sources: &Sources, before: Start, after: Start) -> Marked {
    let mut statements = Statements::new();
    for (path, source) in sources.files.iter().filter(|(path, _)| kernel_source::is_python(path)) {
        statements.insert(path, python::statements(&source.text));
    }
    let mut sides: BTreeMap<Key, Option<Side>> = BTreeMap::new();
    for (side, start) in [(Side::Before, before), (Side::After, after)] {
        for key in reached(sources, &statements, start) {
            sides.entry(key).and_modify(|side| *side = None).or_insert(Some(side));
        }
    }
    let mut marked = Marked { texts: BTreeMap::new(), listings: Vec::new() };
    for (path, source) in &sources.files {
        let runs =
            statements.get(&**path).map(|statements| runs_of_one_side(path, statements, &sides));
        marked.add(path, &source.text, runs.unwrap_or_default());
    }
    marked.listings.sort_by_key(|listing| listing.side.map(|side| side == Side::After));
    marked
}

/// The function's definition, and then those of the names that it uses, nearest first. It is the
/// whole file if that defines the name in some other way.
fn reached<'a>(sources: &Sources, statements: &Statements<'a>, start: Start<'a>) -> Vec<Key<'a>> {
    let Some(first) = definition(sources, statements, start.path, start.name) else {
        let count = statements.get(start.path).map_or(0, Vec::len);
        return (0..count).map(|index| (start.path, index)).collect();
    };
    let (mut reached, mut pending) = (Vec::new(), VecDeque::from([first]));
    while let Some(key @ (path, index)) = pending.pop_front() {
        if reached.len() == MOST_STATEMENTS || reached.contains(&key) {
            continue;
        }
        reached.push(key);
        let text = &sources.files[path].text[statements[path][index].range.clone()];
        let code = kernel_source::code_only(path, text);
        pending.extend(
            identifiers(&code).filter_map(|name| definition(sources, statements, path, name)),
        );
    }
    reached
}

/// In the file itself, or else in a module that it imports.
fn definition<'a>(
    sources: &Sources,
    statements: &Statements<'a>,
    path: &'a str,
    name: &str,
) -> Option<Key<'a>> {
    let find_in = |path: &'a str| {
        let index = statements.get(path)?.iter().rposition(|each| each.name == Some(name))?;
        Some((path, index))
    };
    let mut paths = statements.keys().copied();
    let is_imported = |other: &str| sources.files[path].imports.iter().any(|each| each == other);
    find_in(path).or_else(|| paths.find_map(|other| find_in(other).filter(|_| is_imported(other))))
}

/// Neighbouring statements of one side make one region.
fn runs_of_one_side(
    path: &str,
    statements: &[Statement],
    sides: &BTreeMap<Key, Option<Side>>,
) -> Vec<(Range<usize>, Option<Side>)> {
    let mut runs: Vec<(Range<usize>, Option<Side>)> = Vec::new();
    let mut previous = None;
    for (index, Statement { range, .. }) in statements.iter().enumerate() {
        let side = sides.get(&(path, index)).copied();
        match (side, runs.last_mut()) {
            (Some(_), Some((run, _))) if side == previous => run.end = range.end,
            (Some(side), _) => runs.push((range.clone(), side)),
            (None, _) => {}
        }
        previous = side;
    }
    runs
}

impl Marked {
    fn add(&mut self, path: &str, text: &str, runs: Vec<(Range<usize>, Option<Side>)>) {
        let mut marked = String::new();
        let mut copied = 0;
        for (range, side) in runs {
            let region = free_region_name(side, &[text, &marked]);
            let code = text[range.clone()].trim_end_matches('\n');
            marked += &text[copied..range.start];
            marked += &format!("# ANCHOR: {region}\n{code}\n# ANCHOR_END: {region}\n");
            copied = range.end;
            self.listings.push(Listing { path: path.to_owned(), region, side });
        }
        self.texts.insert(path.to_owned(), marked + &text[copied..]);
    }
}

fn free_region_name(side: Option<Side>, texts: &[&str]) -> String {
    let plain = match side {
        Some(Side::Before) => "before",
        Some(Side::After) => "after",
        None => "both",
    };
    let taken = Vec::from_iter(texts.iter().flat_map(|text| kernel_source::region_names(text)));
    let mut names = std::iter::once(plain.to_owned()).chain((2..).map(|n| format!("{plain}-{n}")));
    names.find(|name| !taken.contains(&name.as_str())).unwrap_or_default()
}
