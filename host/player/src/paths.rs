//! Paths as text, for messages and for files that are written.

use std::ffi::OsStr;
use std::fs::File;
use std::io::Write;
use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};
use std::sync::LazyLock;

use copra::{AssetPath, Context, Draft, Result, bail};

/// A path as a person would type it: from the working directory, if it is inside that, and
/// with `/` on every system, as in asset paths.
pub fn shown(path: impl AsRef<Path>) -> String {
    let (path, here) = (path.as_ref(), std::env::current_dir().unwrap_or_default());
    let inside = path.strip_prefix(&here).ok().filter(|rest| !rest.as_os_str().is_empty());
    let text = inside.filter(|_| here.parent().is_some()).unwrap_or(path).to_string_lossy();
    text.replace(MAIN_SEPARATOR, "/")
}

/// The running executable. It is cached, because the system cannot find it once it has been replaced.
pub fn executable() -> Result<PathBuf> {
    static PATH: LazyLock<Result<PathBuf>> = LazyLock::new(|| {
        let executable = std::env::current_exe().and_then(real);
        executable.context("cannot tell where this program is")
    });
    PATH.clone()
}

/// An absolute path without links. On Windows it is not of the `\\?\` form where that can be
/// avoided, since cargo and linkers refuse those, and they equal no other spelling of the path.
pub fn real(path: impl AsRef<Path>) -> std::io::Result<PathBuf> {
    dunce::canonicalize(path)
}

/// An absolute path with its names in the letter case that the disk has them in. Where the system
/// ignores case, one file would otherwise go by many paths, and be loaded once for each.
pub fn as_on_disk(path: &Path) -> PathBuf {
    match cfg!(target_os = "linux") {
        true => path.to_owned(),
        false => real(path).map_or(path.to_owned(), |real| in_case_of(path, &real)),
    }
}

/// Copies the letter case of `real` into `path`, from the last name back to the first link.
fn in_case_of(path: &Path, real: &Path) -> PathBuf {
    let lower = |part: &Component<'_>| part.as_os_str().to_string_lossy().to_lowercase();
    let mut parts: Vec<_> = path.components().collect();
    let pairs = parts.iter_mut().rev().zip(real.components().rev());
    pairs
        .take_while(|(given, real)| lower(given) == lower(real))
        .for_each(|(given, real)| *given = real);
    parts.iter().collect()
}

/// Fails if a name in the path has a backslash, as Unix allows. No asset path can spell such a name.
pub fn check_no_backslash(path: &Path) -> Result {
    let has_one = |name: &OsStr| name.as_encoded_bytes().contains(&b'\\');
    match path.ancestors().filter(|it| it.file_name().is_some_and(has_one)).last() {
        Some(found) => bail!(
            "{}: the name has a backslash, which in the paths of assets means /; use another name",
            shown(found)
        ),
        None => Ok(()),
    }
}

/// The absolute path of a file that the user named. Its folder's links are followed, so that `..`
/// in the file means what it does to the system.
pub fn absolute(path: &Path) -> Result<AssetPath> {
    let whole = std::path::absolute(path).context(path.display())?;
    let real_folder = whole.parent().filter(|_| cfg!(unix)).and_then(|up| real(up).ok());
    let whole = match (real_folder, whole.file_name()) {
        (Some(folder), Some(name)) => folder.join(name),
        _ => whole,
    };
    let whole = as_on_disk(&whole);
    // Only names that exist are checked, so a backslash typed for a slash is accepted. The name "-"
    // stands for any file in the working directory, which is checked when a real file is named.
    if !["-", "./-"].map(Path::new).contains(&path) {
        whole.ancestors().find(|above| above.exists()).map_or(Ok(()), check_no_backslash)?;
    }
    let text = whole.to_str().context(format!("{}: the path is not Unicode", path.display()))?;
    Ok(AssetPath::default().sibling(text))
}

/// Replaces a file atomically.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result {
    write_whole_with(path, |file| file.write_all(bytes).map_err(cause))
}

/// The same, for a file that is too large to hold in memory.
pub fn write_whole_with(path: &Path, fill: impl FnOnce(&mut File) -> Result) -> Result {
    let write = || -> Result {
        if path.metadata().is_ok_and(|found| !found.is_file()) {
            return fill(&mut File::create(path).map_err(cause)?);
        }
        let mut draft = Draft::of(path).map_err(cause)?;
        fill(&mut draft.file)?;
        draft.finish().map_err(cause)
    };
    write().context(format!("cannot write {}", shown(path)))
}

/// An error without the temporary file's name, which would only confuse.
fn cause(error: std::io::Error) -> copra::Error {
    match error.kind() {
        std::io::ErrorKind::NotFound => copra::Error::new("its folder does not exist"),
        kind => copra::Error::new(kind.to_string()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letter_case_comes_from_the_disk_but_links_are_kept() {
        let spelled =
            in_case_of(Path::new("/Link/ART/hero.PNG"), Path::new("/far/away/art/Hero.png"));
        assert_eq!(spelled, Path::new("/Link/art/Hero.png"));
    }
}
