//! Leaving out of the draw list the nodes that a box clip hides wholly, as a scroll view does
//! most rows of a long list.

use std::ops::Range;

use glam::{Affine2, Vec2};

use super::owners_within;
use crate::draw::pieces::Piece;
use crate::draw::{Drawing, Pieces, StyleFlags};
use crate::ids::NodeSlot;
use crate::scene::{Scene, Scope};

/// The margins round a clip, as fractions of its size. A node within the first must be drawn; it
/// allows for snapping. One within the second is drawn too, so that scrolling seldom needs a new list.
const NEEDED: f32 = 0.05;
const KEPT: f32 = 0.25;
/// How many drawn nodes may have moved out of sight before the list is made again.
const MOST_WASTED: usize = 64;

/// An upright box, which may be empty or endless.
#[derive(Clone, Copy, Default, PartialEq)]
struct BoundingBox {
    min: Vec2,
    max: Vec2,
}

impl BoundingBox {
    const EMPTY: Self = Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };
    const ENDLESS: Self = Self { min: Vec2::NEG_INFINITY, max: Vec2::INFINITY };

    fn with(self, point: Vec2) -> Self {
        Self { min: self.min.min(point), max: self.max.max(point) }
    }

    fn transformed(self, transform: Affine2) -> Self {
        let center = transform.transform_point2((self.min + self.max) / 2.0);
        let half = transform.matrix2.abs() * ((self.max - self.min) / 2.0);
        match (center + half).is_finite() {
            true => Self { min: center - half, max: center + half },
            false => Self::ENDLESS,
        }
    }

    fn misses(self, area: Self, margin: f32) -> bool {
        let margin = (area.max - area.min).abs() * margin + 2.0;
        (self.max.cmplt(area.min - margin) | self.min.cmpgt(area.max + margin)).any()
    }
}

/// What the box clips of a scope leave of the scene as shown, and the cameras that lead there.
#[derive(Clone, Copy, PartialEq)]
struct Window {
    area: BoundingBox,
    cameras: Affine2,
}

impl Window {
    /// None if there is no such clip.
    fn of(scope: Scope, root: NodeSlot, scene: &Scene, drawing: &Drawing) -> Option<Self> {
        let owners = || owners_within(drawing, scope, root);
        let boxes = owners().enumerate().filter_map(|(depth, owner)| {
            drawing.scopes.clips.get(&owner).filter(|it| it.stencil.is_none() && !it.inverted)?;
            let shown = drawing.scopes.through(owners().skip(depth + 1)) * scene.world(owner);
            let size = scene.shape[owner.index()].size;
            Some(BoundingBox::default().with(size).transformed(shown))
        });
        let area =
            boxes.reduce(|a, b| BoundingBox { min: a.min.max(b.min), max: a.max.min(b.max) })?;
        Some(Self { area, cameras: drawing.scopes.through(owners()) })
    }
}

/// Neighbours in the draw order that share a scope with a box clip.
struct Run {
    scope: Scope,
    root: NodeSlot,
    window: Window,
    nodes: Range<usize>,
}

#[derive(Default)]
pub struct Culling {
    runs: Vec<Run>,
    /// Each node of the runs that has pieces, and whether it is in the list.
    nodes: Vec<(NodeSlot, bool)>,
    /// By slot: the hull of a node's pieces, and the last list for which that was kept up to date.
    hulls: Vec<(BoundingBox, u64)>,
    list_number: u64,
}

impl Culling {
    pub fn begin_list(&mut self) {
        self.runs.clear();
        self.nodes.clear();
        // It starts at 2, so that a hull which was never worked out is not from the last list.
        self.list_number = self.list_number.max(1) + 1;
    }

    /// The nodes of a run that may show. `spare` holds them if there is a box clip.
    pub fn filter<'a>(
        &mut self,
        run: &'a [NodeSlot],
        (scope, root): (Scope, NodeSlot),
        (scene, drawing): (&Scene, &Drawing),
        spare: &'a mut Vec<NodeSlot>,
    ) -> &'a [NodeSlot] {
        let Some(window) = Window::of(scope, root, scene, drawing) else { return run };
        let first = self.nodes.len();
        spare.clear();
        for &slot in run.iter().filter(|&&slot| drawing.pieces.of(slot).next().is_some()) {
            let hull = self.hull(slot, &drawing.pieces);
            let is_drawn =
                !hull.transformed(window.cameras * scene.world(slot)).misses(window.area, KEPT);
            self.nodes.push((slot, is_drawn));
            spare.extend(is_drawn.then_some(slot));
        }
        self.runs.push(Run { scope, root, window, nodes: first..self.nodes.len() });
        spare
    }

    /// Whether something has moved so that the list must be made again. It goes by what is yet to
    /// be uploaded, so it must be asked before each upload for which no new list is made.
    pub fn is_outdated(&mut self, scene: &Scene, drawing: &Drawing) -> bool {
        let pieces = &drawing.pieces;
        let is_still = self.runs.is_empty()
            || (scene.world_origin.count_changes().0 == 0
                && pieces.quads.items.count_changes().0 == 0
                && pieces.vertices.items.count_changes().0 == 0);
        let mut wasted = 0;
        for index in 0..self.runs.len() {
            let run = &mut self.runs[index];
            let Some(window) = Window::of(run.scope, run.root, scene, drawing) else { return true };
            if std::mem::replace(&mut run.window, window) == window && is_still {
                continue;
            }
            for place in run.nodes.clone() {
                let (slot, is_drawn) = self.nodes[place];
                let hull = self.hull(slot, pieces).transformed(window.cameras * scene.world(slot));
                wasted += usize::from(is_drawn && hull.misses(window.area, KEPT));
                if wasted > MOST_WASTED || !is_drawn && !hull.misses(window.area, NEEDED) {
                    return true;
                }
            }
        }
        false
    }

    /// The hull of a node's pieces, in its own space.
    fn hull(&mut self, slot: NodeSlot, pieces: &Pieces) -> BoundingBox {
        if self.hulls.len() <= slot.index() {
            self.hulls.resize(slot.index() + 1, Default::default());
        }
        let own = || pieces.of(slot).map(|index| &pieces.all[index as usize]);
        let is_rewritten = |piece: &Piece| match piece.style.has(StyleFlags::MESH) {
            true => pieces.vertices.items.may_have_changed(range(piece)),
            false => pieces.quads.items.may_have_changed(range(piece)),
        };
        let (hull, list_number) = &mut self.hulls[slot.index()];
        let last = std::mem::replace(list_number, self.list_number);
        if last + 1 < self.list_number || own().any(is_rewritten) {
            *hull = own().fold(BoundingBox::EMPTY, |hull, piece| with_piece(hull, piece, pieces));
        }
        *hull
    }
}

fn range(piece: &Piece) -> Range<usize> {
    piece.start as usize..(piece.start + piece.count) as usize
}

fn with_piece(hull: BoundingBox, piece: &Piece, pieces: &Pieces) -> BoundingBox {
    if piece.scene_space || piece.style.has(StyleFlags::STAMPED) {
        return BoundingBox::ENDLESS;
    }
    if piece.style.has(StyleFlags::MESH) {
        let vertices = pieces.vertices.items[range(piece)].iter();
        return vertices.fold(hull, |hull, vertex| hull.with(vertex.position.into()));
    }
    pieces.quads.items[range(piece)].iter().fold(hull, |hull, quad| {
        let [origin, across, down] = [quad.origin, quad.across, quad.down].map(Vec2::from);
        hull.with(origin).with(origin + across).with(origin + down).with(origin + across + down)
    })
}
