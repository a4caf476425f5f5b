//! The things in the view that can be grabbed, and where they are on the screen.

use copra::glam::{Vec2, vec2};
use copra::reflect::GizmoKind;
use copra_editor_model::NodeKey;
use egui::CursorIcon;

use super::figures::MOST_SELECTED;
use super::geometry::{Camera, Frame, Grip, SIDES, distance_to_segment};
use super::gizmos::{Found, Handle};
use super::scene::Scene;
use super::settings::Tool;

/// The length of an axis and the radius of the ring, in points.
pub const ARM: f32 = 64.0;
/// How near the pointer must be, in points.
const REACH: f32 = 7.0;
/// A list with more handles than this in view shows them only from closer by.
const MOST_HANDLES: usize = 500;

#[derive(Clone, PartialEq)]
pub enum Grabbed {
    Tool(Grip),
    /// A handle of the figure at that place among a node's.
    Handle(NodeKey, usize, Handle),
}

#[derive(Clone, Copy)]
pub enum Area {
    Dot,
    /// A line that is grabbed anywhere along it.
    Line(Vec2, Vec2),
    /// A circle about a point.
    Ring(Vec2),
}

pub struct Spot {
    pub grabbed: Grabbed,
    pub label: String,
    pub at: Vec2,
    pub area: Area,
    pub cursor: CursorIcon,
}

impl Spot {
    fn distance(&self, point: Vec2) -> f32 {
        match self.area {
            Area::Dot => self.at.distance(point),
            // Its ends give way to a dot that is there.
            Area::Line(from, to) => distance_to_segment(point, from, to) + 2.0,
            Area::Ring(center) => (center.distance(point) - ARM).abs(),
        }
    }
}

/// The spot under the pointer. A dot wins over a line, and the first of equals.
pub fn spot_at(spots: &[Spot], point: Vec2) -> Option<usize> {
    let near = spots.iter().enumerate().filter(|(_, spot)| spot.distance(point) <= REACH);
    near.min_by_key(|(_, spot)| (!matches!(spot.area, Area::Dot), spot.distance(point) as u32))
        .map(|it| it.0)
}

