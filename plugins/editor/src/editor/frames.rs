//! The names of the frames in the project's atlases, for the picker.

use std::cell::Cell;

use copra::Cx;
use copra::standard::image::Atlas;
use copra_editor_model::Project;

use super::files::FileKind;

#[derive(Default)]
pub struct Frames {
    is_asked: Cell<bool>,
    /// Each one's file and name.
    all: Vec<(String, String)>,
}

impl Frames {
    /// Has them listed afresh in the next frame.
    pub fn ask(&self) {
        self.is_asked.set(true);
    }

    pub fn all(&self) -> &[(String, String)] {
        &self.all
    }

    pub fn update(&mut self, cx: &Cx, project: &Project) {
        if !self.is_asked.take() {
            return;
        }
        self.all.clear();
        for file in project.files() {
            if FileKind::of(&file) == FileKind::Plist
                && !file.contains("@2x.")
                && let Ok(atlas) = cx.load::<Atlas>(project.root().join(&file).to_string_lossy())
            {
                self.all.extend(atlas.names.iter().map(|name| (file.clone(), name.clone())));
            }
        }
    }
}
