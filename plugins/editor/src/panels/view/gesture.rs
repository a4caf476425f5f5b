//! What happens from a press of the main button in the view until its release.

use std::collections::HashSet;
use std::rc::Rc;

use copra::Rect;
use copra::glam::{Affine2, Vec2};
use copra_editor_model::{Node, NodeKey, Tree};
use egui::Modifiers;

use super::changes::{self, Change, Target};
use super::figures::Figures;
use super::geometry::{Camera, Frame, Grip, Guides, Keys, Snapper, Transform, inverse};
use super::gizmos::{Found, Handle, Setting};
use super::grips::Grabbed;
use super::picking;
use super::scene::Scene;
use super::settings::Settings;
use crate::editor::Editor;
use crate::stage::Reply;

/// The points that the pointer goes before a press is a drag.
const SLACK: f32 = 3.0;
/// The points from which a line attracts.
const SNAP_REACH: f32 = 6.0;
/// With more boxes than this in view, only the nearest attract. Otherwise every place would.
const MOST_SNAPPED_TO: usize = 100;

/// The pointer in one frame.
#[derive(Clone, Copy, PartialEq)]
pub struct Pointer {
    /// In the scene.
    pub at: Vec2,
    pub modifiers: Modifiers,
    pub is_down: bool,
}

/// What a gesture needs of the view.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub figures: &'a Figures,
    pub camera: Camera,
    pub settings: Settings,
}

impl Context<'_> {
    pub fn scene<'a>(&'a self, editor: &'a Editor) -> Option<Scene<'a>> {
        Scene::new(editor, self.figures, self.camera)
    }
}

struct HandleDrag {
    node: (NodeKey, usize),
    found: Found,
    handle: Handle,
    /// Where the handle was in the scene.
    start: Vec2,
    from_scene: Affine2,
    setting: Setting,
}

enum Phase {
    /// It is not yet known whether this is a click or a drag, or on what.
    Pressed,
    Band,
    Tool(Transform, Vec<Target>),
    Handle(Box<HandleDrag>),
}

pub struct Gesture {
    phase: Phase,
    pub grabbed: Option<Grabbed>,
    /// It ends if the document changes under it.
    tree: Rc<Tree>,
    press: Pointer,
    pointer: Pointer,
    is_double: bool,
    has_moved: bool,
    pick: Reply<Vec<usize>>,
    drawn: Option<Vec<usize>>,
    snapper: Snapper,
    pub changes: Vec<Change>,
    pub guides: Guides,
}

/// Snaps to what is in view, but for `moving` and what they hold.
pub fn snapper(scene: Scene<'_>, settings: Settings, moving: &[&Node], near: Vec2) -> Snapper {
    let mut boxes = Vec::new();
    if settings.snaps_to_nodes {
        let mut stays = vec![true; scene.tree.nodes().len()];
        moving
            .iter()
            .for_each(|node| stays[node.index..][..scene.tree.subtree(node).len()].fill(false));
        let others =
            scene.nodes().iter().filter(|node| stays[node.index] && scene.live(node).shown);
        let (others, visible) = (others.filter(|node| scene.has_box(node)), scene.camera.visible());
        boxes.extend(others.map(|node| scene.bounds(node)).filter(|rect| rect.overlaps(visible)));
        if boxes.len() > MOST_SNAPPED_TO {
            let distance = |rect: &Rect| near.clamp(rect.origin, rect.max()).distance_squared(near);
            boxes.select_nth_unstable_by(MOST_SNAPPED_TO, |a, b| {
                distance(a).total_cmp(&distance(b))
            });
            boxes.truncate(MOST_SNAPPED_TO);
        }
        boxes.extend(scene.design());
    }
    Snapper::new(
        settings.snaps_to_grid.then(|| settings.cell()),
        &boxes,
        SNAP_REACH / scene.camera.zoom,
    )
    .in_space(scene.cameras())
}

fn handle_changes(
    node: (NodeKey, usize),
    found: &Found,
    values: Vec<(String, copra::Value)>,
) -> Vec<Change> {
    let change = |(property, value)| Change { node: node.0, index: node.1, property, value };
    found.assignments(values).into_iter().map(change).collect()
}