fn side_name(side: Vec2) -> String {
    let word = |length: f32, words: [&'static str; 3]| words[(length + 1.0) as usize];
    let words = [word(side.y, ["Bottom", "", "Top"]), word(side.x, ["Left", "", "Right"])];
    words.join(" ").trim().to_owned()
}

/// The cursor for pulling in a direction of the screen.
fn pull_cursor(direction: Vec2) -> CursorIcon {
    use CursorIcon::*;
    let eighths = (direction.to_angle().to_degrees() / 45.0).round() as i32;
    [ResizeHorizontal, ResizeNwSe, ResizeVertical, ResizeNeSw][eighths.rem_euclid(4) as usize]
}

/// The grips of a tool. `main` is the main node's own frame.
pub fn of_tool(tool: Tool, frame: &Frame, main: &Frame, camera: Camera) -> Vec<Spot> {
    let pivot = camera.on_screen(frame.pivot);
    let spot = |grip, label: String, at, area, cursor| Spot {
        grabbed: Grabbed::Tool(grip),
        label,
        at,
        area,
        cursor,
    };
    let with_axes = |grip: fn(Option<usize>) -> Grip, verb: &str, axes: [Vec2; 2]| {
        let mut spots =
            vec![spot(grip(None), format!("{verb} Both"), pivot, Area::Dot, CursorIcon::Move)];
        for (axis, name) in ["X", "Y"].into_iter().enumerate() {
            let Some(way) = (axes[axis] * vec2(1.0, -1.0)).try_normalize() else { continue };
            let (area, end) =
                (Area::Line(pivot + way * 12.0, pivot + way * (ARM + 6.0)), pivot + way * ARM);
            spots.push(spot(
                grip(Some(axis)),
                format!("{verb} {name}"),
                end,
                area,
                pull_cursor(way),
            ));
        }
        spots
    };
    let side = |side: Vec2| {
        let place = |side| camera.on_screen(frame.side(side));
        let is_edge = side.x * side.y == 0.0;
        let area = if is_edge {
            Area::Line(place(side - side.perp()), place(side + side.perp()))
        } else {
            Area::Dot
        };
        let axes = [frame.world.x_axis, frame.world.y_axis].map(Vec2::normalize_or_zero);
        let cursor = pull_cursor((axes[0] * side.x + axes[1] * side.y) * vec2(1.0, -1.0));
        spot(Grip::Size(side), format!("Size {}", side_name(side)), place(side), area, cursor)
    };
    match tool {
        Tool::Move => with_axes(Grip::Move, "Move", Vec2::AXES),
        Tool::Scale => with_axes(Grip::Scale, "Scale", [frame.axes.x_axis, frame.axes.y_axis]),
        Tool::Rotate => {
            let up = (frame.axes.y_axis * vec2(1.0, -1.0)).normalize_or(Vec2::NEG_Y);
            vec![spot(
                Grip::Rotate,
                "Rotate Ring".into(),
                pivot + up * ARM,
                Area::Ring(pivot),
                CursorIcon::Grab,
            )]
        }
        Tool::Size if frame.has_box() => SIDES.map(side).into(),
        Tool::Anchor if main.has_box() => {
            vec![spot(
                Grip::Anchor,
                "Anchor Point".into(),
                camera.on_screen(main.pivot),
                Area::Dot,
                CursorIcon::Move,
            )]
        }
        _ => Vec::new(),
    }
}

fn handle_label(found: &Found, handle: Handle) -> String {
    match handle {
        Handle::Tip => found.path(),
        Handle::Side(side) => format!("{} {}", found.path(), side_name(side)),
        Handle::Point(at) => format!("{} Point {at}", found.path()),
        Handle::Insert(at) => format!("{} New Point {at}", found.path()),
    }
}

/// The handles of the selected nodes' components, those of the main node first.
pub fn of_components(scene: Scene<'_>) -> Vec<Spot> {
    let (mut spots, area) = (Vec::new(), scene.camera.area.grow(REACH));
    for node in
        scene.selected().rev().take(MOST_SELECTED).filter(|node| !scene.editor.is_locked(node.key))
    {
        for (place, found) in scene.figures.of(node.key).iter().enumerate() {
            let (space, setting) = scene.space(node, &found.figure);
            let mut handles = found.figure.handles(setting);
            handles
                .iter_mut()
                .for_each(|it| it.1 = scene.camera.on_screen(space.transform_point2(it.1)));
            handles.retain(|it| area.contains(it.1));
            let spot = |(handle, at)| Spot {
                grabbed: Grabbed::Handle(node.key, place, handle),
                label: handle_label(found, handle),
                at,
                area: Area::Dot,
                cursor: CursorIcon::Crosshair,
            };
            // An angle's one handle may lie on one of a circle's four, and must win.
            let is_angle =
                matches!(found.figure.gizmo.kind, GizmoKind::Angle | GizmoKind::Direction);
            let at = if is_angle { 0 } else { spots.len() };
            if handles.len() <= MOST_HANDLES {
                spots.splice(at..at, handles.into_iter().map(spot));
            }
        }
    }
    spots
}

#[cfg(test)]
mod tests {
    use copra::Rect;

    use super::*;

    fn grabbed(tool: Tool, point: [f32; 2]) -> Option<String> {
        let frame = Frame::around(Rect::new(-100.0, -50.0, 200.0, 100.0));
        let spots = of_tool(tool, &frame, &frame, Camera::default());
        spot_at(&spots, point.into()).map(|at| spots[at].label.clone())
    }

    #[test]
    fn an_edge_is_grabbed_anywhere_along_it_but_a_corner_wins() {
        assert_eq!(grabbed(Tool::Size, [60.0, -52.0]).unwrap(), "Size Top");
        assert_eq!(grabbed(Tool::Size, [95.0, -50.0]).unwrap(), "Size Top Right");
        assert_eq!(grabbed(Tool::Size, [60.0, -30.0]), None);
    }

    #[test]
    fn axes_and_the_ring_are_grabbed_along_their_length() {
        assert_eq!(grabbed(Tool::Move, [1.0, -40.0]).unwrap(), "Move Y");
        assert_eq!(grabbed(Tool::Scale, [3.0, 3.0]).unwrap(), "Scale Both");
        assert_eq!(grabbed(Tool::Rotate, [-45.0, 45.0]).unwrap(), "Rotate Ring");
        assert_eq!(grabbed(Tool::Rotate, [0.0, 0.0]), None);
    }
}
