//! Adding, changing, pushing and removing bodies.

use copra::AnyComponent;
use copra::glam::Mat2;
use copra::prelude::*;
use copra::standard::physics::backend::{BodySpec, Change};
use copra::standard::physics::{BodyDef, BodyKind, CharacterDef};

use super::World;
use super::space::{Local, Space};
use crate::geometry::Pose;
use crate::geometry::mass::{Mass, Moments};
use crate::shared::Shared;

/// The component that makes a node a body.
#[derive(Clone)]
pub enum Drive {
    /// None: the node has only colliders.
    Still,
    Body(Shared<BodyDef>),
    Character(Shared<CharacterDef>),
}

/// What decides a body's pose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// The backend, and the node follows.
    Simulated,
    /// The character controller, and the node follows.
    Walking,
    /// The node, which the body chases with a velocity.
    Following,
    /// The node, to which the body is teleported.
    Fixed,
}

/// Its fields stay in this order, so that those which every step touches share a few cache lines.
#[repr(C)]
pub struct Body {
    pub node: Node,
    pub parent: Node,
    /// The node as it was last read or written. A difference is someone else's doing.
    pub seen: Local,
    /// Whether its node is paused, or its parent is scaled to nothing.
    pub frozen: bool,
    pub mode: Mode,
    pub kind: BodyKind,
    /// How many of its node's ancestors have bodies.
    pub depth: u32,
    pub pose: Pose,
    /// Its pose before the last step.
    pub previous: Pose,
    pub drive: Drive,
    pub space: Space,

    pub component: AnyComponent,
    pub stretch: Mat2,
    pub mass: Mass,
    pub colliders: Vec<AnyComponent>,
    pub joints: Vec<AnyComponent>,
    /// A force and a torque for the next step.
    push: Option<(Vec2, f32)>,
    /// Whether it has a steady force or torque.
    pub forced: bool,
    pub chase: Chase,
    /// For a character, the body that it stands on and the pairs of pieces that it has run into.
    pub footing: Option<u32>,
    pub bumped: Vec<[u32; 2]>,
    /// Whether it has ever had a solid contact.
    pub has_touched: bool,
    stale: bool,
    wants_sleep: bool,
}

/// How a kinematic body keeps up with its node.
#[derive(Default)]
pub struct Chase {
    /// The node's pose.
    pub goal: Pose,
    /// The part of the way there that belongs to steps still to come.
    pub owed: Pose,
    /// Where the last step was to take it.
    pub target: Pose,
    pub under_way: bool,
}

impl Body {
    pub fn center_of_mass(&self) -> Vec2 {
        self.pose.position + self.pose.rotate(self.mass.center)
    }

    /// The pose of its node, which may be between two steps.
    pub fn shown(&self) -> Pose {
        self.space.pose(self.seen.position, self.seen.rotation)
    }

    pub fn leads_its_node(&self) -> bool {
        matches!(self.mode, Mode::Simulated | Mode::Walking)
    }

    pub fn rest_at(&mut self, pose: Pose) {
        (self.pose, self.previous) = (pose, pose);
        self.chase = Chase { goal: pose, target: pose, owed: Pose::default(), ..self.chase };
    }

    /// Its steady force and anticlockwise torque, if it has any.
    pub fn steady_push(&self) -> Option<(Vec2, f32)> {
        let Drive::Body(def) = &self.drive else { return None };
        let BodyDef { force, torque, .. } = *def.borrow();
        (force != Vec2::ZERO || torque != 0.0).then_some((force, -torque))
    }
}

pub fn add_static(id: u32, Pose { position, angle }: Pose) -> Change {
    let body = BodySpec { kind: BodyKind::Static, mass: 1.0, inertia: 1.0, ..BodySpec::default() };
    Change::AddBody { id, position, angle, body }
}

impl World {
    pub fn body_on(&self, node: Node) -> Option<u32> {
        self.body_ids.get(&node).copied()
    }

    /// The body or character on a node, or else on its nearest ancestor that has one.
    pub(super) fn driven_body_over(&self, cx: &Cx, mut node: Node) -> Result<Option<u32>> {
        while node != self.root && !node.is_none() {
            match self.body_on(node) {
                Some(id) if !matches!(self.bodies[id].drive, Drive::Still) => return Ok(Some(id)),
                _ => node = node.parent(cx)?,
            }
        }
        Ok(None)
    }

