//! A game that adds a command to the editor.

use copra::prelude::*;
use copra_editor::{Command, Edit, Extension, RegisterExtension};

/// Lines nodes up.
#[derive(Properties)]
struct Rows {
    /// From one node to the next.
    #[property(default = 40.0, soft_min = 0, soft_max = 200)]
    gap: f32,
}

impl Rows {
    fn make_row(&self, cx: &Cx, edit: &mut Edit) -> Result {
        let start = edit.selection().first().context("select some nodes")?.position(cx)?;
        for (place, node) in edit.selection().into_iter().enumerate() {
            edit.set(node, "position", start + vec2(place as f32 * self.gap, 0.0));
        }
        Ok(())
    }
}

impl Extension for Rows {
    const TITLE: &'static str = "Rows";
    const COMMANDS: &'static [Command<Self>] = &[Command::new("Make a Row", Self::make_row)];
}

#[derive(Default, Properties)]
struct Empty {}

impl Game for Empty {
    fn register(registry: &mut Registry) {
        registry.extension::<Rows>();
    }
}

copra::export_game!(Empty);
