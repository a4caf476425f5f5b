//! The order of a frame, starting over, and the end of a run.

use copra::records::{FixedStep, RawInput};
use copra::{Color, Lift, Result};
use copra_abi::Phase;

use super::Engine;
use crate::actions::Pace;
use crate::draw::{Counts, PictureSettings};
use crate::fingerprint::fingerprint;
use crate::ids::HOST;
use crate::plugins::SystemEntry;

impl Engine {
    fn run_phase(&'static self, phase: Phase) {
        let Some(types) = self.plugins.types.get().filter(|_| !self.failures.halted.get()) else {
            return;
        };
        self.components.start_components();
        types.game.iter().for_each(|game| self.dispatcher.run_system(game, phase));
        if !self.director.state.borrow().paused {
            self.components.start_components();
            for kind in types.components.iter().filter(|kind| kind.running.get() > 0) {
                self.profile.timed_for(kind.plugin, kind.name, || {
                    (kind.table.run)(kind.table.state, phase)
                });
            }
        }
        types.systems.iter().for_each(|system| self.dispatcher.run_system(system, phase));
    }

    /// Runs one frame, up to where it can be drawn.
    pub fn step(&'static self, seconds: f64) {
        self.components.adopt_new_types().unwrap_or_else(|error| self.failures.report(HOST, error));
        let Some(types) = self.plugins.types.get().filter(|_| !self.failures.halted.get()) else {
            return;
        };
        let (seconds, sizes) = self.tape.begin_frame(seconds);
        sizes.into_iter().for_each(|pixels| self.display.resize(pixels));
        self.window.sleep.advance(seconds);
        self.follow_reloaded_window_images();
        let scale = self.director.state.borrow().speed();
        let fixed_steps = self.clock.borrow_mut().tick(seconds, scale);
        let time = self.clock.borrow().time;

        self.overlay.tally_spans();
        self.profile.begin_frame(self.display.window.borrow().overlay);
        self.profile.timed("input", || {
            types
                .systems
                .iter()
                .for_each(|system| self.dispatcher.run_system(system, Phase::INPUT));
            self.dispatcher.deliver_events();
            self.take_input();
            // Without a window, each frame waits for one file, so that runs repeat.
            let pace = (self.info.headless || self.info.replaying).then_some(1);
            self.tape.pass_loads(|recorded| self.assets.finish_preloads(recorded.or(pace)));
        });
        self.profile.timed("fixed steps", || {
            self.clock.borrow_mut().time.delta = time.fixed_delta;
            for _ in 0..fixed_steps {
                self.announce_fixed_step(true);
                self.run_phase(Phase::FIXED_UPDATE);
                self.dispatcher.deliver_events();
            }
            if fixed_steps > 0 {
                self.announce_fixed_step(false);
            }
            self.clock.borrow_mut().time.delta = time.delta;
        });
        self.profile.timed("update", || {
            self.run_phase(Phase::UPDATE);
            self.director.advance_transition(seconds);
        });
        if !self.director.state.borrow().paused && !self.info.editing {
            self.profile.timed("actions", || self.nodes.advance_actions(Pace::Step(time.delta)));
        }
        self.profile.timed("events", || {
            self.watches.notice_changes();
            self.dispatcher.deliver_events();
        });
        self.profile.timed("frees", || {
            self.nodes.free_destroyed();
            self.director.follow_scene_changes();
        });
        self.profile.timed("late update", || self.run_phase(Phase::LATE_UPDATE));
        self.profile.timed("draw", || {
            self.settle();
            self.assets.free_unused_assets();
            self.components.trim_after_burst();
        });
        self.compare_with_recording();
    }

    fn announce_fixed_step(&self, running: bool) {
        let mut step = FixedStep::default();
        step.running = running;
        self.dispatcher.send_to_input_filters(&step);
    }

