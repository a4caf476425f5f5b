//! `copra edit --control`: requests by which tools and tests drive the editor.

mod edits;
mod request;

use std::time::{Duration, Instant};

use copra::{Context, Result, bail};
use request::Request;
use serde_json::{Value as Json, json};

use crate::backend::{Backend, accessibility};
use crate::shell::{Shell, Workspace};

/// The first build of a game in Rust takes minutes.
const PATIENCE: Duration = Duration::from_secs(900);

/// A request that cannot be answered yet is asked again after each frame.
#[derive(Default)]
pub struct Control {
    /// When the present request was first asked.
    since: Option<Instant>,
    /// The frames in a row in which nothing has been awaited.
    calm_frames: u32,
    edits: edits::Edits,
}

impl Control {
    /// The line of the reply, or nothing if there is none yet.
    pub fn reply(&mut self, line: &str, backend: &mut Backend, shell: &mut Shell) -> String {
        let since = *self.since.get_or_insert_with(Instant::now);
        let reply = match Request::parse(line)
            .and_then(|request| self.answer(&request, backend, shell))
        {
            Ok(None) if since.elapsed() < PATIENCE => return String::new(),
            Ok(None) => json!({ "error": "the editor is still waiting for the game's process" }),
            Ok(Some(result)) => json!({ "ok": result }),
            Err(error) => json!({ "error": error.message() }),
        };
        *self = Self::default();
        backend.ctx.request_repaint();
        reply.to_string()
    }

    fn answer(
        &mut self,
        request: &Request,
        backend: &mut Backend,
        shell: &mut Shell,
    ) -> Result<Option<Json>> {
        match request.name() {
            "settle" => {
                let is_busy = shell.is_busy() || backend.input.is_waiting();
                self.calm_frames = if is_busy { 0 } else { self.calm_frames + 1 };
                // A popup takes a frame to be measured, and another to show.
                Ok((self.calm_frames > 3).then_some(Json::Null))
            }
            "widgets" => {
                backend.ctx.enable_accesskit();
                Ok(backend.tree.as_ref().map(|tree| accessibility::widgets(tree).into()))
            }
            // It has been carried out, and may have closed the project.
            "command" if self.calm_frames >= 2 => Ok(Some(Json::Null)),
            "scroll_to" => {
                let event = accessibility::scroll_to(request.text("id")?)
                    .context("that is no widget's id")?;
                backend.input.push(event);
                Ok(Some(Json::Null))
            }
            _ => {
                let workspace = shell.workspace.as_mut().context("no project is open")?;
                let answer = self.answer_in_project(request, workspace);
                workspace.editor.synchronise();
                answer
            }
        }
    }

    fn answer_in_project(
        &mut self,
        request: &Request,
        workspace: &mut Workspace,
    ) -> Result<Option<Json>> {
        let Workspace { editor, panels, items, .. } = workspace;
        let name = request.name();
        if edits::REQUESTS.contains(&name) {
            return self.edits.answer(request, editor);
        }
        Ok(Some(match name {
            "commands" => {
                let describe = |item: &crate::commands::Item| {
                    let names = &egui::ModifierNames::NAMES;
                    json!({
                        "title": item.title,
                        "menu": format!("{:?}", item.menu),
                        "keys": item.shortcuts.iter().map(|keys| keys.format(names, false)).collect::<Vec<_>>(),
                        "enabled": item.is_enabled,
                        "checked": item.is_checked,
                    })
                };
                items.iter().map(describe).collect()
            }
            // The first frame lists the commands as the last request has left them.
            "command" => {
                if self.calm_frames == 1 {
                    let (title, titles) =
                        (request.text("title")?, items.iter().map(|item| &*item.title));
                    let item = items.iter().find(|item| item.title == title);
                    if !item
                        .ok_or_else(|| copra::reflect::unknown("command", title, titles))?
                        .is_enabled
                    {
                        bail!("\"{title}\" cannot be done at present");
                    }
                    editor.run(title);
                }
                self.calm_frames += 1;
                return Ok(None);
            }
            "notices" => {
                let notices = editor.notices.drain(..);
                notices
                    .map(|notice| json!({ "text": notice.text, "error": notice.is_error }))
                    .collect()
            }
            _ => {
                let answer = panels
                    .iter_mut()
                    .find_map(|(_, panel)| panel.request(editor, name, &request.0));
                let own = [
                    "settle",
                    "widgets",
                    "scroll_to",
                    "commands",
                    "command",
                    "notices",
                    "screenshot",
                ];
                answer.ok_or_else(|| {
                    copra::reflect::unknown("request", name, edits::REQUESTS.into_iter().chain(own))
                })??
            }
        }))
    }
}
