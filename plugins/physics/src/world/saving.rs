//! What a saved scene keeps of a body beyond its properties, and taking that up again.

use copra::AnyComponent;
use copra::prelude::*;
use copra::standard::physics::backend::Change;
use rustc_hash::FxHashMap;

use super::contacts::{Meeting, Pair, Witness};
use super::{Drive, Mode, World};
use crate::geometry::Pose;

/// The gap, in metres, at which a solver has let go of a contact.
const PARTED: f32 = 0.02;
/// The most steps' worth of movement that a frame can leave to a kinematic body.
const MOST_STEPS_OWED: f32 = 240.0;

#[derive(Clone, Default, PartialEq, Properties)]
pub struct BodyState {
    /// Each touch is kept by one of its two bodies.
    touches: Vec<Touch>,
    true_pose: Option<TruePose>,
    lag: Option<Lag>,
}

/// Two colliders whose meeting has been announced, and whose parting has not.
#[derive(Clone, Default, PartialEq, Properties)]
struct Touch {
    colliders: [AnyComponent; 2],
    sensor: bool,
    point: Vec2,
    normal: Vec2,
}

/// Where a body is in its node's parent, while the node is shown somewhere else.
#[derive(Clone, Copy, Default, PartialEq, Properties)]
struct TruePose {
    shown_at: Vec2,
    position: Vec2,
    rotation: f32,
}

/// Where a kinematic body is in the scene, and in how many steps it is to reach its node.
#[derive(Clone, Copy, Default, PartialEq, Properties)]
struct Lag {
    position: Vec2,
    angle: f32,
    steps: f32,
}

/// A loaded touch that no witness has noticed yet. A backend may pass over bodies that sleep.
struct Unconfirmed {
    pair: Pair,
    pieces: [u32; 2],
    /// The poses at which they were last found to be together.
    poses: Option<[Pose; 2]>,
}

#[derive(Default)]
pub struct Saving {
    /// Each body's touches. They are listed at most once a step, when the first is asked for.
    touches: Option<FxHashMap<u32, Vec<Touch>>>,
    unconfirmed: Vec<Unconfirmed>,
}

impl World {
    pub fn state_of(&mut self, node: Node) -> Option<BodyState> {
        let id = self.body_on(node)?;
        if self.saving.touches.is_none() {
            self.saving.touches = Some(self.list_touches());
        }
        let touches = self.saving.touches.as_ref()?.get(&id).cloned().unwrap_or_default();
        let body = &self.bodies[id];
        let (position, rotation) = body.space.local(body.pose);
        let is_elsewhere = self.roster.interpolated
            && body.leads_its_node()
            && !(position.abs_diff_eq(body.seen.position, 1e-5 * self.units_per_meter)
                && (rotation - body.seen.rotation).abs() < 1e-3);
        let true_pose =
            is_elsewhere.then_some(TruePose { shown_at: body.seen.position, position, rotation });
        let Pose { position, angle } = body.pose;
        let lag =
            body.may_carry().then_some(Lag { position, angle, steps: self.roster.steps_owed });
        Some(BodyState { touches, true_pose, lag }).filter(|state| *state != BodyState::default())
    }

    fn list_touches(&self) -> FxHashMap<u32, Vec<Touch>> {
        let mut touches = FxHashMap::<u32, Vec<Touch>>::default();
        for (&Pair { colliders, sensor }, meeting) in &self.contacts.meetings {
            let mut bodies = meeting.nodes.iter().filter_map(|&node| self.body_on(node));
            if let Some(id) = bodies.find(|&id| !matches!(self.bodies[id].drive, Drive::Still)) {
                let Meeting { point, normal, .. } = *meeting;
                touches.entry(id).or_default().push(Touch { colliders, sensor, point, normal });
            }
        }
        // A map's order differs between 32 and 64 bits.
        touches.values_mut().for_each(|all| all.sort_by_key(|it| (it.colliders, it.sensor)));
        touches
    }

    /// Takes up the states of loaded bodies, before their first step.
    pub fn resume(&mut self, cx: &Cx, states: &[(AnyComponent, BodyState)]) -> Result {
        let mut steps_owed = 0.0f32;
        for (component, state) in states {
            let Some(id) = self.body_on(component.node()) else { continue };
            steps_owed = steps_owed.max(state.lag.map_or(0.0, |lag| lag.steps));
            self.resume_pose(id, state);
            if let Drive::Character(def) = &self.bodies[id].drive {
                let ground = Some(def.borrow().ground).filter(|ground| ground.exists(cx));
                let ground = ground.unwrap_or(Node::NONE);
                self.bodies[id].footing =
                    self.driven_body_over(cx, ground)?.or(self.body_on(ground));
            }
        }
        self.roster.steps_owed += steps_owed.min(MOST_STEPS_OWED);
        self.flush(cx)?;
        let mut touches = states.iter().flat_map(|(_, state)| &state.touches);
        touches.try_for_each(|touch| self.resume_touch(cx, touch))
    }

