//! Choosing a recording to open.

use std::path::Path;

use crate::editor::{Editor, FileKind};
use crate::widgets;

#[derive(Default)]
pub struct RecordingDialog {
    is_open: bool,
    /// It is kept for the next time.
    path: String,
}

impl RecordingDialog {
    pub fn open(&mut self, editor: &Editor) {
        self.is_open = true;
        if self.path.is_empty() {
            self.path = editor.project.root().display().to_string();
        }
    }

    pub fn update(&mut self, ctx: &egui::Context, editor: &mut Editor) {
        if !self.is_open {
            return;
        }
        let mut answer = None;
        let is_dismissed = widgets::dialog(ctx, "Open a recording", |ui| {
            ui.label("A play of this game that was recorded anywhere can be rewound here. You can also drop its file on this window.");
            widgets::file_browser(ui, "Recording", &mut self.path, FileKind::Recording);
            answer = widgets::buttons(ui, &["Open", "Cancel"]);
        });
        self.is_open = match answer {
            Some(0) => {
                let opened = editor.open_recording(Path::new(&self.path));
                editor.report(opened).is_none()
            }
            answer => answer.is_none() && !is_dismissed,
        };
    }
}
