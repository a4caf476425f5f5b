//! Keeping nodes and bodies in step with each other.

use copra::AnyComponent;
use copra::prelude::*;
use copra::standard::physics::backend::Change;

use super::space::{Local, Space, same_matrix};
use super::{Mode, World};
use crate::geometry::{Pose, unwrap_angle};

/// Why nodes are being read, which decides what a kinematic node's movement means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reading {
    /// The body goes all the way in this step.
    ForStep,
    /// The movement is shared among the steps that it was made for.
    BetweenSteps,
    /// The movement is left for a later reading, unless it is a teleport.
    ForQuery,
}

/// The lists that a step goes through, made again only when a body or a collider changes.
#[derive(Default)]
pub struct Roster {
    pub stale: bool,
    ids: Vec<u32>,
    nodes: Vec<Node>,
    /// Bodies under other bodies, the shallowest first.
    nested: Vec<u32>,
    /// Bodies that follow their node or have a steady force.
    pub steered: Vec<u32>,
    pub characters: Vec<u32>,
    /// Colliders that can shift on their body: those of descendants, and those of tile maps.
    offshoots: Vec<AnyComponent>,
    /// Colliders that are outlines round something solid.
    pub outlined: Vec<AnyComponent>,

    /// Whether nodes are shown away from their true poses.
    pub interpolated: bool,
    /// How far through the last step they are shown.
    pub fraction: f32,
    /// Whether the latest poses have been drawn, so that going back between them would jerk.
    latest_drawn: bool,
    /// How many steps' worth of movement kinematic nodes are ahead of their bodies.
    pub steps_owed: f32,

    moved: Vec<Node>,
    positions: Vec<Vec2>,
    rotations: Vec<f32>,
    scales: Vec<Vec2>,
    running: Vec<f32>,
}

impl World {
    pub(super) fn refresh_roster(&mut self) {
        let roster = &mut self.roster;
        if !std::mem::take(&mut roster.stale) {
            return;
        }
        for list in
            [&mut roster.ids, &mut roster.nested, &mut roster.steered, &mut roster.characters]
        {
            list.clear();
        }
        roster.nodes.clear();
        roster.offshoots.clear();
        roster.outlined.clear();
        for (&component, collider) in &self.colliders {
            let on_descendant = component.node() != self.bodies[collider.body].node;
            roster
                .offshoots
                .extend((on_descendant || collider.solid.from_corner).then_some(component));
            roster.outlined.extend(collider.solid.sections.is_some().then_some(component));
        }
        // A map's order differs between 32 and 64 bits.
        roster.offshoots.sort_unstable();
        roster.outlined.sort_unstable();
        for (id, body) in self.bodies.iter() {
            roster.ids.push(id);
            roster.nodes.push(body.node);
            roster.nested.extend((body.depth > 0).then_some(id));
            roster.characters.extend((body.mode == Mode::Walking).then_some(id));
            if body.mode == Mode::Following || body.forced {
                roster.steered.push(id);
            }
        }
        roster.nested.sort_unstable_by_key(|&id| (self.bodies[id].depth, id));
    }

    /// About how much work it is to read the nodes.
    pub fn node_count(&self) -> usize {
        self.body_ids.len() + self.roster.offshoots.len()
    }

    pub fn is_interpolated(&self) -> bool {
        self.roster.interpolated
    }

