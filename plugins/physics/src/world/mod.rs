//! One scene's physics, in the space of its root node.

mod bodies;
mod buried;
mod character;
mod colliders;
mod contacts;
mod crowding;
mod joints;
mod nodes;
mod queries;
mod riders;
mod saving;
mod sections;
mod space;
mod walk;

use std::rc::Rc;

use copra::AnyComponent;
use copra::prelude::*;
use copra::standard::physics::backend::{Backend, Change, Motion, PieceContact, Step};
use copra::standard::physics::{Feature, JointDef};
use rustc_hash::FxHashMap;

pub use bodies::{Drive, Mode};
pub use colliders::Solid;
pub use joints::JointState;
pub use nodes::Reading;
pub use queries::Probe;
pub use saving::BodyState;
pub use sections::Sections;

use crate::geometry::{Pose, unwrap_angle};
use crate::shared::Shared;
use crate::slots::Slots;
use crate::solver::Solver;

/// What a component brings to a world.
#[derive(Clone)]
pub enum Part {
    Body(Drive),
    Collider(Rc<Solid>),
    Joint(Shared<JointDef>, Shared<JointState>),
}

impl Part {
    /// Each needs those of a lower rank to be there.
    pub fn rank(&self) -> u8 {
        match self {
            Self::Body(_) => 0,
            Self::Collider(_) => 1,
            Self::Joint(..) => 2,
        }
    }
}

pub struct World {
    pub root: Node,
    id: u32,
    backend: Backend,
    can_spin: bool,
    units_per_meter: f32,
    /// For the backend, before its next step or query.
    changes: Vec<Change>,
    /// Components whose place in this world needs another look.
    pub unsettled: Vec<AnyComponent>,

    pub bodies: Slots<bodies::Body>,
    body_ids: FxHashMap<Node, u32>,
    /// The static body to which joints to the scene are fixed.
    scene_body: u32,
    /// Bodies whose mass or settings have changed.
    stale: Vec<u32>,
    /// Bodies with a force for the next step.
    pushed: Vec<u32>,
    /// Bodies that moved in the last step.
    moving: Vec<u32>,

    colliders: FxHashMap<AnyComponent, colliders::Collider>,
    pub pieces: Slots<colliders::PlacedPiece>,
    /// Sensor pieces that were added since the last step.
    new_sensors: Vec<u32>,
    pub joints: Slots<joints::Joint>,
    joint_ids: FxHashMap<AnyComponent, u32>,
    /// Joints that lack one of their bodies.
    idle_joints: Vec<AnyComponent>,
    /// Whether the joints that are being removed keep what was measured.
    suspends_joints: bool,

    roster: nodes::Roster,
    contacts: contacts::Contacts,
    suspects: buried::Suspects,
    riders: riders::Riders,
    saving: saving::Saving,
    scratch: queries::Scratch,
    surroundings: walk::Surroundings,
    /// For each body, whether it is in `moving` and has yet to be visited in this step.
    was_moving: Vec<bool>,
    motions: Vec<Motion>,
    touches: Vec<PieceContact>,
    overloaded: Vec<u32>,
}

impl World {
    pub fn new(root: Node, solver: &Solver, units_per_meter: f32) -> Self {
        let mut bodies = Slots::default();
        Self {
            root,
            id: 0,
            backend: solver.backend,
            can_spin: solver.has(Feature::Spin),
            units_per_meter,
            changes: Vec::new(),
            unsettled: Vec::new(),
            scene_body: bodies.reserve(),
            bodies,
            body_ids: FxHashMap::default(),
            stale: Vec::new(),
            pushed: Vec::new(),
            moving: Vec::new(),
            colliders: FxHashMap::default(),
            pieces: Slots::default(),
            new_sensors: Vec::new(),
            joints: Slots::default(),
            joint_ids: FxHashMap::default(),
            idle_joints: Vec::new(),
            suspends_joints: false,
            roster: nodes::Roster::default(),
            contacts: contacts::Contacts::default(),
            suspects: buried::Suspects::default(),
            riders: riders::Riders::default(),
            saving: saving::Saving::default(),
            scratch: queries::Scratch::default(),
            surroundings: walk::Surroundings::default(),
            was_moving: Vec::new(),
            motions: Vec::new(),
            touches: Vec::new(),
            overloaded: Vec::new(),
        }
    }

