//! `book`, and the preprocessor through which `mdbook` gets the same pages.

use std::fs;
use std::io::{Write, stdin, stdout};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::{output, root};
use crate::catalog::tree::{BuiltInFiles, Tree};
use crate::publish::{book, book_folder};
use crate::support::paths::folder_of;
use crate::support::user_folder::Files;

pub fn build(tree: &Tree) -> Result<()> {
    match tree {
        Tree::Folder(checkout) => build_into(tree, &checkout.join("book")),
        Tree::Own { folder, built_in } => build_own(tree, built_in, &folder.join("book")),
        Tree::BuiltIn(files) | Tree::Layered { built_in: files, .. } => {
            let here = std::env::current_dir().context("cannot read the current folder")?;
            let folder = here.join("book");
            ensure!(
                !book_folder::has_another_use(&folder),
                "{} holds other files; move them, or work elsewhere",
                folder.display()
            );
            let copy = root::unpack(files)?;
            build_into(&Tree::Folder(copy.path().to_owned()), &folder)
        }
    }
}

fn build_into(tree: &Tree, folder: &Path) -> Result<()> {
    let catalog = root::validated(tree)?;
    put_in_place(book::render(&catalog, &catalog.root)?, folder)
}

/// mdBook reads one folder, so it gets a copy of our pages and theme with the user's on top.
fn build_own(tree: &Tree, built_in: &BuiltInFiles, folder: &Path) -> Result<()> {
    let catalog = root::validated(tree)?;
    let is_for_mdbook =
        |path: &str| path == "book.toml" || path.starts_with("src/") || path.starts_with("theme/");
    let mut ours = built_in.clone();
    ours.retain(|path, _| is_for_mdbook(path));
    let copy = root::unpack(&ours)?;
    for path in catalog.own.iter().flat_map(|own| &own.files).filter(|path| is_for_mdbook(path)) {
        fs::create_dir_all(copy.path().join(folder_of(path)))?;
        let content = fs::read(catalog.root.join(path));
        fs::write(copy.path().join(path), content.with_context(|| format!("cannot read {path}"))?)?;
    }
    put_in_place(book::render(&catalog, copy.path())?, folder)
}

fn put_in_place(files: Files, folder: &Path) -> Result<()> {
    let update = book_folder::update(folder, files)?;
    output::kept_files(&update);
    output::message("built", &folder.join("index.html").display().to_string());
    Ok(())
}

pub fn preprocess(question: &[String]) -> Result<()> {
    if !question.is_empty() {
        return Ok(()); // every renderer is supported
    }
    let (context, pages) =
        mdbook_preprocessor::parse_input(stdin()).context("only mdbook calls this command")?;
    let assembled = book::assemble(&root::validated(&Tree::Folder(context.root))?, pages);
    Ok(stdout().write_all(&serde_json::to_vec(&assembled)?)?)
}
