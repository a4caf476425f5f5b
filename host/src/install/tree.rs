//! Listing a tree of source files. The build script uses this too.

use std::io;
use std::path::Path;

/// The paths of the files under a folder, from there, with `/` between their parts and in order.
pub fn files_under(folder: &Path) -> io::Result<Vec<String>> {
    let mut files = Vec::new();
    for entry in folder.read_dir()? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if !entry.path().is_dir() {
            files.push(name);
        } else if name != "target" {
            files.extend(files_under(&entry.path())?.iter().map(|file| format!("{name}/{file}")));
        }
    }
    files.sort();
    Ok(files)
}
