//! Reading and changing the active document.

use copra::{Context, Property, Result, Value};
use copra_editor_model::{Command, NodeKey, Outcome, part_of};

use super::Editor;
use crate::stage::StageNode;

impl Editor {
    /// Commands in a row with the same `gesture` are undone together. New nodes are selected.
    pub fn try_apply(&mut self, command: Command, gesture: Option<u64>) -> Result<Outcome> {
        let id = self.document_id().context("no document is open")?;
        let command = self.record(command)?;
        let outcome = match gesture {
            Some(gesture) => self.project.run_joined(id, command, gesture),
            None => self.project.run(id, command),
        };
        let outcome = outcome?;
        if !outcome.nodes.is_empty() {
            self.selection.clone_from(&outcome.nodes);
        }
        outcome.notes.iter().for_each(|note| self.notify(note));
        Ok(outcome)
    }

    /// Makes an edit, or shows why it cannot be made.
    pub fn apply(&mut self, command: Command) -> Option<Outcome> {
        let outcome = self.try_apply(command, None);
        self.report(outcome)
    }

    pub fn apply_joined(&mut self, command: Command, gesture: u64) -> Option<Outcome> {
        let outcome = self.try_apply(command, Some(gesture));
        self.report(outcome)
    }

    /// A number for [`Self::apply_joined`] that has not been used.
    pub fn new_gesture(&mut self) -> u64 {
        self.gestures += 1;
        u64::MAX - self.gestures
    }

    /// Undoes or redoes a step, and gives its label.
    pub fn step_history(&mut self, is_redo: bool) -> Result<Option<String>> {
        let id = self.document_id();
        let step = if is_redo { self.project.redo(id) } else { self.project.undo(id) };
        let Some(step) = step? else { return Ok(None) };
        if let Some(id) = step.document.filter(|id| self.project.document(*id).is_some()) {
            self.activate(id);
        }
        Ok(Some(step.label))
    }

    /// A node as the stage last showed it.
    pub fn live(&self, node: NodeKey) -> Option<&StageNode> {
        let node = self.document()?.tree()?.get(node)?;
        self.stage.nodes().get(node.index)
    }

    /// A property as the files give it. A size or an anchor that they leave open is the stage's.
    pub fn value(&self, node: NodeKey, property: &str) -> Value {
        let written = self.document_id().and_then(|id| self.project.get(id, node, property).ok());
        let live = || {
            let (name, part) = property.split_once('.').unwrap_or((property, ""));
            let whole = match name {
                "size" => self.live(node)?.size.to_value(),
                "anchor" => self.live(node)?.anchor.to_value(),
                _ => return None,
            };
            if part.is_empty() { Some(whole) } else { part_of(&whole, part) }
        };
        let value = written.filter(|value| *value != Value::Nil).or_else(live).unwrap_or_default();
        self.as_recorded(node, property, value)
    }

    /// The selected nodes that no selected node contains, in the file's order.
    pub fn outermost_selection(&self) -> Vec<NodeKey> {
        let Some(tree) = self.tree() else { return Vec::new() };
        tree.outermost(&self.selection).iter().map(|node| node.key).collect()
    }
}
