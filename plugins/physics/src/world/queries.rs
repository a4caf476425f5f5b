//! Rays, sweeps and overlaps. The backend says what is near, and the exact tests are made here.

use copra::prelude::*;
use copra::standard::physics::backend::PieceHit;
use copra::standard::physics::{Hit, QueryFilter, Region};

use super::World;
use super::colliders::{Collider, PlacedPiece};
use crate::check;
use crate::geometry::convex::{Convex, Gap};
use crate::geometry::polygon;

#[derive(Default)]
pub struct Scratch {
    pub shapes: [Convex; 2],
    pub near: Vec<u32>,
    hits: Vec<PieceHit>,
}

/// The shape of a query, in convex parts.
#[derive(Default)]
pub struct Probe(Vec<Convex>);

impl Probe {
    pub fn set(&mut self, shape: &Region) -> Result {
        let mut only = |points: &[Vec2], radius| {
            points.iter().try_for_each(|&point| check::point("the shape", point))?;
            check::within("the shape's radius", radius, 0.0, check::LARGEST_LENGTH)?;
            self.0.resize_with(1, Convex::default);
            self.0[0].radius = radius;
            points.clone_into(&mut self.0[0].points);
            Ok(())
        };
        match *shape {
            Region::Point { at } => only(&[at], 0.0),
            Region::Circle { center, radius } => only(&[center], radius),
            Region::Box { rect } => {
                check::point("the shape", rect.origin).and(check::point("the shape", rect.size))?;
                let rect = Rect::from_corners(rect.origin, rect.max());
                let flat = rect.size.min_element() == 0.0;
                if flat {
                    only(&[rect.origin, rect.max()], 0.0)
                } else {
                    only(&rect.corners(), 0.0)
                }
            }
            Region::Polygon { ref points } => {
                only(points, 0.0)?;
                let parts = polygon::split(points)?.into_iter();
                self.0 = parts.map(|points| Convex { points, radius: 0.0 }).collect();
                Ok(())
            }
            _ => bail!("this kind of shape is newer than the physics plugin"),
        }
    }
}

impl World {
    fn passes(&self, cx: &Cx, collider: copra::AnyComponent, filter: QueryFilter) -> bool {
        let Collider { solid, body, .. } = &self.colliders[&collider];
        solid.material.layers & filter.mask != 0
            && (filter.sensors || !solid.material.sensor)
            && ![collider.node(), self.bodies[*body].node].contains(&filter.except)
            && collider.exists(cx)
    }

    fn hit(&self, placed: &PlacedPiece, point: Vec2, normal: Vec2, fraction: f32) -> Hit {
        let mut hit = Hit::default();
        (hit.node, hit.collider) = (self.bodies[placed.piece.body].node, placed.collider);
        (hit.point, hit.normal, hit.fraction) = (point, normal, fraction);
        hit
    }

    /// Whether a one-way piece stops what meets it with this normal. Any other piece does.
    fn faces(&self, placed: &PlacedPiece, normal: Vec2) -> bool {
        let pose = self.bodies[placed.piece.body].pose;
        placed.piece.one_way.is_none_or(|up| pose.rotate(up).dot(normal) >= super::walk::ONE_WAY)
    }

    pub fn cast_ray(
        &mut self,
        cx: &Cx,
        from: Vec2,
        to: Vec2,
        filter: QueryFilter,
    ) -> Result<Option<Hit>> {
        if from == to {
            return Ok(None);
        }
        self.backend.cast_ray(cx, self.id, from, to, &mut self.scratch.hits)?;
        let order = |hit: &PieceHit| (hit.fraction.to_bits(), hit.piece);
        self.scratch.hits.sort_unstable_by_key(order);
        Ok(self.scratch.hits.iter().find_map(|hit| {
            let placed = self.pieces.get(hit.piece)?;
            (self.faces(placed, hit.normal) && self.passes(cx, placed.collider, filter))
                .then(|| self.hit(placed, from.lerp(to, hit.fraction), hit.normal, hit.fraction))
        }))
    }

