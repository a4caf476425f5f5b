//! The character controller: one step of one character among the shapes around it.

use std::f32::consts::FRAC_1_SQRT_2;

use copra::prelude::*;
use copra::standard::physics::CharacterDef;
use copra::standard::physics::backend::Geometry;

use crate::geometry::convex::{Convex, Gap};
use crate::geometry::edges;

/// The cosine of the widest angle at which a one-way piece stops something.
pub const ONE_WAY: f32 = FRAC_1_SQRT_2;
const MOST_SLIDES: usize = 4;

/// A piece near the character, measured from where the character starts.
#[derive(Default)]
pub struct Obstacle {
    pub piece: u32,
    pub body: u32,
    pub shape: Convex,
    /// The piece itself if it is a segment, for its neighbours.
    pub segment: Option<Geometry>,
    pub one_way: Option<Vec2>,
    /// How far it moved in this step.
    pub moved: Vec2,
    pub dynamic: bool,
    pub layers: u32,
    pub mask: u32,
}

/// A piece of the character.
#[derive(Default)]
pub struct Limb {
    pub piece: u32,
    pub shape: Convex,
    pub layers: u32,
    pub mask: u32,
}

/// Something that the character ran into.
#[derive(Clone, Copy)]
pub struct Bump {
    pub limb: usize,
    pub obstacle: usize,
    pub gap: Gap,
}

/// Lists that keep their memory, and their items', from one character to the next.
#[derive(Default)]
pub struct Surroundings {
    pub limbs: Vec<Limb>,
    pub obstacles: Vec<Obstacle>,
    pub bumps: Vec<Bump>,
}

pub struct Walk<'a> {
    pub limbs: &'a [Limb],
    pub obstacles: &'a [Obstacle],
    pub bumps: &'a mut Vec<Bump>,
    pub def: &'a mut CharacterDef,
    /// Against gravity, or zero if there is none.
    pub up: Vec2,
    /// The gap that it keeps from everything.
    pub skin: f32,
    /// How far it has come.
    pub offset: Vec2,
    pub ground: Option<Bump>,
}

impl Obstacle {
    fn admits(&self, normal: Vec2) -> bool {
        self.segment.as_ref().is_none_or(|segment| segment.admits(normal))
            && self.one_way.is_none_or(|up| up.dot(normal) >= ONE_WAY)
    }
}

