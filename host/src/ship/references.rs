//! Finding files that the game's files name, and that the bundle would be without.

use std::collections::BTreeSet;
use std::path::Path;

use copra::{AssetPath, Result};
use copra_core::document::Doc;
use copra_core::files::Files;
use copra_player::desktop::Disk;
use copra_player::paths::shown;
use memchr::memmem;

use super::contents::Contents;
use crate::tools::texts;
use crate::tools::{Inventory, Problem};

const LONGEST_PATH: usize = 1024;

pub fn not_packed(path: &str) -> String {
    format!(
        "{} would not be in the bundle; move it into the assets, or name its folder in \
         assets.folders in the game's config.toml",
        shown(path)
    )
}

fn is_absolute(text: &str) -> String {
    format!("{text} is an absolute path; make it relative")
}

/// The names in the bundle, in lower case.
struct Packed(BTreeSet<String>);

/// A file that a path leads to on disk but not in the bundle, and what to say of it.
type Fault = (AssetPath, String);

impl Packed {
    /// What is wrong if `text` leads to a file from `path` on disk, but to none from `name` in the
    /// bundle.
    fn fault(&self, text: &str, path: &AssetPath, name: &str) -> Option<Fault> {
        if path.is_empty() || text.len() > LONGEST_PATH || !text.contains(['.', '/', '\\']) {
            return None;
        }
        [text, text.split('#').next()?].into_iter().find_map(|text| {
            let wanted = path.sibling(text);
            let file =
                Files::new(&Disk, vec![wanted.sibling(".")]).locate(&wanted, Some(1)).ok()?.path;
            let inside = AssetPath::from(name).sibling(text).sibling(file.file_name());
            if !Path::new(&*file).is_file() || self.0.contains(&inside.to_lowercase()) {
                return None;
            }
            let message =
                if wanted == name_alone(text) { is_absolute(text) } else { not_packed(&file) };
            Some((file, message))
        })
    }

    fn faults_in(&self, doc: &Doc, name: &str, is_doubtful: fn(&str) -> bool) -> Vec<Fault> {
        let fault = |(_, text, Doc { origin, .. }): (_, &str, &Doc)| {
            let (file, message) = self.fault(text, &origin.source.path, name)?;
            Some((file, format!("{origin}: {message}")))
        };
        texts::leaves(doc)
            .into_iter()
            .filter(|(_, text, _)| is_doubtful(text))
            .filter_map(fault)
            .collect()
    }

    /// The same for any text format, such as XML.
    fn faults_in_text(&self, text: &str, path: &AssetPath, name: &str) -> Vec<Fault> {
        let fault = |(piece, line)| {
            let (file, message) = self.fault(piece, path, name)?;
            Some((file, format!("{}:{line}: {message}", shown(&**path))))
        };
        texts::pieces(text).filter(|(piece, _)| may_leave_assets(piece)).filter_map(fault).collect()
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

/// Each text in a library that begins with `../` and may be a file's path. Strings lie end to end,
/// so it may end anywhere in its extension.
fn paths_upward(code: &[u8]) -> BTreeSet<&str> {
    const LONGEST: usize = 256;
    const LONGEST_EXTENSION: usize = 8;
    let starts = memmem::find_iter(code, "../").filter(|&start| !code[..start].ends_with(b"/"));
    let texts = starts.flat_map(|start| {
        let text = code[start..code.len().min(start + LONGEST)].utf8_chunks().next();
        let text = text.and_then(|text| text.valid().split(char::is_control).next());
        let text = text.unwrap_or_default();
        text.match_indices('.').flat_map(move |(dot, _)| {
            let letters = text[dot + 1..].bytes().take_while(u8::is_ascii_alphanumeric).count();
            (1..=letters.min(LONGEST_EXTENSION)).map(move |length| &text[..=dot + length])
        })
    });
    texts.collect()
}

/// What looks like a path in code may be a mere note, or the place of a file to write.
fn warn_of_code(packed: &Packed, contents: &Contents, code: &[u8]) {
    let asset = |config: &str| AssetPath::from(config).sibling("assets/-");
    let (path, name) = (asset(contents.config_on_disk()), asset(&contents.config_name()));
    for text in paths_upward(code) {
        if let Some((_, doubt)) = packed.fault(text, &path, &name) {
            log::warn!("the game's code has \"{text}\": {doubt}");
        }
    }
}

/// Such a path is fatal only if the game leads to it, and it is in the config, a scene or a prefab, or
/// a loader has followed it. Any other may be a note, such as where an editor exports a map to.
pub fn problems(config: &Doc, contents: &Contents, inventory: &Inventory) -> Result<Vec<Problem>> {
    let packed = Packed(contents.assets().map(|(name, _)| name.to_lowercase()).collect());
    warn_of_code(&packed, contents, &inventory.code);
    let in_config = packed.faults_in(config, &contents.config_name(), |_| true).into_iter();
    let mut problems: Vec<_> =
        in_config.map(|(_, message)| Problem { message, is_fatal: true }).collect();
    let read: BTreeSet<_> = inventory.files.iter().flat_map(|file| &file.reads).collect();
    let mut told = BTreeSet::new();
    for (name, path) in contents.assets() {
        let (bytes, Some(file)) = (texts::beginning(path)?, inventory.find(path)) else { continue };
        let doc = texts::document(path, &bytes);
        let faults = match (&doc, texts::text(&bytes)) {
            (Some(doc), _) => packed.faults_in(doc, name, may_leave_assets),
            (_, Some(text)) => packed.faults_in_text(&text, path, name),
            _ => (inventory.files[file].reads.iter())
                .filter(|read| memmem::find(&bytes, read.as_bytes()).is_some())
                .map(|read| (read.clone(), format!("{}: {}", shown(&**path), is_absolute(read))))
                .collect(),
        };
        let is_scene_file = doc.is_some_and(|doc| doc.get("format").is_some());
        for (target, message) in faults {
            let is_fatal = (is_scene_file || read.contains(&target)) && inventory.is_named(file);
            told.insert((target, is_fatal));
            problems.push(Problem { message, is_fatal });
        }
    }
    // A format may be binary, or spell a path in a way of its own.
    for (number, file) in inventory.files.iter().enumerate() {
        for left in file.reads.iter().filter(|read| inventory.find(read).is_none()) {
            let is_fatal = inventory.is_named(number);
            if !told.contains(&(left.clone(), true)) && told.insert((left.clone(), is_fatal)) {
                let message = format!("{}: {}", shown(&*file.path), not_packed(left));
                problems.push(Problem { message, is_fatal });
            }
        }
    }
    Ok(problems)
}
