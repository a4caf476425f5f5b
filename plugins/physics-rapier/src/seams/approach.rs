//! Telling the contacts that a seam hides from real ones.

use rapier2d::prelude::*;

use super::for_each_face;
use crate::pieces::{Pieces, Seam};

/// A contact's normal is a face's own above this cosine.
const SAME_NORMAL: f32 = 0.9998;
/// The sine of the angle by which a normal may lean over the next piece.
const LEAN: f32 = 0.002;

/// A piece, and a collider that has come up to it.
pub struct Approach<'a> {
    pub pieces: &'a Pieces,
    pub piece: &'a Collider,
    pub visitor: &'a Collider,
}

impl Approach<'_> {
    /// Whether a contact is with a part of the piece that the next piece hides. The points are on
    /// the piece, and the normal is out of it.
    pub fn is_hidden(&self, colliders: &ColliderSet, points: [Vector; 2], normal: Vector) -> bool {
        let (seams, slop, [first, last]) =
            (self.pieces.seams(self.piece), self.pieces.slop, points);
        if seams.is_empty() {
            return false;
        }
        let thickness = self.visitor.shape().ccd_thickness().max(slop / 10.0);
        let tolerance = slop.min(thickness / 2.0);
        let local = self.piece.position().inverse_transform_point(first);
        let near = || seams.iter().filter(|seam| seam.corner.distance(local) <= thickness);
        // What has sunk deep needs every contact to get out.
        if near().next().is_none() || first.distance(last) > 0.75 * thickness {
            return false;
        }
        let center = self.visitor.compute_aabb().center();
        let covers = |seam: &Seam, point: Vector| {
            let Some(next) = colliders.get(seam.other) else { return false };
            let nearest = |to| next.shape().project_point(next.position(), to, true).point;
            let on_it = nearest(point);
            let further = nearest(on_it + normal * thickness);
            let outside = further + self.piece.rotation() * seam.normal * 2.0 * slop;
            on_it.distance(point) <= tolerance
                && further.distance(on_it) > LEAN * thickness + 4.0 * f32::EPSILON * point.length()
                && self.pieces.can_stop(next, self.visitor, center - point)
                && !self.is_buried(colliders, next, outside, center)
        };
        points.iter().all(|&point| near().any(|seam| covers(seam, point)))
            && !self.meets_face(points, normal, center, tolerance)
    }

    /// Whether a point just outside the next piece is in a third one, which hides the seam itself.
    /// A wall that stands on a floor of tiles is flush with the side of the tile under it.
    fn is_buried(
        &self,
        colliders: &ColliderSet,
        next: &Collider,
        point: Vector,
        center: Vector,
    ) -> bool {
        let mut others =
            self.pieces.seams(next).iter().filter_map(|seam| colliders.get(seam.other));
        others.any(|other| {
            other.user_data != self.piece.user_data
                && other.shape().distance_to_point(other.position(), point, true)
                    <= self.pieces.slop
                && self.pieces.can_stop(other, self.visitor, center - point)
        })
    }

    /// Whether a contact is with a face that goes on towards the visitor's centre. In the corner
    /// between a floor and a wall, each covers the other's contact, and yet both are real.
    fn meets_face(&self, points: [Vector; 2], normal: Vector, center: Vector, least: f32) -> bool {
        let mut meets = false;
        for_each_face(self.piece.shape(), self.piece.position(), |face| {
            let goes_on = |point: Vector| {
                let towards = (center - point).reject_from_normalized(face.normal);
                let [from, to] =
                    face.ends.map(|end| (end - point).dot(towards.normalize_or_zero()));
                from.max(to) > least.min(towards.length())
            };
            meets |= face.normal.dot(normal) > SAME_NORMAL && points.into_iter().all(goes_on);
        });
        meets
    }

    /// Whether the visitor's path between two poses skims over one of the seams.
    pub fn skims(&self, path: [Pose; 2]) -> bool {
        let Some(shape) = self.visitor.shape().as_support_map() else { return false };
        let depth = self.pieces.slop.max(self.visitor.shape().ccd_thickness() / 4.0);
        let path = path.map(|pose| self.piece.position().inv_mul(&pose));
        self.pieces.seams(self.piece).iter().any(|&Seam { corner, normal, .. }| {
            path.iter()
                .all(|pose| (corner - shape.support_point(pose, -normal)).dot(normal) < depth)
        })
    }
}