impl Walk<'_> {
    fn pairs(&self) -> impl Iterator<Item = (usize, usize)> + use<'_> {
        let all =
            (0..self.limbs.len()).flat_map(|i| (0..self.obstacles.len()).map(move |j| (i, j)));
        all.filter(|&(i, j)| {
            let (limb, obstacle) = (&self.limbs[i], &self.obstacles[j]);
            limb.layers & obstacle.mask != 0 && limb.mask & obstacle.layers != 0
        })
    }

    /// Moves as far along `by` as it can, through one body if that is given. It gives what stopped
    /// it, and the rest of the way.
    fn advance(&mut self, by: Vec2, through: Option<u32>) -> Option<(Bump, Vec2)> {
        let hits = self.pairs().filter_map(|(limb, obstacle)| {
            let (own, other) = (&self.limbs[limb].shape, &self.obstacles[obstacle]);
            // With half the skin, so that a corner level with the floor is not in the way.
            let (fraction, gap) = own.sweep(self.offset, by, &other.shape, self.skin / 2.0)?;
            let passes =
                through == Some(other.body) || (other.one_way.is_some() && gap.distance < 0.0);
            (!passes && other.admits(gap.normal))
                .then_some((fraction, Bump { limb, obstacle, gap }))
        });
        let Some((fraction, bump)) = hits.min_by(|a, b| a.0.total_cmp(&b.0)) else {
            self.offset += by;
            return None;
        };
        let back = (self.skin - bump.gap.distance) / -by.dot(bump.gap.normal);
        let fraction = (fraction - back).clamp(0.0, 1.0);
        self.offset += by * fraction;
        Some((bump, by * (1.0 - fraction)))
    }

    /// Gets out of whatever has moved into it, or it was put in.
    fn escape(&mut self) {
        for _ in 0..MOST_SLIDES {
            let overlaps = self.pairs().filter_map(|(limb, obstacle)| {
                let other = &self.obstacles[obstacle];
                let gap = self.limbs[limb].shape.gap(self.offset, &other.shape);
                // A one-way piece holds only what was above it before it moved.
                let holds = other.one_way.is_none_or(|up| {
                    gap.distance + other.moved.dot(up).max(0.0) >= 0.0
                        && self.def.velocity.dot(up) <= 0.0
                });
                let close = gap.distance < self.skin * 0.6;
                (close && holds && !other.dynamic && other.admits(gap.normal)).then_some(Bump {
                    limb,
                    obstacle,
                    gap,
                })
            });
            let deepest = overlaps.min_by(|a, b| a.gap.distance.total_cmp(&b.gap.distance));
            let Some(bump) = deepest else { break };
            let out = bump.gap.normal * (self.skin - bump.gap.distance);
            self.advance(out, Some(self.obstacles[bump.obstacle].body));
            self.bumps.push(bump);
        }
    }

    fn is_gentle(&self, normal: Vec2) -> bool {
        normal.dot(self.up) >= self.def.max_slope.to_radians().cos() - 1e-4
    }

    /// How far a point is above the character's feet, were it at `offset`.
    fn height(&self, point: Vec2, offset: Vec2) -> f32 {
        let lowest = |limb: &Limb| {
            let core = limb.shape.points.iter().map(|point| point.dot(self.up));
            core.fold(f32::MAX, f32::min) - limb.shape.radius
        };
        (point - offset).dot(self.up) - self.limbs.iter().map(lowest).fold(f32::MAX, f32::min)
    }

    /// Whether it can stand there: on a gentle slope, or with a round foot on the corner of one.
    fn is_floor(&self, bump: &Bump) -> bool {
        let (obstacle, Gap { point, normal, .. }) = (&self.obstacles[bump.obstacle], bump.gap);
        let gentle_from_point = |[from, to]: [Vec2; 2]| {
            let across = (to - from).normalize_or_zero().perp();
            from.distance(point).min(to.distance(point)) < self.skin / 2.0
                && (self.is_gentle(across) || self.is_gentle(-across))
        };
        let neighbours = match obstacle.segment {
            Some(Geometry::Segment { from, to, before, after }) => {
                [before.map(|before| [before, from]), after.map(|after| [to, after])]
            }
            _ => [None, None],
        };
        let mut sides = edges(&obstacle.shape.points).chain(neighbours.into_iter().flatten());
        self.is_gentle(normal)
            || (normal.dot(self.up) > 0.0
                && self.height(point, self.offset) <= self.def.step_height + self.skin
                && sides.any(gentle_from_point))
    }

    /// Goes up, along and down, if that ends on a floor no more than a step higher.
    fn climb_step(&mut self, along: Vec2) -> bool {
        let start = self.offset;
        self.advance(self.up * (self.def.step_height + self.skin), None);
        let raised = self.offset;
        // Too short a stride would come down beside the step, within its skin.
        self.advance(along.clamp_length_min(self.skin * 2.0), None);
        let got_on = self.offset.distance(raised) > self.skin;
        let landing = self.advance(start - raised, None).map(|(bump, _)| bump);
        let climbed = got_on
            && landing.is_some_and(|bump| {
                self.is_floor(&bump)
                    && self.height(bump.gap.point, start) <= self.def.step_height + self.skin
            });
        if !climbed {
            self.offset = start;
        }
        climbed
    }

    fn stop_against(&mut self, normal: Vec2) {
        self.def.velocity -= normal * self.def.velocity.dot(normal).min(0.0);
    }

    /// Whether it pushes what it has run into, and so keeps its velocity to go on pushing.
    fn pushes(&self, bump: &Bump) -> bool {
        self.def.pushes && self.obstacles[bump.obstacle].dynamic
    }

    fn go_sideways(&mut self, mut by: Vec2, grounded: bool) {
        for _ in 0..MOST_SLIDES {
            let Some((bump, rest)) = self.advance(by, None) else { break };
            let normal = bump.gap.normal;
            let level = rest.reject_from_normalized(self.up);
            if self.is_gentle(normal) {
                by = level - self.up * level.dot(normal) / self.up.dot(normal);
                continue;
            }
            let can_step = grounded && self.def.step_height > 0.0 && level != Vec2::ZERO;
            if !(can_step && self.climb_step(level)) {
                self.def.on_wall = true;
                if !self.pushes(&bump) {
                    self.stop_against(normal.reject_from_normalized(self.up).normalize_or_zero());
                }
                self.bumps.push(bump);
            }
            break;
        }
    }

    fn land(&mut self, bump: Bump) {
        self.stop_against(self.up);
        self.bumps.push(bump);
        self.ground = Some(bump);
    }

    /// Keeps to a floor that falls away by no more than `depth`.
    fn keep_to_ground(&mut self, depth: f32) {
        let start = self.offset;
        match self.advance(-self.up * depth, None) {
            Some((bump, _)) if self.is_floor(&bump) => self.land(bump),
            _ => self.offset = start,
        }
    }

    fn slide(&mut self, mut by: Vec2) {
        for _ in 0..MOST_SLIDES {
            let Some((bump, rest)) = self.advance(by, None) else { break };
            let normal = bump.gap.normal;
            if by.dot(self.up) < 0.0 && self.is_floor(&bump) {
                return self.land(bump);
            }
            self.bumps.push(bump);
            if self.is_gentle(-normal) {
                self.def.on_ceiling = true;
                return self.stop_against(-self.up);
            }
            self.def.on_wall = true;
            if self.up == Vec2::ZERO && !self.pushes(&bump) {
                self.stop_against(normal);
            }
            by = rest.reject_from_normalized(normal);
        }
        // Wedged between two steep slopes, it is held up all the same.
        if self.bumps.len() >= MOST_SLIDES
            && by.dot(self.up) < 0.0
            && let [.., first, second] = self.bumps[..]
            && first.gap.normal.perp_dot(self.up) * second.gap.normal.perp_dot(self.up) < 0.0
            && (first.gap.normal + second.gap.normal).dot(self.up) > 0.1
        {
            self.land(second);
        }
    }

    /// How far below it the ground may fall away in a stride of this length.
    pub fn snap_depth(def: &CharacterDef, stride: f32, skin: f32) -> f32 {
        def.step_height.max(stride * def.max_slope.to_radians().tan()) + 2.0 * skin
    }

    /// Takes the step. `carried` is the body that it stands on, and how far that has taken it.
    pub fn run(&mut self, carried: Option<(u32, Vec2)>, gravity: Vec2, dt: f32) {
        let rising = self.def.velocity.dot(self.up) > 1e-4 * self.def.velocity.length().max(1.0);
        let grounded = carried.is_some() && !rising;
        (self.def.on_wall, self.def.on_ceiling) = (false, false);
        if let Some((body, by)) = carried
            && let Some((bump, rest)) = self.advance(by, Some(body))
        {
            self.advance(rest.reject_from_normalized(bump.gap.normal), Some(body));
            self.bumps.push(bump);
        }
        self.escape();
        let by = (self.def.velocity + gravity * dt / 2.0) * dt;
        self.def.velocity += gravity * dt;
        if self.up == Vec2::ZERO {
            return self.slide(by);
        }
        let sideways = by.reject_from_normalized(self.up);
        self.go_sideways(sideways, grounded);
        if grounded {
            self.keep_to_ground(Self::snap_depth(self.def, sideways.length(), self.skin));
        }
        if self.ground.is_none() {
            self.slide(by - sideways);
        }
    }
}