    pub fn open(&mut self, cx: &Cx, id: u32) -> Result {
        self.id = id;
        self.changes.push(bodies::add_static(self.scene_body, Pose::default()));
        self.backend.create_world(cx, id, self.units_per_meter)
    }

    pub fn close(self, cx: &Cx) -> Result {
        self.backend.destroy_world(cx, self.id)
    }

    /// Adds a component, or brings it up to date.
    pub fn set(&mut self, cx: &Cx, component: AnyComponent, part: &Part) -> Result {
        match part {
            Part::Body(drive) => self.set_body(cx, component, drive),
            Part::Collider(solid) => self.set_collider(cx, component, solid),
            Part::Joint(def, state) => {
                self.set_joint(component, def, state);
                Ok(())
            }
        }
    }

    /// If it leaves because its node is inactive, the joints that it breaks will go on as they were.
    pub fn remove(&mut self, component: AnyComponent, part: &Part, is_inactive: bool) {
        self.suspends_joints = is_inactive;
        match part {
            Part::Body(_) => self.remove_body_of(component),
            Part::Collider(_) => self.remove_collider(component),
            Part::Joint(..) => self.remove_joint(component),
        }
        self.suspends_joints = false;
    }

    /// Tells the backend of every change so far.
    pub fn flush(&mut self, cx: &Cx) -> Result {
        self.configure_stale_bodies();
        if self.changes.is_empty() {
            return Ok(());
        }
        self.new_sensors.extend(self.changes.iter().filter_map(|change| match change {
            Change::AddPiece { id, piece } if piece.sensor => Some(*id),
            _ => None,
        }));
        let applied = self.backend.apply(cx, self.id, &self.changes);
        self.changes.clear();
        applied
    }

    pub fn step(
        &mut self,
        cx: &Cx,
        (dt, gravity): (f32, Vec2),
        broken: &mut Vec<AnyComponent>,
    ) -> Result {
        self.refresh_roster();
        self.steer(dt);
        self.flush(cx)?;
        self.free_buried_bodies(cx)?;
        self.check_new_sensors(cx)?;
        self.end_touches_of_removed_pieces();
        let step = Step { world: self.id, dt, gravity };
        self.backend.step(cx, step, &mut self.motions, &mut self.touches, &mut self.overloaded)?;
        self.take_motions(dt);
        self.moving.append(&mut self.suspects.freed);
        self.check_touch_count(cx)?;
        self.take_touches(cx)?;
        self.bodies.recycle();
        self.pieces.recycle();
        self.joints.recycle();
        self.move_characters(cx, dt, gravity)?;
        self.check_loaded_touches();
        self.announce_partings(cx)?;
        self.break_overloaded_joints(cx, broken)?;
        self.show_step(cx)
    }

    fn take_motions(&mut self, dt: f32) {
        // Mostly the same bodies move as last time, and one visit to each of those is enough.
        let was_moving = &mut self.was_moving;
        was_moving.clear();
        was_moving.resize(self.moving.iter().max().map_or(0, |&last| last as usize + 1), false);
        self.moving.drain(..).for_each(|id| was_moving[id as usize] = true);
        for motion in &self.motions {
            let Some(body) = self.bodies.get_mut(motion.body) else { continue };
            if was_moving.get_mut(motion.body as usize).is_some_and(std::mem::take) {
                body.previous = body.pose;
            }
            if !matches!(body.mode, Mode::Simulated | Mode::Following) {
                continue;
            }
            let angle = unwrap_angle(motion.angle, body.pose.angle + motion.spin * dt);
            body.pose = Pose { position: motion.position, angle };
            self.moving.push(motion.body);
            if let (Mode::Simulated, Drive::Body(def)) = (body.mode, &body.drive) {
                let mut def = def.borrow_mut();
                def.velocity = motion.velocity;
                def.angular_velocity = -motion.spin.to_degrees();
                def.sleeping = motion.asleep;
            }
        }
        for (id, _) in (0..).zip(&*was_moving).filter(|(_, stopped)| **stopped) {
            if let Some(body) = self.bodies.get_mut(id) {
                body.previous = body.pose;
            }
        }
    }
}
