//! A gizmo with the values that it shows, and its outline.

use std::f32::consts::{PI, TAU};

use copra::glam::{Vec2, vec2};
use copra::reflect::{Gizmo, GizmoKind};
use copra::{Property, Rect, Value};

/// How long an angle's arm is on the screen, where it has no radius.
const ARM: f32 = 56.0;

#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    Point(Vec2),
    Arrow(Vec2),
    Radius(f32),
    /// A box, extents or a capsule, by its whole size.
    Box(Vec2),
    Rect(Rect),
    Points {
        points: Vec<Vec2>,
        is_closed: bool,
        can_grow: bool,
    },
    Insets([f32; 4]),
    Angle {
        degrees: f32,
        start: Option<f32>,
        radius: Option<f32>,
    },
    View {
        center: Vec2,
        zoom: f32,
    },
    Link,
}

/// What a figure's shape depends on besides its record.
#[derive(Clone, Copy, Debug)]
pub struct Setting {
    /// The size of its node.
    pub size: Vec2,
    /// The size of what the screen shows.
    pub screen: Vec2,
    /// The length of one point of the screen in the figure's space.
    pub point: f32,
}

#[derive(Clone, Debug)]
pub struct Figure {
    pub gizmo: Gizmo,
    /// The key of its property.
    pub key: String,
    pub form: Form,
    pub center: Vec2,
    /// What the file says of the node that it is in the space of, or that it links to.
    pub other: String,
    /// The fewest points that make its shape.
    pub least_points: usize,
    /// Whether its component is a camera, whose points are those of the world that it looks at.
    pub is_of_camera: bool,
}

fn read<T: Property>(record: &Value, key: &str) -> Option<T> {
    record.get(key)?.to().ok()
}

fn is_shown(gizmo: &Gizmo, record: &Value) -> bool {
    let flag = || read::<bool>(record, &gizmo.when).map(|flag| flag.to_string());
    let word = read(record, &gizmo.when).or_else(flag);
    gizmo.when.is_empty() || word.is_some_and(|word| gizmo.one_of.contains(&word))
}

fn arc(center: Vec2, radius: f32, from: f32, sweep: f32) -> impl Iterator<Item = Vec2> {
    let steps = (sweep.abs() / TAU * 64.0).ceil().clamp(1.0, 128.0);
    (0..=steps as u32)
        .map(move |step| center + radius * Vec2::from_angle(from + sweep * step as f32 / steps))
}

fn closed(points: impl IntoIterator<Item = Vec2>) -> Vec<Vec2> {
    let mut points: Vec<_> = points.into_iter().collect();
    points.extend(points.first().copied());
    points
}

impl Figure {
    /// None while the gizmo does not show, or its property has no value of the right type.
    pub fn new(gizmo: &Gizmo, key: &str, record: &Value, can_grow: bool) -> Option<Self> {
        if !is_shown(gizmo, record) {
            return None;
        }
        let form = match gizmo.kind {
            GizmoKind::Point => Form::Point(read(record, key)?),
            GizmoKind::Arrow => Form::Arrow(read(record, key)?),
            GizmoKind::Radius => Form::Radius(read(record, key).filter(|radius| *radius >= 0.0)?),
            GizmoKind::Box | GizmoKind::Capsule => Form::Box(read::<Vec2>(record, key)?.abs()),
            GizmoKind::Extents => Form::Box(2.0 * read::<Vec2>(record, key)?.abs()),
            GizmoKind::Rect => Form::Rect(read(record, key)?),
            GizmoKind::Polygon | GizmoKind::Polyline => {
                let is_closed =
                    gizmo.kind == GizmoKind::Polygon || read(record, &gizmo.closed) == Some(true);
                Form::Points { points: read(record, key)?, is_closed, can_grow }
            }
            GizmoKind::Insets => Form::Insets(read(record, key)?),
            GizmoKind::Angle | GizmoKind::Direction => {
                let (start, radius) = (read(record, &gizmo.start), read(record, &gizmo.radius));
                Form::Angle { degrees: read(record, key)?, start, radius }
            }
            GizmoKind::View => {
                let zoom = read(record, &gizmo.zoom).filter(|zoom| *zoom > 0.0).unwrap_or(1.0);
                Form::View { center: read(record, key)?, zoom }
            }
            GizmoKind::Link => Form::Link,
            _ => return None,
        };
        let other =
            read(record, if form == Form::Link { key } else { &gizmo.node }).unwrap_or_default();
        let center = read(record, &gizmo.center).unwrap_or_default();
        let least_points = if gizmo.kind == GizmoKind::Polygon { 3 } else { 2 };
        Some(Self {
            gizmo: gizmo.clone(),
            key: key.to_owned(),
            form,
            center,
            other,
            least_points,
            is_of_camera: false,
        })
    }

