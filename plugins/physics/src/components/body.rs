//! `body` and `character`.

use copra::prelude::*;
use copra::standard::physics::{Body, BodyDef, BodyKind, Character, CharacterDef, Feature};

use super::state::SavedState;
use super::{follow_lifecycle, submit};
use crate::check;
use crate::shared::Shared;
use crate::world::{Drive, Part};

fn check_alone(cx: &Cx) -> Result {
    let node = cx.node();
    if node.components::<Body>(cx)?.len() + node.components::<Character>(cx)?.len() > 1 {
        let why = "it has a body or a character already; for several shapes, add several colliders";
        return check::naming(cx, node, Err(Error::new(why)));
    }
    Ok(())
}

/// Makes its node a rigid body. The colliders on the node and its descendants give it its shape.
#[derive(Default, Properties)]
pub struct BodyComponent {
    #[property(flatten)]
    def: Shared<BodyDef>,
    /// What it touches, and where it is between steps.
    #[property(hidden)]
    state: SavedState,
}

impl BodyComponent {
    fn part(&self) -> Result<Part> {
        let def = self.def.borrow();
        check::point("velocity", def.velocity)?;
        check::within("angular_velocity", def.angular_velocity, -1e7, 1e7)?;
        check::mass("mass", def.mass.unwrap_or(1.0))?;
        check::number("gravity_scale", def.gravity_scale)?;
        check::amount("linear_damping", def.linear_damping)?;
        check::amount("angular_damping", def.angular_damping)?;
        check::vector("force", def.force)?;
        check::number("torque", def.torque)?;
        Ok(Part::Body(Drive::Body(self.def.clone())))
    }

    fn submit(&self, cx: &Cx) -> Result {
        let def = self.def.borrow();
        let uses = [
            (Feature::Spin, def.angular_velocity != 0.0, "angular_velocity"),
            (Feature::Spin, def.torque != 0.0, "torque"),
            (Feature::Bullets, def.bullet, "bullet"),
            (Feature::Sleep, def.sleeping, "sleeping"),
        ];
        submit(cx, self.part(), &uses)
    }
}

impl Component for BodyComponent {
    const TYPE: &'static str = "body";

    fn on_load(&mut self, cx: &Cx) -> Result {
        check_alone(cx)?;
        self.state.attach(cx);
        self.submit(cx)
    }

    fn on_change(&mut self, cx: &Cx, key: &str) -> Result {
        {
            let mut def = self.def.borrow_mut();
            def.sleeping &= matches!(key, "sleeping" | "state");
            if key == "kind" && def.kind != BodyKind::Dynamic {
                (def.velocity, def.angular_velocity) = (Vec2::ZERO, 0.0);
            }
        }
        self.submit(cx)
    }

    fn start(&mut self, _: &Cx) -> Result {
        self.state.discard();
        Ok(())
    }

    fn on_reload(&mut self, cx: &Cx) -> Result {
        self.state.resume(cx);
        Ok(())
    }

    follow_lifecycle!();
}

/// Walks its node along floors, slopes and walls. It takes the place of a `body`, and needs a
/// collider.
#[derive(Default, Properties)]
pub struct CharacterComponent {
    #[property(flatten)]
    def: Shared<CharacterDef>,
    /// What it touches, and where it is between steps.
    #[property(hidden)]
    state: SavedState,
}

impl CharacterComponent {
    fn part(&self) -> Result<Part> {
        let def = self.def.borrow();
        check::point("velocity", def.velocity)?;
        check::within("gravity_scale", def.gravity_scale, -1e3, 1e3)?;
        check::within("max_slope", def.max_slope, 0.0, 85.0)?;
        check::within("step_height", def.step_height, 0.0, check::LARGEST_LENGTH)?;
        Ok(Part::Body(Drive::Character(self.def.clone())))
    }
}

impl Component for CharacterComponent {
    const TYPE: &'static str = "character";

    fn on_load(&mut self, cx: &Cx) -> Result {
        check_alone(cx)?;
        self.state.attach(cx);
        submit(cx, self.part(), &[])
    }

    fn on_change(&mut self, cx: &Cx, _: &str) -> Result {
        // Its world reads the properties afresh in each step.
        check::naming(cx, cx.node(), self.part().map(drop))
    }

    fn start(&mut self, _: &Cx) -> Result {
        self.state.discard();
        Ok(())
    }

    fn on_reload(&mut self, cx: &Cx) -> Result {
        self.state.resume(cx);
        Ok(())
    }

    follow_lifecycle!();
}
