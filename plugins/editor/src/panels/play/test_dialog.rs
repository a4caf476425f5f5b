//! Saving the play as a test.

use copra::Result;

use crate::editor::Editor;
use crate::play::SavingTest;
use crate::widgets;

#[derive(Default)]
pub struct TestDialog {
    /// While the dialog is open.
    name: Option<String>,
    is_new: bool,
    saving: Option<SavingTest>,
}

impl TestDialog {
    pub fn open(&mut self) {
        (self.name, self.is_new) = (Some("recorded-play".to_owned()), true);
    }

    /// A test reads the files, so the documents are saved first.
    pub fn save(&mut self, editor: &mut Editor, name: &str) -> Result {
        editor.project.save_all()?;
        self.saving = Some(editor.play.save_as_test(name)?);
        Ok(())
    }

    fn finish(&mut self, editor: &mut Editor) {
        let Some(files) = self.saving.as_mut().and_then(SavingTest::take) else { return };
        self.saving = None;
        let written = files.and_then(|files| {
            files.iter().try_for_each(|(file, bytes)| editor.project.create_file(file, bytes))?;
            Ok(format!("Saved the play as {}", files[1].0))
        });
        editor.report(written).into_iter().for_each(|note| editor.notify(note));
    }

    pub fn update(&mut self, ctx: &egui::Context, editor: &mut Editor) {
        self.finish(editor);
        editor.busy |= self.saving.is_some();
        let Some(mut name) = self.name.take() else { return };
        let mut answer = None;
        let is_dismissed = widgets::dialog(ctx, "Save Play as Test", |ui| {
            ui.label("The test repeats this play's input, and fails if the game then behaves differently. All documents are saved first.");
            if editor.play.edited_frames().next().is_some() {
                ui.weak("The game was edited during this play. The test has it as it is now, from the first frame on.");
            }
            let response = ui.add(widgets::text_box(&mut name)).accessible_name("Name of the test");
            if std::mem::take(&mut self.is_new) {
                widgets::focus_text(ctx, response.id, &name);
            }
            answer = widgets::buttons(ui, &["Save Test", "Cancel"]);
        });
        let is_closed = match answer {
            Some(0) => {
                let saved = self.save(editor, name.trim());
                editor.report(saved).is_some()
            }
            answer => answer.is_some() || is_dismissed,
        };
        self.name = (!is_closed).then_some(name);
    }
}
