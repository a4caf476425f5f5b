//! What is drawn over the picture: outlines, grips, guides and paths.

use copra::glam::Vec2;
use copra::reflect::GizmoKind;
use copra_editor_model::{Node, to_json};
use egui::{Color32, Shape, Stroke, StrokeKind};

use super::figures::MOST_SELECTED;
use super::geometry::{Grip, bounds_of};
use super::gesture::Gesture;
use super::gizmos::Handle;
use super::grips::{ARM, Area, Grabbed, Spot};
use super::pen::{Pen, pos};
use super::picking::has_marker;
use super::scene::Scene;
use crate::theme;

/// No more than this many nodes get an outline or a marker, as more would hide the scene.
const MOST_OUTLINED: usize = 400;

/// Marks the nodes that the picture does not show, and the colliders and the like of all.
pub fn unselected(pen: &Pen<'_>, scene: Scene<'_>) {
    let (visible, mut room) = (pen.camera.visible(), MOST_OUTLINED);
    for node in scene.nodes().iter().filter(|node| scene.live(node).shown) {
        if has_marker(scene, node)
            && visible.contains(scene.pivot(node))
            && !scene.editor.is_hidden(node.key)
        {
            pen.cross(pen.pos(scene.pivot(node)), 5.0, theme::TEXT.gamma_multiply(0.7));
            room = room.saturating_sub(1);
        }
        let shapes =
            scene.figures.of(node.key).iter().filter(|it| it.figure.is_shape() && !it.is_nested());
        for line in shapes.flat_map(|found| scene.outline(node, &found.figure)) {
            let is_in_view = bounds_of(line.iter().copied()).is_some_and(|it| it.overlaps(visible));
            if is_in_view && !scene.editor.is_hidden(node.key) {
                pen.line(line, 1.0, theme::SUCCESS.gamma_multiply(0.45));
                room = room.saturating_sub(1);
            }
        }
        if room == 0 {
            break;
        }
    }
}

/// What each camera sees. Only selected ones show unless `are_all`.
pub fn cameras(pen: &Pen<'_>, scene: Scene<'_>, are_all: bool) {
    let nodes = scene.tree.nodes().iter().filter(|node| scene.live(node).shown);
    let frames = nodes.filter_map(|node| Some((node, scene.camera_frame(node)?)));
    for (node, corners) in frames.take(MOST_OUTLINED) {
        let is_selected = scene.editor.selection.last() == Some(&node.key);
        if !is_selected && (!are_all || scene.editor.is_hidden(node.key)) {
            continue;
        }
        pen.outline(corners, if is_selected { 2.0 } else { 1.25 }, theme::CAMERA);
        // The design frame has its caption at the left, and the two often coincide.
        let caption =
            if node.name.is_empty() { "Camera".into() } else { format!("Camera of {}", node.name) };
        pen.label_before(pen.pos(corners[2]) + egui::vec2(-5.0, -20.0), caption, theme::CAMERA);
    }
}

fn figures(pen: &Pen<'_>, scene: Scene<'_>, node: &Node) {
    for figure in scene.figures.of(node.key).iter().map(|found| &found.figure) {
        // A camera that runs on the stage has a truer frame than its values give.
        let has_frame = figure.gizmo.kind == GizmoKind::View && scene.live(node).camera.is_some();
        for line in scene.outline(node, figure).into_iter().filter(|_| !has_frame) {
            pen.line(line, 1.25, theme::SUCCESS);
        }
        let (space, setting) = scene.space(node, figure);
        if figure.gizmo.kind == GizmoKind::Point {
            for (_, at) in figure.handles(setting) {
                pen.dot(pen.pos(space.transform_point2(at)), 2.0, theme::SUCCESS, theme::SUCCESS);
            }
        } else if let (GizmoKind::Link, Some(other)) =
            (figure.gizmo.kind, scene.other(node, figure))
        {
            let ends = [space.transform_point2(figure.center), scene.pivot(other)];
            pen.line(ends, 1.0, theme::SUCCESS.gamma_multiply(0.7));
            pen.dot(pen.pos(ends[1]), 3.5, Color32::TRANSPARENT, theme::SUCCESS);
        }
    }
}

pub fn selected(pen: &Pen<'_>, scene: Scene<'_>) {
    let visible = pen.camera.visible();
    let bounded = scene.selected().rev().map(|node| (node, scene.bounds(node)));
    for (node, bounds) in bounded.filter(|it| it.1.overlaps(visible)).take(MOST_OUTLINED) {
        let color = if scene.editor.is_locked(node.key) { theme::WEAK } else { theme::ACCENT };
        match scene.has_box(node) {
            true => pen.outline(scene.corners(node), 1.5, color),
            false => pen.outline(bounds.corners(), 1.0, color.gamma_multiply(0.6)),
        }
        pen.dot(pen.pos(scene.pivot(node)), 2.5, theme::STRONG, color);
    }
    scene.selected().rev().take(MOST_SELECTED).for_each(|node| figures(pen, scene, node));
}

