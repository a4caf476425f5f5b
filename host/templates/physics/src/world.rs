//! The solver: upright boxes that fall, push each other and bounce.

use std::collections::BTreeMap;

use copra::prelude::*;
use copra::standard::physics::BodyKind;
use copra::standard::physics::backend::{
    BodySpec, Change, Geometry, Motion, Piece, PieceContact, Step,
};

/// How often a step goes over the contacts. More makes piles steadier.
const ROUNDS: usize = 8;

#[derive(Default)]
struct Body {
    spec: BodySpec,
    position: Vec2,
    angle: f32,
    velocity: Vec2,
    spin: f32,
    force: Vec2,
}

impl Body {
    fn inverse_mass(&self) -> f32 {
        if self.spec.kind == BodyKind::Dynamic { self.spec.mass.recip() } else { 0.0 }
    }
}

/// Ordered maps make the same calls give the same results.
#[derive(Default)]
pub struct World {
    units_per_meter: f32,
    bodies: BTreeMap<u32, Body>,
    pieces: BTreeMap<u32, Piece>,
    touching: BTreeMap<[u32; 2], PieceContact>,
}

impl World {
    pub fn new(units_per_meter: f32) -> Self {
        Self { units_per_meter, ..Self::default() }
    }

    fn body(&mut self, id: u32) -> Result<&mut Body> {
        self.bodies.get_mut(&id).context("no such body")
    }

    pub fn apply(&mut self, change: &Change) -> Result {
        match *change {
            Change::AddBody { id, position, angle, body } => {
                self.bodies.insert(id, Body { spec: body, position, angle, ..Body::default() });
            }
            Change::SetBody { id, body: spec } => {
                let body = self.body(id)?;
                body.spec = spec;
                if spec.kind == BodyKind::Static {
                    (body.velocity, body.spin) = (Vec2::ZERO, 0.0);
                }
            }
            Change::RemoveBody { id } => drop(self.bodies.remove(&id)),
            Change::Place { id, position, angle } => {
                let body = self.body(id)?;
                (body.position, body.angle) = (position, angle);
            }
            Change::SetVelocity { id, velocity, spin } => {
                let body = self.body(id)?;
                (body.velocity, body.spin) = (velocity, spin);
            }
            Change::Push { id, force, .. } => self.body(id)?.force = force,
            Change::AddPiece { id, ref piece } => drop(self.pieces.insert(id, piece.clone())),
            Change::RemovePiece { id } => {
                self.pieces.remove(&id);
                self.touching.retain(|pair, _| !pair.contains(&id));
            }
            _ => bail!("this backend cannot do {change:?}"),
        }
        Ok(())
    }

    fn bounds(&self, piece: &Piece) -> Rect {
        let body = &self.bodies[&piece.body];
        let pose = Affine2::from_angle_translation(body.angle, body.position);
        let around = |points: &[Vec2], margin: f32| {
            let points = points.iter().map(|&point| pose.transform_point2(point));
            let min = points.clone().fold(Vec2::MAX, Vec2::min);
            Rect::from_corners(min, points.fold(Vec2::MIN, Vec2::max)).grow(margin)
        };
        match piece.geometry {
            Geometry::Box { center, half_size } => {
                around(&Rect::from_center(center, 2.0 * half_size).corners(), 0.0)
            }
            Geometry::Circle { center, radius } => around(&[center], radius),
            Geometry::Capsule { from, to, radius } => around(&[from, to], radius),
            Geometry::Polygon { ref points } => around(points, 0.0),
            Geometry::Segment { from, to, .. } => around(&[from, to], 0.0),
        }
    }

    /// Each piece, and where it is.
    pub fn boxes(&self) -> impl Iterator<Item = (u32, Rect)> {
        self.pieces.iter().map(|(&id, piece)| (id, self.bounds(piece)))
    }

