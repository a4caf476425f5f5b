//! Showing what a kinematic body carries or pushes where its node has got to.
//!
//! Actions move a lift's node after the frame's steps, so its body, and all that rides on it, are
//! behind. For the picture, each rider is moved on by as much as what carries it.

use copra::prelude::*;
use copra::standard::physics::BodyKind;
use copra::standard::physics::backend::Constraint;

use super::bodies::Body;
use super::space::{Local, Space};
use super::{Mode, World};
use crate::geometry::Pose;

/// A contact bears a body's weight if the cosine of its normal with straight up is above this.
const BEARS: f32 = 0.5;

/// A contact or a joint, as one of its two bodies has it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Link {
    body: u32,
    other: u32,
    /// The body's piece and the other's, or none for a joint.
    pieces: Option<[u32; 2]>,
}

#[derive(Default)]
pub struct Riders {
    links: Vec<Link>,
    /// The carriers, and then each rider with how far it is moved on.
    found: Vec<(u32, Vec2)>,
    /// By id.
    is_found: Vec<bool>,
    /// The riders' own poses, while they are being shown.
    poses: Vec<[Pose; 2]>,
}

/// How far a point of a body goes when the body goes from one pose to another.
fn displacement(from: Pose, to: Pose, point: Vec2) -> Vec2 {
    let arm = point - from.position;
    to.position - from.position + (Vec2::from_angle(to.angle - from.angle).rotate(arm) - arm)
}

impl Body {
    /// Whether it follows its node, and something may be riding on it.
    pub(super) fn may_carry(&self) -> bool {
        self.mode == Mode::Following && (self.has_touched || !self.joints.is_empty())
    }

    fn is_behind(&self) -> bool {
        self.chase.goal != self.pose || self.previous != self.pose
    }
}

impl World {
    pub fn has_moving_carrier(&mut self, cx: &Cx) -> Result<bool> {
        self.refresh_roster();
        for body in self.roster.steered.iter().map(|&id| &self.bodies[id]) {
            if body.may_carry()
                && body.node.exists(cx)
                && (body.is_behind()
                    || Local::read(cx, body.node)? != body.seen
                    || Space::read(cx, body.parent, self.root)? != Some(body.space))
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Moves the riders' nodes on, until the next frame begins.
    pub fn show_riders(&mut self, cx: &Cx, gravity: Vec2) -> Result {
        self.refresh_roster();
        let mut riders = std::mem::take(&mut self.riders);
        let carriers = self.find_riders(&mut riders, -gravity.normalize_or_zero());
        let Riders { found, poses, .. } = &mut riders;
        for &(id, lead) in &found[carriers..] {
            let body = &mut self.bodies[id];
            poses.push([body.previous, body.pose]);
            body.previous.position += lead;
            body.pose.position += lead;
            self.moving.push(id);
        }
        let shown = if poses.is_empty() { Ok(()) } else { self.show_again(cx) };
        for (&(id, _), own) in found[carriers..].iter().zip(poses.drain(..)) {
            let body = &mut self.bodies[id];
            [body.previous, body.pose] = own;
        }
        self.riders = riders;
        shown
    }

    /// Fills `found`, outwards from the carriers, and gives the number of those.
    fn find_riders(&mut self, riders: &mut Riders, up: Vec2) -> usize {
        let Riders { links, found, is_found, .. } = riders;
        let carries = |&&id: &&u32| self.bodies[id].may_carry() && self.bodies[id].is_behind();
        found.clear();
        found.extend(self.roster.steered.iter().filter(carries).map(|&id| (id, Vec2::ZERO)));
        let carriers = found.len();
        if carriers == 0 {
            return 0;
        }
        self.list_links(links);
        is_found.clear();
        is_found.resize(links.last().map_or(0, |link| link.body as usize + 1), false);
        let links_of = |id: u32| {
            let first = links.partition_point(|link| link.body < id);
            links[first..].iter().copied().take_while(move |link| link.body == id)
        };
        let mut next = 0;
        while let Some(&(id, lead)) = found.get(next) {
            for link in links_of(id) {
                let (body, rider) = (&self.bodies[id], &self.bodies[link.other]);
                let can_ride = rider.kind == BodyKind::Dynamic || rider.mode == Mode::Walking;
                if !can_ride || is_found[link.other as usize] {
                    continue;
                }
                let shown = body.previous.lerp(body.pose, self.roster.fraction);
                let own = displacement(shown, body.chase.goal, rider.pose.position);
                let mut lead = self.passed_on(link, if next < carriers { own } else { lead }, up);
                for wall in links_of(link.other) {
                    if let (Mode::Fixed, Some(pieces)) = (self.bodies[wall.other].mode, wall.pieces)
                    {
                        let normal = self.gap_between(pieces).normal;
                        lead -= normal * lead.dot(normal).max(0.0);
                    }
                }
                if lead.length() > 1e-5 * self.units_per_meter {
                    is_found[link.other as usize] = true;
                    found.push((link.other, lead));
                }
            }
            next += 1;
        }
        carriers
    }

    /// Lists each link twice, once for each of its bodies, in order.
    fn list_links(&self, links: &mut Vec<Link>) {
        links.clear();
        let mut add = |[body, other]: [u32; 2], pieces: Option<[u32; 2]>| {
            links.push(Link { body, other, pieces });
            links.push(Link { body: other, other: body, pieces: pieces.map(|[a, b]| [b, a]) });
        };
        for pieces in self.contacts.solid_touches() {
            if let [Some(one), Some(other)] = pieces.map(|id| self.pieces.get(id)) {
                add([one.piece.body, other.piece.body], Some(pieces));
            }
        }
        for (_, joint) in self.joints.iter() {
            let holds =
                matches!(joint.spec.constraint, Constraint::Pin { .. } | Constraint::Weld { .. });
            if holds && joint.spec.bodies[0] != self.scene_body {
                add(joint.spec.bodies, None);
            }
        }
        links.sort_unstable();
    }

    /// The part of a body's lead that the other body of a link takes on.
    fn passed_on(&mut self, link: Link, lead: Vec2, up: Vec2) -> Vec2 {
        let stands_on_it = self.bodies[link.other].footing == Some(link.body);
        let Some(pieces) = link.pieces.filter(|_| !stands_on_it) else { return lead };
        let normal = self.gap_between(pieces).normal;
        let (body, rider) = (&self.bodies[link.body], &self.bodies[link.other]);
        if rider.mode == Mode::Walking || normal.dot(up) < BEARS {
            return normal * lead.dot(normal).max(0.0);
        }
        // Along the surface, it keeps up as well as friction made it in the last step.
        let along = normal.perp();
        let [carried, kept_up] = [body, rider]
            .map(|body| displacement(body.previous, body.pose, rider.pose.position).dot(along));
        let grip = if carried == 0.0 { 0.0 } else { (kept_up / carried).clamp(0.0, 1.0) };
        normal * lead.dot(normal) + along * lead.dot(along) * grip
    }
}
