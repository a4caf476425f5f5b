//! Pinning to the visible edges.

use copra::prelude::*;
use copra::standard::ui::PinDef;

use super::{extent, position_in};
use crate::{check_finite, lineage};

#[derive(Default, Properties)]
pub struct Pin {
    #[property(flatten)]
    def: PinDef,
    /// The area, in the parent's space, and the size that it was last placed for.
    #[property(skip)]
    arranged: Option<(Rect, Vec2)>,
}

/// From a node's space to that of the visible area, whatever a transition does to its scene. None
/// in a scene that is leaving, since the visible area is by then the next scene's.
fn to_screen(cx: &Cx, node: Node) -> Result<Option<Affine2>> {
    let roots = [cx.scene(), cx.director().persistent()];
    match lineage(cx, node).find(|found| roots.contains(found) && !found.is_none()) {
        Some(root) if cx.director().in_transition() => {
            Ok(Some(root.scene_transform(cx)?.inverse() * node.scene_transform(cx)?))
        }
        Some(_) => node.scene_transform(cx).map(Some),
        None => Ok(None),
    }
}

impl Pin {
    /// Places the node if anything has changed, and says whether it had.
    pub fn arrange(&mut self, cx: &Cx, node: Node) -> Result<bool> {
        let (parent, visible) = (node.parent(cx)?, cx.screen().visible);
        let Some(to_screen) = to_screen(cx, parent)? else { return Ok(false) };
        let inset = Rect {
            origin: visible.origin + self.def.margin,
            size: visible.size - 2.0 * self.def.margin,
        };
        let area = inset.transformed(to_screen.inverse());
        let mut size = node.size(cx)?;
        // A parent that is scaled to nothing has no place for it, and nothing shows.
        if !(area.origin + area.size).is_finite() || self.arranged == Some((area, size)) {
            return Ok(false);
        }
        if self.def.stretch_x || self.def.stretch_y {
            let filling = area.size / node.scale_xy(cx)?.abs();
            let stretch = copra::glam::BVec2::new(self.def.stretch_x, self.def.stretch_y);
            size = Vec2::select(stretch & filling.is_finite_mask(), filling, size);
            node.set_size(cx, size)?;
        }
        node.set_position(cx, position_in(area, self.def.to, extent(cx, node)?))?;
        self.arranged = Some((area, size));
        Ok(true)
    }
}

impl Component for Pin {
    const TYPE: &'static str = "pin";

    fn on_load(&mut self, _: &Cx) -> Result {
        check_finite("margin", &self.def.margin.to_array())
    }

    fn on_change(&mut self, cx: &Cx, _: &str) -> Result {
        self.arranged = None;
        self.on_load(cx)
    }

    /// So that the game and the first actions find the node in its place.
    fn on_enable(&mut self, cx: &Cx) -> Result {
        self.arrange(cx, cx.node()).map(drop)
    }
}