    pub(super) fn bounds_of(&mut self, piece: u32) -> [Vec2; 2] {
        let piece = &self.pieces[piece].piece;
        self.scratch.shapes[0]
            .set(&piece.geometry, self.bodies[piece.body].pose.transform())
            .bounds()
    }

    /// How two pieces lie. The normal is from the first to the second.
    pub(super) fn gap_between(&mut self, pieces: [u32; 2]) -> Gap {
        for (shape, id) in self.scratch.shapes.iter_mut().zip(pieces) {
            let piece = &self.pieces[id].piece;
            shape.set(&piece.geometry, self.bodies[piece.body].pose.transform());
        }
        let [first, second] = &self.scratch.shapes;
        second.gap(Vec2::ZERO, first)
    }

    /// Fills `scratch.near`, in an order that does not depend on the backend.
    pub(super) fn find_near(&mut self, cx: &Cx, [min, max]: [Vec2; 2]) -> Result {
        self.backend.pieces_near(cx, self.id, min, max, &mut self.scratch.near)?;
        self.scratch.near.retain(|&id| self.pieces.get(id).is_some());
        self.scratch.near.sort_unstable();
        Ok(())
    }

    /// Visits each part of the probe with each piece near its path that the filter lets through.
    fn visit_near(
        &mut self,
        cx: &Cx,
        (probe, by): (&Probe, Vec2),
        filter: QueryFilter,
        mut visit: impl FnMut(&Self, &Convex, &PlacedPiece, &Convex),
    ) -> Result {
        let mut shape = std::mem::take(&mut self.scratch.shapes[0]);
        for part in &probe.0 {
            let [min, max] = part.bounds();
            self.find_near(cx, [min.min(min + by), max.max(max + by)])?;
            for placed in self.scratch.near.iter().map(|&id| &self.pieces[id]) {
                if self.passes(cx, placed.collider, filter) {
                    let pose = self.bodies[placed.piece.body].pose;
                    visit(self, part, placed, shape.set(&placed.piece.geometry, pose.transform()));
                }
            }
        }
        self.scratch.shapes[0] = shape;
        Ok(())
    }

    pub fn cast_shape(
        &mut self,
        cx: &Cx,
        probe: &Probe,
        by: Vec2,
        filter: QueryFilter,
    ) -> Result<Option<Hit>> {
        let mut first: Option<Hit> = None;
        self.visit_near(cx, (probe, by), filter, |world, part, placed, shape| {
            if let Some((fraction, gap)) = part.sweep(Vec2::ZERO, by, shape, 0.0)
                && first.is_none_or(|first| fraction < first.fraction)
                && world.faces(placed, gap.normal)
            {
                first = Some(world.hit(placed, gap.point, gap.normal, fraction));
            }
        })?;
        Ok(first)
    }

    pub fn overlapping(
        &mut self,
        cx: &Cx,
        probe: &Probe,
        filter: QueryFilter,
        found: &mut Vec<Hit>,
    ) -> Result {
        self.visit_near(cx, (probe, Vec2::ZERO), filter, |world, part, placed, shape| {
            let gap = part.gap(Vec2::ZERO, shape);
            found.extend(
                (gap.distance <= 0.0).then(|| world.hit(placed, gap.point, gap.normal, 0.0)),
            );
        })?;
        self.refresh_roster();
        for point in probe.0.iter().map(|part| part.points[0]) {
            for &component in &self.roster.outlined {
                let collider = &self.colliders[&component];
                if self.passes(cx, component, filter) && self.encloses(collider, point) {
                    found.push(self.hit(&self.pieces[collider.pieces[0]], point, Vec2::ZERO, 0.0));
                }
            }
        }
        // Of a collider's hits, one with a normal comes first and is kept.
        found.sort_by_key(|hit| (hit.collider, hit.normal == Vec2::ZERO));
        found.dedup_by_key(|hit| hit.collider);
        Ok(())
    }
}
