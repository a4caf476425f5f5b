//! Moving a world's characters, after its bodies have moved.

use copra::prelude::*;
use copra::standard::physics::backend::{Change, Geometry, PieceContact};
use copra::standard::physics::{BodyKind, CharacterDef};

use super::contacts::Witness;
use super::walk::{Bump, Surroundings, Walk};
use super::{Drive, World};
use crate::geometry::{bounds, forms};

/// The gap that a character keeps, in metres.
const SKIN: f32 = 0.002;

/// The item after the first `count`, which is made if need be.
fn next_item<'a, T: Default>(list: &'a mut Vec<T>, count: &mut usize) -> &'a mut T {
    *count += 1;
    list.resize_with(list.len().max(*count), T::default);
    &mut list[*count - 1]
}

impl World {
    pub(super) fn move_characters(&mut self, cx: &Cx, dt: f32, gravity: Vec2) -> Result {
        let mut around = std::mem::take(&mut self.surroundings);
        for i in 0..self.roster.characters.len() {
            let id = self.roster.characters[i];
            if let Drive::Character(def) = self.bodies[id].drive.clone() {
                let mut def = def.borrow_mut();
                let gravity = Some(gravity * def.gravity_scale)
                    .filter(|pull| pull.length() > 1e-6)
                    .unwrap_or_default();
                self.move_character(cx, (id, &mut def), &mut around, (dt, gravity))?;
                self.flush(cx)?;
            }
        }
        self.surroundings = around;
        Ok(())
    }

    /// Lists a character's solid pieces, and gives their number and bounds.
    fn find_limbs(&self, id: u32, around: &mut Surroundings) -> (usize, [Vec2; 2]) {
        let (body, mut count, mut hull) = (&self.bodies[id], 0, [Vec2::ZERO; 2]);
        for &piece in body.colliders.iter().flat_map(|found| &self.colliders[found].pieces) {
            let placed = &self.pieces[piece].piece;
            if !placed.sensor {
                let limb = next_item(&mut around.limbs, &mut count);
                (limb.piece, limb.layers, limb.mask) = (piece, placed.layers, placed.mask);
                let [min, max] =
                    limb.shape.set(&placed.geometry, Affine2::from_angle(body.pose.angle)).bounds();
                hull = bounds(&[hull[0], hull[1], min, max]);
            }
        }
        (count, hull)
    }

    /// Lists the near pieces that can stop a character, and gives their number.
    fn find_obstacles(&self, id: u32, around: &mut Surroundings) -> usize {
        let (origin, mut count) = (self.bodies[id].pose.position, 0);
        for &piece in &self.scratch.near {
            let placed = &self.pieces[piece].piece;
            if placed.sensor || placed.body == id {
                continue;
            }
            let body = &self.bodies[placed.body];
            // Near the origin, numbers are precise enough for a thin skin.
            let transform =
                Affine2::from_angle_translation(body.pose.angle, body.pose.position - origin);
            let obstacle = next_item(&mut around.obstacles, &mut count);
            obstacle.shape.set(&placed.geometry, transform);
            obstacle.segment = matches!(placed.geometry, Geometry::Segment { .. })
                .then(|| forms::transformed(&placed.geometry, transform));
            obstacle.one_way = placed.one_way.map(|up| body.pose.rotate(up));
            obstacle.moved = body.pose.position - body.previous.position;
            obstacle.dynamic = body.kind == BodyKind::Dynamic;
            (obstacle.piece, obstacle.body) = (piece, placed.body);
            (obstacle.layers, obstacle.mask) = (placed.layers, placed.mask);
        }
        count
    }

    /// The body that a character stands on, and how far that has moved the place where it stands.
    fn carriage(&self, id: u32) -> Option<(u32, Vec2)> {
        let (under, position) = (self.bodies[id].footing?, self.bodies[id].pose.position);
        let ground = self.bodies.get(under)?;
        let arm = position - ground.previous.position;
        let turned = Vec2::from_angle(ground.pose.angle - ground.previous.angle).rotate(arm);
        Some((under, ground.pose.position - ground.previous.position + (turned - arm)))
    }

