//! The screens that need code. The loading screen, the title and the controls are only scene files.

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
