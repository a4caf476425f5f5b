//! The clip that is being worked on, and recording edits into it.

use copra::{Context, Result, Value};
use copra_editor_model::{Assignment, Command, DocumentId, Node, NodeKey, Tree, part_of};

use super::Editor;
use super::clip::{Clip, part_in, put, text};

pub const CLIPS: &str = "timeline.clips";

/// A moment of a clip, which the scene view shows in place of the file's values.
#[derive(Clone, Debug, PartialEq)]
pub struct Pose {
    pub document: DocumentId,
    /// The node that has the timeline.
    pub node: NodeKey,
    pub clip: String,
    pub time: f64,
    /// Whether edits of properties become keys.
    pub is_recording: bool,
}

/// The node that a track moves.
pub fn target<'a>(tree: &'a Tree, timeline: NodeKey, track: &Value) -> Option<&'a Node> {
    tree.follow(tree.get(timeline)?, text(track, "node"))
}

/// Whether a track can have a property.
pub fn can_animate(property: &str) -> bool {
    !matches!(property, "name" | "actions" | "preload")
        && !property.starts_with("timeline.")
        && !property.contains('@')
}

impl Editor {
    pub fn clips(&self, timeline: NodeKey) -> Value {
        let clips = self.document_id().and_then(|id| self.project.get(id, timeline, CLIPS).ok());
        Value::Record(clips.unwrap_or_default().entries().to_vec())
    }

    pub fn clip_command(&self, timeline: NodeKey, name: &str, clip: Option<Clip>) -> Assignment {
        let mut value = self.clips(timeline);
        put(&mut value, name, clip.map_or(Value::Nil, |clip| clip.0));
        Assignment { node: timeline, property: CLIPS.to_owned(), value }
    }

    fn pose_here(&self) -> Option<(&Pose, Clip)> {
        let pose = self.pose.as_ref().filter(|pose| self.document_id() == Some(pose.document))?;
        Some((pose, Clip(self.clips(pose.node).get(&pose.clip)?.clone())))
    }

    /// While recording, what the clip makes of a property's value.
    pub fn as_recorded(&self, node: NodeKey, property: &str, value: Value) -> Value {
        let is_recording = self.pose.as_ref().is_some_and(|pose| pose.is_recording);
        let Some(((pose, clip), tree)) =
            is_recording.then(|| self.pose_here().zip(self.tree())).flatten()
        else {
            return value;
        };
        let is_of =
            |track: &Value| target(&tree, pose.node, track).is_some_and(|it| it.key == node);
        clip.posed(is_of, property, pose.time, value)
    }

    /// While recording, turns what sets properties under the timeline into what sets keys.
    pub(super) fn record(&self, command: Command) -> Result<Command> {
        let recording = self.pose_here().filter(|(pose, _)| pose.is_recording).zip(self.tree());
        let (Command::Set(assignments), Some(((pose, mut clip), tree))) = (&command, recording)
        else {
            return Ok(command);
        };
        let (Some(timeline), mut others) = (tree.get(pose.node), Vec::new()) else {
            return Ok(command);
        };
        for Assignment { node, property, value } in assignments {
            let inside =
                tree.get(*node).filter(|it| tree.ancestry(it).any(|above| above.key == pose.node));
            let Some(moved) = inside.filter(|_| can_animate(property)) else {
                others.push(Assignment {
                    node: *node,
                    property: property.clone(),
                    value: value.clone(),
                });
                continue;
            };
            // The clip may have a track for each part of the property, or one for the whole of it.
            let mut is_kept = false;
            for (index, track) in clip.tracks().to_vec().iter().enumerate() {
                let own = text(track, "property");
                let new = match (part_in(own, property), part_in(property, own)) {
                    _ if target(&tree, pose.node, track).is_none_or(|it| it.key != *node) => None,
                    (Some(part), _) => part_of(value, part),
                    (_, Some(part)) => {
                        copra_editor_model::with_part(&self.value(*node, own), part, value.clone())
                            .ok()
                    }
                    _ => None,
                };
                is_kept |= new.map(|new| clip.set_key(index, pose.time, new)).is_some();
            }
            let mut lacking = vec![(property.clone(), value.clone())];
            if is_kept {
                let is_of =
                    |it: &Value| target(&tree, pose.node, it).is_some_and(|it| it.key == *node);
                let kept = clip.posed(is_of, property, pose.time, self.value(*node, property));
                let number = |whole: &Value, axis| Some(part_of(whole, axis)?.as_number()? as f32);
                let axes = ["x", "y"]
                    .into_iter()
                    .filter(|axis| number(&kept, axis) != number(value, axis));
                lacking = axes
                    .filter_map(|it| Some((format!("{property}.{it}"), part_of(value, it)?)))
                    .collect();
            }
            for (property, value) in &lacking {
                let path = tree.path_between(timeline, moved);
                let path = path.context("A track finds its node by name. Give this node, and those above it, names of their own.")?;
                let (track, before) =
                    (clip.add_track(&path, property), self.value(*node, property));
                if before != Value::Nil {
                    clip.set_key(track, 0.0, before);
                }
                clip.set_key(track, pose.time, value.clone());
            }
        }
        if others.len() == assignments.len() {
            return Ok(command);
        }
        others.push(self.clip_command(pose.node, &pose.clip, Some(clip)));
        Ok(Command::Group { label: "Record Key".to_owned(), commands: vec![Command::Set(others)] })
    }
}
