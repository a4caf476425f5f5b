//! Joining bodies.

use copra::AnyComponent;
use copra::glam::Mat2;
use copra::prelude::*;
use copra::standard::physics::backend::{Change, Constraint, JointSpec};
use copra::standard::physics::{JointBroke, JointDef, JointKind};

use super::World;
use crate::check::{self, LARGEST_LENGTH, SMALLEST_LENGTH};
use crate::geometry::Pose;
use crate::shared::Shared;

pub struct Joint {
    component: AnyComponent,
    pub spec: JointSpec,
    def: JointDef,
    state: Shared<JointState>,
}

/// What a saved scene keeps of a joint beyond its properties.
#[derive(Clone, Default, PartialEq, Properties)]
pub struct JointState {
    rest: Option<Rest>,
    /// Whether `other` names a node. A save leaves out one that is gone, and the joint must not
    /// then hold to the scene.
    pub has_other: bool,
    /// Whether it waits for a node to be active again.
    suspended: bool,
}

impl JointState {
    /// Has a joint that was changed while it waited be measured anew.
    pub fn note_change(&mut self) {
        self.rest = self.rest.filter(|_| !self.suspended);
    }

    pub fn check(&self) -> Result {
        let Rest { other_anchor, length, angle } = self.rest.unwrap_or_default();
        check::vector("state", other_anchor)?;
        check::amount("state", length).and(check::number("state", angle))
    }
}

/// What is measured when a joint is made, for the properties that were left out. It is before any
/// scale, so that the joint scales with its nodes.
#[derive(Clone, Copy, Default, PartialEq, Properties)]
struct Rest {
    other_anchor: Vec2,
    length: f32,
    angle: f32,
}

fn unstretched(stretch: Mat2, point: Vec2) -> Vec2 {
    Some(stretch.inverse() * point).filter(|point| point.is_finite()).unwrap_or_default()
}

impl World {
    /// A body's pose and stretch, or the scene's.
    pub fn frame_of(&self, id: u32) -> (Pose, Mat2) {
        self.bodies
            .get(id)
            .map_or((Pose::default(), Mat2::IDENTITY), |body| (body.pose, body.stretch))
    }

    fn measure(&self, def: &JointDef, [other, own]: [u32; 2]) -> Rest {
        let [(other_pose, other_stretch), (pose, stretch)] =
            [other, own].map(|id| self.frame_of(id));
        let anchor = pose.transform().transform_point2(stretch * def.anchor);
        let anchor = other_pose.transform().inverse().transform_point2(anchor);
        let apart = matches!(def.kind, JointKind::Distance | JointKind::Rope | JointKind::Spring);
        let otherwise = if apart { Vec2::ZERO } else { unstretched(other_stretch, anchor) };
        let other_anchor = def.other_anchor.unwrap_or(otherwise);
        let length =
            anchor.distance(other_stretch * other_anchor) / self.bodies[own].space.mean_scale();
        // However a body was thrown or scaled, a save must be able to hold these.
        let most = Vec2::splat(check::LARGEST);
        Rest {
            other_anchor: other_anchor.clamp(-most, most),
            length: length.min(check::LARGEST),
            angle: (pose.angle - other_pose.angle) % std::f32::consts::TAU,
        }
    }

    fn spec(&self, def: &JointDef, rest: Rest, bodies: [u32; 2]) -> JointSpec {
        let [other_stretch, stretch] = bodies.map(|id| self.frame_of(id).1);
        let mut anchors = [other_stretch * rest.other_anchor, stretch * def.anchor];
        let scale = self.bodies[bodies[1]].space.mean_scale();
        let length = def.length.unwrap_or(rest.length) * scale;
        let constraint = match def.kind {
            JointKind::Distance => {
                let length = length.max(SMALLEST_LENGTH);
                Constraint::Distance { min: length, max: length }
            }
            JointKind::Rope => {
                let min = def.min_length * scale;
                Constraint::Distance { min, max: length.max(min).max(SMALLEST_LENGTH) }
            }
            JointKind::Groove => {
                anchors[0] = other_stretch * def.groove[0];
                Constraint::Groove { end: other_stretch * def.groove[1] }
            }
            JointKind::Spring => {
                Constraint::Spring { length, stiffness: def.stiffness, damping: def.damping }
            }
            JointKind::Weld => Constraint::Weld { rest_angle: rest.angle },
            JointKind::Motor => {
                Constraint::Motor { speed: -def.speed.to_radians(), max_torque: def.max_torque }
            }
            _ => {
                let anticlockwise = |[least, most]: [f32; 2]| [-most, -least].map(f32::to_radians);
                Constraint::Pin { rest_angle: rest.angle, limits: def.limits.map(anticlockwise) }
            }
        };
        JointSpec {
            bodies,
            anchors,
            constraint,
            break_force: def.break_force,
            collide: def.collide,
        }
    }

