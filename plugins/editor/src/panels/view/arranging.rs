//! The commands that move the selected nodes: aligning, distributing and nudging.

use copra::glam::Vec2;

use super::changes;
use super::geometry::arrange::{align, distribute};
use super::geometry::union;
use super::gesture::Context;
use crate::editor::Editor;
use crate::icons::Icon;

#[derive(Clone, Copy)]
pub enum Arrangement {
    /// Along an axis, at 0 for the low edge and 1 for the high one.
    Align(usize, f32),
    Distribute(usize),
    Nudge(Vec2),
}

pub const ARRANGEMENTS: [(Arrangement, &str, Icon); 8] = [
    (Arrangement::Align(0, 0.0), "Align Left", Icon::AlignLeft),
    (Arrangement::Align(0, 0.5), "Align Centres", Icon::AlignCentre),
    (Arrangement::Align(0, 1.0), "Align Right", Icon::AlignRight),
    (Arrangement::Align(1, 1.0), "Align Top", Icon::AlignTop),
    (Arrangement::Align(1, 0.5), "Align Middles", Icon::AlignMiddle),
    (Arrangement::Align(1, 0.0), "Align Bottom", Icon::AlignBottom),
    (Arrangement::Distribute(0), "Distribute Horizontally", Icon::DistributeX),
    (Arrangement::Distribute(1), "Distribute Vertically", Icon::DistributeY),
];

impl Arrangement {
    pub fn is_possible(self, editor: &Editor) -> bool {
        let least = if matches!(self, Self::Distribute(_)) { 3 } else { 1 };
        editor.can_edit_nodes() && editor.selection.len() >= least
    }

    pub fn apply(self, editor: &mut Editor, cx: Context<'_>, gesture: Option<u64>) {
        let Some(scene) = cx.scene(editor) else { return };
        let nodes = scene.movable();
        let boxes = || nodes.iter().map(|node| scene.bounds(node)).collect::<Vec<_>>();
        let moves = match self {
            Self::Align(axis, place) => {
                let within = match nodes[..] {
                    // One node lines up with its parent's box, or else with the scene's.
                    [node] => {
                        let parent = scene.tree.parent(node).filter(|parent| scene.has_box(parent));
                        parent.map(|parent| scene.bounds(parent)).or(scene.design())
                    }
                    _ => union(boxes()),
                };
                within.map_or(Vec::new(), |within| align(&boxes(), within, axis, place))
            }
            Self::Distribute(axis) => distribute(&boxes(), axis),
            Self::Nudge(by) => vec![scene.cameras().matrix2 * by; nodes.len()],
        };
        let targets = changes::targets(scene, &nodes);
        let moved: Vec<_> =
            targets.iter().zip(moves).map(|(target, by)| target.before.moved(by)).collect();
        changes::explain_layouts(editor, &targets);
        changes::apply(editor, changes::changes(&targets, &moved, true), gesture);
    }
}
