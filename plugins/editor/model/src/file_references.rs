//! Finding the paths in files and values, and keeping them right when files move.
//!
//! A game's own components and scripts hold paths as plain text, so no schema tells them all. A text
//! is taken for a path if it leads to a file, unless its key says that it is something else.

use std::ops::Range;
use std::path::Path;
use std::rc::Rc;

use copra_reflect::Value;
use rustc_hash::FxHashMap;

use crate::binary_paths::{self, PLIST_KEYS};
use crate::disk;
use crate::patch::Patch;
use crate::paths::{beneath, dense_versions, extension, folder_of, name_of};
use crate::paths::{relative_path, resolve_path};
use crate::splice::{Splice, apply};
use crate::syntax::{Format, Syntax};
use crate::value::text_of;

/// Whether a text under a key may be a path. A `value` is for the `property` that is beside it.
fn may_be_path(key: &str, property: &str, text: &str) -> bool {
    let key = if key == "value" { property } else { key };
    match key.rsplit(['.', '/']).next().unwrap_or(key) {
        "text" | "name" | "type" | "title" | "event" | "placeholder" | "property" | "node" => false,
        "folders" => true,
        key if ["frame", "frames", "animation"].iter().any(|it| key.ends_with(it)) => {
            text.contains('#')
        }
        _ => text.contains(['.', '/']) && !text.ends_with(['.', '/']),
    }
}

/// Splits `heroes.plist#walk` before its `#`.
fn split_part(text: &str) -> (&str, &str) {
    text.split_at(text.find('#').filter(|&at| text[..at].contains('.')).unwrap_or(text.len()))
}

fn is_relative(path: &str) -> bool {
    !path.is_empty() && !path.starts_with(['/', '\\']) && !path.contains(':')
}

/// Makes the paths in the value of `key`, which was written in one file, right for another.
pub fn rebase(root: &Path, value: &mut Value, key: &str, from_file: &str, to_file: &str) {
    fn visit(value: &mut Value, key: &str, property: &str, change: &dyn Fn(&mut String)) {
        let own = value.get("property").and_then(text_of).map(str::to_owned);
        match value {
            Value::Text(text) if may_be_path(key, property, text) => change(text),
            Value::List(items) => items.iter_mut().for_each(|it| visit(it, key, property, change)),
            Value::Record(entries) => {
                let property = own.as_deref().unwrap_or(property);
                entries.iter_mut().for_each(|(key, it)| visit(it, key, property, change));
            }
            _ => {}
        }
    }
    let change = |text: &mut String| {
        let (path, part) = split_part(text);
        let file = disk::spelling(root, &resolve_path(from_file, path));
        let is_there = |file: &String| root.join(file).is_file();
        if is_relative(path) && (is_there(&file) || dense_versions(&file).iter().any(is_there)) {
            *text = relative_path(to_file, &file) + part;
        }
    };
    if folder_of(from_file) != folder_of(to_file) {
        visit(value, key, "", &change);
    }
}

/// The string literals of a script, without their quotes.
fn literals(text: &str, quotes: &[u8]) -> Vec<Range<usize>> {
    let (bytes, mut found, mut at) = (text.as_bytes(), Vec::new(), 0);
    let past =
        |at: usize, end: &str| text[at..].find(end).map_or(text.len(), |it| at + it + end.len());
    while at < bytes.len() {
        at = match bytes[at..] {
            [b'/', b'/', ..] => past(at, "\n"),
            [b'/', b'*', ..] => past(at + 2, "*/"),
            [b'\'', b'"', b'\'', ..] => at + 3,
            [quote, ..] if quotes.contains(&quote) => {
                let mut end = at + 1;
                let goes_on = |byte: u8| byte != quote && (byte != b'\n' || quote == b'`');
                while end < bytes.len() && goes_on(bytes[end]) {
                    end += if bytes[end] == b'\\' { 2 } else { 1 };
                }
                found.extend((bytes.get(end) == Some(&quote)).then_some(at + 1..end));
                end + 1
            }
            _ => at + 1,
        };
    }
    found
}

/// The texts of a map, a tile set, a font or a property list that may be paths.
fn markup_texts(text: &str) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    for name in [" source=", " template=", " file=", " value="] {
        for (at, _) in text.match_indices(name) {
            let start = at + name.len();
            found.extend(match text[start..].chars().next() {
                Some(quote @ ('"' | '\'')) => {
                    text[start + 1..].find(quote).map(|length| start + 1..start + 1 + length)
                }
                _ => text[start..].find(char::is_whitespace).map(|length| start..start + length),
            });
        }
    }
    for key in PLIST_KEYS {
        for (at, _) in text.match_indices(&format!("<key>{key}</key>")) {
            let end = text[at + 1..].find("<key>").map_or(text.len(), |it| at + 1 + it);
            for (inner, tag) in text[at..end].match_indices("<string>") {
                let start = at + inner + tag.len();
                found.extend(text[start..].find('<').map(|length| start..start + length));
            }
        }
    }
    found.sort_by_key(|range| range.start);
    found
}

