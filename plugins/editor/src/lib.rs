//! The editor, which `copra edit` starts. It holds the documents and draws itself with egui. The
//! game's code runs only in its child processes.

mod backend;
mod commands;
mod control;
mod editor;
mod icons;
mod panel;
mod panels;
mod play;
mod process;
mod ready_nodes;
mod shell;
mod stage;
mod theme;
mod widgets;

use copra::prelude::*;
use copra::window::{CloseRequested, FileDropped};

use crate::backend::Backend;
use crate::control::Control;
use crate::shell::Shell;

/// What the host asks of the editor.
#[copra::interface(EditorControl = "copra.editor-control/1")]
pub trait EditorControlProvider {
    /// Answers a line of the control protocol. An empty answer means: ask again after a frame.
    fn request(&mut self, cx: &Cx, line: &str) -> Result<String>;
    /// Whether a child process has something new, so that a sleeping window should wake.
    fn has_news(&mut self, cx: &Cx) -> Result<bool>;
}

#[derive(Default, Properties)]
struct Config {
    /// The project or the file to open. With none, the start screen shows.
    open: String,
    /// Flags for the processes that run the game.
    flags: Vec<String>,
    /// Where the recordings of plays are kept, which the host removes.
    temp_folder: String,
}

#[derive(Default)]
struct EditorPlugin {
    started: Option<(Backend, Shell)>,
    control: Control,
    /// Still set in the next frame if one has failed, after which no more are run.
    is_in_frame: bool,
}

impl Plugin for EditorPlugin {
    fn register(registry: &mut Registry) {
        registry.needs_restart().config::<Config>();
        registry.component::<backend::Surface>().interface::<EditorControl, Self>();
    }

    fn start(&mut self, cx: &Cx) -> Result {
        let (config, backend) = (cx.config::<Config>()?, Backend::new(cx)?);
        play::set_temp_folder(config.temp_folder.into());
        let mut shell = Shell::new(&backend.ctx, config.flags);
        if !config.open.is_empty() {
            shell.open(&backend.ctx, config.open.as_ref())?;
        }
        self.started = Some((backend, shell));
        cx.window()?.set_ask_before_closing(cx, true)
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        let Some((backend, shell)) = &mut self.started else { return Ok(()) };
        if event.is_a::<CloseRequested>() {
            shell.ask_to_quit(cx);
        } else if let Some(dropped) = event.get::<FileDropped>() {
            shell.dropped_files.push(dropped.path.into());
        }
        backend.hear(cx, event)
    }

    fn update(&mut self, cx: &Cx) -> Result {
        if self.is_in_frame {
            cx.error("the editor has failed; unsaved edits will be there when the project is next opened");
            cx.quit();
        }
        Ok(())
    }

    fn late_update(&mut self, cx: &Cx) -> Result {
        let Some((backend, shell)) = &mut self.started else { return Ok(()) };
        self.is_in_frame = true;
        backend.frame(cx, |ui| shell.ui(cx, ui))?;
        shell.update_title(cx)?;
        self.is_in_frame = false;
        Ok(())
    }

    fn stop(&mut self, _: &Cx) -> Result {
        self.started.take().map_or(Ok(()), |(_, mut shell)| shell.stop())
    }
}

impl EditorControlProvider for EditorPlugin {
    fn request(&mut self, _: &Cx, line: &str) -> Result<String> {
        let (backend, shell) = self.started.as_mut().context("the editor has not started")?;
        Ok(self.control.reply(line, backend, shell))
    }

    fn has_news(&mut self, _: &Cx) -> Result<bool> {
        Ok(stage::take_news())
    }
}

copra::export_plugin!(EditorPlugin);
