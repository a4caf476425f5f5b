//! `collider`.

use std::rc::Rc;

use copra::prelude::*;
use copra::standard::physics::backend::{Geometry, Piece};
use copra::standard::physics::{ColliderDef, ColliderShape, Feature};

use super::{follow_lifecycle, submit};
use crate::check;
use crate::geometry::{forms, polygon};
use crate::world::{Part, Solid};

const MOST_CHAIN_POINTS: usize = 100_000;

/// A shape that collides. It belongs to the body on its node or on the nearest ancestor, and is
/// static if there is none.
#[derive(Default, Properties)]
pub struct ColliderComponent {
    #[property(flatten)]
    def: ColliderDef,
}

/// What all the pieces of a collider have in common.
pub fn material(def: &ColliderDef) -> Result<Piece> {
    check::within("friction", def.friction, 0.0, 1e3)?;
    check::within("restitution", def.restitution, 0.0, 1.0)?;
    let &ColliderDef { friction, restitution, sensor, layers, mask, .. } = def;
    let one_way = (def.one_way && !sensor).then_some(Vec2::Y);
    Ok(Piece { friction, restitution, sensor, one_way, layers, mask, ..Piece::default() })
}

fn lines(def: &ColliderDef, mut points: Vec<Vec2>) -> Result<Vec<Geometry>> {
    if def.shape == ColliderShape::Segment && points.len() != 2 {
        bail!("a segment needs 2 points, not {}; for more, use a chain", points.len());
    }
    let same = |a: Vec2, b: Vec2| a.distance(b) < check::SMALLEST_LENGTH;
    points.dedup_by(|a, b| same(*a, *b));
    let returns = points.len() > 3 && same(points[0], points[points.len() - 1]);
    points.truncate(points.len() - usize::from(returns));
    if !(2..=MOST_CHAIN_POINTS).contains(&points.len()) {
        bail!("it needs from 2 to {MOST_CHAIN_POINTS} different points, not {}", points.len());
    }
    Ok(forms::chain(&points, returns || (def.closed && points.len() > 2)).collect())
}

fn geometry(def: &ColliderDef) -> Result<Vec<Geometry>> {
    let center = def.offset;
    check::point("offset", center)?;
    let size = || check::size("size", def.size.x).and(check::size("size", def.size.y));
    let points = || -> Result<Vec<_>> {
        def.points
            .iter()
            .map(|&point| check::point("points", point).map(|()| center + point))
            .collect()
    };
    match def.shape {
        ColliderShape::Box => {
            size().map(|()| vec![Geometry::Box { center, half_size: def.size / 2.0 }])
        }
        ColliderShape::Capsule => size().map(|()| vec![forms::capsule(center, def.size)]),
        ColliderShape::Circle => {
            check::size("radius", def.radius)?;
            Ok(vec![Geometry::Circle { center, radius: def.radius }])
        }
        ColliderShape::Polygon => {
            let parts = polygon::split(&points()?).map_err(|error| error.in_key("points"))?;
            Ok(parts.into_iter().map(|points| Geometry::Polygon { points }).collect())
        }
        _ => lines(def, points()?).map_err(|error| error.in_key("points")),
    }
}

impl ColliderComponent {
    fn part(&self) -> Result<Part> {
        let def = &self.def;
        check::within("density", def.density, 0.0, 1e9)?;
        let density = if def.sensor { 0.0 } else { def.density };
        let (forms, material) = (geometry(def)?, material(def)?);
        Ok(Part::Collider(Rc::new(Solid { forms, material, density, ..Solid::default() })))
    }
}

impl Component for ColliderComponent {
    const TYPE: &'static str = "collider";

    fn on_load(&mut self, cx: &Cx) -> Result {
        let uses = [
            (Feature::Capsules, self.def.shape == ColliderShape::Capsule, "shape"),
            (Feature::OneWay, self.def.one_way, "one_way"),
        ];
        submit(cx, self.part(), &uses)
    }

    fn on_change(&mut self, cx: &Cx, _: &str) -> Result {
        self.on_load(cx)
    }

    follow_lifecycle!();
}
