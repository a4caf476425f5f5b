//! Exporting the game, which `copra bundle` does in a process of its own.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};

use copra::{Context, Cx, Result, bail};
use egui::{Align, Key, Layout, Modifiers, Response, RichText, Ui, vec2};
use serde::Deserialize;
use serde_json::Value as Json;

use crate::commands::{Commands, Menu};
use crate::editor::{Editor, PanelId};
use crate::panel::Panel;
use crate::play::is_game;
use crate::process::{Fault, Launcher, Level, Log, Reply, Worker, note_news};
use crate::{theme, widgets};

/// A line of `copra bundle --progress`.
#[derive(Default, Deserialize)]
struct Progress {
    step: String,
    done: f32,
}

struct Export {
    output: PathBuf,
    log: Log,
    steps: Receiver<Progress>,
    progress: Progress,
    end: Reply<()>,
    _worker: Worker,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Target {
    #[default]
    Bundle,
    Standalone,
    Web,
}

const TARGETS: [(Target, &str, &str); 3] = [
    (Target::Bundle, "Bundle", "One small file, which Copra plays."),
    (
        Target::Standalone,
        "Standalone folder",
        "A program for this system, which needs nothing else.",
    ),
    (Target::Web, "Browser", "A folder for any web server, or a .zip file for itch.io."),
];

#[derive(Default)]
pub struct ExportPanel {
    target: Target,
    /// Whether Rust code is built in cargo's dev profile.
    is_debug: bool,
    /// As typed, for each target. Each is filled in when it is first shown.
    outputs: [Option<String>; 3],
    running: Option<Export>,
    /// What the last export came to.
    outcome: Option<Result<PathBuf, String>>,
}

fn default_output(root: &Path, target: Target) -> String {
    let name = root.file_name().unwrap_or_default().to_string_lossy();
    match target {
        Target::Bundle => format!("export/{name}.copra"),
        Target::Standalone => format!("export/{name}-{}", std::env::consts::OS),
        Target::Web => format!("export/{name}-web"),
    }
}

/// Unlike a dialog's button it does not take Enter, since the editor is in use around this window.
fn is_clicked(ui: &mut Ui, button: impl FnOnce(&mut Ui) -> Response) -> bool {
    let (size, layout) = (vec2(ui.available_width(), 32.0), Layout::right_to_left(Align::Center));
    ui.allocate_ui_with_layout(size, layout, button).inner.clicked()
}

impl ExportPanel {
    /// `output` starts from the project's folder.
    fn start(
        &mut self,
        editor: &mut Editor,
        output: &str,
        target: Target,
        is_debug: bool,
    ) -> Result {
        if self.running.is_some() {
            bail!("an export is running already");
        }
        if output.trim().is_empty() {
            bail!("say where the game is to be written");
        }
        editor.project.save_all()?;
        let (launcher, output) = (
            Launcher::new(editor.project.root(), &editor.flags),
            editor.project.root().join(output.trim()),
        );
        let folder = output.parent().unwrap_or(&output);
        std::fs::create_dir_all(folder)
            .context(format_args!("cannot make {}", folder.display()))?;
        let mut arguments =
            vec![".".to_owned(), "--progress".to_owned(), format!("--output={}", output.display())];
        let flags = [
            (target == Target::Standalone, "--standalone"),
            (target == Target::Web, "--web"),
            (is_debug, "--debug"),
        ];
        arguments.extend(flags.into_iter().filter(|it| it.0).map(|it| it.1.to_owned()));
        let ((told, steps), log) = (channel(), launcher.log.clone());
        let worker =
            Worker::start(move |is_cancelled| launcher.start("bundle", &arguments, is_cancelled));
        let end = worker.run(move |process| {
            loop {
                match process.line() {
                    Ok((line, _)) => serde_json::from_str(&line)
                        .into_iter()
                        .flat_map(|it| told.send(it))
                        .for_each(|()| note_news()),
                    Err(Fault::Ended(Some(status))) if status.success() => return Ok(()),
                    Err(fault) => return Err(fault),
                }
            }
        });
        let progress = Progress { step: "Starting".to_owned(), done: 0.0 };
        (self.running, self.outcome) =
            (Some(Export { output, log, steps, progress, end, _worker: worker }), None);
        Ok(())
    }

