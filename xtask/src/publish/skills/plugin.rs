//! The manifests that make the output a Claude Code plugin, and a marketplace that offers it.

use serde_json::json;

const NAME: &str = env!("CARGO_PKG_NAME");
const DESCRIPTION: &str = env!("CARGO_PKG_DESCRIPTION");
const AUTHOR: &str = "Kernel Casebook";

/// By path in the output. Each skill is a folder at its top.
pub fn manifests<'a>(skills: impl Iterator<Item = &'a str>) -> [(String, String); 2] {
    let plugin = json!({
        "name": NAME,
        "version": env!("CARGO_PKG_VERSION"),
        "description": DESCRIPTION,
        "author": {"name": AUTHOR},
        "license": env!("CARGO_PKG_LICENSE"),
        "skills": Vec::from_iter(skills.map(|name| format!("./{name}"))),
    });
    let marketplace = json!({
        "name": NAME,
        "owner": {"name": AUTHOR},
        "metadata": {"description": DESCRIPTION},
        "plugins": [{"name": NAME, "description": DESCRIPTION, "source": "./"}],
    });
    [("plugin", plugin), ("marketplace", marketplace)]
        .map(|(name, manifest)| (format!(".claude-plugin/{name}.json"), format!("{manifest:#}\n")))
}
