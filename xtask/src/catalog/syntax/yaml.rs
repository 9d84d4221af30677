//! YAML to typed values, keeping the position of every key and item.

use std::collections::HashMap;
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use serde::de::{self, Deserialize, DeserializeOwned, Deserializer, MapAccess, SeqAccess};
use serde_json::Value;
use serde_saphyr::{DuplicateKeyPolicy, Location, Spanned};

use super::schema::{self, HasSchema};
use crate::catalog::format::FORMAT;
use crate::support::diagnostic::{Diagnostics, Place};
use crate::support::text::{SourceFile, reorders};

const MAX_DEPTH: usize = 24;
const MAX_NODES: usize = 20_000;

/// A typed value that can say where each of its parts was written.
#[derive(Debug)]
pub struct Document<T> {
    pub value: T,
    pub positions: Positions,
}

impl<T> Deref for Document<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> Document<T> {
    /// The place of a JSON pointer, such as `/claims/0/id`.
    pub fn at(&self, pointer: impl AsRef<str>) -> Place {
        self.positions.at(pointer.as_ref())
    }

    /// Of its file, from the catalog's root.
    pub fn path(&self) -> &str {
        &self.positions.file.path
    }
}

/// Where each key and item of a file stands, by JSON pointer.
#[derive(Debug)]
pub struct Positions {
    file: Arc<SourceFile>,
    by_pointer: HashMap<String, Location>,
    extension: Option<Box<Extension>>,
}

/// What a second file has added to the value.
#[derive(Debug)]
struct Extension {
    positions: Positions,
    /// The pointer of each added part in the whole value, and in the second file.
    parts: Vec<(String, String)>,
    /// The pointers of the parts that took the place of one from the first file.
    replaced: Vec<String>,
}

impl Positions {
    pub fn file(&self) -> &Arc<SourceFile> {
        &self.file
    }

    /// The place of a JSON pointer, or of its nearest ancestor that was written.
    pub fn at(&self, mut pointer: &str) -> Place {
        if let Some(place) = self.extension.as_ref().and_then(|extension| extension.at(pointer)) {
            return place;
        }
        loop {
            if let Some(location) = self.by_pointer.get(pointer) {
                return place(&self.file, location);
            }
            match pointer.rsplit_once('/') {
                Some((parent, _)) => pointer = parent,
                None => return Place::Span(self.file.clone(), self.file.line_around(0)),
            }
        }
    }

    /// The pointers of the parts that an extension has replaced.
    pub(crate) fn replaced(&self) -> &[String] {
        self.extension.as_ref().map_or(&[], |extension| &extension.replaced)
    }

    /// Turns a node into JSON, and notes the position of each of its parts.
    fn record(&mut self, node: Node, pointer: &str, faults: &mut Diagnostics) -> Value {
        match node {
            Node::Scalar(value) => {
                self.refuse_controls(value.as_str().unwrap_or(""), pointer, faults);
                value
            }
            Node::List(items) => (items.into_iter().enumerate())
                .map(|(index, item)| {
                    let pointer = format!("{pointer}/{index}");
                    self.by_pointer.insert(pointer.clone(), item.referenced);
                    self.record(item.value, &pointer, faults)
                })
                .collect(),
            Node::Map(pairs) => {
                let mut map = serde_json::Map::new();
                for (key, value) in pairs {
                    let pointer = child_pointer(pointer, &key.value);
                    if let Some(first) = self.by_pointer.get(&pointer) {
                        let here = place(&self.file, &key.referenced);
                        faults
                            .error(here, format!("duplicate key `{}`", key.value))
                            .help(format!("it is first set on line {}; keep one", first.line()));
                        continue;
                    }
                    self.by_pointer.insert(pointer.clone(), key.referenced);
                    self.refuse_controls(&key.value, &pointer, faults);
                    map.insert(key.value, self.record(value, &pointer, faults));
                }
                map.into()
            }
        }
    }

    /// An escape such as `\e` in a quoted string would reach pages, skills and terminals.
    fn refuse_controls(&self, text: &str, pointer: &str, faults: &mut Diagnostics) {
        let is_refused = |c: &char| (c.is_control() && !matches!(c, '\n' | '\t')) || reorders(*c);
        if let Some(control) = text.chars().find(is_refused) {
            let message =
                format!("this text has the control character U+{:04X}", u32::from(control));
            faults
                .error(self.at(pointer), message)
                .help("remove it; for a backslash, use single quotes");
        }
    }
}

impl Extension {
    /// `None` for a part of the first file. A fault of the whole can only be the second's.
    fn at(&self, pointer: &str) -> Option<Place> {
        if pointer.is_empty() {
            return Some(self.positions.at(""));
        }
        self.parts.iter().find_map(|(in_whole, in_file)| {
            let rest = pointer.strip_prefix(in_whole)?;
            let is_inside = rest.is_empty() || rest.starts_with('/');
            is_inside.then(|| self.positions.at(&format!("{in_file}{rest}")))
        })
    }