    /// Offers to add points only until there are so many, and never to remove one.
    pub fn grow_only_to(&mut self, count: usize) {
        if let Form::Points { points, can_grow, .. } = &mut self.form {
            (self.least_points, *can_grow) = (count, points.len() < count);
        }
    }

    /// Whether its points are measured from the lower left of the node's box.
    pub fn is_from_corner(&self) -> bool {
        self.gizmo.from_corner || matches!(self.form, Form::Insets(_))
    }

    /// Whether it is the outline of something, rather than a mark.
    pub fn is_shape(&self) -> bool {
        matches!(self.form, Form::Radius(_) | Form::Box(_) | Form::Rect(_) | Form::Points { .. })
    }

    /// Radians anticlockwise from the right, for an angle as this gizmo measures it.
    pub(super) fn radians(&self, degrees: f32) -> f32 {
        match self.gizmo.kind {
            GizmoKind::Direction => degrees.to_radians(),
            _ => (90.0 - degrees).to_radians(),
        }
    }

    /// The end of an angle's arm.
    pub(super) fn tip(&self, degrees: f32, radius: Option<f32>, setting: Setting) -> Vec2 {
        self.center
            + Vec2::from_angle(self.radians(degrees)) * radius.unwrap_or(ARM * setting.point)
    }

    fn capsule(&self, size: Vec2) -> Vec<Vec2> {
        let radius = size.min_element() / 2.0;
        let (reach, from) = (size / 2.0 - radius, if size.x > size.y { -PI / 2.0 } else { 0.0 });
        closed(arc(self.center + reach, radius, from, PI).chain(arc(
            self.center - reach,
            radius,
            from + PI,
            PI,
        )))
    }

    /// Its lines, in its own space.
    pub fn outline(&self, setting: Setting) -> Vec<Vec<Vec2>> {
        let (center, Setting { size, screen, point }) = (self.center, setting);
        match self.form {
            Form::Point(_) | Form::Link => Vec::new(),
            Form::Arrow(vector) => {
                let (tip, back) = (center + vector, vector.normalize_or_zero() * 12.0 * point);
                let [left, right] = [0.5, -0.5].map(|side| tip - back + side * back.perp());
                vec![vec![center, tip], vec![left, tip, right]]
            }
            Form::Radius(radius) => vec![arc(center, radius, 0.0, TAU).collect()],
            Form::Box(size) if self.gizmo.kind == GizmoKind::Capsule => vec![self.capsule(size)],
            Form::Box(size) => vec![closed(Rect::from_center(center, size).corners())],
            Form::Rect(rect) => vec![closed(rect.corners().map(|corner| center + corner))],
            Form::Points { ref points, is_closed, .. } => {
                let points = points.iter().map(|point| center + *point);
                vec![if is_closed { closed(points) } else { points.collect() }]
            }
            Form::Insets([left, top, right, bottom]) => {
                let upright = [left, size.x - right].map(|x| vec![vec2(x, 0.0), vec2(x, size.y)]);
                let level = [bottom, size.y - top].map(|y| vec![vec2(0.0, y), vec2(size.x, y)]);
                upright.into_iter().chain(level).collect()
            }
            Form::Angle { degrees, start, radius } => {
                vec![vec![center, self.tip(start.unwrap_or(0.0) + degrees, radius, setting)]]
            }
            Form::View { center: middle, zoom } => {
                vec![closed(Rect::from_center(center + middle, screen / zoom).corners())]
            }
        }
    }
}
