//! The plugins that a game or a bundle requires.

use copra::{Result, bail};
use copra_core::config::Settings;
use copra_core::plugins::Library;

/// Fails unless each plugin is installed, or the config disables it.
pub fn check_required(
    required_by: &str,
    ids: &[String],
    installed: &[Library],
    settings: &Settings,
) -> Result {
    let is_missing = |id: &&String| {
        !settings.plugins.disable.contains(id) && installed.iter().all(|it| it.id() != *id)
    };
    let missing: Vec<_> = ids.iter().filter(is_missing).map(|id| format!("{id:?}")).collect();
    let (what, it) = match missing.len() {
        0 => return Ok(()),
        1 => ("a plugin that is", "it"),
        _ => ("plugins that are", "them"),
    };
    bail!(
        "{required_by} needs {what} not installed: {}; put {it} in a plugin folder, or name {it} in \
         plugins.disable to try without",
        missing.join(", ")
    )
}
