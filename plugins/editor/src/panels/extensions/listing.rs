//! Asks the stage which extensions the game and the plugins have.

use copra::{Interface, Result};
use copra_editor::{EditorExtensions, ExtensionInfo};
use copra_editor_model::from_json;
use serde_json::{Value as Json, json};

use crate::editor::Editor;
use crate::stage::{Reply, Stage};

pub struct Listed {
    pub provider: String,
    pub info: ExtensionInfo,
}

#[derive(Default)]
pub struct Listing {
    pub all: Vec<Listed>,
    /// The revision of the catalog that it is for. A reload of the game's code changes that.
    revision: u64,
    providers: Option<Reply<Json>>,
    /// In the order in which they are answered.
    descriptions: Vec<(String, Reply<Json>)>,
    arrived: Vec<Listed>,
}

pub fn call(stage: &mut Stage, provider: &str, method: &str, arguments: Json) -> Reply<Json> {
    let interface = EditorExtensions::ID;
    stage.ask(json!({ "type": "call", "interface": interface, "provider": provider, "method": method, "arguments": arguments }))
}

fn read(answer: Result<Json>) -> Result<Vec<ExtensionInfo>> {
    from_json(&answer?).to()
}

impl Listing {
    /// The old list stays until all of the new one has arrived.
    pub fn update(&mut self, editor: &mut Editor) {
        if std::mem::replace(&mut self.revision, editor.stage.catalog_revision()) != self.revision {
            self.providers = Some(
                editor.stage.ask(json!({ "type": "providers", "interface": EditorExtensions::ID })),
            );
            (self.descriptions, self.arrived) = (Vec::new(), Vec::new());
        }
        if self.providers.is_none() && self.descriptions.is_empty() {
            return;
        }
        editor.busy = true;
        if let Some(answer) = self.providers.as_mut().and_then(Reply::take) {
            // A stage that has failed says so itself.
            let names: Vec<String> = answer
                .ok()
                .and_then(|names| serde_json::from_value(names).ok())
                .unwrap_or_default();
            let ask = |name: String| {
                (name.clone(), call(&mut editor.stage, &name, "describe", json!([])))
            };
            (self.providers, self.descriptions) = (None, names.into_iter().map(ask).collect());
        }
        while let Some(answer) = self.descriptions.first_mut().and_then(|(_, reply)| reply.take()) {
            let (provider, _) = self.descriptions.remove(0);
            match read(answer) {
                Ok(all) => self.arrived.extend(
                    all.into_iter().map(|info| Listed { provider: provider.clone(), info }),
                ),
                Err(error) => editor.error(format_args!(
                    "The editor extensions of \"{provider}\" cannot be listed: {error}"
                )),
            }
        }
        if self.providers.is_none() && self.descriptions.is_empty() {
            self.all = std::mem::take(&mut self.arrived);
            self.all.sort_by(|a, b| a.info.title.cmp(&b.info.title));
        }
    }
}
