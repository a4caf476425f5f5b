//! The fonts installed on the machine. They are listed only when one is first needed.
//!
//! Machines differ in their fonts, so a recording has which face was found, and the sizes of the
//! labels that may show one.

use std::cmp::Reverse;

use copra::prelude::*;
use cosmic_text::fontdb::{self, Database, FaceInfo, Family, Stretch};
use cosmic_text::{Fallback, PlatformFallback};
use rustc_hash::{FxHashMap, FxHashSet};
use unicode_script::{Script, UnicodeScript};

use super::Style;
use super::language::{Language, is_cjk};
use super::presentation::{Form, form_in};

#[derive(Default)]
pub struct SystemFonts {
    allowed: bool,
    database: Option<Database>,
    /// What no face has.
    lacking: FxHashSet<(char, Form)>,
    /// The result of each search, by its name in a recording.
    found: FxHashMap<String, Option<FaceInfo>>,
    /// Whether a face has been found for a family, and for a character, here or in the recording.
    is_used_by_name: bool,
    is_used_as_fallback: bool,
}

/// Orders faces by how well they suit a style. Ties go by name, not by the order on disk.
fn style_distance(face: &FaceInfo, style: Style) -> impl Ord {
    (
        face.stretch != Stretch::Normal,
        (face.style != fontdb::Style::Normal) != style.italic,
        face.weight.0.abs_diff(style.weight().0),
        face.monospaced,
        Reverse(face.post_script_name.contains("Sans")),
        &face.post_script_name,
    )
}

fn suffix(style: Style) -> &'static str {
    ["", " bold", " italic", " bold italic"]
        [usize::from(style.bold) + 2 * usize::from(style.italic)]
}

fn is_of(face: &FaceInfo, family: &str) -> bool {
    face.families.iter().any(|(name, _)| name.eq_ignore_ascii_case(family))
}

fn has(database: &Database, face: &FaceInfo, character: char, form: Form) -> bool {
    database.with_face_data(face.id, |font, at| form_in(font, at, character)) == Some(Some(form))
}

impl SystemFonts {
    pub fn new(allowed: bool) -> Self {
        Self { allowed, ..Self::default() }
    }

    fn database(&mut self, cx: &Cx) -> &Database {
        self.database.get_or_insert_with(|| {
            let mut database = Database::new();
            if self.allowed {
                database.load_system_fonts();
            }
            cx.set_counter("system_faces", database.len() as f64);
            database
        })
    }

    pub fn family_names(&self) -> impl Iterator<Item = &String> {
        let faces = self.database.iter().flat_map(Database::faces);
        faces.flat_map(|face| &face.families).map(|(name, _)| name)
    }

    /// What `search` finds, or in a replay what it found then. It also says whether that was a face.
    fn search_once(
        &mut self,
        cx: &Cx,
        key: String,
        search: impl Fn(&mut Self) -> Option<FaceInfo>,
    ) -> (Option<FaceInfo>, bool) {
        if let Some(known) = self.found.get(&key) {
            return (known.clone(), false);
        }
        let mut live = None;
        let recorded = cx.from_outside(&key, || {
            live = search(self);
            Ok(Some(live.as_ref().map(|face| face.post_script_name.clone()).unwrap_or_default()))
        });
        let recorded = recorded.ok().flatten();
        let face = live.or_else(|| match recorded.as_deref() {
            // Copra 1.0 did not record it.
            None => search(self),
            Some("") => None,
            Some(name) => {
                let same = self.database(cx).faces().find(|it| it.post_script_name == name);
                same.cloned().or_else(|| search(self))
            }
        });
        self.found.insert(key, face.clone());
        (face, recorded.is_some_and(|name| !name.is_empty()))
    }

    /// The size that a text was measured at, or in a replay the recorded one if that may differ.
    pub fn repeatable_size(&self, cx: &Cx, text: &str, size: Vec2) -> Result<Vec2> {
        if !(self.is_used_by_name || self.is_used_as_fallback && !text.is_ascii()) {
            return Ok(size);
        }
        // As `f64`, the numbers are readable in a recording.
        let recorded = cx.from_outside("size", || Ok(Some(size.as_dvec2().to_array())))?;
        Ok(recorded.map_or(size, |[width, height]| vec2(width as f32, height as f32)))
    }

    /// The face of a family that best suits a style, or the face with this PostScript name.
    pub fn family(&mut self, cx: &Cx, name: &str, style: Style) -> Option<FaceInfo> {
        let key = format!("font.{name}{}", suffix(style));
        let (face, is_used) = self.search_once(cx, key, |it| it.search_family(cx, name, style));
        self.is_used_by_name |= is_used;
        face
    }

    fn search_family(&mut self, cx: &Cx, name: &str, style: Style) -> Option<FaceInfo> {
        let database = self.database(cx);
        // The machine's own choice for a generic name need not be installed.
        let generic =
            |family, [a, b, c]: [&'static str; 3]| vec![database.family_name(family), a, b, c];
        let families = match name {
            "sans-serif" => generic(&Family::SansSerif, ["Noto Sans", "DejaVu Sans", "Arial"]),
            "serif" => generic(&Family::Serif, ["Noto Serif", "DejaVu Serif", "Times New Roman"]),
            "monospace" => {
                generic(&Family::Monospace, ["Noto Sans Mono", "DejaVu Sans Mono", "Courier New"])
            }
            _ => vec![name],
        };
        let best = |family: &&str| {
            let faces = database.faces().filter(|face| is_of(face, family));
            faces.min_by_key(|face| style_distance(face, style))
        };
        let named =
            || database.faces().find(|face| face.post_script_name.eq_ignore_ascii_case(name));
        families.iter().find_map(best).or_else(named).cloned()
    }

    /// Whether a face that was found here has a character.
    pub fn has(&self, face: &FaceInfo, character: char, form: Form) -> bool {
        self.database.as_ref().is_some_and(|database| has(database, face, character, form))
    }

    /// A face that has the character: of the platform's usual families for its script, if it can be.
    pub fn covering(
        &mut self,
        cx: &Cx,
        character: char,
        form: Form,
        style: Style,
        language: &Language,
    ) -> Option<FaceInfo> {
        let (code, locale) = (u32::from(character), language.locale());
        let key = format!("font.U+{code:04X} {form:?} {locale}{}", suffix(style));
        let search = |it: &mut Self| it.search_covering(cx, character, form, style, language);
        let (face, is_used) = self.search_once(cx, key, search);
        self.is_used_as_fallback |= is_used;
        face
    }

    fn search_covering(
        &mut self,
        cx: &Cx,
        character: char,
        form: Form,
        style: Style,
        language: &Language,
    ) -> Option<FaceInfo> {
        if self.lacking.contains(&(character, form)) {
            return None;
        }
        let database = self.database(cx);
        // Full-width punctuation has no script, and differs by language as Han characters do.
        let is_han =
            language.uses_han() && is_cjk(character) && character.script() == Script::Common;
        let script = if is_han { Script::Han } else { character.script() };
        let usual = PlatformFallback.script_fallback(script, language.locale());
        let usual = || usual.iter().chain(PlatformFallback.common_fallback());
        let mut faces: Vec<_> = database.faces().collect();
        faces.sort_by_cached_key(|&face| {
            let rank = usual().position(|family| is_of(face, family)).unwrap_or(usize::MAX);
            (rank, style_distance(face, style))
        });
        let found = faces.into_iter().find(|face| has(database, face, character, form)).cloned();
        if found.is_none() {
            self.lacking.insert((character, form));
        }
        found
    }
}
