//! The words in a game's scripts, any of which may name something that a plugin provides.

use std::collections::BTreeSet;

/// What the runtime adds to a name that is taken, as in `ScreenComponent`.
const KINDS: [&str; 3] = ["Component", "Action", "Interface"];

pub struct ScriptWords {
    all: BTreeSet<String>,
    /// Without those that only ever have a `(` after them, such as the method in `node.translate(..)`.
    uncalled: BTreeSet<String>,
}

/// The same for `motion_streak`, `MotionStreak` and `motionStreak`.
fn letters(word: &str) -> String {
    word.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn is_gap(letter: char) -> bool {
    !letter.is_alphanumeric() && !"_-".contains(letter)
}

/// Each piece is a word and the letter that ends it.
fn names<'a>(pieces: impl Iterator<Item = &'a str>) -> BTreeSet<String> {
    let words: BTreeSet<_> = pieces.map(|piece| piece.trim_end_matches(is_gap)).collect();
    let stems = words.iter().flat_map(|word| KINDS.map(|kind| word.strip_suffix(kind))).flatten();
    words.iter().copied().chain(stems).map(letters).filter(|it| !it.is_empty()).collect()
}

impl ScriptWords {
    pub fn of(code: &str) -> Self {
        let pieces = code.split_inclusive(is_gap);
        Self { all: names(pieces.clone()), uncalled: names(pieces.filter(|it| !it.ends_with('('))) }
    }

    pub fn has(&self, name: &str) -> bool {
        self.all.contains(&letters(name))
    }

    /// Whether it has the name other than as a function's, which a component type's never is.
    pub fn has_uncalled(&self, name: &str) -> bool {
        self.uncalled.contains(&letters(name))
    }

    /// Whether it has the name that scripts know an interface by: `inputActions` for
    /// `copra.input-actions/1`, and `wind2` for `example.wind/2`. The id itself has the name too.
    pub fn has_interface(&self, id: &str) -> bool {
        let name = id.rsplit('.').next().unwrap_or(id);
        self.has(name) || name.split_once('/').is_some_and(|(name, _)| self.has(name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_found_however_scripts_spell_it() {
        let words = ScriptWords::of(
            "import { MotionStreak, ScreenComponent, rain2 } from \"copra\";
             inputActions.down(\"tile_layer\", getInterface(\"a.b.wind/1\"), -pin, myBody);",
        );
        assert!(["motion_streak", "screen", "tile_layer", "pin"].iter().all(|it| words.has(it)));
        let ids = ["copra.input-actions/1", "a.b.wind/1", "a.rain/2"];
        assert!(ids.iter().all(|id| words.has_interface(id)));
        assert!(!words.has("body") && !words.has("tile") && !words.has_interface("copra.audio/1"));
    }

    #[test]
    fn a_call_is_told_from_any_other_use() {
        let words = ScriptWords::of("node.translate(mask(1)); add(Mask, \"label\")");
        assert!(words.has("translate") && !words.has_uncalled("translate"));
        assert!(words.has_uncalled("mask") && words.has_uncalled("label"));
    }
}