    /// A list gains the items and a map the keys. Anything else is replaced.
    fn add(&mut self, pointer: String, whole: &mut Value, added: Value) {
        match (whole, added) {
            (Value::Array(items), Value::Array(added)) => {
                for (index, item) in added.into_iter().enumerate() {
                    let in_whole = format!("{pointer}/{}", items.len());
                    self.parts.push((in_whole, format!("{pointer}/{index}")));
                    items.push(item);
                }
            }
            (Value::Object(map), Value::Object(added)) => {
                for (key, value) in added {
                    let child = child_pointer(&pointer, &key);
                    if pointer.is_empty() {
                        self.add(child, map.entry(key).or_insert(Value::Null), value);
                        continue;
                    }
                    if map.insert(key, value).is_some() {
                        self.replaced.push(child.clone());
                    }
                    self.parts.push((child.clone(), child));
                }
            }
            (whole, added) => {
                *whole = added;
                self.parts.push((pointer.clone(), pointer));
            }
        }
    }
}

/// The JSON pointer of a key, which may hold `/` or `~`.
pub fn child_pointer(parent: &str, key: &str) -> String {
    format!("{parent}/{}", key.replace('~', "~0").replace('/', "~1"))
}

fn place(file: &Arc<SourceFile>, location: &Location) -> Place {
    let range = file.rest_of_line(location.line() as usize, location.column() as usize);
    Place::Span(file.clone(), range)
}

/// Parses the first `length` bytes of `file`. Unknown and duplicate keys are reported and
/// dropped, so that the checks after this one still run.
pub fn parse<T: DeserializeOwned + HasSchema>(
    file: &Arc<SourceFile>,
    length: usize,
    faults: &mut Diagnostics,
) -> Option<Document<T>> {
    typed(untyped(file, length, faults)?, faults)
}

/// Parses `base`, with what `extension` adds to each of its top-level lists and maps.
pub(crate) fn parse_extended<T: DeserializeOwned + HasSchema>(
    base: &Arc<SourceFile>,
    extension: &Arc<SourceFile>,
    faults: &mut Diagnostics,
) -> Option<Document<T>> {
    let mut whole = untyped(base, base.text.len(), faults)?;
    let Document { value, positions } = untyped(extension, extension.text.len(), faults)?;
    let mut extension = Extension { positions, parts: Vec::new(), replaced: Vec::new() };
    extension.add(String::new(), &mut whole.value, value);
    whole.positions.extension = Some(Box::new(extension));
    typed(whole, faults)
}

fn untyped(
    file: &Arc<SourceFile>,
    length: usize,
    faults: &mut Diagnostics,
) -> Option<Document<Value>> {
    let options = serde_saphyr::options! {
        strict_booleans: true,
        with_snippet: false,
        duplicate_keys: DuplicateKeyPolicy::PassThrough,
        budget: serde_saphyr::budget! { max_depth: MAX_DEPTH, max_nodes: MAX_NODES, max_aliases: 100 },
        alias_limits: serde_saphyr::alias_limits! { max_total_replayed_events: MAX_NODES },
    };
    let mut positions =
        Positions { file: file.clone(), by_pointer: HashMap::new(), extension: None };
    let node = match serde_saphyr::from_str_with_options(&file.text[..length], options) {
        Ok(node) => node,
        Err(error) => {
            let here = error.location().map_or_else(|| positions.at(""), |at| place(file, &at));
            faults.error(here, format!("cannot read this YAML: {error}")).help(format!(
                "quote text that holds `: ` or `#`; the limits are {MAX_DEPTH} levels of nesting \
                 and {MAX_NODES} values, with aliases expanded"
            ));
            return None;
        }
    };
    let value = positions.record(node, "", faults);
    if let Some(newer) = value.get("format").and_then(Value::as_u64).filter(|&n| n > FORMAT) {
        let message = format!("format {newer} is newer than this casebook, which reads {FORMAT}");
        faults.error(positions.at("/format"), message).help("update casebook");
        return None;
    }
    Some(Document { value, positions })
}

fn typed<T: DeserializeOwned + HasSchema>(
    Document { mut value, positions }: Document<Value>,
    faults: &mut Diagnostics,
) -> Option<Document<T>> {
    if !schema::check::<T>(&mut value, &positions, faults) {
        return None;
    }
    match serde_json::from_value(value) {
        Ok(value) => Some(Document { value, positions }),
        Err(error) => {
            faults.error(positions.at(""), error.to_string());
            None
        }
    }
}

/// YAML with positions, and with any duplicate keys still in it.
enum Node {
    Scalar(Value),
    List(Vec<Spanned<Node>>),
    Map(Vec<(Spanned<String>, Node)>),
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NodeVisitor)
    }
}

struct NodeVisitor;

macro_rules! visit_scalars {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<E: de::Error>(self, value: $type) -> Result<Node, E> {
            Ok(Node::Scalar(value.into()))
        }
    )*};
}

impl<'de> de::Visitor<'de> for NodeVisitor {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a YAML value")
    }

    visit_scalars!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn visit_unit<E: de::Error>(self) -> Result<Node, E> {
        Ok(Node::Scalar(Value::Null))
    }

    fn visit_none<E: de::Error>(self) -> Result<Node, E> {
        self.visit_unit()
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Node, A::Error> {
        let items = std::iter::from_fn(|| items.next_element().transpose());
        items.collect::<Result<_, _>>().map(Node::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut pairs: A) -> Result<Node, A::Error> {
        let pairs = std::iter::from_fn(|| pairs.next_entry().transpose());
        pairs.collect::<Result<_, _>>().map(Node::Map)
    }
}
