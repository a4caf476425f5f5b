//! Joints, each as one of rapier's generic joints.

use copra::Result;
use copra::standard::physics::backend::{Constraint, JointSpec};
use rapier2d::prelude::*;

use crate::{ById, to_rapier};

/// A motor's gain at which it gives way to nothing.
const RIGID: f32 = 1e9;
/// The seconds in which a rod makes up for being the wrong length.
const ROD_RECOVERY: f32 = 0.002;

struct Entry {
    handle: ImpulseJointHandle,
    spec: JointSpec,
    /// Whether a slide limit is being held at its least length.
    propped: bool,
}

#[derive(Default)]
pub struct Joints(ById<Entry>);

impl Joints {
    pub fn set(
        &mut self,
        world: &mut PhysicsWorld,
        id: u32,
        spec: &JointSpec,
        [first, second]: [RigidBodyHandle; 2],
    ) {
        if let Ok(old) = self.0.remove(id) {
            if old.spec.bodies == spec.bodies
                && old.spec.collide == spec.collide
                && let Some(joint) = world.impulse_joints.get_mut(old.handle, true)
            {
                joint.data = generic(spec, old.propped);
                return self.0.insert(id, Entry { spec: *spec, ..old });
            }
            world.remove_impulse_joint(old.handle);
        }
        let handle = world.insert_impulse_joint(first, second, generic(spec, false));
        self.0.insert(id, Entry { handle, spec: *spec, propped: false });
    }

    pub fn remove(&mut self, world: &mut PhysicsWorld, id: u32) -> Result {
        world.remove_impulse_joint(self.0.remove(id)?.handle);
        Ok(())
    }

    /// rapier limits only the greatest distance, so the least is a rod that is there while it pushes.
    pub fn before_step(&mut self, world: &mut PhysicsWorld) {
        for (_, entry) in self.0.iter_mut() {
            let Constraint::Distance { min, max } = entry.spec.constraint else { continue };
            let joint = world.impulse_joints.get(entry.handle).filter(|_| 0.0 < min && min < max);
            let Some(joint) = joint else { continue };
            let propped = if entry.propped {
                joint.data.motors[0].impulse <= 0.0
            } else {
                let soon = |body: RigidBodyHandle, anchor: Vector| {
                    let point = world.bodies[body].position() * anchor;
                    let dt = world.integration_parameters.dt;
                    point + world.bodies[body].velocity_at_point(point) * dt
                };
                let first = soon(joint.body1(), joint.data.local_anchor1());
                first.distance(soon(joint.body2(), joint.data.local_anchor2())) < min
            };
            if propped != entry.propped
                && let Some(joint) = world.impulse_joints.get_mut(entry.handle, true)
            {
                entry.propped = propped;
                joint.data = generic(&entry.spec, propped);
            }
        }
    }

    pub fn list_overloaded(&mut self, world: &PhysicsWorld, overloaded: &mut Vec<u32>) {
        // A joint keeps the impulses of the last substep.
        let parameters = &world.integration_parameters;
        let substep = parameters.dt / parameters.num_solver_iterations as f32;
        for (id, entry) in self.0.iter_mut() {
            if let Some(limit) = entry.spec.break_force
                && let Some(joint) = world.impulse_joints.get(entry.handle)
            {
                let GenericJoint { limits, motors, .. } = &joint.data;
                let [x, y] = [0, 1]
                    .map(|axis| joint.impulses[axis] + limits[axis].impulse + motors[axis].impulse);
                if x.hypot(y) > limit * substep {
                    overloaded.push(id);
                }
            }
        }
    }
}

fn generic(spec: &JointSpec, propped: bool) -> GenericJoint {
    let [first, second] = spec.anchors.map(to_rapier);
    let locking = |axes, angle| {
        GenericJointBuilder::new(axes)
            .local_frame1(Pose::new(first, angle))
            .local_frame2(Pose::new(second, 0.0))
            .contacts_enabled(spec.collide)
    };
    let radial = || locking(JointAxesMask::empty(), 0.0).coupled_axes(JointAxesMask::LIN_AXES);
    match spec.constraint {
        Constraint::Pin { rest_angle, limits } => {
            let pin = locking(JointAxesMask::LOCKED_REVOLUTE_AXES, rest_angle);
            limits.map_or(pin, |limits| pin.limits(JointAxis::AngX, limits))
        }
        Constraint::Distance { min, max } if min > 0.0 && (propped || min >= max) => {
            radial().motor_position(JointAxis::LinX, min, RIGID, RIGID * ROD_RECOVERY)
        }
        Constraint::Distance { max, .. } => radial().limits(JointAxis::LinX, [0.0, max]),
        Constraint::Groove { end } => {
            let along = to_rapier(end) - first;
            locking(JointAxesMask::LOCKED_PIN_SLOT_AXES, along.to_angle())
                .limits(JointAxis::LinX, [0.0, along.length()])
        }
        Constraint::Spring { length, stiffness, damping } => radial()
            .motor_position(JointAxis::LinX, length, stiffness, damping)
            .motor_model(JointAxis::LinX, MotorModel::ForceBased),
        Constraint::Weld { rest_angle } => locking(JointAxesMask::LOCKED_FIXED_AXES, rest_angle),
        Constraint::Motor { speed, max_torque } => locking(JointAxesMask::empty(), 0.0)
            .motor_velocity(JointAxis::AngX, speed, RIGID)
            .motor_max_force(JointAxis::AngX, max_torque.unwrap_or(f32::MAX)),
    }
    .build()
}
