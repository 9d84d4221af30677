//! A skill's main file with its tables. An agent loads that file whole, so as the catalog grows,
//! tables move out of it into files that the agent opens when it needs them.

use super::folder::{OwnFile, Skill};
use crate::catalog::format::Language;
use crate::support::template::fill;

/// About 6,000 tokens. It is applied before the links to entries become shorter ones to briefs.
const MOST_BYTES: usize = 24_000;

pub struct Index {
    /// With a `${slot}` for each table.
    pub template: String,
    /// The least needed first.
    pub tables: Vec<Table>,
}

pub struct Table {
    pub slot: &'static str,
    pub title: &'static str,
    pub markdown: String,
}

impl Index {
    pub fn with_all_tables(&self) -> String {
        self.without_first(0)
    }

    pub fn skill(&self, name: &str, language: Option<Language>) -> Skill {
        let all = self.tables.len();
        let moved = (0..all).find(|&count| self.without_first(count).len() < MOST_BYTES);
        let moved = moved.unwrap_or(all);
        let mut skill = Skill::new(name, self.without_first(moved), language);
        for table in &self.tables[..moved] {
            let markdown = format!("# {}\n\n{}\n", table.title, table.markdown);
            skill.files.insert(table.path(), OwnFile { markdown, language });
        }
        skill
    }

    /// With a link in the place of each of the first `count` tables.
    fn without_first(&self, count: usize) -> String {
        let (moved, kept) = self.tables.split_at(count);
        let links = Vec::from_iter(moved.iter().map(Table::link));
        let links = moved.iter().zip(&links).map(|(table, link)| (table.slot, link.as_str()));
        let kept = kept.iter().map(|table| (table.slot, table.markdown.as_str()));
        fill(&self.template, &Vec::from_iter(links.chain(kept)))
    }
}

impl Table {
    pub fn new(slot: &'static str, title: &'static str, markdown: String) -> Self {
        Self { slot, title, markdown }
    }

    fn path(&self) -> String {
        format!("references/{}.md", self.slot)
    }

    fn link(&self) -> String {
        format!("Open [{0}]({0}) for this table.", self.path())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::publish::skills::folder::MAIN_FILE;

    #[test]
    fn no_more_tables_move_out_than_must_and_none_is_lost() {
        for (bytes, moved) in [(100, 0), (9000, 1), (13_000, 2), (500_000, 3)] {
            let slots = ["x", "y", "z"];
            let tables = slots.map(|slot| Table::new(slot, "Title", slot.repeat(bytes)));
            let index = Index { template: "${z} ${y} ${x}".into(), tables: tables.into() };
            let files = index.skill("name", None).files;
            let main = &files[MAIN_FILE].markdown;
            assert!(main.len() < MOST_BYTES && files.len() == 1 + moved, "{bytes}");
            for (position, table) in index.tables.iter().enumerate() {
                let is_moved = position < moved;
                let home = if is_moved { &files[&table.path()].markdown } else { main };
                assert!(home.contains(&table.markdown));
                assert_eq!(main.contains(&table.link()), is_moved);
            }
        }
    }
}
