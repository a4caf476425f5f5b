//! The components. Each checks its properties, and hands them to the simulation.

mod body;
mod collider;
mod joint;
mod state;
mod tiles;

use copra::prelude::*;
use copra::standard::physics::Feature;

use crate::simulation::Simulation;
use crate::world::Part;

pub fn register(registry: &mut Registry) {
    registry.component::<body::BodyComponent>().component::<body::CharacterComponent>();
    registry.component::<collider::ColliderComponent>().component::<tiles::TileColliderComponent>();
    registry.component::<joint::JointComponent>();
}

/// Hands over what the current component brings, if it is valid and the backend has what it uses:
/// each feature comes with whether it is used, and the key to blame.
fn submit(cx: &Cx, part: Result<Part>, uses: &[(Feature, bool, &str)]) -> Result {
    let submitted = part.and_then(|part| {
        let simulation = Simulation::of(cx);
        let mut simulation = simulation.borrow_mut();
        let solver = simulation.solver(cx)?;
        for &(feature, _, key) in uses.iter().filter(|(_, used, _)| *used) {
            solver.require(cx, feature).map_err(|error| error.at_key(key))?;
        }
        simulation.set(cx.component(), part);
        Ok(())
    });
    crate::check::naming(cx, cx.node(), submitted)
}

/// The callbacks after which a component may belong somewhere else.
macro_rules! follow_lifecycle {
    () => {
        $crate::components::follow_lifecycle!(on_enter, on_enable, on_disable, on_destroy);
    };
    ($($callback:ident),*) => {$(
        fn $callback(&mut self, cx: &Cx) -> Result {
            $crate::simulation::Simulation::of(cx).borrow_mut().touch(cx.component());
            Ok(())
        }
    )*};
}
use follow_lifecycle;