    fn resume_pose(&mut self, id: u32, state: &BodyState) {
        let body = &mut self.bodies[id];
        // A node that was moved since, in the file or by the game, stays where it was put.
        let pose = match (state.true_pose, state.lag) {
            (Some(saved), _) if body.leads_its_node() && saved.shown_at == body.seen.position => {
                self.moving.push(id);
                body.space.pose(saved.position, saved.rotation)
            }
            (_, Some(Lag { position, angle, steps }))
                if body.mode == Mode::Following
                    && position.distance(body.pose.position)
                        <= self.units_per_meter * steps.clamp(1.0, MOST_STEPS_OWED) =>
            {
                let turn = (body.pose.angle - angle).sin_cos();
                let turn = turn.0.atan2(turn.1);
                body.chase.owed.position += body.pose.position - position;
                body.chase.owed.angle += turn;
                body.chase.target = Pose { position, angle: body.pose.angle - turn };
                body.chase.target
            }
            _ => return,
        };
        if pose != body.pose {
            (body.pose, body.previous) = (pose, pose);
            self.changes.push(Change::Place { id, position: pose.position, angle: pose.angle });
        }
    }

    fn resume_touch(&mut self, cx: &Cx, touch: &Touch) -> Result {
        let placed = touch.colliders.map(|it| Some((it, self.colliders.get(&it)?.body)));
        let [Some(mut first), Some(mut second)] = placed else { return Ok(()) };
        let mut normal = touch.normal;
        if first.0 > second.0 {
            (first, second, normal) = (second, first, -normal);
        }
        let pair = Pair { colliders: [first.0, second.0], sensor: touch.sensor };
        if first.1 == second.1 || self.contacts.meetings.contains_key(&pair) {
            return Ok(());
        }
        let nodes = [first.1, second.1].map(|id| {
            self.bodies[id].has_touched |= !touch.sensor;
            self.bodies[id].node
        });
        let pieces = self.nearest_pieces(cx, pair)?;
        self.contacts.resume(pair, Meeting::new(nodes, touch.point, normal), pieces);
        self.saving.unconfirmed.extend(pieces.map(|pieces| Unconfirmed {
            pair,
            pieces,
            poses: None,
        }));
        Ok(())
    }

    /// The pieces of two colliders that are nearest to each other, if any are near at all.
    fn nearest_pieces(&mut self, cx: &Cx, pair: Pair) -> Result<Option<[u32; 2]>> {
        let mut colliders = pair.colliders;
        colliders.sort_by_key(|collider| self.colliders[collider].pieces.len());
        let (reach, mut nearest) = (PARTED * self.units_per_meter, None::<(f32, [u32; 2])>);
        for i in 0..self.colliders[&colliders[0]].pieces.len() {
            let own = self.colliders[&colliders[0]].pieces[i];
            let [min, max] = self.bounds_of(own);
            self.find_near(cx, [min - reach, max + reach])?;
            for j in 0..self.scratch.near.len() {
                let pieces = [own, self.scratch.near[j]];
                if self.pieces[pieces[1]].collider == colliders[1] {
                    let distance = self.gap_between(pieces).distance;
                    if nearest.is_none_or(|(least, _)| distance < least) {
                        nearest = Some((distance, pieces));
                    }
                }
            }
        }
        Ok(nearest.map(|(_, pieces)| pieces))
    }

    /// Lets go of each loaded touch that a witness has taken over, or whose pieces have parted.
    pub(super) fn check_loaded_touches(&mut self) {
        self.saving.touches = None;
        let mut unconfirmed = std::mem::take(&mut self.saving.unconfirmed);
        unconfirmed.retain_mut(|touch| {
            let Some(touches) = self.contacts.count_with(touch.pieces, Witness::Save, touch.pair)
            else {
                return false;
            };
            let poses = touch.pieces.map(|id| self.bodies[self.pieces[id].piece.body].pose);
            let reach = if touch.pair.sensor { 0.0 } else { PARTED * self.units_per_meter };
            let lasts = touches == 1
                && (touch.poses.replace(poses) == Some(poses)
                    || self.gap_between(touch.pieces).distance <= reach);
            if !lasts {
                self.contacts.end(touch.pieces, Witness::Save);
            }
            lasts
        });
        self.saving.unconfirmed = unconfirmed;
    }
}
