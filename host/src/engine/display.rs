//! The screen: its size, how the scene lies on it, and drawing to it.

use copra::records::{Policy, ScreenChanged};
use copra::{Color, Context, Properties, Result, Wire, unknown};
use copra_abi::NodeId;
use copra_abi::draw::Projection;
use glam::{UVec2, Vec2};

use super::Engine;
use crate::config::{LARGEST_SIDE, Settings, Window, check_design_size, check_pixels};
use crate::draw::Fit;
use crate::render::{Gpu, Renderer, Shot};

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

    pub fn background(&self) -> Color {
        self.background.unwrap_or(Color::BLACK).with_alpha(255)
    }
}

pub struct Display {
    /// The window as the game wants it now.
    pub window: Window,
    scene: SceneSettings,
    pub fit: Fit,
}

impl Display {
    pub fn new(settings: &Settings) -> Self {
        let scene = SceneSettings::default();
        Self { window: settings.window.clone(), scene, fit: fit(settings, scene, None) }
    }

    pub fn set_window(&mut self, key: &str, value: Wire<'_>) -> Result {
        let mut window = self.window.clone();
        if !window.set(key, value).map_err(|error| error.in_key(key))? {
            return Err(unknown(
                "window key",
                key,
                Window::fields().iter().map(|field| &field.name),
            ));
        }
        window.size.map_or(Ok(()), check_pixels)?;
        self.window = window;
        Ok(())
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

impl Engine {
    pub fn fit(&self) -> Fit {
        self.display.borrow().fit
    }

    /// Before the run: takes the first scene's settings, and its design size as the framebuffer's.
    pub fn prepare_for(&self, scene: SceneSettings) {
        let display = &mut *self.display.borrow_mut();
        (display.scene, display.fit) = (scene, fit(&self.config.settings, scene, None));
    }

    fn refit(&self, scene: SceneSettings, pixels: UVec2) {
        let new = fit(&self.config.settings, scene, Some(pixels));
        self.display.borrow_mut().scene = scene;
        if std::mem::replace(&mut self.display.borrow_mut().fit, new) != new {
            self.announce(NodeId::NONE, &ScreenChanged {});
        }
    }

    pub fn resize(&self, pixels: UVec2) {
        if pixels != self.fit().pixels {
            self.tape_resize(pixels);
        }
        let scene = self.display.borrow().scene;
        self.refit(scene, pixels);
    }

    pub(super) fn show_with(&self, scene: SceneSettings) {
        self.refit(scene, self.fit().pixels);
    }

    pub fn projection(&self, node: NodeId) -> Result<Projection> {
        let scene = self.scene.borrow();
        self.drawing.borrow().projection(&scene, scene.slot(node)?, self.fit())
    }

    pub fn use_renderer(&self, renderer: Renderer) {
        self.drawing.borrow_mut().textures.largest_side =
            renderer.gpu.device.limits().max_texture_dimension_2d;
        self.renderer.replace(Some(renderer));
    }

    /// Before a frame is drawn: replaces a lost GPU with what `open` makes of a new instance and
    /// `render.adapter`. Nothing of the old GPU's may be used afterwards.
    pub fn replace_lost_gpu(
        &self,
        mut open: impl FnMut(wgpu::Instance, &str) -> Result<Gpu>,
    ) -> Result {
        let (render, frame) = (&self.config.settings.render, self.clock.borrow().time.frame);
        let open = |insists| {
            open(Gpu::instance(render.backend), if insists { &render.adapter } else { "" })
        };
        let (scene, drawing) = (&mut *self.scene.borrow_mut(), &mut *self.drawing.borrow_mut());
        self.with_renderer(|renderer| renderer.replace_lost_gpu((scene, drawing), frame, open))
    }

    pub fn with_renderer<R>(&self, body: impl FnOnce(&mut Renderer) -> Result<R>) -> Result<R> {
        body(self.renderer.borrow_mut().as_mut().context("this command has no renderer")?)
    }

    /// Draws the frame's render targets if it is new, and the screen if one is given.
    pub fn render(&self, screen: Option<&wgpu::TextureView>, is_new_frame: bool) -> Result {
        self.update_overlay(is_new_frame)?;
        // In a transition each scene brings its own background, and between them there is none.
        let in_transition = self.director.borrow().in_transition();
        let background =
            if in_transition { Color::BLACK } else { self.display.borrow().scene.background() };
        let shot = Shot {
            fit: self.fit(),
            background,
            time: self.clock.borrow().time.elapsed as f32,
            pixel_art: self.config.settings.render.pixel_art,
            is_new_frame,
        };
        let (scene, drawing) = (&mut *self.scene.borrow_mut(), &mut *self.drawing.borrow_mut());
        self.timed("transforms", || scene.update_world());
        self.timed("render", || {
            self.with_renderer(|renderer| renderer.render(scene, drawing, &shot, screen))
        })
    }
}