    pub(super) fn set_joint(
        &mut self,
        component: AnyComponent,
        shared: &Shared<JointDef>,
        state: &Shared<JointState>,
    ) {
        let def = shared.borrow().clone();
        let to_scene = !state.borrow().has_other || def.other == self.root;
        let other = if to_scene { Some(self.scene_body) } else { self.body_on(def.other) };
        let Some(bodies) = other.zip(self.body_on(component.node())).map(<[u32; 2]>::from) else {
            self.remove_joint(component);
            return self.idle_joints.push(component);
        };
        let holds = |def: &JointDef| (def.kind, def.anchor, def.other_anchor);
        let same = |joint: &Joint| joint.spec.bodies == bodies && holds(&joint.def) == holds(&def);
        let former = self.joint_ids.get(&component).copied();
        let known = former.filter(|&id| same(&self.joints[id]));
        let kept = state.borrow().rest.filter(|_| known == former);
        let mut rest = kept.unwrap_or_else(|| self.measure(&def, bodies));
        if std::mem::take(&mut state.borrow_mut().suspended) && to_scene {
            // A node from a pool is put somewhere else while it is inactive, and is pinned there.
            rest.other_anchor = self.measure(&def, bodies).other_anchor;
        }
        // Otherwise a spring would be saved without its length, and sag further at each load.
        if matches!(def.kind, JointKind::Spring | JointKind::Rope)
            && rest.length >= def.min_length.max(SMALLEST_LENGTH)
        {
            shared.borrow_mut().length.get_or_insert(rest.length.min(LARGEST_LENGTH));
        }
        let spec = self.spec(&def, rest, bodies);
        let joint = Joint { component, spec, def, state: state.clone() };
        let changed = match known {
            Some(id) => {
                let old = std::mem::replace(&mut self.joints[id], joint);
                (old.spec != spec).then_some(id)
            }
            None => Some(self.add_joint(joint)),
        };
        state.borrow_mut().rest = Some(rest);
        self.changes.extend(changed.map(|id| Change::SetJoint { id, joint: spec }));
    }

    fn add_joint(&mut self, joint: Joint) -> u32 {
        let component = joint.component;
        self.remove_joint(component);
        for id in joint.spec.bodies {
            if let Some(body) = self.bodies.get_mut(id) {
                body.joints.push(component);
            }
        }
        let id = self.joints.insert(joint);
        self.joint_ids.insert(component, id);
        id
    }

    pub(super) fn remove_joint(&mut self, component: AnyComponent) {
        self.idle_joints.retain(|&idle| idle != component);
        let Some(id) = self.joint_ids.remove(&component) else { return };
        match &mut *self.joints[id].state.borrow_mut() {
            state if self.suspends_joints => state.suspended = true,
            state => state.rest = None,
        }
        for body in self.joints.remove(id).into_iter().flat_map(|joint| joint.spec.bodies) {
            if let Some(body) = self.bodies.get_mut(body) {
                body.joints.retain(|&found| found != component);
            }
        }
        self.changes.push(Change::RemoveJoint { id });
    }

    /// Lists their components in `broken`, to be removed once no borrow is held.
    pub(super) fn break_overloaded_joints(
        &mut self,
        cx: &Cx,
        broken: &mut Vec<AnyComponent>,
    ) -> Result {
        for i in 0..self.overloaded.len() {
            let Some(joint) = self.joints.get(self.overloaded[i]) else { continue };
            let (component, mut broke) = (joint.component, JointBroke::default());
            broke.joint =
                component.downcast::<copra::standard::physics::Joint>(cx).unwrap_or_default();
            broke.other = joint.def.other;
            self.remove_joint(component);
            if component.exists(cx) {
                component.emit(cx, broke)?;
                broken.push(component);
            }
        }
        Ok(())
    }
}
