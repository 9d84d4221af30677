//! `casebook.yaml`, which makes its folder a catalog on top of the built-in one.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Format, ID};

/// It has to fit beside a device's model, in a chart's label.
pub const LONGEST_NAME: usize = 24;
const NAME: &str = "^[A-Za-z0-9]([A-Za-z0-9 ._-]*[A-Za-z0-9])?$";

/// Makes its folder a catalog on top of the built-in one.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    #[serde(default)]
    #[expect(dead_code, reason = "the YAML reader checks it")]
    pub format: Format,
    /// Whose catalog it is, in letters, digits, spaces and `._-`. It stands beside their figures.
    #[schemars(regex(pattern = NAME), length(max = LONGEST_NAME))]
    pub name: String,
    /// The id of the device whose results this catalog's prose quotes, where several have any.
    #[schemars(regex(pattern = ID))]
    pub reference: Option<String>,
}

/// The nearest thing to `text` that can be a catalog's name. It may be empty.
pub fn name_from(text: &str) -> String {
    let allowed = text.chars().filter(|&c| c.is_ascii_alphanumeric() || " ._-".contains(c));
    let name: String = allowed.take(LONGEST_NAME).collect();
    name.trim_matches(|c: char| !c.is_ascii_alphanumeric()).to_owned()
}
