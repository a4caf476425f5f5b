//! One program serves many parsers, so that their dependencies are linked once.

use std::sync::OnceLock;

pub type Parser = fn(&[u8]);

/// The parser that `$COPRA_PARSER` names.
pub fn chosen(parsers: &[(&str, Parser)]) -> Parser {
    static CHOSEN: OnceLock<Parser> = OnceLock::new();
    *CHOSEN.get_or_init(|| {
        let name = std::env::var("COPRA_PARSER").unwrap_or_default();
        let found = parsers.iter().find(|(known, _)| *known == name);
        found.expect("COPRA_PARSER names one of this program's parsers; use scripts/fuzz").1
    })
}
