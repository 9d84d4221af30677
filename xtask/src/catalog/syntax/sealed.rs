//! JSON that only the product writes: a kind, a format version, the content and a checksum.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::error::Category;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use crate::catalog::format::FORMAT;
use crate::support::atomic_file::write_atomically;
use crate::support::digest::digest;
use crate::support::text::{self, MIB};

/// A type that is stored with a checksum, so that an edit by hand or a damaged file is noticed.
pub trait Sealed: Serialize + DeserializeOwned {
    /// Tells its files from those of other sealed types.
    const KIND: &'static str;
    const MAX_BYTES: u64 = 16 * MIB;

    /// What the checksum cannot vouch for: that the parts fit each other.
    fn check(&self) -> Result<()>;

    fn read(path: &Path) -> Result<Self> {
        from_text(&text::read(path, Self::MAX_BYTES)?)
    }

    fn write(&self, path: &Path) -> Result<()> {
        let content = serde_json::to_value(self)?;
        let checksum = digest(content.to_string());
        let file =
            json!({"kind": Self::KIND, "format": FORMAT, "checksum": checksum, "content": content});
        write_atomically(path, (layout(&file, "") + "\n").as_bytes())
    }
}

/// Reads a sealed file, however a tool has indented it. No tree of values is built, since loading
/// reads every measurement.
pub(crate) fn from_text<T: Sealed>(text: &str) -> Result<T> {
    #[derive(Deserialize)]
    struct File<T> {
        content: T,
    }

    check_seal(text, T::KIND)?;
    let File::<T> { content } = serde_json::from_str(text).context("the content is malformed")?;
    content.check()?;
    Ok(content)
}

/// The seal is checked first, as another kind or format would also make the content malformed.
fn check_seal(text: &str, kind: &str) -> Result<()> {
    let wrong_kind = || anyhow!("this is not a {kind} file");
    let describe = |error: serde_json::Error| match error.classify() {
        Category::Eof => anyhow!("the file is truncated at line {}", error.line()),
        Category::Syntax | Category::Io => anyhow!("the file is not JSON: {error}"),
        Category::Data => wrong_kind(),
    };
    let fields: HashMap<String, &RawValue> = serde_json::from_str(text).map_err(describe)?;
    let json_of = |key: &str| fields.get(key).map_or("null", |json| json.get());
    let value_of = |key: &str| json_of(key).parse().unwrap_or(Value::Null);

    ensure!(value_of("kind") == kind, wrong_kind());
    let format = value_of("format").as_u64().context("the file has no format version")?;
    ensure!(
        format <= FORMAT,
        "format {format} is newer than this casebook, which reads {FORMAT}; update casebook"
    );
    let (content, checksum) = (json_of("content"), value_of("checksum"));
    ensure!(
        checksum == digest(without_layout(content))
            || compact(content).is_ok_and(|content| checksum == digest(content)),
        "the checksum does not match, so the file was edited or damaged"
    );
    Ok(())
}

/// What the checksum covers: no spaces, and every number and string as `serde_json` spells it.
fn compact(json: &str) -> serde_json::Result<Vec<u8>> {
    let mut compact = Vec::with_capacity(json.len());
    serde_transcode::transcode(
        &mut serde_json::Deserializer::from_str(json),
        &mut serde_json::Serializer::new(&mut compact),
    )?;
    Ok(compact)
}

/// The same for what [`layout`] wrote, and several times as quick. It drops only each line's
/// indent and the space after its key, so never a space within a string.
fn without_layout(json: &str) -> String {
    let mut compact = String::with_capacity(json.len());
    for line in json.lines().map(str::trim_start) {
        if let Some((key, rest)) = line.strip_prefix('"').and_then(|line| line.split_once('"'))
            && !key.ends_with('\\')
            && let Some(value) = rest.strip_prefix(": ")
        {
            compact.extend(["\"", key, "\":", value]);
        } else {
            compact += line;
        }
    }
    compact
}

/// Indents as usual, but keeps a list or map of numbers on one line.
fn layout(value: &Value, indent: &str) -> String {
    let inner = format!("{indent} ");
    let is_flat = |value: &Value| value.is_number() || value.is_null();
    let one_per_line =
        |items: Vec<String>| format!("\n{inner}{}\n{indent}", items.join(&format!(",\n{inner}")));
    match value {
        Value::Array(items) if !items.iter().all(is_flat) => {
            let items = items.iter().map(|item| layout(item, &inner));
            format!("[{}]", one_per_line(items.collect()))
        }
        Value::Object(map) if !map.values().all(is_flat) => {
            let pair = |(key, item)| format!("{}: {}", json!(key), layout(item, &inner));
            format!("{{{}}}", one_per_line(map.iter().map(pair).collect()))
        }
        _ => value.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Sealed for Value {
        const KIND: &'static str = "test";

        fn check(&self) -> Result<()> {
            Ok(())
        }
    }

    fn content() -> Value {
        json!({"a": [1, 0.5, -3], "b c": ["x\": µ", "y\":z", ":z", {"content": " z"}], "d": {"e": null}})
    }

    fn written() -> String {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("sealed.json");
        content().write(&path).unwrap();
        std::fs::read_to_string(&path).unwrap()
    }

    #[test]
    fn every_spelling_of_the_same_json_is_read() {
        let text = written();
        let file: Value = text.parse().unwrap();
        let fields = file.as_object().unwrap().clone();
        for spelling in [
            text.clone(),
            file.to_string(),
            format!("{file:#}"),
            Value::Object(fields.into_iter().rev().collect()).to_string(),
            text.replace("0.5", "5e-01").replace('µ', "\\u00b5"),
        ] {
            assert_eq!(from_text::<Value>(&spelling).unwrap(), content(), "{spelling}");
        }
    }

    #[test]
    fn the_layout_comes_off_without_parsing() {
        assert_eq!(without_layout(&layout(&content(), "")), content().to_string());
    }

    #[test]
    fn names_each_fault() {
        let text = written();
        for (damaged, cause) in [
            (String::new(), "truncated at line 1"),
            (text[..text.len() - 3].to_owned(), "truncated"),
            (format!("<<<<<<< ours\n{text}"), "not JSON"),
            ("[]".to_owned(), "not a test file"),
            (text.replace("\"test\"", "7"), "not a test file"),
            (text.replace("\"format\"", "\"version\""), "no format version"),
            (text.replace("\"format\": 1", "\"format\": 99"), "format 99 is newer"),
            (text.replace("0.5", "0.6"), "checksum does not match"),
            (text.replace("0.5", "1e999"), "checksum does not match"),
            (text.replace("\" z", "\"z"), "checksum does not match"),
            (text.replace("\\\":z", "\\\": z"), "checksum does not match"),
            (text.replace("\":z\",", "\": z\","), "checksum does not match"),
        ] {
            let error = format!("{:#}", from_text::<Value>(&damaged).unwrap_err());
            assert!(error.contains(cause), "{error}");
        }
    }
}
