//! The glyphs that a font has for one language alone, which its `locl` feature chooses.
//!
//! cosmic-text cannot tell its shaper of a language. So each character is shaped by itself, with
//! the language and without, and the difference is applied to what cosmic-text made.

use cosmic_text::Font;
use harfrust::{Direction, Script, ShapePlan, UnicodeBuffer, script};
use rustc_hash::FxHashMap;
use swash::tag_from_bytes;

use super::language::Language;

#[derive(Clone, Copy)]
pub struct Substitution {
    pub from: u32,
    pub to: u32,
    /// What the advance grows by, in ems.
    pub growth: f32,
}

pub struct LocalForms {
    language: harfrust::Language,
    uses_han: bool,
    /// For each script, the plan without the language and the plan with it.
    plans: Vec<(Script, [ShapePlan; 2])>,
    known: FxHashMap<char, Option<Substitution>>,
}

impl LocalForms {
    pub fn new(font: &Font, language: &Language) -> Option<Self> {
        let (tag, uses_han) = (language.tag.clone()?, language.uses_han());
        let table = font.as_swash().table(tag_from_bytes(b"GSUB"))?;
        let (plans, known) = Default::default();
        let has_forms = table.windows(4).any(|bytes| bytes == b"locl");
        has_forms.then_some(Self { language: tag, uses_han, plans, known })
    }

    pub fn of(&mut self, font: &Font, character: char) -> Option<Substitution> {
        // The letters of Arabic and the Indic scripts, which lie between, are not shaped singly.
        if !matches!(character, '\u{a1}'..='\u{52f}' | '\u{2000}'..) {
            return None;
        }
        if let Some(&known) = self.known.get(&character) {
            return known;
        }
        let found = self.find(font, character);
        self.known.insert(character, found);
        found
    }

    fn find(&mut self, font: &Font, character: char) -> Option<Substitution> {
        let (shaper, direction) = (font.shaper(), Direction::LeftToRight);
        let buffer = || {
            let mut buffer = UnicodeBuffer::new();
            buffer.add(character, 0);
            buffer.set_direction(direction);
            buffer.guess_segment_properties();
            // Punctuation has no script of its own.
            if buffer.script() == script::UNKNOWN {
                buffer.set_script(if self.uses_han { script::HAN } else { script::LATIN });
            }
            buffer
        };
        let script = buffer().script();
        if self.plans.iter().all(|(known, _)| *known != script) {
            let plan = |language| ShapePlan::new(shaper, direction, Some(script), language, &[]);
            self.plans.push((script, [None, Some(&self.language)].map(plan)));
        }
        let (_, plans) = self.plans.iter().find(|(known, _)| *known == script)?;
        let [plain, local] = plans.each_ref().map(|plan| {
            let shaped = shaper.shape_with_plan(plan, buffer(), &[]);
            let ([glyph], [position]) = (shaped.glyph_infos(), shaped.glyph_positions()) else {
                return None;
            };
            Some((glyph.glyph_id, position.x_advance as f32 / shaper.units_per_em() as f32))
        });
        let ((_, before), (to, after)) = plain.zip(local)?;
        let from = font.as_swash().charmap().map(character).into();
        (from != to).then_some(Substitution { from, to, growth: after - before })
    }
}
