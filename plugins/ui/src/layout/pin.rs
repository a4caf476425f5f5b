//! Pinning to the edges of the screen or of a parent.

use copra::prelude::*;
use copra::standard::ui::{PinArea, PinDef};

use super::children::{Role, Roles};
use super::sizing::Sizing;
use super::{extent_through, fractions, position_in};
use crate::{check_finite, check_lengths, self_and_ancestors};

/// Keeps its node at a place on the screen or in its parent.
#[derive(Default, Properties)]
pub struct Pin {
    #[property(flatten)]
    def: PinDef,
    /// A save keeps this, so that loading does not undo what has moved the node since.
    #[property(hidden)]
    placed: Option<Placement>,
    #[property(hidden)]
    sizing: Option<Sizing>,
    /// Whether it has come from a save, and is yet to be enabled.
    #[property(skip)]
    is_restored: bool,
    /// The node's anchor when the pin was enabled, which a component that is added next may change.
    #[property(skip)]
    first_anchor: Option<Vec2>,
}

/// What a node was last placed for, and where.
#[derive(Clone, Copy, Default, Properties)]
struct Placement {
    /// In the parent's space, as if there were no cameras.
    area: Rect,
    size: Vec2,
    fractions: Vec2,
    /// From the parent's space to the visible area's, through any cameras.
    to_screen: [f32; 6],
    position: Vec2,
}

/// Whether two lists of lengths differ by no more than rounding.
fn are_near(a: &[f32], b: &[f32], scale: f32) -> bool {
    a.iter().zip(b).all(|(a, b)| (a - b).abs() <= 1e-5 * scale.max(a.abs()))
}

/// From the space of a node's parent to that of the visible area, without and with the cameras
/// above the node, whatever a transition does to its scene. None in a scene that is leaving, since
/// the visible area is by then the next scene's.
fn to_screen(cx: &Cx, node: Node) -> Result<Option<[Affine2; 2]>> {
    let (director, parent) = (cx.director(), node.parent(cx)?);
    let roots = [director.scene(), director.persistent()];
    let root =
        self_and_ancestors(cx, parent).find(|found| roots.contains(found) && !found.is_none());
    let Some(root) = root else { return Ok(None) };
    let (own, shown) = (node.scene_transform(cx)?, node.projection(cx)?.to_pointer);
    let plain = parent.scene_transform(cx)?;
    // A node that is scaled to nothing tells nothing of the cameras.
    let cameras = Some(shown * own.inverse()).filter(|cameras| shown != own && cameras.is_finite());
    let viewed = cameras.map_or(plain, |cameras| cameras * plain);
    if !director.in_transition() {
        return Ok(Some([plain, viewed]));
    }
    let [plain_root, viewed_root] = [root.scene_transform(cx)?, root.projection(cx)?.to_pointer];
    Ok(Some([plain_root.inverse() * plain, viewed_root.inverse() * viewed]))
}

impl Pin {
    /// What the margins leave of an area.
    fn inset(&self, area: Rect) -> Rect {
        let PinDef { margin, margin_left, margin_right, margin_top, margin_bottom, .. } = self.def;
        let low = vec2(margin_left.unwrap_or(margin.x), margin_bottom.unwrap_or(margin.y));
        let high = vec2(margin_right.unwrap_or(margin.x), margin_top.unwrap_or(margin.y));
        Rect { origin: area.origin + low, size: area.size - (low + high) }
    }

    /// The fraction of the area that the node fills, on each axis where it is resized.
    fn shares(&self) -> [Option<f32>; 2] {
        let PinDef { width_fraction, height_fraction, stretch_x, stretch_y, .. } = self.def;
        [width_fraction.or(stretch_x.then_some(1.0)), height_fraction.or(stretch_y.then_some(1.0))]
    }

    /// Resizes the node for the room that it has in its parent's space, and gives its size.
    fn resize(&mut self, cx: &Cx, node: Node, room: Vec2) -> Result<Vec2> {
        let shares = self.shares();
        if shares == [None; 2] && self.sizing.is_none() {
            return node.size(cx);
        }
        let sizing = Sizing::read(cx, node, self.sizing)?;
        let (filling, mut size) = (room / node.scale_xy(cx)?.abs(), sizing.own);
        for axis in (0..2).filter(|&axis| filling[axis].is_finite()) {
            size[axis] = shares[axis].map_or(size[axis], |share| share * filling[axis]);
        }
        let PinDef { of, width_fraction, height_fraction, .. } = self.def;
        if of == PinArea::Screen
            && self.sizing.is_none()
            && width_fraction.or(height_fraction).is_none()
        {
            // Scenes of 1.0 count on the other axis staying as it is.
            node.set_size(cx, size)?;
        } else {
            self.sizing = Some(sizing.resize(cx, node, size)?);
        }
        Ok(size)
    }

