//! Objects, and their shapes in the node's space.

use std::f32::consts::{FRAC_PI_2, TAU};

use copra::glam::Mat2;
use copra::prelude::*;
use copra::standard::tilemap::{MapObject, ObjectShape, Tile};

use crate::properties::{CustomProperties, record};

#[derive(Clone)]
pub enum Geometry {
    Rectangle,
    Ellipse,
    Capsule,
    Point,
    Polygon(Vec<Vec2>),
    Polyline(Vec<Vec2>),
    Text(String),
}

/// An object as its file has it. What is not given comes from its template.
#[derive(Clone, Default)]
pub struct Object {
    pub id: u32,
    pub position: Vec2,
    pub template: Option<AssetPath>,
    pub name: Option<String>,
    pub class: Option<String>,
    pub width: Option<f32>,
    pub height: Option<f32>,
    pub rotation: Option<f32>,
    pub tile: Option<Tile>,
    pub visible: Option<bool>,
    pub opacity: Option<f32>,
    pub geometry: Option<Geometry>,
    pub properties: CustomProperties,
}

impl Object {
    /// Takes from `base` whatever it does not give itself.
    pub fn inherit(&mut self, base: Self) {
        self.name = self.name.take().or(base.name);
        self.class = self.class.take().or(base.class);
        self.width = self.width.or(base.width);
        self.height = self.height.or(base.height);
        self.rotation = self.rotation.or(base.rotation);
        self.tile = self.tile.or(base.tile);
        self.visible = self.visible.or(base.visible);
        self.opacity = self.opacity.or(base.opacity);
        self.geometry = self.geometry.take().or(base.geometry);
        let own = std::mem::replace(&mut self.properties, base.properties);
        self.properties.extend(own);
    }

    pub fn size(&self) -> Vec2 {
        vec2(self.width.unwrap_or(0.0), self.height.unwrap_or(0.0))
    }

    /// Moves to its place and turns. Tiled turns an object after projecting it.
    pub fn pivot(&self, projection: Affine2) -> Affine2 {
        let angle = self.rotation.unwrap_or(0.0).to_radians();
        Affine2::from_angle_translation(angle, projection.transform_point2(self.position))
    }

    /// The object as a game sees it, where `projection` leads to pixels and `out` on from there.
    pub fn placed(&self, projection: Affine2, out: Affine2) -> MapObject {
        let pivot = out * self.pivot(projection);
        let place = pivot * Affine2::from_mat2(projection.matrix2);
        let placed =
            |points: &[Vec2]| points.iter().map(|&point| place.transform_point2(point)).collect();
        let mut object = MapObject::default();
        object.shape = match self.geometry.as_ref().unwrap_or(&Geometry::Rectangle) {
            Geometry::Polygon(points) => ObjectShape::Polygon { points: placed(points) },
            Geometry::Polyline(points) => ObjectShape::Polyline { points: placed(points) },
            Geometry::Text(text) => {
                object.text.clone_from(text);
                rectangle(pivot, self.size())
            }
            Geometry::Rectangle if self.size() != Vec2::ZERO => rectangle(place, self.size()),
            Geometry::Ellipse if self.size() != Vec2::ZERO => ellipse(place, self.size()),
            Geometry::Capsule if self.size() != Vec2::ZERO => {
                ObjectShape::Polygon { points: placed(&capsule(self.size())) }
            }
            _ => ObjectShape::Point { position: pivot.translation },
        };
        object.id = self.id;
        object.name = self.name.clone().unwrap_or_default();
        object.class = self.class.clone().unwrap_or_default();
        object.position = pivot.translation;
        object.tile = self.tile.unwrap_or_default();
        object.visible = self.visible.unwrap_or(true);
        object.opacity = self.opacity.unwrap_or(1.0).clamp(0.0, 1.0);
        object.properties = record(self.properties.clone());
        object
    }
}

fn is_square(matrix: Mat2) -> bool {
    matrix.x_axis.normalize_or_zero().dot(matrix.y_axis.normalize_or_zero()).abs() < 1e-4
}

fn clockwise(direction: Vec2) -> f32 {
    // Adding zero turns a negative zero into a plain one.
    -direction.to_angle().to_degrees() + 0.0
}

