//! Finding the file that a property list names.

use copra::prelude::*;

/// The file that `from` means by `name`. That is relative to `from`, but cocos also looks beside
/// it and from the top of the assets, and its users' files rely on both. If there is none, the
/// first is given, for the error.
pub fn locate(cx: &Cx, from: &AssetPath, name: &str) -> AssetPath {
    let (relative, as_given) = (from.sibling(name), AssetPath::from(name));
    let places = [relative.clone(), from.sibling(as_given.file_name()), as_given];
    places.into_iter().find(|path| cx.open(path).is_ok()).unwrap_or(relative)
}
