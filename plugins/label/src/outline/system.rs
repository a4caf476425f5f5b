//! The fonts installed on the machine. They are listed only when one is first needed.

use std::cmp::Reverse;

use copra::prelude::*;
use cosmic_text::fontdb::{self, Database, FaceInfo, Family, Stretch};
use cosmic_text::{Fallback, PlatformFallback};
use rustc_hash::FxHashSet;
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

    /// The face of a family that best suits a style, or the face with this PostScript name.
    pub fn family(&mut self, cx: &Cx, name: &str, style: Style) -> Option<FaceInfo> {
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
