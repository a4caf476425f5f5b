//! The whole window: the start screen or an open project.

mod docks;
mod menus;
mod overlays;
mod projects;
mod start;
mod workspace;

use std::path::{Path, PathBuf};

use copra::draw::Texture;
use copra::{Cx, Result};
use start::StartScreen;
pub use workspace::Workspace;
use workspace::{Closing, ZOOMS};

use crate::editor::{Preferences, file_name};
use crate::theme;

pub struct Shell {
    pub workspace: Option<Workspace>,
    pub dropped_files: Vec<PathBuf>,
    start: StartScreen,
    preferences: Preferences,
    flags: Vec<String>,
    title: String,
}

impl Shell {
    pub fn new(ctx: &egui::Context, flags: Vec<String>) -> Self {
        let preferences = Preferences::load();
        ctx.set_zoom_factor(
            preferences.get("zoom").filter(|zoom| ZOOMS.contains(zoom)).unwrap_or(1.0),
        );
        let start = StartScreen::new();
        Self {
            workspace: None,
            dropped_files: Vec::new(),
            start,
            preferences,
            flags,
            title: String::new(),
        }
    }

    pub fn open(&mut self, ctx: &egui::Context, path: &Path) -> Result {
        self.workspace =
            Some(Workspace::new(ctx, projects::open(path, &self.flags, &self.preferences)?));
        ctx.request_repaint();
        Ok(())
    }

    /// Whether something that the user has set off is still going on.
    pub fn is_busy(&self) -> bool {
        let is_busy = |workspace: &Workspace| {
            let editor = &workspace.editor;
            editor.busy || editor.stage.is_busy() || !editor.picked.is_empty()
        };
        self.start.is_busy() || self.workspace.as_ref().is_some_and(is_busy)
    }

    pub fn ask_to_quit(&mut self, cx: &Cx) {
        match &mut self.workspace {
            Some(workspace) => workspace.closing = Some(Closing::Editor),
            None => cx.quit(),
        }
    }

    /// Runs a frame, and gives the engine's textures that it shows.
    pub fn ui(&mut self, cx: &Cx, ui: &mut egui::Ui) -> Vec<Texture> {
        ui.painter().rect_filled(ui.max_rect().expand(2.0), 0, theme::BACKGROUND);
        let mut dropped = std::mem::take(&mut self.dropped_files);
        let Some(workspace) = &mut self.workspace else {
            if let Some(path) = self.start.ui(ui, &self.preferences).or(dropped.pop()) {
                self.start.problem = self
                    .open(ui.ctx(), &path)
                    .err()
                    .map(|error| error.to_string())
                    .unwrap_or_default();
            }
            return Vec::new();
        };
        let closed = workspace.ui(cx, ui, dropped);
        let textures = std::mem::take(&mut workspace.editor.textures.0);
        match closed {
            Some(Closing::Editor) => cx.quit(),
            Some(Closing::Project) => {
                workspace.remember();
                self.workspace = None;
            }
            _ => {}
        }
        textures
    }

    pub fn update_title(&mut self, cx: &Cx) -> Result {
        let mut title = String::new();
        if let Some(Workspace { editor, .. }) = &self.workspace {
            if let Some(document) = editor.document() {
                title = format!(
                    "{}{} – ",
                    file_name(document.file()),
                    if document.is_modified() { "*" } else { "" }
                );
            }
            title +=
                &format!("{} – ", editor.project.root().file_name().unwrap_or_default().display());
        }
        title += "Copra";
        if title != self.title {
            cx.set_window("title", title.clone())?;
            self.title = title;
        }
        Ok(())
    }

    pub fn stop(&mut self) -> Result {
        if let Some(mut workspace) = self.workspace.take() {
            workspace.remember();
        }
        self.preferences.save()
    }
}
