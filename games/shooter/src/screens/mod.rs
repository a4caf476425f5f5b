//! The screens that need code. The loading screen and the title are scene files and nothing more.

mod game_over;
mod options;
mod play;
mod scores;

use copra::prelude::*;

pub fn register(registry: &mut Registry) {
    registry
        .component::<game_over::GameOverDialog>()
        .component::<options::OptionsScreen>()
        .component::<play::PlayScreen>()
        .component::<scores::ScoreTable>();
}