    /// Takes up whatever has been done to the nodes by others.
    pub fn read_nodes(&mut self, cx: &Cx, reading: Reading) -> Result {
        self.refresh_roster();
        let Roster { nodes, positions, rotations, scales, running, .. } = &mut self.roster;
        positions.resize(nodes.len(), Vec2::ZERO);
        rotations.resize(nodes.len(), 0.0);
        scales.resize(nodes.len(), Vec2::ZERO);
        running.resize(nodes.len(), 0.0);
        cx.positions(nodes, positions)?;
        cx.rotations(nodes, rotations)?;
        cx.scales(nodes, scales)?;
        cx.are_running(nodes, running)?;
        let mut last_parent = (self.root, Some(Space::ROOT));
        for i in 0..self.roster.ids.len() {
            let Roster { ids, positions, rotations, scales, running, .. } = &self.roster;
            let local = Local { position: positions[i], rotation: rotations[i], scale: scales[i] };
            let (id, running) = (ids[i], running[i] != 0.0);
            let body = &self.bodies[id];
            if running && !body.frozen && body.parent == self.root && local == body.seen {
                continue;
            }
            if !running && !body.node.exists(cx) {
                self.unsettled.push(body.component);
                self.unsettled.extend(&body.colliders);
                continue;
            }
            if last_parent.0 != body.parent {
                last_parent = (body.parent, Space::read(cx, body.parent, self.root)?);
            }
            // Under a body that is shown between two poses, a node is not where it seems.
            let misleads = self.roster.interpolated && body.depth > 0 && !body.leads_its_node();
            let frozen = !running || last_parent.1.is_none();
            let refrozen = frozen != body.frozen;
            if let Some(space) = &last_parent.1
                && (local != body.seen || (*space != body.space && !space.matches(&body.space)))
                && !misleads
            {
                self.take_edit(id, local, *space, reading);
            }
            if refrozen {
                self.bodies[id].frozen = frozen;
                self.mark_stale(id);
            }
        }
        for &component in &self.roster.offshoots {
            let collider = &self.colliders[&component];
            let now = || self.transform_on(cx, component.node(), &collider.solid, collider.body);
            if !component.exists(cx) || now()? != collider.transform {
                self.unsettled.push(component);
            }
        }
        Ok(())
    }

    fn take_edit(&mut self, id: u32, local: Local, space: Space, reading: Reading) {
        let reach = self.units_per_meter * self.roster.steps_owed.max(1.0);
        let mut goal = space.pose(local.position, local.rotation);
        let body = &self.bodies[id];
        let chases = body.mode == Mode::Following
            && goal.position.distance(body.chase.goal.position) <= reach;
        if chases && reading == Reading::ForQuery {
            return;
        }
        // The parent that moves a character moves its platform too, which will carry it there.
        let ground = body.footing.and_then(|ground| self.bodies.get(ground));
        let is_carried = local == body.seen
            && goal.position.distance(body.shown().position) <= reach
            && ground.is_some_and(|it| {
                it.mode == Mode::Following && [it.node, it.parent].contains(&body.parent)
            });
        let body = &mut self.bodies[id];
        let seen = std::mem::replace(&mut body.seen, local);
        let old_space = std::mem::replace(&mut body.space, space);
        let stretch = space.stretch(local);
        if !same_matrix(stretch, body.stretch) {
            body.stretch = stretch;
            self.unsettled.extend(body.colliders.iter().chain(&body.joints));
        }
        if is_carried {
            return self.moving.push(id);
        }
        let chase = &mut body.chase;
        if chases {
            goal.angle = unwrap_angle(goal.angle, chase.goal.angle);
            if reading == Reading::BetweenSteps {
                chase.owed.position += goal.position - chase.goal.position;
                chase.owed.angle += goal.angle - chase.goal.angle;
            }
            chase.goal = goal;
            return;
        }
        if body.leads_its_node() {
            // What was not set goes along with the parent, from the true pose and not the shown one.
            let moved = local.position != seen.position;
            let carry = |pose| {
                let (position, rotation) = old_space.local(pose);
                let rotation =
                    if local.rotation == seen.rotation { rotation } else { local.rotation };
                space.pose(if moved { local.position } else { position }, rotation)
            };
            (body.pose, body.previous) = (carry(body.pose), carry(body.previous));
            body.footing = body.footing.filter(|_| !moved);
            self.suspects.bodies.extend((moved && !self.roster.outlined.is_empty()).then_some(id));
        } else {
            body.rest_at(goal);
        }
        let Pose { position, angle } = body.pose;
        self.changes.push(Change::Place { id, position, angle });
    }

    /// Gives the backend this step's forces, and the velocities that take kinematic bodies along.
    pub(super) fn steer(&mut self, dt: f32) {
        let left_over = 1.0 - 1.0 / self.roster.steps_owed.max(1.0);
        self.roster.steps_owed = (self.roster.steps_owed - 1.0).max(0.0);
        for i in 0..self.roster.steered.len() {
            let id = self.roster.steered[i];
            if self.bodies[id].mode == Mode::Following {
                self.chase(id, left_over, dt);
            } else if let Some((force, torque)) = self.bodies[id].steady_push() {
                self.push(id, force, torque);
            }
        }
        self.send_pushes();
    }

