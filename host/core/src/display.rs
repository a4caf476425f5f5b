//! The screen: its size, and how the scene lies on it.

use std::cell::{Cell, RefCell};

use copra::records::{Policy, ScreenChanged};
use copra::{Color, Properties, Property, Result, Value, Wire};
use copra_abi::NodeId;
use glam::{UVec2, Vec2};

use crate::config::{Config, LARGEST_SIDE, Settings, Window, check_design_size};
use crate::document::{Doc, Plain, check_fields};
use crate::draw::Fit;
use crate::events::Events;
use crate::replay::Tape;

/// What a scene may say about how it is shown.
#[derive(Clone, Copy, Default, Properties)]
pub struct SceneSettings {
    pub design_size: Option<Vec2>,
    pub policy: Option<Policy>,
    pub background: Option<Color>,
}

impl SceneSettings {
    pub fn change(&mut self, changes: Wire<'_>) -> Result {
        let mut changed = *self;
        for (key, value) in changes.record()? {
            changed.set(key, value).map_err(|error| error.in_key(key))?;
        }
        changed.design_size.map_or(Ok(()), check_design_size)?;
        *self = changed;
        Ok(())
    }

    pub fn read(doc: &Doc) -> Result<Value> {
        let others = ["preload", "nodes", "root"];
        let value =
            check_fields(doc, "scene", &Self::fields(), &others, &mut Plain { bare_names: false })?;
        Self::default().change(Wire::new(&value.to_buffer())).map_err(|error| doc.blame(error))?;
        Ok(value)
    }

    pub fn background(&self) -> Color {
        self.background.unwrap_or(Color::BLACK).with_alpha(255)
    }
}

/// With no size given, the framebuffer has a pixel for each design unit.
fn fit(settings: &Settings, scene: SceneSettings, pixels: Option<UVec2>) -> Fit {
    let design_size = scene.design_size.unwrap_or(settings.display.design_size);
    let pixels = pixels
        .unwrap_or(design_size.round().as_uvec2().clamp(UVec2::ONE, UVec2::splat(LARGEST_SIDE)));
    Fit::new(
        design_size,
        scene.policy.unwrap_or(settings.display.policy),
        pixels,
        settings.render.pixel_art,
    )
}

pub struct Display {
    pub config: &'static Config,
    pub events: &'static Events,
    pub tape: &'static Tape,
    /// The window as the game wants it now.
    pub window: RefCell<Window>,
    /// Those of the scene that is shown.
    pub scene_settings: Cell<SceneSettings>,
    fit: Cell<Fit>,
    /// A part of the scene to draw in place of the screen, which the game goes on seeing.
    pub view: Cell<Option<Fit>>,
}

impl Display {
    pub fn new(config: &'static Config, events: &'static Events, tape: &'static Tape) -> Self {
        Self {
            config,
            events,
            tape,
            window: config.settings.window.clone().into(),
            scene_settings: Cell::default(),
            view: Cell::default(),
            fit: fit(&config.settings, SceneSettings::default(), None).into(),
        }
    }

    pub fn fit(&self) -> Fit {
        self.fit.get()
    }

    /// How the scene lies in the picture that is drawn.
    pub fn picture_fit(&self) -> Fit {
        self.view.get().unwrap_or(self.fit())
    }

    /// Before the run: takes the first scene's settings, and its design size as the framebuffer's.
    pub fn prepare_for(&self, scene: SceneSettings) {
        self.scene_settings.set(scene);
        self.fit.set(fit(&self.config.settings, scene, None));
    }

    fn refit(&self, scene: SceneSettings, pixels: UVec2) {
        let new = fit(&self.config.settings, scene, Some(pixels));
        self.scene_settings.set(scene);
        if self.fit.replace(new) != new {
            self.events.announce(NodeId::NONE, &ScreenChanged {});
        }
    }

    pub fn resize(&self, pixels: UVec2) {
        if pixels != self.fit().pixels {
            self.tape.note_resize(pixels);
        }
        self.refit(self.scene_settings.get(), pixels);
    }

    pub fn show_with(&self, scene: SceneSettings) {
        self.refit(scene, self.fit().pixels);
    }
}