/// Takes the point of a handle out of its list.
pub fn remove_point(editor: &mut Editor, cx: Context<'_>, grabbed: &Grabbed) {
    let &Grabbed::Handle(key, place, handle @ Handle::Point(_)) = grabbed else { return };
    let Some(found) = cx.figures.of(key).get(place) else { return };
    let Some(index) = editor.tree().and_then(|tree| Some(tree.get(key)?.index)) else { return };
    match found.figure.remove(handle) {
        Some(values) => changes::apply(editor, handle_changes((key, index), found, values), None),
        None => editor.notify("The shape needs all of its points."),
    }
}

impl Gesture {
    pub fn begin(
        editor: &mut Editor,
        press: Pointer,
        grabbed: Option<Grabbed>,
        is_double: bool,
    ) -> Option<Self> {
        Some(Self {
            phase: Phase::Pressed,
            grabbed,
            tree: editor.tree()?,
            press,
            pointer: press,
            is_double,
            has_moved: false,
            pick: editor.stage.pick(press.at),
            drawn: None,
            snapper: Snapper::default(),
            changes: Vec::new(),
            guides: [None; 2],
        })
    }

    pub fn band(&self) -> Option<Rect> {
        matches!(self.phase, Phase::Band)
            .then(|| Rect::from_corners(self.press.at, self.pointer.at))
    }

    /// The selection's frame at the start of a turn or a scaling, whose pivot must not wander.
    pub fn held_pivot(&self) -> Option<Vec2> {
        match &self.phase {
            Phase::Tool(
                Transform {
                    grip: Grip::Rotate | Grip::Scale(_), frame: Frame { pivot, .. }, ..
                },
                _,
            ) => Some(*pivot),
            _ => None,
        }
    }

    pub fn cancel(self, editor: &mut Editor) {
        editor.stage.end_previews();
    }

    /// Goes on for a frame. None once it has ended.
    pub fn advance(
        mut self,
        editor: &mut Editor,
        cx: Context<'_>,
        pointer: Pointer,
    ) -> Option<Self> {
        if !editor.tree().is_some_and(|tree| Rc::ptr_eq(&tree, &self.tree)) {
            self.cancel(editor);
            return None;
        }
        // After the release, it may still have to wait for the stage.
        let mut is_new =
            self.pointer.is_down && std::mem::replace(&mut self.pointer, pointer) != pointer;
        self.has_moved |= self.pointer.at.distance(self.press.at) * cx.camera.zoom > SLACK;
        if matches!(self.phase, Phase::Pressed) {
            if let Some(drawn) = self.drawn.is_none().then(|| self.pick.take()).flatten() {
                self.drawn = Some(drawn.unwrap_or_default());
            }
            if !self.has_moved && self.pointer.is_down {
                return Some(self);
            }
            let needs_pick = self.grabbed.is_none() || !self.has_moved;
            if needs_pick && self.drawn.is_none() {
                editor.busy = true;
                return Some(self);
            }
            let inserts = matches!(self.grabbed, Some(Grabbed::Handle(_, _, Handle::Insert(_))));
            if !self.has_moved && !inserts {
                self.click(editor, cx);
                return None;
            }
            self.phase = self.start_drag(editor, cx)?;
            is_new = true;
        }
        if is_new {
            self.drag(editor);
        }
        if self.pointer.is_down {
            return Some(self);
        }
        match self.band() {
            Some(band) => {
                let inside = picking::nodes_in(cx.scene(editor)?, band);
                let adds = self.press.modifiers.shift || self.press.modifiers.command;
                let taken: HashSet<_> = inside.iter().collect();
                editor.selection.retain(|key| adds && !taken.contains(key));
                editor.selection.extend(&inside);
            }
            None => changes::apply(editor, self.changes, None),
        }
        None
    }

