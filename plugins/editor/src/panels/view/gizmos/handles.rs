//! The handles of a figure, and the values that dragging one gives.

use copra::glam::{Vec2, vec2};
use copra::reflect::GizmoKind;
use copra::{Rect, Value};

use super::super::geometry::{Keys, SIDES, precision, round_to};
use super::super::values::{number, numbers, pair};
use super::figure::{Figure, Form, Setting};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Handle {
    /// The only one of a point, an arrow or an angle.
    Tip,
    /// One of [`SIDES`], of a box, a circle or insets.
    Side(Vec2),
    /// The point at this place in a list.
    Point(usize),
    /// A point that is to be put in at this place.
    Insert(usize),
}

/// New values for keys of a figure's record.
pub type Changes = Vec<(String, Value)>;

fn side_of(rect: Rect, side: Vec2) -> Vec2 {
    rect.center() + side * rect.size / 2.0
}

/// A box with one side or corner pulled to a point. The opposite one stays, or else the middle.
fn pulled(rect: Rect, side: Vec2, to: Vec2, is_symmetric: bool, step: f32) -> Rect {
    let (stays, times) =
        if is_symmetric { (rect.center(), 2.0) } else { (side_of(rect, -side), 1.0) };
    let size = ((to - stays) * side * times).map(|length| round_to(length, step).max(step));
    let size = Vec2::select(side.cmpne(Vec2::ZERO), size, rect.size);
    Rect::from_center(if is_symmetric { stays } else { stays + side * size / 2.0 }, size)
}

fn list(points: &[Vec2]) -> Value {
    Value::List(points.iter().copied().map(pair).collect())
}

impl Figure {
    /// Each handle and where it is, in the figure's space.
    pub fn handles(&self, setting: Setting) -> Vec<(Handle, Vec2)> {
        let center = self.center;
        let around = |rect, sides: &[Vec2]| {
            sides.iter().map(|&side| (Handle::Side(side), side_of(rect, side))).collect()
        };
        match self.form {
            Form::Point(point) | Form::Arrow(point) | Form::View { center: point, .. } => {
                vec![(Handle::Tip, center + point)]
            }
            Form::Radius(radius) => {
                around(Rect::from_center(center, Vec2::splat(2.0 * radius)), &SIDES[4..])
            }
            Form::Box(size) => around(Rect::from_center(center, size), &SIDES),
            Form::Rect(rect) => around(Rect { origin: center + rect.origin, ..rect }, &SIDES),
            Form::Points { ref points, can_grow: true, .. } if points.len() < 2 => {
                vec![(Handle::Insert(points.len()), center + 40.0 * setting.point)]
            }
            Form::Points { ref points, is_closed, can_grow } => {
                let mut all: Vec<_> =
                    (0..).map(Handle::Point).zip(points.iter().map(|it| center + *it)).collect();
                let gaps = if can_grow { points.len() - usize::from(!is_closed) } else { 0 };
                let middle =
                    |at: usize| center + points[at - 1].midpoint(points[at % points.len()]);
                all.extend((1..=gaps).map(|at| (Handle::Insert(at), middle(at))));
                all
            }
            Form::Insets([left, top, right, bottom]) => {
                let origin = vec2(left, bottom);
                around(Rect { origin, size: setting.size - origin - vec2(right, top) }, &SIDES[4..])
            }
            Form::Angle { degrees, start, radius } => {
                vec![(Handle::Tip, self.tip(start.unwrap_or(0.0) + degrees, radius, setting))]
            }
            Form::Link => Vec::new(),
        }
    }

