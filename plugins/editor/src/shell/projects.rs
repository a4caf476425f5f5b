//! Finding a project's folder and its first scene, and the list of recent projects.

use std::path::{Path, PathBuf};

use copra::{Context, Result};
use copra_editor_model::resolve_path;

use crate::editor::{Editor, Preferences};

const CONFIG: &str = "config.toml";
const MOST_RECENT: usize = 10;

pub fn is_project(folder: &Path) -> bool {
    folder.join(CONFIG).is_file()
}

pub fn recent(preferences: &Preferences) -> Vec<PathBuf> {
    preferences.get("recent").unwrap_or_default()
}

pub fn forget(preferences: &Preferences, root: &Path) {
    let mut projects = recent(preferences);
    projects.retain(|project| project != root);
    preferences.set("recent", projects);
}

fn read(file: &Path) -> Option<String> {
    Some(copra::reflect::decode_text(&std::fs::read(file).ok()?).ok()?.into_owned())
}

/// The config's first scene, or else any scene.
fn first_scene(editor: &Editor) -> Option<String> {
    let root = editor.project.root();
    let configured = || {
        let config: toml::Table = read(&root.join(CONFIG))?.parse().ok()?;
        Some(resolve_path(CONFIG, config.get("game")?.get("scene")?.as_str()?))
    };
    let is_scene = |file: &String| {
        file.ends_with(".toml")
            && read(&root.join(file)).is_some_and(|text| text.contains("[[nodes]]"))
    };
    configured().or_else(|| editor.project.files().into_iter().find(is_scene))
}

/// Opens a folder as a project, or a file in the nearest folder above it that has a config.
pub fn open(path: &Path, flags: &[String], preferences: &Preferences) -> Result<Editor> {
    let path = path.canonicalize().context(format_args!("cannot open {}", path.display()))?;
    let root = match path.parent().filter(|_| !path.is_dir()) {
        Some(folder) => folder.ancestors().find(|folder| is_project(folder)).unwrap_or(folder),
        None => &path,
    };
    let mut editor = Editor::new(root, flags, preferences.clone())?;
    editor.restore_tabs();
    let file = match editor.project.documents().next() {
        _ if root != path => editor.project.relative(&path),
        None => first_scene(&editor),
        Some(_) => None,
    };
    if let Some(file) = file {
        editor.open(&file);
    }
    forget(preferences, root);
    let projects = std::iter::once(root.to_owned()).chain(recent(preferences)).take(MOST_RECENT);
    preferences.set("recent", projects.collect::<Vec<_>>());
    Ok(editor)
}
