//! Pinning to the visible edges.

use copra::prelude::*;
use copra::standard::ui::PinDef;

use super::{extent_through, fractions, position_in};
use crate::{check_finite, self_and_ancestors};

#[derive(Default, Properties)]
pub struct Pin {
    #[property(flatten)]
    def: PinDef,
    /// A save keeps this, so that loading does not undo what has moved the node since.
    #[property(hidden)]
    placed: Option<Placement>,
    /// Whether it has come from a save, and is yet to be enabled.
    #[property(skip)]
    is_restored: bool,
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
    /// Places the node if anything has changed, and says whether it had.
    pub fn arrange(&mut self, cx: &Cx, node: Node) -> Result<bool> {
        let Some([plain, viewed]) = to_screen(cx, node)? else { return Ok(false) };
        let visible = cx.screen().visible;
        let inset = Rect {
            origin: visible.origin + self.def.margin,
            size: visible.size - 2.0 * self.def.margin,
        };
        let (area, from_screen) = (inset.transformed(plain.inverse()), viewed.inverse());
        // A parent that is scaled to nothing has no place for it, and nothing shows.
        if !(area.origin + area.size).is_finite() || !from_screen.is_finite() {
            return Ok(false);
        }
        let (mut size, fractions) = (node.size(cx)?, fractions(self.def.to));
        let to_screen = viewed.to_cols_array();
        let standing = self.placed.filter(|last| {
            (last.size, last.fractions) == (size, fractions)
                && are_near(&last.area.to_array(), &area.to_array(), area.size.max_element())
        });
        if standing.is_some_and(|last| are_near(&last.to_screen, &to_screen, 1.0)) {
            return Ok(false);
        }
        if self.def.stretch_x || self.def.stretch_y {
            let filling = inset.transformed(from_screen).size / node.scale_xy(cx)?.abs();
            let stretch = copra::glam::BVec2::new(self.def.stretch_x, self.def.stretch_y);
            size = Vec2::select(stretch & filling.is_finite_mask(), filling, size);
            node.set_size(cx, size)?;
        }
        let extent = extent_through(cx, node, Affine2::from_mat2(viewed.matrix2))?;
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

    fn on_load(&mut self, _: &Cx) -> Result {
        self.is_restored = self.placed.is_some();
        check_finite("margin", &self.def.margin.to_array())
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
        self.arrange(cx, cx.node()).map(drop)
    }
}