    /// What changes when a handle is taken to a point of the figure's space.
    pub fn drag(&self, handle: Handle, to: Vec2, keys: Keys, setting: Setting) -> Changes {
        let step = precision(setting.point.recip());
        let point = (to - self.center).map(|length| round_to(length, step));
        let value = match (&self.form, handle) {
            (Form::Point(_) | Form::Arrow(_) | Form::View { .. }, _) => pair(point),
            (Form::Radius(_), _) => number(round_to(to.distance(self.center), step).max(step)),
            (&Form::Box(size), Handle::Side(side)) => {
                let is_symmetric = keys.symmetric || self.gizmo.center.is_empty();
                let rect =
                    pulled(Rect::from_center(self.center, size), side, to, is_symmetric, step);
                let size =
                    if self.gizmo.kind == GizmoKind::Extents { rect.size / 2.0 } else { rect.size };
                let mut changes = vec![(self.key.clone(), pair(size))];
                changes.extend(
                    (!is_symmetric).then(|| (self.gizmo.center.clone(), pair(rect.center()))),
                );
                return changes;
            }
            (&Form::Rect(rect), Handle::Side(side)) => {
                numbers(pulled(rect, side, to - self.center, keys.symmetric, step).to_array())
            }
            (Form::Points { points, .. }, Handle::Point(at) | Handle::Insert(at)) => {
                let mut points = points.clone();
                match handle {
                    Handle::Point(_) => points[at] = point,
                    _ if points.len() >= 2 => points.insert(at, point),
                    _ if self.gizmo.kind == GizmoKind::Polygon => {
                        points = Rect::from_corners(-point, point).corners().into()
                    }
                    _ => {
                        let first = points.first().copied().unwrap_or_default();
                        let along =
                            |at| first.lerp(point, at as f32 / (self.least_points - 1) as f32);
                        points = (0..self.least_points).map(along).collect();
                    }
                }
                list(&points)
            }
            (&Form::Insets(mut insets), Handle::Side(side)) => {
                let (axis, is_high) = (side.abs().max_position(), side.element_sum() > 0.0);
                let [own, opposite] =
                    [is_high, !is_high].map(|is_high| [[0, 2], [3, 1]][axis][usize::from(is_high)]);
                let length = setting.size[axis];
                let inset = if is_high { length - to[axis] } else { to[axis] };
                insets[own] = round_to(inset, step).min(length - insets[opposite]).max(0.0);
                numbers(insets)
            }
            (&Form::Angle { degrees, start, .. }, _) => {
                let Some(arm) = (to - self.center).try_normalize() else { return Vec::new() };
                let before = Vec2::from_angle(self.radians(start.unwrap_or(0.0) + degrees));
                let sense = if self.gizmo.kind == GizmoKind::Direction { 1.0 } else { -1.0 };
                let degrees = degrees + sense * before.angle_to(arm).to_degrees();
                number(round_to(degrees, if keys.constrain { 15.0 } else { 1.0 }))
            }
            _ => return Vec::new(),
        };
        vec![(self.key.clone(), value)]
    }

    /// Takes a point out of a list. None if the handle is no such point, or it cannot be spared.
    pub fn remove(&self, handle: Handle) -> Option<Changes> {
        let (Form::Points { points, can_grow: true, .. }, Handle::Point(at)) = (&self.form, handle)
        else {
            return None;
        };
        let rest = [&points[..at], &points[at + 1..]].concat();
        (rest.len() >= self.least_points).then(|| vec![(self.key.clone(), list(&rest))])
    }
}

#[cfg(test)]
mod tests {
    use copra::reflect::Gizmo;
    use copra_editor_model::{from_json, to_json};
    use serde_json::{Value as Json, json};

    use super::*;

    const SETTING: Setting = Setting { size: vec2(100.0, 60.0), screen: Vec2::ONE, point: 1.0 };

    /// The figure of the key `it`, measured from `at` if the record has that.
    fn figure(kind: GizmoKind, record: &Json) -> Figure {
        let mut gizmo = Gizmo::default();
        (gizmo.kind, gizmo.start) = (kind, "start".into());
        gizmo.center = record.get("at").map_or("", |_| "at").into();
        Figure::new(&gizmo, "it", &from_json(record), true).unwrap()
    }

    /// Drags the handle that is at `from`.
    fn drag(kind: GizmoKind, record: Json, from: [f32; 2], to: [f32; 2]) -> Json {
        let figure = figure(kind, &record);
        let handles = figure.handles(SETTING);
        let (handle, _) = handles
            .iter()
            .find(|it| it.1.abs_diff_eq(from.into(), 0.01))
            .expect("no handle is there");
        to_json(&Value::Record(figure.drag(*handle, to.into(), Keys::default(), SETTING)))
    }