    pub fn step(
        &mut self,
        step: Step,
        motions: &mut Vec<Motion>,
        touches: &mut Vec<PieceContact>,
    ) -> Result {
        for body in self.bodies.values_mut() {
            if body.spec.kind == BodyKind::Dynamic {
                let push = std::mem::take(&mut body.force) / body.spec.mass;
                body.velocity += (step.gravity * body.spec.gravity_scale + push) * step.dt;
                body.velocity /= 1.0 + step.dt * body.spec.linear_damping;
            }
            body.position += body.velocity * step.dt;
            body.angle += body.spin * step.dt;
        }

        let (pairs, mut now) = (self.pairs(), BTreeMap::new());
        for _ in 0..ROUNDS {
            for &pair in &pairs {
                if let Some(touch) = self.collide(pair)? {
                    now.entry(pair).or_insert(PieceContact { impulse: 0.0, ..touch }).impulse +=
                        touch.impulse;
                }
            }
        }
        let before = std::mem::replace(&mut self.touching, now);
        touches.extend(self.touching.values().filter(|touch| !before.contains_key(&touch.pieces)));
        let ended = before.into_values().filter(|touch| !self.touching.contains_key(&touch.pieces));
        touches.extend(ended.map(|touch| PieceContact { began: false, ..touch }));

        let moving = self.bodies.iter().filter(|(_, body)| body.spec.kind != BodyKind::Static);
        motions.extend(moving.map(|(&body, &Body { position, angle, velocity, spin, .. })| {
            Motion { body, position, angle, velocity, spin, asleep: false }
        }));
        Ok(())
    }

    /// The pairs of pieces that may meet. A real solver has a broad phase here.
    fn pairs(&self) -> Vec<[u32; 2]> {
        let mut pairs = Vec::new();
        for (&first, a) in &self.pieces {
            for (&second, b) in self.pieces.range(first + 1..) {
                let kinds = [a, b].map(|piece| self.bodies[&piece.body].spec.kind);
                let is_lively = kinds.contains(&BodyKind::Dynamic)
                    || (a.sensor || b.sensor) && kinds.contains(&BodyKind::Kinematic);
                if a.body != b.body && is_lively && a.layers & b.mask != 0 && b.layers & a.mask != 0
                {
                    pairs.push([first, second]);
                }
            }
        }
        pairs
    }

    /// Pushes two pieces apart if they overlap, the shortest way.
    fn collide(&mut self, pieces: [u32; 2]) -> Result<Option<PieceContact>> {
        let [a, b] = pieces.map(|id| &self.pieces[&id]);
        let (first, second) = (self.bounds(a), self.bounds(b));
        let apart = second.center() - first.center();
        let overlap = (first.size + second.size) / 2.0 - apart.abs();
        let depth = overlap.min_element();
        if depth < 0.0 {
            return Ok(None);
        }
        let normal = if overlap.x < overlap.y { Vec2::X } else { Vec2::Y } * apart.signum();
        let point = first.origin.max(second.origin).midpoint(first.max().min(second.max()));
        let mut touch = PieceContact { pieces, began: true, point, normal, impulse: 0.0 };
        if a.sensor || b.sensor {
            return Ok(Some(touch));
        }

        let [one, other] = [a, b].map(|piece| &self.bodies[&piece.body]);
        let lightness = one.inverse_mass() + other.inverse_mass();
        let closing = (one.velocity - other.velocity).dot(normal).max(0.0);
        // Under a metre a second nothing bounces, or nothing would come to rest.
        let bounce =
            if closing > self.units_per_meter { a.restitution.max(b.restitution) } else { 0.0 };
        touch.impulse = (1.0 + bounce) * closing / lightness;
        // A little overlap is left, so that a resting pair goes on touching.
        let shift = (depth - 0.001 * self.units_per_meter).max(0.0) / lightness;
        for (id, direction) in [(a.body, -normal), (b.body, normal)] {
            let body = self.body(id)?;
            body.velocity += direction * touch.impulse * body.inverse_mass();
            body.position += direction * shift * body.inverse_mass();
        }
        Ok(Some(touch))
    }
}