    fn chase(&mut self, id: u32, left_over: f32, dt: f32) {
        let body = &mut self.bodies[id];
        let chase = &mut body.chase;
        chase.owed = Pose::default().lerp(chase.owed, left_over);
        let position = chase.goal.position - chase.owed.position;
        let target = Pose { position, angle: chase.goal.angle - chase.owed.angle };
        let last = std::mem::replace(&mut chase.target, target);
        let was_under_way = std::mem::replace(&mut chase.under_way, last != target);
        let (mut velocity, mut spin) = (Vec2::ZERO, 0.0);
        if last != target {
            velocity = (target.position - body.pose.position) / dt;
            if self.can_spin {
                spin = (target.angle - body.pose.angle) / dt;
            } else if target.angle != last.angle {
                body.pose.angle = target.angle;
                self.changes.push(Change::Place {
                    id,
                    position: body.pose.position,
                    angle: target.angle,
                });
            }
        }
        if last != target || was_under_way {
            self.changes.push(Change::SetVelocity { id, velocity, spin });
        }
    }

    /// Notes that actions are about to move nodes on by `delta`.
    pub fn note_frame(&mut self, delta: f32, step: f32) {
        let owed = &mut self.roster.steps_owed;
        *owed = owed.min(1.0) + delta / step;
        if (*owed - owed.round()).abs() < 1e-4 {
            *owed = owed.round();
        }
    }

    /// Puts nodes a fraction of the way through the last step, or with none leaves them at its end.
    pub fn interpolate(&mut self, cx: &Cx, fraction: Option<f32>) -> Result {
        self.roster.latest_drawn |= fraction.is_none();
        if let Some(fraction) = fraction.filter(|_| !self.roster.latest_drawn) {
            self.show(cx, fraction)?;
            self.roster.interpolated = true;
        }
        Ok(())
    }

    pub fn restore(&mut self, cx: &Cx) -> Result {
        if std::mem::take(&mut self.roster.interpolated) { self.show(cx, 1.0) } else { Ok(()) }
    }

    pub(super) fn show_step(&mut self, cx: &Cx) -> Result {
        (self.roster.latest_drawn, self.roster.interpolated) = (false, false);
        self.show(cx, 1.0)
    }

    /// Shows the same moment again, after poses were changed for the picture alone.
    pub(super) fn show_again(&mut self, cx: &Cx) -> Result {
        self.moving.sort_unstable();
        self.moving.dedup();
        self.roster.interpolated = true;
        self.show(cx, self.roster.fraction)
    }

    fn show(&mut self, cx: &Cx, fraction: f32) -> Result {
        self.refresh_roster();
        self.roster.fraction = fraction;
        let Roster { moved, positions, rotations, nested, .. } = &mut self.roster;
        moved.clear();
        positions.clear();
        rotations.clear();
        let local = |body: &mut super::bodies::Body| {
            let pose =
                if fraction == 1.0 { body.pose } else { body.previous.lerp(body.pose, fraction) };
            (body.seen.position, body.seen.rotation) = body.space.local(pose);
            body.seen
        };
        for &id in &self.moving {
            if let Some(body) = self.bodies.get_mut(id)
                && body.depth == 0
                && body.leads_its_node()
            {
                let shown = local(body);
                moved.push(body.node);
                positions.push(shown.position);
                rotations.push(shown.rotation);
            }
        }
        cx.set_positions(moved, positions)?;
        cx.set_rotations(moved, rotations)?;
        // The body above may just have moved, which must not drag these along.
        for &id in nested.iter() {
            let body = &mut self.bodies[id];
            if body.leads_its_node()
                && let Some(space) = Space::read(cx, body.parent, self.root)?
            {
                body.space = space;
                let shown = local(body);
                body.node.set_position(cx, shown.position)?;
                body.node.set_rotation(cx, shown.rotation)?;
            }
        }
        Ok(())
    }
}
