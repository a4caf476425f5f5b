//! Choosing the control that the focus moves to.

use copra::prelude::*;

use crate::controls::{self, AnyControl, ControlMut};
use crate::direction::Direction;
use crate::layout::Menu;
use crate::scope::Scope;
use crate::views::{self, AnyView};
use crate::{is_within, self_and_ancestors};

/// How many units straight ahead one unit to the side counts as.
const SIDEWAYS_COST: f32 = 3.0;

/// How far `to` lies ahead of `from` along `way`, and how far to the side; none if it is not ahead.
fn gaps(from: Rect, to: Rect, way: Vec2) -> Option<(f32, f32)> {
    let (apart, reach) = (to.center() - from.center(), (from.size + to.size) / 2.0);
    let (along, across) = (way.abs(), way.perp().abs());
    let ahead = apart.dot(way) - reach.dot(along);
    let off_center = apart.dot(across).abs();
    // The distance between the middles settles ties among those that are in line.
    let aside = (off_center - reach.dot(across)).max(0.0) + off_center / 1000.0;
    (ahead > -from.size.min(to.size).dot(along) / 2.0).then_some((ahead.max(0.0), aside))
}

/// A node's box as the player sees it.
fn on_screen(cx: &Cx, node: Node) -> Result<Rect> {
    Ok(Rect::from_size(node.size(cx)?).transformed(node.projection(cx)?.to_pointer))
}

/// The controls that can have the focus, in the order of the tree.
pub fn in_tree_order(cx: &Cx) -> Result<Vec<AnyControl>> {
    let mut by_node = std::collections::BTreeMap::new();
    let scope = Scope::current(cx)?;
    for control in controls::all(cx)? {
        let can_focus = |widget: &mut ControlMut<'_>| {
            widget.set_reachable(scope.reaches(cx, control.node()));
            widget.can_focus()
        };
        if control.with(cx, can_focus)? {
            by_node.insert(control.node(), control);
        }
    }
    // Only the branches that lead to a control are walked, however large the scene.
    let branches: std::collections::BTreeSet<_> =
        by_node.keys().flat_map(|&node| self_and_ancestors(cx, node)).collect();
    let (mut ordered, mut waiting) = (Vec::new(), vec![cx.director().persistent(), cx.scene()]);
    while let Some(node) = waiting.pop() {
        if branches.contains(&node) {
            ordered.extend(by_node.get(&node));
            waiting.extend(node.children(cx)?.into_iter().rev());
        }
    }
    Ok(ordered)
}

/// The control after `current` in the order of the tree, or the one before, going round.
pub fn next(cx: &Cx, current: Option<AnyControl>, backwards: bool) -> Result<Option<AnyControl>> {
    let mut controls = in_tree_order(cx)?;
    if backwards {
        controls.reverse();
    }
    let place = controls.iter().position(|&control| Some(control) == current);
    Ok(place.and_then(|place| controls.get(place + 1)).or(controls.first()).copied())
}

/// The nearest control in a direction. Those inside the current one come first, and then those in
/// the same view; with none at all, a menu that wraps goes round to its other end.
pub fn towards(cx: &Cx, current: AnyControl, direction: Direction) -> Result<Option<AnyControl>> {
    let (from, way) = (on_screen(cx, current.node())?, direction.vector());
    let mut others = Vec::new();
    for other in in_tree_order(cx)?.into_iter().filter(|&other| other != current) {
        let area = on_screen(cx, other.node())?;
        if !is_scrolled_away(cx, other.node(), area, current.node(), way)? {
            others.push((other, area));
        }
    }
    let best = |root: Option<Node>, cost: &dyn Fn(Rect) -> Option<f32>| {
        let inside = |other: AnyControl| root.is_none_or(|root| is_within(cx, other.node(), root));
        let costs = others.iter().filter_map(|&(other, area)| Some((other, cost(area)?)));
        let cheapest = costs.filter(|&(other, _)| inside(other)).min_by(|a, b| a.1.total_cmp(&b.1));
        cheapest.map(|(other, _)| other)
    };
    let nearest = |area| gaps(from, area, way).map(|(ahead, aside)| ahead + SIDEWAYS_COST * aside);
    let farthest_back =
        |area| gaps(from, area, -way).map(|(behind, aside)| SIDEWAYS_COST * aside - behind);
    let wraps = |node: &Node| {
        node.try_component::<Menu>(cx).is_some_and(|menu| menu.get(cx).is_ok_and(|it| it.wraps()))
    };
    let views = views::around(cx, current.node()).map(|view| view.component().node());
    let mut menus = self_and_ancestors(cx, current.node()).filter(wraps);
    let behind = Rect { origin: from.origin - way * (from.size + 1.0), ..from };
    let first_inside = |area| gaps(behind, area, way).map(|(ahead, aside)| ahead + aside);
    let inner =
        AnyView::on(cx, current.node()).and_then(|_| best(Some(current.node()), &first_inside));
    let ahead =
        inner.or_else(|| views.map(Some).chain([None]).find_map(|view| best(view, &nearest)));
    Ok(ahead.or_else(|| menus.find_map(|menu| best(Some(menu), &farthest_back))))
}

/// Whether a control is out of sight in a view that moving the focus along `way` does not scroll.
fn is_scrolled_away(cx: &Cx, control: Node, area: Rect, focus: Node, way: Vec2) -> Result<bool> {
    for view in views::around(cx, control) {
        let node = view.component().node();
        let scrolls = node != focus && is_within(cx, focus, node) && view.scrolls_along(cx, way);
        let is_out = !on_screen(cx, node)?.grow(-1.0).overlaps(area);
        if !scrolls && (is_out || view.has_turned_from(cx, control)) {
            return Ok(true);
        }
    }
    Ok(false)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wider_item_in_the_same_column_is_below_and_not_to_the_right() {
        let (short, wide) = (Rect::new(0.0, 30.0, 40.0, 20.0), Rect::new(0.0, 0.0, 200.0, 20.0));
        assert_eq!(gaps(short, wide, Vec2::X), None);
        assert_eq!(gaps(short, wide, Vec2::NEG_Y).map(|(ahead, _)| ahead), Some(10.0));
    }
}