    pub(super) fn set_body(&mut self, cx: &Cx, component: AnyComponent, drive: &Drive) -> Result {
        let node = component.node();
        let known = self.body_on(node);
        let id = match known.filter(|&id| self.bodies[id].component == component) {
            Some(id) => id,
            None => {
                known.into_iter().for_each(|id| self.remove_body(id));
                self.unsettle_subtree(cx, node, component)?;
                self.add_body(cx, node, component, drive.clone())?
            }
        };
        self.find_parent(cx, id)?;
        self.bodies[id].wants_sleep = matches!(drive, Drive::Body(def) if def.borrow().sleeping);
        self.mark_stale(id);
        Ok(())
    }

    /// A new body may be the nearest to colliders that are here already.
    fn unsettle_subtree(&mut self, cx: &Cx, node: Node, except: AnyComponent) -> Result {
        let mut nodes = if self.colliders.is_empty() { Vec::new() } else { vec![node] };
        while let Some(node) = nodes.pop() {
            let components = node.components_named(cx, "")?;
            self.unsettled.extend(components.into_iter().filter(|&found| found != except));
            nodes.extend(node.children(cx)?);
        }
        Ok(())
    }

    pub(super) fn find_parent(&mut self, cx: &Cx, id: u32) -> Result {
        let node = self.bodies[id].node;
        // A collider on the scene itself lies in the scene's own space.
        let parent = if node == self.root { node } else { node.parent(cx)? };
        let depth =
            self.driven_body_over(cx, parent)?.map_or(0, |over| self.bodies[over].depth + 1);
        let body = &mut self.bodies[id];
        if (body.parent, body.depth) != (parent, depth) {
            (body.parent, body.depth) = (parent, depth);
            self.roster.stale = true;
        }
        Ok(())
    }

    pub(super) fn add_body(
        &mut self,
        cx: &Cx,
        node: Node,
        component: AnyComponent,
        drive: Drive,
    ) -> Result<u32> {
        let parent = if node == self.root { node } else { node.parent(cx)? };
        let (space, seen) = (Space::read(cx, parent, self.root)?, Local::read(cx, node)?);
        let space = space.unwrap_or(Space::ROOT);
        let pose = space.pose(seen.position, seen.rotation);
        let id = self.bodies.insert(Body {
            node,
            component,
            drive,
            mode: Mode::Fixed,
            kind: BodyKind::Static,
            frozen: false,
            pose,
            previous: pose,
            parent,
            space,
            seen,
            stretch: space.stretch(seen),
            depth: 0,
            mass: Mass::default(),
            colliders: Vec::new(),
            joints: Vec::new(),
            push: None,
            forced: false,
            chase: Chase::default(),
            footing: None,
            bumped: Vec::new(),
            has_touched: false,
            stale: false,
            wants_sleep: false,
        });
        self.body_ids.insert(node, id);
        self.changes.push(add_static(id, pose));
        self.unsettled.append(&mut self.idle_joints);
        self.roster.stale = true;
        Ok(id)
    }

    pub(super) fn remove_body_of(&mut self, component: AnyComponent) {
        let id = self.body_on(component.node());
        if let Some(id) = id.filter(|&id| self.bodies[id].component == component) {
            self.remove_body(id);
        }
    }

    pub(super) fn remove_body(&mut self, id: u32) {
        for joint in std::mem::take(&mut self.bodies[id].joints) {
            self.remove_joint(joint);
            self.unsettled.push(joint);
        }
        for collider in std::mem::take(&mut self.bodies[id].colliders) {
            self.detach_collider(collider);
            self.unsettled.push(collider);
        }
        if let Some(body) = self.bodies.remove(id) {
            self.body_ids.remove(&body.node);
        }
        self.changes.push(Change::RemoveBody { id });
        self.roster.stale = true;
    }

    pub(super) fn mark_stale(&mut self, id: u32) {
        if !std::mem::replace(&mut self.bodies[id].stale, true) {
            self.stale.push(id);
        }
    }

    pub(super) fn configure_stale_bodies(&mut self) {
        for i in (0..self.stale.len()).rev() {
            if self.bodies.get(self.stale[i]).is_some() {
                self.configure(self.stale[i]);
            }
        }
        // These come last, since a change to a neighbour would wake them.
        for id in self.stale.drain(..) {
            if let Some(body) = self.bodies.get_mut(id)
                && std::mem::take(&mut body.wants_sleep)
                && body.kind == BodyKind::Dynamic
            {
                self.changes.push(Change::Sleep { id });
            }
        }
    }