    fn take_input(&self) {
        self.tape.pass_input(&mut self.input.borrow_mut().queue);
        let mut queue = self.input.borrow_mut().begin_frame();
        let in_transition = self.director.state.borrow().in_transition();
        if self.input.borrow_mut().hold_back(self.screen(), in_transition) {
            self.dispatcher.deliver_events();
        }
        self.leave_inactive_nodes();
        for raw in queue.drain(..) {
            let Some(raw) = self.take_window_input(raw) else {
                self.dispatcher.deliver_events();
                continue;
            };
            let is_hidden = !matches!(raw, RawInput::Mouse { .. })
                && self.dispatcher.send_to_input_filters(&raw);
            // A handler may take a finger's last move for a drag, and it then lifts as that.
            if self.input.borrow_mut().move_lifting_finger(self.screen(), &raw) {
                self.dispatcher.deliver_events();
            }
            self.input.borrow_mut().take_filtered(self.screen(), raw, is_hidden);
            // A handler may capture the pointer, which must count for the very next input.
            self.dispatcher.deliver_events();
            self.leave_inactive_nodes();
        }
        self.input.borrow_mut().end_frame(queue);
        self.announce_new_key_names();
    }

    fn leave_inactive_nodes(&self) {
        if self.input.borrow_mut().leave_inactive_nodes(self.screen()) {
            self.dispatcher.deliver_events();
        }
    }

    fn compare_with_recording(&self) {
        if let Err(error) =
            self.tape.end_frame(|| fingerprint(self.components), self.director.quitting.get())
        {
            // In a window it plays on, since what follows may show what went wrong, and into a new
            // recording, which may be meant to replace this one.
            let ends = self.info.headless && !self.tape.is_recording();
            self.overlay.set_notice("replay", Some(error.to_string()));
            self.director.quitting.set(self.director.quitting.get() || ends);
            self.failures.report(HOST, error);
        }
    }

    /// Brings the overlay and the transforms up to date for a renderer. `counts` are its last frame's.
    pub fn prepare_picture(&self, is_new_frame: bool, counts: Counts) -> Result<PictureSettings> {
        if !self.info.editing {
            self.overlay.update_overlay(is_new_frame, counts)?;
        }
        self.profile.timed("transforms", || self.scene.borrow_mut().update_world());
        // In a transition each scene brings its own background, and between them there is none.
        let background = match self.director.state.borrow().in_transition() {
            true => Color::BLACK,
            false => self.display.scene_settings.get().background(),
        };
        Ok(PictureSettings {
            fit: self.display.picture_fit(),
            background,
            time: self.clock.borrow().time.elapsed as f32,
            pixel_art: self.config.settings.render.pixel_art,
            msaa: self.config.settings.render.msaa,
            is_new_frame,
        })
    }

    /// Gives whatever has failed another try, since a reload may have mended it.
    pub fn resume(&'static self) -> Result {
        let types = self.plugins.types()?;
        let never_started =
            types.game.as_ref().is_some_and(|game| game.has_failed_in(Phase::START));
        types.systems.iter().chain(&types.game).for_each(SystemEntry::forget_failures);
        if self.failures.halted.replace(false) {
            // What was pressed at the error message was not meant for the game.
            self.input.borrow_mut().forget_presses();
        }
        self.failures.has_failed.set(false);
        if never_started {
            return self.start_over();
        }
        self.components.enable_failed();
        self.settle();
        Ok(())
    }

    /// Starts the game again from its first scene. The plugins go on as they are.
    pub fn start_over(&'static self) -> Result {
        let first = &self.config.settings.game.scene;
        let opening =
            (!first.is_empty()).then(|| self.documents.read_document(first)).transpose()?;
        let scene = self.scene_files.build_scene(opening.as_deref())?;
        self.director.clear_stage();
        self.failures.halted.set(false);
        self.failures.has_failed.set(false);
        let game = &self.plugins.types()?.game;
        for game in game.iter() {
            (game.table.run)(Phase::FORGET).lift()?;
            game.forget_failures();
        }
        self.director.open_with(scene);
        game.iter().for_each(|game| self.dispatcher.run_system(game, Phase::START));
        self.settle();
        Ok(())
    }

    /// Brings what has just been made or changed to where it can be drawn.
    pub fn settle(&'static self) {
        if !self.info.editing {
            self.nodes.advance_actions(Pace::FreshOnly);
        }
        self.components.draw_components();
    }

    /// Tells the game and then the plugins, last first, that the run is over.
    pub fn end(&self) {
        if let Some(types) = self.plugins.types.get() {
            for system in types.game.iter().chain(types.systems.iter().rev()) {
                // A failure to save is news, whatever has failed before.
                self.failures.halted.set(false);
                self.dispatcher.run_system(system, Phase::STOP);
            }
        }
        self.tape.end_run();
    }
}