const ENTITIES: [(&str, &str); 5] =
    [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("\"", "&quot;"), ("'", "&apos;")];
const SCRIPTS: [&str; 5] = ["ts", "js", "mts", "mjs", "rs"];
const MARKUP: [&str; 6] = ["tmx", "tsx", "tx", "plist", "fnt", "xml"];

pub fn may_have_paths(file: &str) -> bool {
    let extension = &*extension(file);
    Format::of(file).is_some() || SCRIPTS.contains(&extension) || MARKUP.contains(&extension)
}

/// Files or folders that are about to move.
pub struct Moves<'a> {
    pairs: &'a [(String, String)],
    asset_folders: Vec<String>,
    /// Each file and folder by its path in lower case, since the engine ignores case.
    known: FxHashMap<String, String>,
}

impl<'a> Moves<'a> {
    pub fn new(pairs: &'a [(String, String)], asset_folders: Vec<String>, all: &[String]) -> Self {
        // A file that is there only for dense screens is named without its mark.
        let plain = all.iter().map(|path| path.replace("@2x.", ".").replace("-hd.", "."));
        let known = plain.chain(all.iter().cloned()).map(|path| (path.to_lowercase(), path));
        Self { pairs, asset_folders, known: known.collect() }
    }

    /// Where a file will be.
    pub fn moved(&self, path: &str) -> String {
        let moved = |(from, to): &(String, String)| Some(format!("{to}{}", beneath(path, from)?));
        self.pairs.iter().find_map(moved).unwrap_or_else(|| path.to_owned())
    }

    /// What a path that starts from one file must become, if it leads to anything.
    fn starting_at(&self, file: &str, path: &str) -> Option<String> {
        let target = self.known.get(&resolve_path(file, path).to_lowercase())?;
        let (file, new) = (self.moved(file), self.moved(target));
        let is_right = resolve_path(&file, path).to_lowercase() == new.to_lowercase()
            && name_of(target) == name_of(&new);
        Some(if is_right { path.to_owned() } else { relative_path(&file, &new) })
    }

    fn among_assets(&self, path: &str) -> Option<String> {
        self.asset_folders.iter().find_map(|folder| self.starting_at(&format!("{folder}/-"), path))
    }

    fn in_data(&self, file: &str, text: &str) -> Option<String> {
        let (path, part) = Some(split_part(text)).filter(|(path, _)| is_relative(path))?;
        Some(self.starting_at(file, path).or_else(|| self.among_assets(path))? + part)
    }

    /// What a path in a map, an atlas or a font must become, if it must change.
    fn in_markup(&self, file: &str, old: &str) -> Option<String> {
        // An atlas may give the folder that its image had when it was packed.
        let beside = || {
            let name = Some(name_of(old)).filter(|_| extension(file) == "plist")?;
            self.starting_at(file, name).filter(|new| new != name)
        };
        let new = self.in_data(file, old).or_else(beside);
        new.filter(|new| new != old && may_be_path("", "", old))
    }

    /// A binary file as it must be after the moves. None if it is damaged.
    pub fn rewrite_binary(&self, file: &str, bytes: &[u8]) -> Option<Vec<u8>> {
        binary_paths::rewrite(bytes, |path| self.in_markup(file, path))
    }

    /// The image of an atlas that names none and finds it by its own name, if the moves part them.
    pub fn parted_image(&self, file: &str, bytes: &[u8]) -> Option<&str> {
        let image_of =
            |atlas: &str| Some(format!("{}.png", atlas.rsplit_once('.')?.0).to_lowercase());
        let image = self.known.get(&image_of(file)?).filter(|_| extension(file) == "plist")?;
        let is_parted = image_of(&self.moved(file))? != self.moved(image).to_lowercase();
        let has = |word: &[u8]| bytes.windows(word.len()).any(|it| it == word);
        (is_parted && has(b"frames") && !has(b"animations") && !has(b"extureFileName"))
            .then_some(image)
    }

    /// An image rule of the config matches the end of a path.
    fn in_pattern(&self, pattern: &str) -> Option<String> {
        let (fixed, rest) = match pattern.find(['*', '?']) {
            Some(wild) => pattern.split_at(pattern[..wild].rfind('/')?),
            None => (pattern, ""),
        };
        let ending = format!("/{}", fixed.to_lowercase());
        let mut matching = self.known.iter().filter(|(lower, _)| lower.ends_with(&ending));
        let new = self.moved(matching.next().filter(|_| matching.next().is_none())?.1);
        let parts: Vec<_> = new.split('/').collect();
        let kept = parts.len().saturating_sub(fixed.split('/').count());
        Some(parts[kept..].join("/") + rest)
    }