pub fn group(pen: &Pen<'_>, bounds: copra::Rect) {
    pen.outline(bounds.corners(), 1.0, theme::ACCENT.gamma_multiply(0.6));
}

pub fn spot(pen: &Pen<'_>, spot: &Spot, is_lit: bool) {
    let at = pos(spot.at);
    let lit = |color| if is_lit { theme::WARNING } else { color };
    match (&spot.grabbed, spot.area) {
        (
            &Grabbed::Tool(grip @ (Grip::Move(Some(axis)) | Grip::Scale(Some(axis)))),
            Area::Line(from, _),
        ) => {
            let (color, way) =
                (lit([theme::AXIS_X, theme::AXIS_Y][axis]), (at - pos(from)).normalized());
            pen.screen_line(vec![pos(from), at - way * 4.0], 2.0, color);
            if matches!(grip, Grip::Scale(_)) {
                return pen.square(at, 10.0, color, color);
            }
            let (back, side) = (at - way * 7.0, way.rot90() * 5.5);
            let edge = Stroke::new(1.0, Color32::from_black_alpha(110));
            pen.painter.add(Shape::convex_polygon(
                vec![at + way * 7.0, back - side, back + side],
                color,
                edge,
            ));
        }
        (_, Area::Ring(center)) => {
            pen.dot(pos(center), ARM, Color32::TRANSPARENT, lit(theme::ACCENT));
            pen.screen_line(vec![pos(center), at], 1.0, lit(theme::ACCENT).gamma_multiply(0.7));
            pen.dot(at, 4.5, lit(theme::STRONG), lit(theme::ACCENT));
        }
        (Grabbed::Tool(Grip::Anchor), _) => {
            pen.cross(at, 13.0, lit(theme::STRONG));
            pen.dot(at, 7.0, Color32::TRANSPARENT, lit(theme::STRONG));
        }
        (Grabbed::Tool(Grip::Size(_)), _) => pen.square(at, 9.0, lit(theme::STRONG), theme::ACCENT),
        (Grabbed::Tool(_), _) => {
            pen.square(at, 13.0, lit(theme::ACCENT).gamma_multiply(0.45), lit(theme::STRONG))
        }
        (Grabbed::Handle(_, _, Handle::Side(_)), _) => {
            pen.square(at, 9.0, lit(theme::STRONG), theme::SUCCESS)
        }
        (Grabbed::Handle(_, _, Handle::Insert(_)), _) => {
            pen.dot(at, 3.0, lit(theme::BACKGROUND), theme::SUCCESS)
        }
        (Grabbed::Handle(..), _) => pen.dot(at, 4.5, lit(theme::STRONG), theme::SUCCESS),
    }
}

/// The band, the lines that have been snapped to, and the values so far.
pub fn gesture(pen: &Pen<'_>, gesture: &Gesture, pointer: Option<egui::Pos2>) {
    if let Some(band) = gesture.band() {
        let (fill, edge) = (theme::ACCENT.gamma_multiply(0.15), Stroke::new(1.0, theme::ACCENT));
        pen.painter.rect(pen.rect(band), 0, fill, edge, StrokeKind::Inside);
    }
    for (axis, guide) in gesture.guides.into_iter().enumerate() {
        guide.into_iter().for_each(|place| pen.across(axis, place, theme::GUIDE));
    }
    let main = gesture.changes.last().map(|change| change.node);
    let changes = gesture.changes.iter().rev().take_while(|change| Some(change.node) == main);
    let lines = changes.map(|it| {
        format!("{}  {}", it.property, to_json(&it.value).to_string().replace(',', ", "))
    });
    let lines: Vec<_> = lines.filter(|line| line.len() <= 60).collect();
    if let Some(pointer) = pointer.filter(|_| !lines.is_empty()) {
        pen.tag(pointer, lines.join("\n"));
    }
}

/// The selected node's way through the scene, with one point for each frame.
pub fn path(pen: &Pen<'_>, scene: Scene<'_>, points: &[Vec2], color: Color32) {
    let cameras = scene.cameras();
    let place = |point: &Vec2| pen.pos(cameras.transform_point2(*point));
    let mut line: Vec<_> = points.iter().map(place).collect();
    line.dedup_by(|later, earlier| later.distance(*earlier) < 1.5);
    pen.screen_line(line, 1.5, color);
    // The gaps between the dots show its speed.
    let mut dots: Vec<_> = points.iter().step_by(6).map(place).collect();
    dots.dedup_by(|later, earlier| later.distance(*earlier) < 6.0);
    pen.painter.extend(dots.into_iter().map(|dot| Shape::circle_filled(dot, 2.25, color)));
}
