//! The questions of the Assets panel.

use egui::{Context, Key, Ui};

use super::listing::{folder_of, join};
use super::making::New;
use crate::editor::{Editor, file_name};
use crate::{theme, widgets};

enum Question {
    New(New, String),
    Rename(String),
    /// A file, and those that use it.
    Delete(String, Vec<String>),
    Users(String, Vec<String>),
}

pub struct Dialog {
    question: Question,
    name: String,
    problem: String,
    has_shown: bool,
}

pub enum Answer {
    Waiting,
    /// With the file to select.
    Done(Option<String>),
}

/// Gives the file that is clicked.
fn file_list<'a>(ui: &mut Ui, files: &'a [String]) -> Option<&'a String> {
    let list = egui::ScrollArea::vertical().max_height(200.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        files.iter().fold(None, |clicked, file| ui.link(file).clicked().then_some(file).or(clicked))
    });
    list.inner
}

impl Dialog {
    fn of(question: Question, name: &str) -> Option<Self> {
        Some(Self { question, name: name.to_owned(), problem: String::new(), has_shown: false })
    }

    pub fn new_file(new: New, folder: String) -> Option<Self> {
        Self::of(Question::New(new, folder), "")
    }

    pub fn rename(file: &str) -> Option<Self> {
        Self::of(Question::Rename(file.to_owned()), file_name(file))
    }

    pub fn delete(editor: &Editor, file: &str) -> Option<Self> {
        Self::of(Question::Delete(file.to_owned(), editor.project.users_of(file)), "")
    }

    pub fn users(editor: &Editor, file: &str) -> Option<Self> {
        Self::of(Question::Users(file.to_owned(), editor.project.users_of(file)), "")
    }

    /// Asks for a name. It gives which button was chosen.
    fn ask_name(&mut self, ui: &mut Ui, note: &str, verb: &str) -> Option<usize> {
        ui.label(note);
        let field = ui
            .add(widgets::text_box(&mut self.name).hint_text("Name"))
            .accessible_name("File name");
        if !self.has_shown && !ui.is_sizing_pass() {
            widgets::focus_text(
                ui.ctx(),
                field.id,
                self.name.split('.').next().unwrap_or_default(),
            );
            self.has_shown = true;
        }
        if !self.problem.is_empty() {
            ui.colored_label(theme::ERROR, &self.problem);
        }
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        widgets::buttons(ui, &[verb, "Cancel"]).or(is_entered.then_some(0))
    }

    pub fn show(&mut self, ctx: &Context, editor: &mut Editor) -> Answer {
        let title = match &self.question {
            Question::New(new, _) => format!("New {}", new.noun().to_lowercase()),
            Question::Rename(file) => format!("Rename {}", file_name(file)),
            Question::Delete(file, _) => format!("Delete {}?", file_name(file)),
            Question::Users(file, _) => format!("Files that use {}", file_name(file)),
        };
        let (mut answer, mut opened) = (None, None);
        let is_dismissed = widgets::dialog(ctx, &title, |ui| {
            answer = match &self.question {
                Question::New(_, folder) if folder.is_empty() => {
                    self.ask_name(ui, "It goes in the project's folder.", "Create")
                }
                Question::New(_, folder) => {
                    self.ask_name(ui, &format!("It goes in {folder}."), "Create")
                }
                Question::Rename(_) => {
                    self.ask_name(ui, "The files that refer to it are updated.", "Rename")
                }
                Question::Delete(_, users) => {
                    ui.label("Undo brings it back for as long as the project is open.");
                    if !users.is_empty() {
                        ui.colored_label(
                            theme::WARNING,
                            "These files use it, and will not load without it:",
                        );
                        opened = file_list(ui, users).cloned();
                    }
                    widgets::buttons(ui, &["Delete", "Cancel"])
                }
                Question::Users(_, users) => {
                    if users.is_empty() {
                        ui.label("No file has a path to it. Code may still put one together.");
                    }
                    opened = file_list(ui, users).cloned();
                    widgets::buttons(ui, &["Close"])
                }
            }
        });
        if let Some(file) = &opened {
            editor.open(file);
        }
        let project = &mut editor.project;
        let result = match (&self.question, answer) {
            (_, None) if !is_dismissed && opened.is_none() => return Answer::Waiting,
            (Question::New(new, folder), Some(0)) => {
                new.make(project, folder, &self.name).inspect(|file| {
                    if *new != New::Folder {
                        editor.open(file);
                    }
                })
            }
            (Question::Rename(file), Some(0)) => {
                let new = join(folder_of(file), self.name.trim());
                project.rename_file(file, &new).map(|()| new)
            }
            (Question::Delete(file, _), Some(0)) => {
                let deleted = project.delete_file(file);
                editor.report(deleted);
                return Answer::Done(None);
            }
            _ => return Answer::Done(None),
        };
        match result {
            Ok(file) => Answer::Done(Some(file)),
            Err(error) => {
                (self.problem, self.has_shown) = (error.to_string(), false);
                Answer::Waiting
            }
        }
    }
}
