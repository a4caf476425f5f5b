//! The game itself. All that flies is a child of the arena's node, and tells it of what happens by
//! events, which go on up to the display and the screen.

mod arena;
mod autopilot;
mod barrel;
mod bullet;
mod controls;
mod enemy;
pub mod events;
mod field;
mod gun;
mod hud;
mod pickup;
mod ship;
mod waves;

use copra::prelude::*;

pub fn register(registry: &mut Registry) {
    registry
        .component::<arena::Arena>()
        .component::<autopilot::Autopilot>()
        .component::<bullet::Bullet>()
        .component::<controls::Controls>()
        .component::<enemy::Enemy>()
        .component::<gun::Gun>()
        .component::<hud::Hud>()
        .component::<pickup::Pickup>()
        .component::<ship::Ship>()
        .component::<waves::Waves>();
}
