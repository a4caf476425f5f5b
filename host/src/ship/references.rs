//! Finding files that the game's files name, and that the bundle would be without.

use std::collections::BTreeSet;
use std::path::Path;

use copra::{AssetPath, Result, bail};

use super::contents::Contents;
use super::mentions::Mentions;
use super::texts;
use crate::assets::Files;
use crate::document::Doc;
use crate::paths::shown;
use crate::plugins::Library;

const LONGEST_PATH: usize = 1024;

pub fn not_packed(path: &str) -> String {
    format!(
        "{} would not be in the bundle; move it into the assets, or name its folder in \
         assets.folders in the game's config.toml",
        shown(path)
    )
}

/// The names in the bundle, in lower case.
struct Packed(BTreeSet<String>);

impl Packed {
    /// What is wrong if `text` leads to a file from `path` on disk, but to none from `name` in the
    /// bundle.
    fn fault(&self, text: &str, path: &AssetPath, name: &str) -> Option<String> {
        if path.is_empty() || text.len() > LONGEST_PATH || !text.contains(['.', '/', '\\']) {
            return None;
        }
        [text, text.split('#').next()?].into_iter().find_map(|text| {
            let wanted = path.sibling(text);
            let file = Files::new(vec![wanted.sibling(".")]).locate(&wanted, Some(1)).ok()?.path;
            if !Path::new(&*file).is_file() {
                return None;
            }
            let inside = AssetPath::from(name).sibling(text).sibling(file.file_name());
            match (self.0.contains(&inside.to_lowercase()), wanted == name_alone(text)) {
                (true, _) => None,
                (_, true) => Some(format!("{text} is an absolute path; make it relative")),
                _ => Some(not_packed(&file)),
            }
        })
    }

    fn faults_in(&self, doc: &Doc, name: &str, is_doubtful: fn(&str) -> bool) -> Vec<String> {
        let fault = |(_, text, Doc { origin, .. }): (_, &str, &Doc)| {
            Some(format!("{origin}: {}", self.fault(text, &origin.source.path, name)?))
        };
        texts::leaves(doc)
            .into_iter()
            .filter(|(_, text, _)| is_doubtful(text))
            .filter_map(fault)
            .collect()
    }

    /// The same for any text format, such as XML, where a path is between quotes or tags.
    fn faults_in_text(&self, text: &str, path: &AssetPath, name: &str) -> Vec<String> {
        let pieces = text.lines().zip(1..).flat_map(|(line, number)| {
            line.split(['"', '\'', '<', '>']).map(move |piece| (piece.trim(), number))
        });
        let mut seen = BTreeSet::new();
        let fault = |(piece, line)| {
            Some(format!("{}:{line}: {}", shown(&**path), self.fault(piece, path, name)?))
        };
        pieces
            .filter(|(piece, _)| may_leave_assets(piece) && seen.insert(*piece))
            .filter_map(fault)
            .collect()
    }
}

fn name_alone(text: &str) -> AssetPath {
    AssetPath::default().sibling(text)
}

/// Any other path from an asset leads to a file that is packed with it, or to none.
fn may_leave_assets(text: &str) -> bool {
    let mut parts = text.split(['/', '\\']);
    text.starts_with(['/', '\\']) || parts.any(|part| part.starts_with('.') || part.ends_with(':'))
}

/// Fails if the config, a scene or a prefab names such a file. In code and in other formats, which
/// the host cannot read, what looks like a path may be a mere note, so that is a warning.
pub fn check(config: &Doc, contents: &Contents, game: &Library) -> Result {
    let packed = Packed(contents.assets().map(|(name, _)| name.to_lowercase()).collect());
    let mut faults = packed.faults_in(config, &contents.config_name(), |_| true);
    let asset = |config: &str| AssetPath::from(config).sibling("assets/-");
    let (path, name) = (asset(contents.config_on_disk()), asset(&contents.config_name()));
    for text in Mentions::in_library(&game.path)?.beginning_with("../").collect::<BTreeSet<_>>() {
        if let Some(doubt) = packed.fault(text, &path, &name) {
            log::warn!("the game's code has \"{text}\": {doubt}");
        }
    }
    for (name, path) in contents.assets() {
        let bytes = texts::beginning(path)?;
        let doubts = match (texts::document(path, &bytes), texts::text(&bytes)) {
            (Some(doc), _) if doc.get("format").is_some() => {
                faults.extend(packed.faults_in(&doc, name, may_leave_assets));
                continue;
            }
            (Some(doc), _) => packed.faults_in(&doc, name, may_leave_assets),
            (_, Some(text)) => packed.faults_in_text(&text, path, name),
            _ => continue,
        };
        doubts.iter().for_each(|doubt| log::warn!("{doubt}"));
    }
    faults.iter().for_each(|fault| log::error!("{fault}"));
    if !faults.is_empty() {
        bail!("nothing was written, since the game would be short of files on another machine");
    }
    Ok(())
}
