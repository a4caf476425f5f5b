//! The renderer, joined to the engine that it draws.

use std::cell::{RefCell, RefMut};
use std::rc::Rc;

use copra::Result;
use copra_core::draw::Counts;
use copra_core::engine::Engine;
use copra_core::ids::HOST;
use glam::UVec2;

use super::gpu::{Gpu, Readback};
use super::renderer::Renderer;

#[derive(Clone)]
pub struct Graphics {
    pub(crate) engine: &'static Engine,
    /// The engine shares it, to read textures back.
    renderer: Rc<RefCell<Renderer>>,
}

impl Graphics {
    pub fn new(engine: &'static Engine, renderer: Renderer) -> Self {
        engine.drawing.borrow_mut().textures.largest_side =
            renderer.gpu.device.limits().max_texture_dimension_2d;
        let renderer = Rc::new(RefCell::new(renderer));
        let shared = Rc::clone(&renderer);
        engine.texture_reader.0.get_or_init(|| {
            Box::new(move |drawing, texture| shared.borrow_mut().read_texture(drawing, texture))
        });
        Self { engine, renderer }
    }

    pub fn renderer(&self) -> RefMut<'_, Renderer> {
        self.renderer.borrow_mut()
    }

    /// What the last frame cost.
    pub fn counts(&self) -> Counts {
        self.renderer().counts
    }

    /// A texture of the framebuffer's size.
    pub fn offscreen(&self) -> Result<wgpu::TextureView> {
        self.renderer().offscreen(self.engine.display.picture_fit().pixels)
    }

    /// Draws the current frame again, and starts to read it back. Gives its size too.
    pub(crate) fn start_reading(&self) -> Result<(Readback, UVec2)> {
        let (view, size) = (self.offscreen()?, self.engine.display.picture_fit().pixels);
        self.render(Some(&view), false)?;
        Ok((self.renderer().gpu.start_reading(view.texture(), UVec2::ZERO, size), size))
    }

    /// Goes on with another GPU. Nothing of the old one's may be used afterwards.
    pub(crate) fn move_to(&self, gpu: Gpu) {
        let Engine { scene, drawing, .. } = self.engine;
        self.renderer().move_to(gpu, &mut scene.borrow_mut(), &mut drawing.borrow_mut());
    }

    /// What the picture depends on, beside all that is uploaded.
    pub fn outline(&self) -> impl PartialEq + use<> {
        let (drawing, display) = (self.engine.drawing.borrow(), self.engine.display);
        let background = display.scene_settings.get().background();
        (drawing.revision, drawing.order.revision, display.picture_fit(), background)
    }

    /// Draws the frame's render targets if it is new, and the screen if one is given.
    pub fn render(&self, screen: Option<&wgpu::TextureView>, is_new_frame: bool) -> Result {
        let settings = self.engine.prepare_picture(is_new_frame, self.counts())?;
        let (scene, drawing) =
            (&mut *self.engine.scene.borrow_mut(), &mut *self.engine.drawing.borrow_mut());
        let render = || self.renderer().render(scene, drawing, &settings, screen);
        self.engine.profile.timed("render", render)?;
        while let Some(error) = self.renderer().pipelines.checks.errors.pop() {
            self.engine.failures.report(HOST, error);
        }
        if is_new_frame && self.counts().uploaded_bytes > 0 {
            self.engine.window.sleep.note_activity();
        }
        Ok(())
    }
}