    #[test]
    fn a_box_keeps_its_opposite_side_if_its_middle_can_move() {
        let moved = drag(
            GizmoKind::Box,
            json!({ "it": [20, 10], "at": [5, 5] }),
            [15.0, 5.0],
            [25.2, 40.0],
        );
        assert_eq!(moved, json!({ "it": [30, 10], "at": [10, 5] }));
        assert_eq!(
            drag(GizmoKind::Box, json!({ "it": [20, 10] }), [10.0, 5.0], [15.0, 9.0]),
            json!({ "it": [30, 18] })
        );
        assert_eq!(
            drag(GizmoKind::Extents, json!({ "it": [20, 10] }), [20.0, 0.0], [8.0, 0.0]),
            json!({ "it": [8, 10] })
        );
    }

    #[test]
    fn a_radius_and_a_rect_follow_their_handles() {
        let circle = json!({ "it": 10, "at": [5, 5] });
        assert_eq!(drag(GizmoKind::Radius, circle, [5.0, 15.0], [35.0, 45.0]), json!({ "it": 50 }));
        let rect = json!({ "it": [10, 10, 20, 20] });
        assert_eq!(
            drag(GizmoKind::Rect, rect, [10.0, 10.0], [0.0, 15.0]),
            json!({ "it": [0, 15, 30, 15] })
        );
    }

    #[test]
    fn points_are_moved_put_in_and_taken_out_but_a_shape_remains() {
        let triangle = json!({ "it": [[0, 0], [10, 0], [0, 10]] });
        let moved = drag(GizmoKind::Polygon, triangle.clone(), [10.0, 0.0], [12.0, 3.0]);
        assert_eq!(moved, json!({ "it": [[0, 0], [12, 3], [0, 10]] }));
        let grown = drag(GizmoKind::Polygon, triangle.clone(), [0.0, 5.0], [-4.0, 5.0]);
        assert_eq!(grown, json!({ "it": [[0, 0], [10, 0], [0, 10], [-4, 5]] }));
        let shrunk = figure(GizmoKind::Polygon, &grown).remove(Handle::Point(3)).unwrap();
        assert_eq!(to_json(&Value::Record(shrunk)), triangle);
        assert_eq!(figure(GizmoKind::Polygon, &triangle).remove(Handle::Point(0)), None);
    }

    #[test]
    fn an_empty_list_has_a_handle_that_starts_a_shape() {
        let start = |kind| drag(kind, json!({ "it": [] }), [40.0, 40.0], [5.0, 6.0]);
        assert_eq!(
            start(GizmoKind::Polygon),
            json!({ "it": [[-5, -6], [5, -6], [5, 6], [-5, 6]] })
        );
        assert_eq!(start(GizmoKind::Polyline), json!({ "it": [[0, 0], [5, 6]] }));
    }

    #[test]
    fn insets_stay_inside_the_box_and_do_not_cross() {
        let pull = |from, to| drag(GizmoKind::Insets, json!({ "it": [10, 20, 30, 0] }), from, to);
        assert_eq!(pull([40.0, 40.0], [40.0, 55.0]), json!({ "it": [10, 5, 30, 0] }));
        assert_eq!(pull([10.0, 20.0], [95.0, 20.0]), json!({ "it": [70, 20, 30, 0] }));
        assert_eq!(pull([70.0, 20.0], [120.0, 20.0]), json!({ "it": [10, 20, 0, 0] }));
    }

    #[test]
    fn an_angle_is_clockwise_from_its_start_and_a_direction_is_anticlockwise() {
        let sweep = json!({ "it": 90, "start": 90 });
        assert_eq!(drag(GizmoKind::Angle, sweep, [0.0, -56.0], [-9.0, 0.0]), json!({ "it": 180 }));
        assert_eq!(
            drag(GizmoKind::Direction, json!({ "it": 90 }), [0.0, 56.0], [9.0, 9.0]),
            json!({ "it": 45 })
        );
    }
}