    fn click(&self, editor: &mut Editor, cx: Context<'_>) {
        if !matches!(
            self.grabbed,
            None | Some(Grabbed::Tool(Grip::Move(_) | Grip::Scale(_) | Grip::Rotate))
        ) {
            return;
        }
        let Some(scene) = cx.scene(editor) else { return };
        let nodes =
            picking::nodes_at(scene, self.press.at, self.drawn.as_deref().unwrap_or_default());
        let Modifiers { shift, command, alt, .. } = self.press.modifiers;
        let picked = match nodes.first() {
            Some(_) if alt => picking::next(scene, &nodes),
            Some(node) if self.is_double => Some(node.key),
            first => first.map(|node| picking::whole(scene, node).key),
        };
        match editor.selection.iter().position(|key| Some(*key) == picked) {
            _ if !(shift || command) => editor.selection = picked.into_iter().collect(),
            Some(at) => drop(editor.selection.remove(at)),
            None => editor.selection.extend(picked),
        }
    }

    fn start_drag(&mut self, editor: &mut Editor, cx: Context<'_>) -> Option<Phase> {
        let grip = match self.grabbed {
            Some(Grabbed::Handle(key, place, handle)) => {
                return self.start_handle(cx.scene(editor)?, cx, key, place, handle);
            }
            Some(Grabbed::Tool(grip)) => grip,
            None if !editor.can_edit_nodes() => return Some(Phase::Band),
            None => {
                let (scene, at) = (cx.scene(editor)?, self.press.at);
                let nodes = picking::nodes_at(scene, at, self.drawn.as_deref().unwrap_or_default());
                if !picking::grabs_selection(scene, &nodes) {
                    let top = nodes.first().filter(|_| !self.press.modifiers.shift);
                    let Some(top) = top else { return Some(Phase::Band) };
                    editor.selection = vec![picking::whole(scene, top).key];
                }
                Grip::Move(None)
            }
        };
        let scene = cx.scene(editor)?;
        let nodes = scene.movable();
        let (frame, targets) = (scene.frame(&nodes)?, changes::targets(scene, &nodes));
        self.snapper = snapper(scene, cx.settings, &nodes, self.press.at);
        if matches!(grip, Grip::Move(_)) {
            changes::explain_layouts(editor, &targets);
        }
        let before = targets.iter().map(|target| target.before).collect();
        Some(Phase::Tool(
            Transform::new(grip, frame, before, self.press.at, cx.camera.zoom),
            targets,
        ))
    }

    fn start_handle(
        &mut self,
        scene: Scene<'_>,
        cx: Context<'_>,
        key: NodeKey,
        place: usize,
        handle: Handle,
    ) -> Option<Phase> {
        let (node, found) = (scene.tree.get(key)?, scene.figures.of(key).get(place)?.clone());
        let (space, setting) = scene.space(node, &found.figure);
        let start = found.figure.handles(setting).into_iter().find(|it| it.0 == handle)?.1;
        self.snapper = snapper(scene, cx.settings, &[], self.press.at);
        let (start, from_scene) = (space.transform_point2(start), inverse(space)?);
        Some(Phase::Handle(Box::new(HandleDrag {
            node: (key, node.index),
            found,
            handle,
            start,
            from_scene,
            setting,
        })))
    }

    fn drag(&mut self, editor: &mut Editor) {
        let (Pointer { at, modifiers, .. }, unsnapped) = (self.pointer, self.snapper.turned_off());
        let keys = Keys { constrain: modifiers.shift, symmetric: modifiers.alt };
        let snapper = if modifiers.command || !self.has_moved { &unsnapped } else { &self.snapper };
        let (changes, guides) = match &mut self.phase {
            Phase::Pressed | Phase::Band => return,
            Phase::Tool(transform, targets) => {
                let (placements, guides) = transform.drag(at, keys, snapper);
                (
                    changes::changes(targets, &placements, matches!(transform.grip, Grip::Move(_))),
                    guides,
                )
            }
            Phase::Handle(drag) => {
                let (to, guides) = snapper.point(drag.start + at - self.press.at);
                let values = drag.found.figure.drag(
                    drag.handle,
                    drag.from_scene.transform_point2(to),
                    keys,
                    drag.setting,
                );
                (handle_changes(drag.node, &drag.found, values), guides)
            }
        };
        if changes != self.changes {
            changes::preview(editor, &self.changes, &changes);
        }
        (self.changes, self.guides) = (changes, guides);
    }
}
