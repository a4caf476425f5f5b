//! The start of a run.

use std::rc::Rc;

use copra::{Lift, Result, bail};
use copra_abi::Phase;
use glam::UVec2;

use super::Engine;
use crate::display::SceneSettings;
use crate::document::Doc;
use crate::plugins::SystemEntry;
use crate::replay::Player;

fn describe(game: &str) -> String {
    if game.is_empty() { "a scene file".to_owned() } else { format!("the game \"{game}\"") }
}

impl Engine {
    /// Has the run play a recording. The engine's info must have come from [`Player::describe_run`].
    pub fn replay(&self, player: Player) -> Result {
        if let Some(game) = player.header.game.as_ref().filter(|game| **game != self.info.game) {
            let (theirs, ours) = (describe(game), describe(&self.info.game));
            bail!("{} is a recording of {theirs}, not of {ours}", player.name);
        }
        // A shipped game continues after errors, and so must a replay that was recorded in one.
        if player.header.tolerant {
            self.failures.tolerate_errors();
        }
        self.tape.player.replace(Some(player));
        Ok(())
    }

    /// Reads the config's scene, if it names one, and takes its design size, which a window needs.
    pub fn read_first_scene(&self) -> Result<Option<Rc<Doc>>> {
        let first = &self.config.settings.game.scene;
        if first.is_empty() || self.info.editing {
            return Ok(None);
        }
        let scene = self.documents.read_document(first)?;
        self.display.prepare_for(SceneSettings::read(&scene)?.to()?);
        Ok(Some(scene))
    }

    /// In a replay, once the first scene has been read: the framebuffer that the recording began with.
    pub fn recorded_size(&self) -> Option<UVec2> {
        let size = self.tape.player.borrow().as_ref().map(|player| player.header.size);
        size.map(|size| size.unwrap_or(self.display.fit().pixels))
    }

    pub fn start_plugins(&self) -> Result {
        let start = |system: &SystemEntry| {
            (system.table.run)(Phase::START).lift().map_err(|error| {
                let blamed =
                    self.config.blame(self.plugins.plugin_id(system.plugin), error.clone());
                if blamed.message() == error.message() {
                    self.plugins.attribute(system.plugin, error)
                } else {
                    blamed
                }
            })
        };
        for system in &self.plugins.types()?.systems {
            match start(system) {
                // A scene can still be edited while a script has an error.
                Err(error) if self.info.editing && system.info.runs_scripts => {
                    log::error!("{error}")
                }
                started => started?,
            }
        }
        self.components.adopt_new_types()
    }

    /// Starts the plugins, shows the first scene, and starts the game.
    pub fn begin(&'static self, opening: Option<&Doc>) -> Result {
        self.start_plugins()?;
        self.window.load_images()?;
        self.director.open_with(self.scene_files.build_scene(opening)?);
        // As a failure of the game's, this shows in the window like any later one.
        self.plugins
            .types()?
            .game
            .iter()
            .for_each(|game| self.dispatcher.run_system(game, Phase::START));
        Ok(())
    }
}
