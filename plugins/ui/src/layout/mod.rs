//! Components that place nodes. Each acts only when something that it depends on has changed, so
//! in between actions are free to move what it placed.

mod cells;
mod children;
mod menu;
mod menu_item;
mod pin;
mod sizing;

use copra::prelude::*;
use copra::standard::ui::Place;

pub use children::{Children, pinned_area};
pub use menu::Menu;
pub use menu_item::MenuItem;
pub use pin::Pin;

/// A place as fractions of a box, from its lower left.
fn fractions(place: Place) -> Vec2 {
    let index = place as u8;
    vec2(f32::from(index % 3), f32::from(2 - index / 3)) / 2.0
}

/// The upright hull of a node's box in its parent's space, measured from its position.
pub fn extent(cx: &Cx, node: Node) -> Result<Rect> {
    extent_through(cx, node, node.size(cx)?, Affine2::IDENTITY)
}

/// The same hull if the node had `size`, in another space, given the turn and scale from the
/// parent's.
fn extent_through(cx: &Cx, node: Node, size: Vec2, outer: Affine2) -> Result<Rect> {
    let area = Rect { origin: -node.anchor(cx)? * size, size };
    let angle = -node.rotation(cx)?.to_radians();
    let own = Affine2::from_scale_angle_translation(node.scale_xy(cx)?, angle, Vec2::ZERO);
    Ok(area.transformed(outer * own))
}

/// The position that puts a node of this extent at a place in an area.
pub fn position_in(area: Rect, place: Place, extent: Rect) -> Vec2 {
    area.origin + (area.size - extent.size) * fractions(place) - extent.origin
}