    fn form(&mut self, ui: &mut Ui, editor: &mut Editor) {
        for (target, title, what) in TARGETS {
            ui.radio_value(&mut self.target, target, title);
            ui.indent(title, |ui| ui.weak(what));
        }
        ui.add_space(6.0);
        ui.label(["File", "Folder", "Folder or .zip file"][self.target as usize]);
        let output = &mut self.outputs[self.target as usize];
        let output =
            output.get_or_insert_with(|| default_output(editor.project.root(), self.target));
        ui.add(widgets::text_box(output)).accessible_name("Export to");
        if editor.project.root().join("Cargo.toml").is_file() {
            ui.checkbox(&mut self.is_debug, "Debug build")
                .on_hover_text("Quick to build, but larger and slower. Leave it off for players.");
        }
    }
}

impl Panel for ExportPanel {
    fn ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let has_popup =
            egui::Popup::is_any_open(ui.ctx()) || ui.memory(|it| it.top_modal_layer().is_some());
        if !has_popup
            && ui.input(|input| input.key_pressed(Key::Escape) && !input.pointer.any_down())
        {
            editor.hide(PanelId::Export);
        }
        ui.add_enabled_ui(self.running.is_none(), |ui| self.form(ui, editor));
        ui.add_space(6.0);
        if let Some(Export { progress, log, .. }) = &self.running {
            let bar = egui::ProgressBar::new(progress.done.max(0.04))
                .desired_height(8.0)
                .fill(theme::ACCENT);
            ui.label(format!("{}…", progress.step));
            ui.add(bar).accessible_name("Export's progress");
            ui.add(
                egui::Label::new(
                    RichText::new(log.last_line()).font(theme::small()).color(theme::WEAK),
                )
                .truncate(),
            );
            self.running.take_if(|_| is_clicked(ui, |ui| ui.button("Cancel")));
            return;
        }
        match &self.outcome {
            Some(Ok(output)) => {
                ui.colored_label(theme::SUCCESS, format!("Wrote {}", output.display()))
            }
            Some(Err(why)) => ui.colored_label(theme::ERROR, why),
            None => {
                ui.weak("All documents are saved first. A path starts from the project's folder.")
            }
        };
        if is_clicked(ui, |ui| widgets::primary_button(ui, "Export")) {
            let output = self.outputs[self.target as usize].clone().unwrap_or_default();
            self.outcome = self
                .start(editor, &output, self.target, self.is_debug)
                .err()
                .map(|error| Err(error.to_string()));
        }
    }

    fn update(&mut self, _: &Cx, _: &egui::Context, editor: &mut Editor) {
        let Some(export) = &mut self.running else { return };
        editor.busy = true;
        export.steps.try_iter().for_each(|progress| export.progress = progress);
        let end = export.end.take();
        for message in export.log.take() {
            // The last error only says that there were others.
            if message.level == Level::Error && self.outcome.is_none() {
                self.outcome = Some(Err(message.text.clone()));
            }
            editor.play.log().push(message);
        }
        let Some(end) = end else { return };
        let first_error = self.outcome.take().and_then(Result::err);
        let outcome =
            end.map(|()| export.output.clone()).map_err(|it| first_error.unwrap_or(it.to_string()));
        match &outcome {
            _ if editor.is_shown(PanelId::Export) => {}
            Ok(output) => editor.notify(format!("Exported {}", output.display())),
            Err(why) => editor.error(format!("The export failed: {why}")),
        }
        (self.running, self.outcome) = (None, Some(outcome));
    }

    fn commands(&mut self, commands: &mut Commands, editor: &mut Editor) {
        let item =
            commands.item(Menu::File, "Export…").key(Modifiers::COMMAND, Key::E).group("project");
        if item.enabled(is_game(editor.project.root())).chosen() {
            editor.show(PanelId::Export);
        }
    }

    fn status(&mut self, ui: &mut Ui, _: &mut Editor) {
        self.running
            .iter()
            .for_each(|export| drop(ui.weak(format!("Export: {}…", export.progress.step))));
    }

    fn request(&mut self, editor: &mut Editor, name: &str, request: &Json) -> Option<Result<Json>> {
        (name == "export").then(|| {
            let target = match ["standalone", "web"].map(|key| request[key] == true) {
                [false, false] => Target::Bundle,
                [true, false] => Target::Standalone,
                [false, true] => Target::Web,
                [true, true] => bail!("give \"standalone\" or \"web\", but not both"),
            };
            let output = request["output"].as_str().unwrap_or_default();
            self.start(editor, output, target, request["debug"] == true).map(|()| Json::Null)
        })
    }
}
