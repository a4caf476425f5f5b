//! Getting bodies out of a tile map's solid parts. An outline stops what comes from outside, but
//! does nothing to a body that is put inside it, or that tiles are set over.

use copra::AnyComponent;
use copra::prelude::*;
use copra::standard::physics::BodyKind;
use copra::standard::physics::backend::{Change, Geometry};
use rustc_hash::FxHashSet;

use super::{Mode, World};
use crate::check::LARGEST_LENGTH;
use crate::geometry::bounds;

/// The bodies that may have been buried since the last step.
#[derive(Default)]
pub struct Suspects {
    pub bodies: FxHashSet<u32>,
    /// Those in order, since a set's order differs between 32 and 64 bits.
    sorted: Vec<u32>,
    pub all: bool,
    /// Those that were moved out in this step.
    pub freed: Vec<u32>,
}

impl World {
    pub(super) fn free_buried_bodies(&mut self, cx: &Cx) -> Result {
        let mut suspects = std::mem::take(&mut self.suspects.sorted);
        suspects.extend(self.suspects.bodies.drain());
        if std::mem::take(&mut self.suspects.all) {
            suspects.extend(self.bodies.iter().map(|(id, _)| id));
        }
        suspects.sort_unstable();
        suspects.dedup();
        for id in suspects.drain(..) {
            for i in 0..self.roster.outlined.len() {
                self.free_body(cx, id, self.roster.outlined[i])?;
            }
        }
        self.suspects.sorted = suspects;
        self.flush(cx)
    }

    /// The box round those of a body's pieces that a collider can push.
    fn pushed_hull(&mut self, id: u32, by: AnyComponent) -> Option<Rect> {
        let (body, ground) = (self.bodies.get(id)?, self.colliders.get(&by)?);
        if ground.body == id || !(body.kind == BodyKind::Dynamic || body.mode == Mode::Walking) {
            return None;
        }
        let (theirs, shape) = (&ground.solid.material, &mut self.scratch.shapes[0]);
        let own = body.colliders.iter().flat_map(|found| &self.colliders[found].pieces);
        let pushed = own.map(|&piece| &self.pieces[piece].piece).filter(|piece| {
            !piece.sensor && piece.layers & theirs.mask != 0 && piece.mask & theirs.layers != 0
        });
        let hulls = pushed.map(|piece| shape.set(&piece.geometry, body.pose.transform()).bounds());
        let [min, max] = hulls.reduce(|[a, b], [c, d]| bounds(&[a, b, c, d]))?;
        Some(Rect::from_corners(min, max))
    }

    /// Moves a body whose middle is inside a collider's outlines out by the shortest way.
    fn free_body(&mut self, cx: &Cx, id: u32, ground: AnyComponent) -> Result {
        let Some(hull) = self.pushed_hull(id, ground) else { return Ok(()) };
        let center = hull.center();
        if !self.encloses(&self.colliders[&ground], center) {
            return Ok(());
        }
        let mut radius = hull.size.max_element().max(1.0);
        while radius <= LARGEST_LENGTH {
            self.find_near(cx, [center - radius, center + radius])?;
            if let Some(way) = self.way_out(hull, ground, radius) {
                let body = &mut self.bodies[id];
                body.pose.position += way;
                (body.previous, body.footing) = (body.pose, None);
                let (position, angle) = (body.pose.position, body.pose.angle);
                self.changes.push(Change::Place { id, position, angle });
                self.suspects.freed.push(id);
                break;
            }
            radius *= 2.0;
        }
        Ok(())
    }

    /// The move across the nearest of the near sides that are within `radius` of a box's middle.
    fn way_out(&self, hull: Rect, ground: AnyComponent, radius: f32) -> Option<Vec2> {
        let (collider, center) = (&self.colliders[&ground], hull.center());
        let to_world = self.bodies[collider.body].pose.transform();
        let near = self.scratch.near.iter().map(|&id| &self.pieces[id]);
        let ways = near.filter(|placed| placed.collider == ground).filter_map(|placed| {
            let Geometry::Segment { from, to, .. } = placed.piece.geometry else { return None };
            let [from, to] = [from, to].map(|end| to_world.transform_point2(end) - center);
            // Not right at an end, where the way out could be along the next side.
            let (along, length) = (to - from).normalize_and_length();
            let inset = (hull.size.min_element() / 4.0).min(length / 2.0);
            let nearest = from + along * (-from.dot(along)).max(inset).min(length - inset);
            // Clear of the side if there is room, and otherwise with its middle just across.
            let clear = along.perp().abs().dot(hull.size) / 2.0;
            let across = [clear, -clear, clear / 16.0, -clear / 16.0];
            let is_free = |way: &Vec2| !self.encloses(collider, center + *way);
            let just_across =
                |by: &f32| is_free(&(nearest + along.perp() * by.signum() * clear / 16.0));
            let ways = across.into_iter().filter(just_across).map(|by| nearest + along.perp() * by);
            (nearest.length() <= radius).then(|| ways.into_iter().find(is_free))?
        });
        ways.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
    }
}
