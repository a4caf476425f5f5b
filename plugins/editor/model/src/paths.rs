//! Paths from the project's folder, with `/` between their parts.

use copra_reflect::AssetPath;

/// The file that `from_file` means when it has the path `text`.
pub fn resolve_path(from_file: &str, text: &str) -> String {
    AssetPath::from(from_file).sibling(text).to_string()
}

/// What to write in `from_file` to name `to_file`.
pub fn relative_path(from_file: &str, to_file: &str) -> String {
    let from: Vec<_> = folder_of(from_file).split('/').filter(|part| !part.is_empty()).collect();
    let to: Vec<_> = to_file.split('/').collect();
    let shared = from.iter().zip(&to[..to.len() - 1]).take_while(|(a, b)| a == b).count();
    "../".repeat(from.len() - shared) + &to[shared..].join("/")
}

pub fn folder_of(file: &str) -> &str {
    file.rsplit_once('/').map_or("", |(folder, _)| folder)
}

pub fn name_of(file: &str) -> &str {
    file.rsplit('/').next().unwrap_or(file)
}

/// In lower case.
pub fn extension(file: &str) -> String {
    name_of(file).rsplit_once('.').map_or(String::new(), |(_, it)| it.to_lowercase())
}

/// What follows `folder` in a path that is `folder` or is inside it: nothing, or `/` and more.
pub fn beneath<'a>(path: &'a str, folder: &str) -> Option<&'a str> {
    path.strip_prefix(folder).filter(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// The names of a file's versions for dense screens.
pub fn dense_versions(file: &str) -> Vec<String> {
    let dot = name_of(file).find('.').map(|dot| file.len() - name_of(file).len() + dot);
    let named = |dot| ["@2x", "-hd"].map(|mark| format!("{}{mark}{}", &file[..dot], &file[dot..]));
    dot.into_iter().flat_map(named).collect()
}