    /// `before` is the script up to the literal's quote.
    fn in_script(&self, file: &str, before: &str, text: &str) -> Option<String> {
        let callee = before.trim_end_matches(['(', ' ', ':', '=']).chars().rev().take(12);
        let callee =
            callee.collect::<Vec<_>>().into_iter().rev().collect::<String>().to_lowercase();
        if text.starts_with("./") || text.starts_with("../") {
            // An import may leave the extension out, or give that of the compiled file.
            let stem = text.strip_suffix(".js").unwrap_or(text);
            let imported = |ending: &str| {
                let new = self.starting_at(file, &format!("{stem}{ending}"))?;
                Some(format!("{}{}", new.strip_suffix(ending)?, &text[stem.len()..]))
            };
            let found = [".ts", ".js"].into_iter().find_map(imported);
            let found = found.or_else(|| self.starting_at(file, text));
            let dotted = |new: String| if new.starts_with('.') { new } else { format!("./{new}") };
            return found.map(dotted).or_else(|| self.among_assets(text));
        }
        let (path, rest) = match text.find(['{', '$']) {
            Some(blank) if !text[..blank].contains('#') => text.split_at(text[..blank].rfind('/')?),
            _ if callee.ends_with("assets") => (text, ""),
            _ if callee.ends_with("frame") && !text.contains('#') => return None,
            _ => Some(split_part(text)).filter(|(path, _)| path.contains(['.', '/']))?,
        };
        Some(self.among_assets(Some(path).filter(|path| is_relative(path))?)? + rest)
    }

    fn in_document(&self, file: &str, syntax: &Syntax) -> Vec<Splice> {
        let mut patch = Patch::new(syntax);
        for (id, text) in syntax.ids().filter_map(|id| Some((id, syntax.string(id)?))) {
            let keyed = syntax.ancestry(id).find(|&it| !syntax.raw_key(it).is_empty());
            let key = keyed.map(|it| syntax.key(it)).unwrap_or_default();
            let mut around =
                syntax.ancestry(id).filter(|&it| key == "value" && syntax.is_table(it));
            let property = around.find_map(|it| syntax.string_at(it, "property"));
            let new = match &*key {
                "files" if name_of(file) == "config.toml" => self.in_pattern(&text),
                _ if !may_be_path(&key, &property.unwrap_or_default(), &text) => None,
                _ => self.in_data(file, &text),
            };
            new.into_iter().for_each(|new| patch.update(id, &Value::Text(new)));
        }
        patch.finish()
    }

    /// A file's text with its paths as they must be after the moves.
    pub fn rewrite(&self, file: &str, text: &Rc<String>) -> Option<String> {
        let splice = |range: Range<usize>, new: String| {
            let old = text[range.clone()].to_owned();
            (old != new).then_some(Splice { at: range.start, old, new })
        };
        let escaped = |range: &Range<usize>, new: String| match &text[range.start - 1..range.start]
        {
            "`" => new.replace('`', "\\`"),
            quote => new.replace(quote, &format!("\\{quote}")),
        };
        let quoted = |quotes, change: &dyn Fn(&Range<usize>) -> Option<String>| -> Vec<_> {
            let plain =
                literals(text, quotes).into_iter().filter(|it| !text[it.clone()].contains('\\'));
            plain.filter_map(|it| splice(it.clone(), escaped(&it, change(&it)?))).collect()
        };
        let extension = &*extension(file);
        let splices = match Format::of(file).map(|format| Syntax::parse(text, format)) {
            Some(Ok(syntax)) => self.in_document(file, &syntax),
            Some(Err(_)) => quoted(b"\"", &|range| {
                let text = Some(&text[range.clone()]).filter(|it| may_be_path("", "", it))?;
                self.in_data(file, text)
            }),
            None if SCRIPTS.contains(&extension) => {
                quoted(if extension == "rs" { b"\"" } else { b"\"'`" }, &|range| {
                    self.in_script(file, &text[..range.start - 1], &text[range.clone()])
                })
            }
            None if MARKUP.contains(&extension) => {
                let entities = if text.trim_start().starts_with('<') { &ENTITIES[..] } else { &[] };
                let change = |range: Range<usize>| {
                    let raw = text[range.clone()].to_owned();
                    let old =
                        entities.iter().rev().fold(raw, |it, (sign, name)| it.replace(name, sign));
                    let new = self.in_markup(file, &old)?;
                    splice(
                        range,
                        entities.iter().fold(new, |it, (sign, name)| it.replace(sign, name)),
                    )
                };
                markup_texts(text).into_iter().filter_map(change).collect()
            }
            None => Vec::new(),
        };
        apply(text, &splices).filter(|_| !splices.is_empty())
    }
}