    fn move_character(
        &mut self,
        cx: &Cx,
        (id, def): (u32, &mut CharacterDef),
        around: &mut Surroundings,
        (dt, gravity): (f32, Vec2),
    ) -> Result {
        let (origin, skin) = (self.bodies[id].pose.position, SKIN * self.units_per_meter);
        let (carried, arriving) = (self.carriage(id), def.velocity);
        let (limbs, [min, max]) = self.find_limbs(id, around);
        let stride = (def.velocity.length() + gravity.length() * dt) * dt;
        let reach = stride + Walk::snap_depth(def, stride, skin) + 4.0 * skin;
        let reach =
            reach + carried.map_or(0.0, |(_, by)| by.length()) + (max - min).min_element() / 2.0;
        self.find_near(cx, [origin + min - reach, origin + max + reach])?;
        let obstacles = self.find_obstacles(id, around);
        around.bumps.clear();
        let mut walk = Walk {
            limbs: &around.limbs[..limbs],
            obstacles: &around.obstacles[..obstacles],
            bumps: &mut around.bumps,
            def,
            // Dividing keeps an upright gravity's direction exact.
            up: -gravity / gravity.length().max(f32::MIN_POSITIVE),
            skin,
            offset: Vec2::ZERO,
            ground: None,
        };
        walk.run(carried, gravity, dt);
        let (offset, ground) = (walk.offset, walk.ground);

        let most = Vec2::splat(crate::check::LARGEST_LENGTH);
        def.velocity = def.velocity.clamp(-most, most);
        let under = ground.map(|bump| &around.obstacles[bump.obstacle]);
        def.on_ground = ground.is_some();
        def.ground = under.map_or(Node::NONE, |under| self.pieces[under.piece].collider.node());
        def.ground_normal = ground.map_or(Vec2::ZERO, |bump| bump.gap.normal);
        let body = &mut self.bodies[id];
        body.footing = under.map(|under| under.body);
        if offset.length() > skin * 1e-3 {
            body.pose.position += offset;
            self.moving.push(id);
            self.changes.push(Change::Place {
                id,
                position: body.pose.position,
                angle: body.pose.angle,
            });
        }
        if def.pushes {
            for bump in around
                .bumps
                .iter()
                .filter(|bump| ground.is_none_or(|ground| ground.obstacle != bump.obstacle))
            {
                self.shove(id, around.obstacles[bump.obstacle].body, bump, arriving);
            }
        }
        self.report_bumps(cx, id, around, (origin, arriving))
    }

    /// Strikes a dynamic body as the character's mass would.
    fn shove(&mut self, id: u32, other: u32, bump: &Bump, velocity: Vec2) {
        let (body, normal) = (&self.bodies[other], bump.gap.normal);
        let (BodyKind::Dynamic, Drive::Body(def)) = (body.kind, &body.drive) else { return };
        let closing = (def.borrow().velocity - velocity).dot(normal);
        if closing > 0.0 {
            let mass = 1.0 / (1.0 / body.mass.mass + 1.0 / self.bodies[id].mass.mass);
            self.strike(other, -normal * closing * mass, 0.0);
        }
    }

    fn report_bumps(
        &mut self,
        cx: &Cx,
        id: u32,
        around: &Surroundings,
        (origin, velocity): (Vec2, Vec2),
    ) -> Result {
        let pieces =
            |bump: &Bump| [around.limbs[bump.limb].piece, around.obstacles[bump.obstacle].piece];
        let body = &mut self.bodies[id];
        for ended in
            body.bumped.drain(..).filter(|&old| around.bumps.iter().all(|bump| pieces(bump) != old))
        {
            self.contacts.end(ended, Witness::Character);
        }
        body.bumped.extend(around.bumps.iter().map(pieces));
        let mass = body.mass.mass;
        around.bumps.iter().try_for_each(|bump| {
            let (point, normal) = (origin + bump.gap.point, -bump.gap.normal);
            let impulse = mass * velocity.dot(normal).max(0.0);
            let touch = PieceContact { pieces: pieces(bump), began: true, point, normal, impulse };
            self.begin_touch(cx, touch, Witness::Character)
        })
    }
}
