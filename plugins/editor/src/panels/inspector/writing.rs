//! Turns what the fields report into previews and commands.

use copra::Value;
use copra_editor_model::{Assignment, Command, NodeKey, to_json};

use super::sheet::Entry;
use crate::editor::Editor;
use crate::stage::Preview;
use crate::widgets::field::values::{is_same, numbers, with_number};
use crate::widgets::field::{Edit, Phase};

#[derive(Default)]
pub struct Writer {
    /// The property that is being typed in, and its step of undo.
    typing: Option<(String, u64)>,
    /// What the stage previews.
    previewed: Option<Value>,
    /// Whether a field has been dragged in this frame.
    is_dragging: bool,
}

impl Writer {
    /// Ends a preview whose field has gone.
    pub fn begin_frame(&mut self, editor: &mut Editor) {
        if !std::mem::take(&mut self.is_dragging) && self.previewed.take().is_some() {
            editor.stage.end_previews();
        }
    }

    pub fn is_previewing(&self) -> bool {
        self.previewed.is_some()
    }

    fn gesture(&mut self, editor: &mut Editor, path: &str, phase: Phase) -> Option<u64> {
        let typing = self.typing.take_if(|(typed, _)| typed == path);
        let gesture = typing.map_or_else(|| editor.new_gesture(), |(_, gesture)| gesture);
        if phase == Phase::Typing {
            self.typing = Some((path.to_owned(), gesture));
        }
        matches!(phase, Phase::Typing | Phase::Done).then_some(gesture)
    }

    pub fn write(&mut self, editor: &mut Editor, nodes: &[NodeKey], entry: &Entry, edit: Edit) {
        let values = &entry.values;
        let new = |old: &Value| match edit.axis {
            Some(axis) => with_number(old, 2, axis, numbers(&edit.value, 2)[axis]),
            None => edit.value.clone(),
        };
        if edit.phase == Phase::Dragging {
            self.is_dragging = true;
            // These two are no properties of a running node.
            let is_live = !matches!(&*entry.path, "actions" | "preload");
            if let Some(tree) =
                editor.tree().filter(|_| is_live && self.previewed.as_ref() != Some(&edit.value))
            {
                let preview = |(key, old): (&NodeKey, &Value)| {
                    Some(Preview {
                        node: tree.get(*key)?.index,
                        property: entry.path.clone(),
                        value: to_json(&new(old)),
                    })
                };
                editor.stage.preview_all(nodes.iter().zip(values).filter_map(preview).collect());
                self.previewed = Some(edit.value);
            }
            return;
        }
        let Some(gesture) = self.gesture(editor, &entry.path, edit.phase) else { return };
        let property = entry.path.clone();
        let command = if edit.value == Value::Nil {
            (!entry.written.is_empty())
                .then(|| Command::Reset { nodes: entry.written.clone(), property })
        } else {
            let assignments = nodes.iter().zip(values).filter(|(_, old)| !is_same(old, &new(old)));
            let assignments = assignments.map(|(&node, old)| Assignment {
                node,
                property: property.clone(),
                value: new(old),
            });
            Some(assignments.collect::<Vec<_>>()).filter(|all| !all.is_empty()).map(Command::Set)
        };
        command.and_then(|command| editor.apply_joined(command, gesture));
    }

    /// Writes one of a scene's own keys, which cannot be previewed.
    pub fn write_key(&mut self, editor: &mut Editor, key: &str, edit: Edit) {
        if let Some(gesture) = self.gesture(editor, key, edit.phase) {
            let value = Some(edit.value).filter(|value| *value != Value::Nil);
            editor.apply_joined(Command::SetKey { path: vec![key.to_owned()], value }, gesture);
        }
    }
}