    /// Places the node if anything has changed, and says whether it had.
    pub fn arrange(&mut self, cx: &Cx, node: Node) -> Result<bool> {
        if self.first_anchor.take().is_some_and(|it| node.anchor(cx).is_ok_and(|now| now != it)) {
            self.placed = None;
        }
        let (spaces, whole) = match self.def.of {
            PinArea::Parent => {
                let parent = node.parent(cx)?;
                if parent.is_none() {
                    return Ok(false);
                }
                (Some([Affine2::IDENTITY; 2]), Rect::from_size(parent.size(cx)?))
            }
            PinArea::SafeArea => (to_screen(cx, node)?, cx.safe_area()),
            _ => (to_screen(cx, node)?, cx.screen().visible),
        };
        let Some([plain, viewed]) = spaces else { return Ok(false) };
        let inset = self.inset(whole);
        let (area, from_screen) = (inset.transformed(plain.inverse()), viewed.inverse());
        // A parent that is scaled to nothing has no place for it, and nothing shows.
        if !(area.origin + area.size).is_finite() || !from_screen.is_finite() {
            return Ok(false);
        }
        let (size, fractions) = (node.size(cx)?, fractions(self.def.to));
        let to_screen = viewed.to_cols_array();
        let standing = self.placed.filter(|last| {
            (last.size, last.fractions) == (size, fractions)
                && self
                    .sizing
                    .is_none_or(|it| node.natural_size(cx).is_ok_and(|now| now == it.natural))
                && are_near(&last.area.to_array(), &area.to_array(), area.size.max_element())
        });
        if standing.is_some_and(|last| are_near(&last.to_screen, &to_screen, 1.0)) {
            return Ok(false);
        }
        // Margins that meet leave no room.
        let room = Rect { size: inset.size.max(Vec2::ZERO), ..inset };
        let size = self.resize(cx, node, room.transformed(from_screen).size)?;
        let extent = extent_through(cx, node, size, Affine2::from_mat2(viewed.matrix2))?;
        let position = from_screen.transform_point2(position_in(inset, self.def.to, extent));
        // If only a camera has moved, the node keeps the distance that actions have taken it.
        let moved =
            standing.map_or(Ok(Vec2::ZERO), |it| node.position(cx).map(|at| at - it.position))?;
        node.set_position(cx, position + moved)?;
        self.placed = Some(Placement { area, size, fractions, to_screen, position });
        Ok(true)
    }
}

impl Component for Pin {
    const TYPE: &'static str = "pin";
    const RUNS_IN_EDIT_MODE: bool = true;

    fn on_load(&mut self, cx: &Cx) -> Result {
        self.is_restored = self.placed.is_some();
        let PinDef { of, margin_left, margin_right, margin_top, margin_bottom, .. } = self.def;
        check_finite("margin", &self.def.margin.to_array())?;
        check_finite("margin_left", margin_left.as_slice())?;
        check_finite("margin_right", margin_right.as_slice())?;
        check_finite("margin_top", margin_top.as_slice())?;
        check_finite("margin_bottom", margin_bottom.as_slice())?;
        check_lengths("width_fraction", self.def.width_fraction.as_slice())?;
        check_lengths("height_fraction", self.def.height_fraction.as_slice())?;
        Roles::declare(cx, (of != PinArea::Screen).then_some(Role::Pinned(of)));
        Ok(())
    }

    fn on_change(&mut self, cx: &Cx, _: &str) -> Result {
        self.placed = None;
        self.on_load(cx)
    }

    /// So that the game and the first actions find the node in its place. One from a save waits for
    /// the end of the frame, when the rest of its scene is as it was.
    fn on_enable(&mut self, cx: &Cx) -> Result {
        if std::mem::take(&mut self.is_restored) {
            return Ok(());
        }
        self.arrange(cx, cx.node())?;
        self.first_anchor = Some(cx.node().anchor(cx)?);
        Ok(())
    }

    fn on_destroy(&mut self, cx: &Cx) -> Result {
        Roles::declare(cx, None);
        Ok(())
    }
}
