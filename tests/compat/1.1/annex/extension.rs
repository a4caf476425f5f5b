//! What a game adds to the editor.

use copra::prelude::*;
use copra_editor::{Change, Command, Edit, EditorExtensions, Extension, Request};

#[derive(Default, Properties)]
pub struct Lamp {
    #[property(gizmo(point))]
    bulb: Vec2,
    lit: bool,
    #[property(soft_max = 90, step = 0.5, gizmo(radius, center = "bulb", when("lit", "true")))]
    range: f32,
    #[property(multiline)]
    plaque: String,
    #[property(asset = "image")]
    shade: AssetPath,
}

impl Component for Lamp {
    const TYPE: &'static str = "lamp";
    const ROLES: copra::Roles = copra::Roles::NONE.image("shade");
    const RUNS_IN_EDIT_MODE: bool = true;

    fn on_check(&mut self, _: &Cx) -> Result {
        if self.lit && self.range == 0.0 {
            bail!("it lights nothing");
        }
        Ok(())
    }
}

#[derive(Properties)]
pub struct Rows {
    #[property(default = 40.0)]
    gap: f32,
}

impl Rows {
    fn make_row(&self, _: &Cx, edit: &mut Edit) -> Result {
        for (place, node) in edit.selection().into_iter().enumerate() {
            edit.set(node, "position.x", place as f32 * self.gap);
        }
        edit.notify("done");
        Ok(())
    }
}

impl Extension for Rows {
    const TITLE: &'static str = "Rows";
    const COMMANDS: &'static [Command<Self>] =
        &[Command::new("Make a Row", Self::make_row).shortcut("ctrl+alt+r")];
}

/// Runs the command as the editor does.
pub fn run(cx: &Cx, room: Node) -> Result {
    let rows = cx.interface_named::<EditorExtensions>("Rows")?;
    let mut request = Request::default();
    request.command = rows.describe(cx)?[0].commands[0].title.clone();
    request.values = Value::record().with("gap", 8);
    request.selection = vec![cx.scene(), room];
    let response = rows.run(cx, request)?;
    let moved = Change::Set { node: room, property: "position.x".into(), value: Value::Float(8.0) };
    assert_eq!((&response.changes[1], &*response.message), (&moved, "done"));
    Ok(())
}