/// What a box of `size` at the origin becomes.
pub fn rectangle(place: Affine2, size: Vec2) -> ObjectShape {
    if !is_square(place.matrix2) {
        let points = Rect::from_size(size).corners().map(|corner| place.transform_point2(corner));
        return ObjectShape::Polygon { points: points.into() };
    }
    ObjectShape::Rectangle {
        center: place.transform_point2(size / 2.0),
        size: size.abs() * vec2(place.x_axis.length(), place.y_axis.length()),
        rotation: clockwise(place.x_axis),
    }
}

/// What the ellipse in a box of `size` at the origin becomes, which is another ellipse.
fn ellipse(place: Affine2, size: Vec2) -> ObjectShape {
    let (mut a, mut b) = (place.x_axis * size.x, place.y_axis * size.y);
    if !is_square(place.matrix2) {
        // From two conjugate diameters to the axes.
        let angle = (2.0 * a.dot(b)).atan2(a.length_squared() - b.length_squared()) / 2.0;
        let (sin, cos) = angle.sin_cos();
        (a, b) = (a * cos + b * sin, b * cos - a * sin);
    }
    let center = place.transform_point2(size / 2.0);
    ObjectShape::Ellipse { center, size: vec2(a.length(), b.length()), rotation: clockwise(a) }
}

/// The corners of the capsule in a box of `size` at the origin: its shorter sides are half circles.
fn capsule(size: Vec2) -> Vec<Vec2> {
    const SIDES_IN_A_QUARTER: u8 = 8;
    let radius = size.abs().min_element() / 2.0;
    let straight = size.abs() / 2.0 - radius;
    let quarter = |start: Vec2| {
        let center = size / 2.0 + (start + start.perp()) * straight;
        let turns = (0..SIDES_IN_A_QUARTER).map(|i| f32::from(i) / f32::from(SIDES_IN_A_QUARTER));
        let arc = turns.map(move |turn| Vec2::from_angle(turn * FRAC_PI_2).rotate(start));
        arc.chain([start.perp()]).map(move |direction| center + direction * radius)
    };
    let mut points =
        Vec::from_iter([Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].into_iter().flat_map(quarter));
    points.dedup();
    if points.len() > 1 && points.first() == points.last() {
        points.pop();
    }
    points
}

/// Takes quarter turns out of a shape's rotation, so that a flipped tile's box is still upright.
pub fn straighten(shape: &mut ObjectShape) {
    if let ObjectShape::Rectangle { size, rotation, .. }
    | ObjectShape::Ellipse { size, rotation, .. } = shape
    {
        let quarters = (*rotation / 90.0).round();
        *rotation -= 90.0 * quarters;
        if rotation.abs() < 1e-3 {
            *rotation = 0.0;
        }
        if quarters % 2.0 != 0.0 {
            *size = vec2(size.y, size.x);
        }
    }
}

/// The line along a shape's edge.
pub fn outline(shape: &ObjectShape) -> Vec<Vec2> {
    const SEGMENTS: u8 = 48;
    const MARKER: f32 = 8.0;
    let about = |center: Vec2, rotation: f32, point| {
        center + Vec2::from_angle(-rotation.to_radians()).rotate(point)
    };
    let mut points: Vec<Vec2> = match *shape {
        ObjectShape::Polyline { ref points } => return points.clone(),
        ObjectShape::Polygon { ref points } => points.clone(),
        ObjectShape::Rectangle { center, size, rotation } => Rect::from_center(Vec2::ZERO, size)
            .corners()
            .map(|corner| about(center, rotation, corner))
            .into(),
        ObjectShape::Ellipse { center, size, rotation } => (0..SEGMENTS)
            .map(|i| Vec2::from_angle(f32::from(i) / f32::from(SEGMENTS) * TAU))
            .map(|direction| about(center, rotation, direction * size / 2.0))
            .collect(),
        ObjectShape::Point { position } => {
            Rect::from_center(position, Vec2::splat(MARKER)).corners().into()
        }
        _ => Vec::new(),
    };
    points.extend(points.first().copied());
    points
}
