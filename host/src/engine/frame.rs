//! The start of a run, the order of a frame, and the end.

use copra::{Lift, Result};
use copra_abi::Phase;

use super::types::SystemEntry;
use super::{Engine, HOST};
use crate::actions::Pace;
use crate::document::Doc;

impl Engine {
    pub fn start_plugins(&self) -> Result {
        let start = |system: &SystemEntry| {
            (system.table.run)(Phase::START).lift().map_err(|error| {
                let blamed = self.config.blame(self.plugin_id(system.plugin), error.clone());
                if blamed.message() == error.message() {
                    self.attribute(system.plugin, error)
                } else {
                    blamed
                }
            })
        };
        self.types()?.systems.iter().try_for_each(start)?;
        self.adopt_new_types()
    }

    /// Starts the plugins, shows the first scene, and starts the game.
    pub fn begin(&'static self, opening: Option<&Doc>) -> Result {
        self.start_plugins()?;
        self.open_with(self.build_scene(opening)?);
        // As a failure of the game's, this shows in the window like any later one.
        self.types()?.game.iter().for_each(|game| self.run_system(game, Phase::START));
        Ok(())
    }

    pub(super) fn run_system(&self, system: &SystemEntry, phase: Phase) {
        if system.failed.get() & 1 << phase.0 != 0 {
            return;
        }
        let is_plugin = !self.plugins[system.plugin].is_game;
        let outer = std::mem::replace(&mut self.events.borrow_mut().in_plugin_phase, is_plugin);
        let ran = self.timed_for(system.plugin, "main", || (system.table.run)(phase)).lift();
        self.events.borrow_mut().in_plugin_phase = outer;
        if let Err(error) = ran {
            if !self.tolerates(system.plugin, &error) {
                system.failed.set(system.failed.get() | 1 << phase.0);
            }
            self.report(system.plugin, error);
        }
    }

    fn run_phase(&'static self, phase: Phase) {
        let Some(types) = self.types.get().filter(|_| !self.halted.get()) else { return };
        self.start_components();
        types.game.iter().for_each(|game| self.run_system(game, phase));
        if !self.director.borrow().paused {
            self.start_components();
            for kind in types.components.iter().filter(|kind| kind.running.get() > 0) {
                self.timed_for(kind.plugin, kind.name, || {
                    (kind.table.run)(kind.table.state, phase)
                });
            }
        }
        types.systems.iter().for_each(|system| self.run_system(system, phase));
    }

    /// Runs one frame, up to where it can be drawn.
    pub fn step(&'static self, seconds: f64) {
        self.adopt_new_types().unwrap_or_else(|error| self.report(HOST, error));
        let Some(types) = self.types.get().filter(|_| !self.halted.get()) else { return };
        let (seconds, scale) = (self.tape_step(seconds), self.director.borrow().speed());
        let fixed_steps = self.clock.borrow_mut().tick(seconds, scale);
        let time = self.clock.borrow().time;

        self.begin_profile();
        self.timed("input", || {
            types.systems.iter().for_each(|system| self.run_system(system, Phase::INPUT));
            self.deliver_events();
            self.tape_input();
            self.take_input();
            self.tape_preloads();
        });
        self.timed("fixed steps", || {
            self.clock.borrow_mut().time.delta = time.fixed_delta;
            for _ in 0..fixed_steps {
                self.run_phase(Phase::FIXED_UPDATE);
                self.deliver_events();
            }
            self.clock.borrow_mut().time.delta = time.delta;
        });
        self.timed("update", || {
            self.run_phase(Phase::UPDATE);
            self.advance_transition(seconds);
        });
        if !self.director.borrow().paused {
            self.timed("actions", || self.advance_actions(Pace::Step(time.delta)));
        }
        self.timed("events", || {
            self.notice_changes();
            self.deliver_events();
        });
        self.timed("frees", || {
            self.free_destroyed();
            self.follow_scene_changes();
        });
        self.timed("late update", || self.run_phase(Phase::LATE_UPDATE));
        self.timed("draw", || {
            self.settle();
            self.free_unused_assets();
            self.trim_after_burst();
        });
        self.tape_state();
    }

    /// Brings what has just been made or changed to where it can be drawn.
    pub fn settle(&'static self) {
        self.advance_actions(Pace::FreshOnly);
        self.draw_components();
    }

    /// Tells the game and then the plugins, last first, that the run is over.
    pub fn end(&self) {
        if let Some(types) = self.types.get() {
            for system in types.game.iter().chain(types.systems.iter().rev()) {
                // A failure to save is news, whatever has failed before.
                self.halted.set(false);
                self.run_system(system, Phase::STOP);
            }
        }
        self.tape_end();
    }
}
