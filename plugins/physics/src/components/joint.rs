//! `joint`.

use copra::prelude::*;
use copra::standard::physics::{
    Body, Character, Collider, Feature, JointDef, JointKind, TileCollider,
};

use super::{follow_lifecycle, submit};
use crate::check;
use crate::shared::Shared;
use crate::world::{JointState, Part};

/// Joins its node's body to another, or to the scene.
#[derive(Default, Properties)]
pub struct JointComponent {
    #[property(flatten)]
    def: Shared<JointDef>,
    /// What was measured when it was made.
    #[property(hidden)]
    state: Shared<JointState>,
    /// Whether that came from a file.
    #[property(skip)]
    has_loaded_state: bool,
}

fn refuse(key: &str, why: &str) -> Result<Part> {
    Err(Error::new(why).in_key(key))
}

fn can_be_joined(cx: &Cx, node: Node) -> bool {
    node.try_component::<Body>(cx).is_some()
        || node.try_component::<Character>(cx).is_some()
        || node.try_component::<Collider>(cx).is_some()
        || node.try_component::<TileCollider>(cx).is_some()
}

impl JointComponent {
    fn part(&self, cx: &Cx) -> Result<Part> {
        let def = self.def.borrow();
        check::point("anchor", def.anchor)?;
        check::point("other_anchor", def.other_anchor.unwrap_or_default())?;
        def.groove.iter().try_for_each(|&end| check::point("groove", end))?;
        let least_length = if def.kind == JointKind::Spring { 0.0 } else { check::SMALLEST_LENGTH };
        let length = def.length.unwrap_or(check::LARGEST_LENGTH);
        check::within("length", length, least_length, check::LARGEST_LENGTH)?;
        check::within("min_length", def.min_length, 0.0, length)?;
        if let Some([least, most]) = def.limits {
            check::within("limits", least, -180.0, 180.0)?;
            check::within("limits", most, least, 180.0)?;
        }
        check::amount("stiffness", def.stiffness)?;
        check::amount("damping", def.damping)?;
        check::within("speed", def.speed, -1e7, 1e7)?;
        check::amount("max_torque", def.max_torque.unwrap_or_default())?;
        check::amount("break_force", def.break_force.unwrap_or_default())?;
        self.state.borrow().check()?;
        match def.kind {
            _ if def.other == cx.node() => refuse("other", "a body cannot be joined to itself"),
            JointKind::Groove if def.groove[0].distance(def.groove[1]) < check::SMALLEST_LENGTH => {
                refuse("groove", "a groove needs two different ends")
            }
            JointKind::Spring if def.stiffness == 0.0 && def.damping == 0.0 => {
                refuse("stiffness", "a spring needs a stiffness or a damping above 0")
            }
            JointKind::Motor if def.break_force.is_some() => {
                refuse("break_force", "a motor bears no force; limit it with `max_torque`")
            }
            _ => Ok(Part::Joint(self.def.clone(), self.state.clone())),
        }
    }

    fn submit(&self, cx: &Cx) -> Result {
        self.state.borrow_mut().has_other |= !self.def.borrow().other.is_none();
        submit(cx, self.part(cx), &[(Feature::Joints, true, "type")])
    }

    fn check_bodies(&self, cx: &Cx) -> Result {
        let other = self.def.borrow().other;
        if cx.node().try_component::<Body>(cx).is_none() {
            bail!("a joint needs a body on its node");
        }
        if other.exists(cx) && !can_be_joined(cx, other) {
            let why = format!("{} has no body or collider", check::describe(cx, other));
            return Err(Error::new(why).in_key("other"));
        }
        Ok(())
    }
}

impl Component for JointComponent {
    const TYPE: &'static str = "joint";

    fn on_load(&mut self, cx: &Cx) -> Result {
        self.has_loaded_state = *self.state.borrow() != JointState::default();
        self.submit(cx)
    }

    fn on_change(&mut self, cx: &Cx, key: &str) -> Result {
        self.state.borrow_mut().has_other &= key != "other";
        if matches!(key, "kind" | "anchor" | "other" | "other_anchor") {
            self.state.borrow_mut().note_change();
        }
        self.submit(cx)
    }

    fn on_reload(&mut self, _: &Cx) -> Result {
        Ok(())
    }

    fn start(&mut self, cx: &Cx) -> Result {
        // A saved prefab can be put anywhere, so its joints are measured where it is.
        if std::mem::take(&mut self.has_loaded_state) {
            self.state.take();
            self.submit(cx)?;
        }
        check::naming(cx, cx.node(), self.check_bodies(cx))
    }

    follow_lifecycle!();
}
