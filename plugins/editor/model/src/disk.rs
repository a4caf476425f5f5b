//! Reading, listing and replacing the project's files.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::time::SystemTime;

use copra_reflect::Draft;

/// The largest file that is read as text.
pub const MOST_BYTES: u64 = 256 << 20;

/// What changes when a file is written.
pub type Stamp = Option<(Option<SystemTime>, u64)>;

pub fn stamp(path: &Path) -> Stamp {
    fs::metadata(path).ok().map(|about| (about.modified().ok(), about.len()))
}

/// A file's bytes, or nothing if it is not there.
pub fn read(path: &Path) -> io::Result<Option<Vec<u8>>> {
    match fs::metadata(path) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(None)
        }
        Err(error) => Err(error),
        Ok(about) if !about.is_file() => Err(io::Error::other("it is not a file")),
        Ok(about) if about.len() > MOST_BYTES => Err(io::Error::other("it is over 256 MiB")),
        Ok(_) => fs::read(path).map(Some),
    }
}

/// Writes a file's next version beside it, with the same permissions. A link stays a link.
pub fn draft(path: &Path, bytes: &[u8]) -> io::Result<Draft> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let permissions = fs::metadata(&path).ok().map(|about| about.permissions());
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::other("the file is read-only"));
    }
    let mut draft = Draft::of(&path)?;
    draft.file.write_all(bytes)?;
    // Some file systems report that they are full only now.
    draft.file.sync_all()?;
    // Not every file system has permissions.
    permissions.into_iter().for_each(|it| drop(draft.file.set_permissions(it)));
    Ok(draft)
}

/// Replaces a file whole, or leaves it as it was.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    draft(path, bytes)?.finish()
}

/// A file's path as the disk spells it. The engine finds a file despite the wrong letter case.
pub fn spelling(root: &Path, file: &str) -> String {
    let step = |found: String, part: &str| {
        let names = root.join(&found).read_dir().ok()?.flatten();
        let mut names = names.filter_map(|entry| entry.file_name().into_string().ok());
        let name = match part {
            ".." => part.to_owned(),
            _ => names.find(|name| name.to_lowercase() == part.to_lowercase())?,
        };
        Some(if found.is_empty() { name } else { format!("{found}/{name}") })
    };
    let other = || file.split('/').try_fold(String::new(), step);
    (!root.join(file).exists()).then(other).flatten().unwrap_or_else(|| file.to_owned())
}

/// The files and the folders of a project, in order, without hidden ones and what is built.
pub fn list(root: &Path) -> (Vec<String>, Vec<String>) {
    let (mut files, mut folders, mut waiting) = (Vec::new(), Vec::new(), vec![String::new()]);
    while let Some(folder) = waiting.pop() {
        for entry in root.join(&folder).read_dir().into_iter().flatten().flatten() {
            let Ok(name) = entry.file_name().into_string() else { continue };
            let path = format!("{folder}{name}");
            if name.starts_with('.') || name == "node_modules" || path == "target" {
                continue;
            }
            // A link to a folder is not followed, since it may lead in a circle.
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                waiting.push(format!("{path}/"));
                folders.push(path);
            } else if entry.path().is_file() {
                files.push(path);
            }
        }
    }
    files.sort();
    folders.sort();
    (files, folders)
}
