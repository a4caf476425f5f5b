//! Working on paths, without looking at any file.

use std::path::{Component, Path, PathBuf};

use copra::AssetPath;

/// The way from `folder` to `path`, both absolute.
pub fn relative(path: &Path, folder: &Path) -> String {
    let shared = path.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    let way: PathBuf = up.chain(path.components().skip(shared)).collect();
    if shared == 0 { path } else { &way }.to_string_lossy().replace('\\', "/")
}

/// A file's extension in lower case.
pub fn extension(path: impl AsRef<Path>) -> String {
    path.as_ref().extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Whether a path is in the game's own data folder.
pub fn is_user(path: &str) -> bool {
    path.starts_with(AssetPath::USER)
}

/// Whether a file could be a scene or a prefab.
pub fn is_document(path: &str) -> bool {
    matches!(&*extension(path), "toml" | "json")
}

/// Takes apart `collider@1`, or `@1`, in a property's path.
pub fn split_number(part: &str) -> Option<(&str, usize)> {
    let (name, number) = part.rsplit_once('@')?;
    Some((name, number.parse().ok()?))
}
