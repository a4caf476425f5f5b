//! What the fuzz programs share. `scripts/fuzz` runs them.
//!
//! No input may make a parser panic, hang or take much memory, and what a parser accepts must come
//! back the same when it is written and read again.

use std::sync::OnceLock;

use copra::{Loader, Source};

pub type Parser = fn(&[u8]);

/// The parser that `$COPRA_PARSER` names. A program has several, so that they are linked once.
pub fn chosen(parsers: &[(&str, Parser)]) -> Parser {
    static CHOSEN: OnceLock<Parser> = OnceLock::new();
    *CHOSEN.get_or_init(|| {
        let name = std::env::var("COPRA_PARSER").unwrap_or_default();
        let found = parsers.iter().find(|(known, _)| *known == name);
        found.expect("COPRA_PARSER names one of this program's parsers; use scripts/fuzz").1
    })
}

/// Gives a parser each file that the command line names.
pub fn run_on_files(parser: Parser) {
    let files: Vec<_> = std::env::args().skip(1).collect();
    assert!(!files.is_empty(), "no input was named; use scripts/fuzz");
    for file in files {
        eprintln!("Running: {file}");
        parser(&std::fs::read(file).expect("a readable input"));
    }
}

/// Runs a loader as far as it goes without a host.
pub fn load<L: Loader>(bytes: &[u8]) {
    L::recognises(bytes);
    let _ = L::decode(&mut Source::new("folder/file", bytes));
}

/// The entry point of a program that has these parsers.
#[macro_export]
macro_rules! main {
    ($($name:literal => $parser:expr),+ $(,)?) => {
        const PARSERS: &[(&str, $crate::Parser)] = &[$(($name, $parser)),+];

        #[cfg(feature = "libfuzzer")]
        libfuzzer_sys::fuzz_target!(|bytes: &[u8]| $crate::chosen(PARSERS)(bytes));

        #[cfg(not(feature = "libfuzzer"))]
        fn main() {
            $crate::run_on_files($crate::chosen(PARSERS));
        }
    };
}
