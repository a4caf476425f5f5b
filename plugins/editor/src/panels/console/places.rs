//! Finding the file and line that a message names.

use std::path::Path;

#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    /// Relative to the project.
    pub file: String,
    pub line: usize,
}

/// Cargo names a file from its workspace, which may be a folder above the project.
fn in_project(root: &Path, path: &str) -> Option<String> {
    let file = root.ancestors().map(|folder| folder.join(path)).find(|file| file.is_file())?;
    Some(file.strip_prefix(root).ok()?.to_str()?.replace('\\', "/"))
}

/// The first `FILE:LINE` in a text that is a file of the project. Its name may have spaces.
pub fn place_in(root: &Path, text: &str) -> Option<Place> {
    /// A path has no more words than this.
    const MOST_WORDS: usize = 8;
    text.match_indices(':').find_map(|(colon, _)| {
        let (before, after) = (&text[..colon], &text[colon + 1..]);
        let line = after.split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok()?;
        let extension = before.rsplit_once('.')?.1;
        extension.chars().all(|letter| letter.is_ascii_alphabetic()).then_some(())?;
        let starts = before.rmatch_indices([' ', '(', '"', '\n']).map(|(at, _)| at + 1).chain([0]);
        let file = starts
            .take(MOST_WORDS)
            .filter_map(|start| in_project(root, &before[start..]))
            .last()?;
        Some(Place { file, line })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_is_found_in_the_messages_of_the_engine_of_scripts_and_of_cargo() {
        let workspace = tempfile::tempdir().unwrap();
        let root = workspace.path().join("games/pong");
        std::fs::create_dir_all(root.join("src")).unwrap();
        for file in ["src/lib.rs", "level 1.toml", "1.toml", "a.ts"] {
            std::fs::write(root.join(file), "").unwrap();
        }
        let place = |text: &str| place_in(&root, text).map(|it| format!("{}@{}", it.file, it.line));
        assert_eq!(place("level 1.toml:14: no component type").unwrap(), "level 1.toml@14");
        assert_eq!(place("at 12:30 in gone.ts:3\n    at jump (a.ts:7:2)").unwrap(), "a.ts@7");
        assert_eq!(place("error\n  --> games/pong/src/lib.rs:3:5").unwrap(), "src/lib.rs@3");
        assert_eq!(place("nothing: here"), None);
    }
}