    fn configure(&mut self, id: u32) {
        let mut moments = Moments::default();
        for collider in self.bodies[id].colliders.iter().map(|found| &self.colliders[found]) {
            for &piece in &collider.pieces {
                moments.add(&self.pieces[piece].piece.geometry, collider.solid.density);
            }
        }
        let body = &mut self.bodies[id];
        body.stale = false;
        let def = match &body.drive {
            Drive::Still => return,
            Drive::Character(_) => BodyDef::default().kind(BodyKind::Kinematic),
            Drive::Body(def) => {
                def.borrow_mut().sleeping = body.wants_sleep;
                def.borrow().clone()
            }
        };
        let moves_itself = def.velocity != Vec2::ZERO || def.angular_velocity != 0.0;
        body.kind = if body.frozen { BodyKind::Static } else { def.kind };
        let mode = match (body.kind, &body.drive) {
            (BodyKind::Kinematic, Drive::Character(_)) => Mode::Walking,
            (BodyKind::Kinematic, _) if !moves_itself => Mode::Following,
            (BodyKind::Kinematic | BodyKind::Dynamic, _) => Mode::Simulated,
            _ => Mode::Fixed,
        };
        let forced = body.steady_push().is_some();
        self.roster.stale |= std::mem::replace(&mut body.forced, forced) != forced;
        if std::mem::replace(&mut body.mode, mode) != mode {
            body.rest_at(body.pose);
            self.roster.stale = true;
        }
        body.mass = moments.finish(def.mass, self.units_per_meter / 10.0);
        let dynamic = body.kind == BodyKind::Dynamic;
        let spec = BodySpec {
            kind: body.kind,
            mass: body.mass.mass,
            center: if dynamic { body.mass.center } else { Vec2::ZERO },
            inertia: body.mass.inertia,
            gravity_scale: def.gravity_scale,
            linear_damping: if dynamic { def.linear_damping } else { 0.0 },
            angular_damping: if dynamic { def.angular_damping } else { 0.0 },
            fixed_rotation: dynamic && def.fixed_rotation,
            bullet: def.bullet,
            can_sleep: def.can_sleep,
        };
        self.changes.push(Change::SetBody { id, body: spec });
        if body.kind != BodyKind::Static {
            let spin = if spec.fixed_rotation { 0.0 } else { -def.angular_velocity.to_radians() };
            self.changes.push(Change::SetVelocity { id, velocity: def.velocity, spin });
        }
    }

    /// Changes a dynamic body's momentum, and its anticlockwise angular momentum.
    pub fn strike(&mut self, id: u32, linear: Vec2, angular: f32) {
        let body = &self.bodies[id];
        let Drive::Body(def) = &body.drive else { return };
        let mut def = def.borrow_mut();
        if def.kind != BodyKind::Dynamic {
            return;
        }
        let most = crate::check::LARGEST_LENGTH;
        def.sleeping = false;
        def.velocity =
            (def.velocity + linear / body.mass.mass).clamp(Vec2::splat(-most), Vec2::splat(most));
        let turned = def.angular_velocity - (angular / body.mass.inertia).to_degrees();
        def.angular_velocity = if def.fixed_rotation { 0.0 } else { turned.clamp(-most, most) };
        if !body.frozen {
            let (velocity, spin) = (def.velocity, -def.angular_velocity.to_radians());
            self.changes.push(Change::SetVelocity { id, velocity, spin });
        }
    }

    /// Adds to the force and the anticlockwise torque on a body in the next step.
    pub fn push(&mut self, id: u32, force: Vec2, torque: f32) {
        let sum = self.bodies[id].push.get_or_insert_with(|| {
            self.pushed.push(id);
            (Vec2::ZERO, 0.0)
        });
        *sum = (sum.0 + force, sum.1 + torque);
    }

    pub(super) fn send_pushes(&mut self) {
        for id in self.pushed.drain(..) {
            if let Some(body) = self.bodies.get_mut(id)
                && let Some((force, torque)) = body.push.take()
                && body.kind == BodyKind::Dynamic
            {
                self.changes.push(Change::Push { id, force, torque });
            }
        }
    }
}
