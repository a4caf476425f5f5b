//! The page that a game is in: Copra's, or the game's own `web/index.html` with the files beside it.

use std::path::{Path, PathBuf};

use copra::{Result, bail};
use copra_player::paths::shown;

use super::modules::read_text;
use super::site::{INDEX, RECORD};
use crate::ship::Contents;

/// The folder of a game's own page.
pub const FOLDER: &str = "web";

pub struct OwnPage {
    pub text: String,
    /// The other files, each with its name in the export.
    pub files: Vec<(String, PathBuf)>,
}

impl OwnPage {
    /// None if the game has none. Nothing that is at `output` is taken.
    pub fn of(game_folder: &Path, output: &Path) -> Result<Option<Self>> {
        let folder = game_folder.join(FOLDER);
        let is_export = |folder: &Path| folder.join(RECORD).is_file();
        if !folder.join(INDEX).is_file() || is_export(&folder) {
            return Ok(None);
        }
        let text = read_text(&folder.join(INDEX))?;
        if text.matches("{{copra}}").count() != 1 {
            bail!(
                "{}: a game's page must have {{{{copra}}}} once, in its body, where the game's \
                 scripts go",
                shown(folder.join(INDEX))
            );
        }
        let contents = Contents::of_folder(&folder, output)?;
        let files = contents.assets().map(|(name, path)| (name.to_owned(), PathBuf::from(&**path)));
        let is_wanted = |(name, path): &(String, PathBuf)| {
            name != INDEX && !path.ancestors().take_while(|it| *it != folder).any(is_export)
        };
        Ok(Some(Self { text, files: files.filter(is_wanted).collect() }))
    }
}

/// Replaces each `{{name}}`. What it puts in is not searched again.
fn fill(template: &str, values: &[(&str, &str)]) -> String {
    let mut pieces = template.split("{{");
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |text, piece| {
        let after = |name: &str| piece.strip_prefix(name)?.strip_prefix("}}");
        let known = values.iter().find_map(|(name, value)| Some((*value, after(name)?)));
        let (value, rest) = known.unwrap_or(("{{", piece));
        text + value + rest
    })
}

fn escaped(text: &str) -> String {
    let escape = |letter: char| match letter {
        '&' | '<' | '>' | '"' | '\'' | '`' | '\\' => format!("&#{};", u32::from(letter)),
        _ if letter.is_control() => " ".to_owned(),
        _ => letter.to_string(),
    };
    text.chars().map(escape).collect()
}

/// `start` is the markup that starts the game, and `script` the name of the page's script.
pub fn text(page: &str, start: &str, title: &str, script: &str, manifest: &str) -> String {
    // Within a script element, only `<` can begin anything.
    let (manifest, title) = (manifest.replace('<', "\\u003c"), escaped(title));
    let start = fill(start, &[("manifest", &manifest), ("page", script), ("title", &title)]);
    fill(page, &[("title", &title), ("copra", start.trim_end())])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_stays_text_wherever_it_goes() {
        let title = "</script>\"{{copra}}{{page}}";
        let manifest = serde_json::json!(title).to_string();
        assert_eq!(
            text(
                "{{title}}|{{other}}|{{copra}}",
                "{{page}}{{manifest}}\n",
                title,
                "p.js",
                &manifest
            ),
            "&#60;/script&#62;&#34;{{copra}}{{page}}|{{other}}|p.js\"\\u003c/script>\\\"{{copra}}{{page}}\""
        );
    }
}
