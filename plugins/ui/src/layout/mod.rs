//! Components that place nodes. Each acts only when something that it depends on has changed, so
//! in between actions are free to move what it placed.

mod menu;
mod pin;
mod scroll_drag;
mod scroll_view;

use copra::prelude::*;
use copra::standard::ui::Place;

pub use menu::Menu;
pub use pin::Pin;
pub use scroll_view::ScrollView;

use crate::scope::Scope;
use crate::{report_error, self_and_ancestors};

/// How many levels of nested menus and pins settle within one frame.
const MOST_PASSES: usize = 16;

pub fn arrange_all(cx: &Cx) -> Result {
    for _ in 0..MOST_PASSES {
        let mut changed = false;
        for menu in cx.all::<Menu>()?.filter(|menu| menu.exists(cx)) {
            let arranged = menu.get(cx)?.arrange(cx, menu.node());
            changed |= report_error(cx, *menu, arranged);
        }
        for pin in cx.all::<Pin>()?.filter(|pin| pin.exists(cx)) {
            let arranged = pin.get(cx)?.arrange(cx, pin.node());
            changed |= report_error(cx, *pin, arranged);
        }
        if !changed {
            break;
        }
    }
    for view in cx.all::<ScrollView>()?.filter(|view| view.exists(cx)) {
        let advanced = view.get(cx)?.advance(cx);
        report_error(cx, *view, advanced);
    }
    Ok(())
}

/// The enabled scroll views around a node, the innermost first.
fn views_around(cx: &Cx, node: Node) -> impl Iterator<Item = Handle<ScrollView>> {
    let views = self_and_ancestors(cx, node)
        .skip(1)
        .filter_map(|node| node.try_component::<ScrollView>(cx));
    views.filter(|view| view.is_enabled(cx).unwrap_or(false))
}

/// Scrolls every view around a node until the node shows.
pub fn reveal(cx: &Cx, node: Node) -> Result {
    for view in views_around(cx, node) {
        let revealed = view.get(cx)?.reveal(cx, node);
        report_error(cx, *view, revealed);
    }
    Ok(())
}

/// Scrolls the view around `near`, or else the first in reach. False if there is none.
pub fn scroll_near(
    cx: &Cx,
    near: Node,
    scope: Scope,
    by: impl FnOnce(Vec2) -> Vec2,
) -> Result<bool> {
    let mut views = views_around(cx, near).chain(cx.all()?);
    let Some(view) = views.find(|view| scope.reaches(cx, view.node())) else { return Ok(false) };
    view.get(cx)?.scroll_by(by(view.size(cx)?));
    Ok(true)
}

/// A place as fractions of a box, from its lower left.
fn fractions(place: Place) -> Vec2 {
    let index = place as u8;
    vec2(f32::from(index % 3), f32::from(2 - index / 3)) / 2.0
}

/// The upright hull of a node's box in its parent's space, measured from its position.
fn extent(cx: &Cx, node: Node) -> Result<Rect> {
    extent_through(cx, node, Affine2::IDENTITY)
}

/// The same hull in another space, given the turn and scale from the parent's.
fn extent_through(cx: &Cx, node: Node, outer: Affine2) -> Result<Rect> {
    let size = node.size(cx)?;
    let area = Rect { origin: -node.anchor(cx)? * size, size };
    let angle = -node.rotation(cx)?.to_radians();
    let own = Affine2::from_scale_angle_translation(node.scale_xy(cx)?, angle, Vec2::ZERO);
    Ok(area.transformed(outer * own))
}

/// The position that puts a node of this extent at a place in an area.
fn position_in(area: Rect, place: Place, extent: Rect) -> Vec2 {
    area.origin + (area.size - extent.size) * fractions(place) - extent.origin
}
