//! Drawing on a canvas of a web page. Nothing here waits.

use std::cell::RefCell;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use copra::{Result, bail};
use copra_abi::TextureId;
use copra_abi::draw::TextureFlags;
use copra_core::config::Backend;
use copra_core::draw::Drawing;
use copra_core::engine::Engine;
use glam::UVec2;
use web_sys::HtmlCanvasElement;

use super::drivers::Drivers;
use super::gpu::Gpu;
use super::graphics::Graphics;
use super::renderer::Renderer;
use super::surface::Surface;

/// A lost GPU is asked for this often, for as long as the page is shown.
const FRAMES_BETWEEN_TRIES: u32 = 10;
const MOST_FRAMES_LOST: u32 = 1200;

type Opening = Pin<Box<dyn Future<Output = Result<(Gpu, Surface)>>>>;

enum State {
    Open(Surface),
    Lost { frames: u32, opening: Option<Opening> },
}

pub struct Canvas {
    element: HtmlCanvasElement,
    graphics: Graphics,
    state: RefCell<State>,
}

async fn open(element: HtmlCanvasElement) -> Result<(Gpu, Surface)> {
    #[cfg(all(feature = "webgl", not(feature = "webgpu")))]
    super::webgl::create_context(&element)?;
    let mut surface = Surface::new(move || wgpu::SurfaceTarget::Canvas(element.clone()));
    let gpu = Drivers::load(Backend::Auto).open(Some(&mut surface), "").await?;
    Ok((gpu, surface))
}

/// Lets the browser run.
async fn pause() {
    let timer = js_sys::Promise::new(&mut |resolve, _| {
        web_sys::window().map(|window| window.set_timeout_with_callback(&resolve));
    });
    // It is never rejected.
    let _ = wasm_bindgen_futures::JsFuture::from(timer).await;
}

impl Canvas {
    pub async fn open(element: HtmlCanvasElement, engine: &'static Engine) -> Result<Self> {
        let (gpu, surface) = open(element.clone()).await?;
        let graphics = Graphics::new(engine, Renderer::new(gpu));
        Ok(Self { element, graphics, state: RefCell::new(State::Open(surface)) })
    }

    pub fn graphics(&self) -> &Graphics {
        &self.graphics
    }

    /// Whether the GPU is lost. Calls of [`Self::draw`] bring it back.
    pub fn is_lost(&self) -> bool {
        self.graphics.renderer().gpu.loss().is_some()
    }

    /// Shows the current frame, and gives the canvas the size of the engine's framebuffer.
    pub fn draw(&self, is_new_frame: bool) -> Result {
        let (graphics, state) = (&self.graphics, &mut *self.state.borrow_mut());
        self.recover(state)?;
        let texture = match state {
            State::Open(surface) => {
                let size = graphics.engine.display.picture_fit().pixels;
                surface.acquire(&graphics.renderer().gpu, size, true)?
            }
            State::Lost { .. } => None,
        };
        let view = texture.as_ref().map(|it| it.texture.create_view(&Default::default()));
        graphics.render(view.as_ref(), is_new_frame)?;
        texture.into_iter().for_each(|it| graphics.renderer().gpu.queue.present(it));
        Ok(())
    }

    fn recover(&self, state: &mut State) -> Result {
        let frame = self.graphics.engine.clock.borrow().time.frame;
        if matches!(state, State::Open(_)) && self.graphics.renderer().notice_loss(frame)? {
            *state = State::Lost { frames: 0, opening: None };
        }
        let State::Lost { frames, opening } = state else { return Ok(()) };
        if frames.is_multiple_of(FRAMES_BETWEEN_TRIES) {
            opening.get_or_insert_with(|| Box::pin(open(self.element.clone())));
        }
        *frames += 1;
        // It is polled in every frame, so nothing needs waking.
        match opening.as_mut().map(|it| it.as_mut().poll(&mut Context::from_waker(Waker::noop()))) {
            Some(Poll::Ready(Ok((gpu, surface)))) => {
                self.graphics.move_to(gpu);
                *state = State::Open(surface);
            }
            Some(Poll::Ready(Err(cause))) if *frames > MOST_FRAMES_LOST => {
                bail!("the GPU was lost, and has not come back ({cause}); load the page again")
            }
            Some(Poll::Ready(Err(_))) => *opening = None,
            Some(Poll::Pending) | None => {}
        }
        Ok(())
    }

    /// Draws the current frame again, and gives its RGBA bytes from the top left, and its size.
    pub fn pixels(&self) -> impl Future<Output = Result<(Vec<u8>, UVec2)>> + use<> {
        let (started, graphics) = (self.graphics.start_reading(), self.graphics.clone());
        let device = graphics.renderer().gpu.device.clone();
        async move {
            let (readback, size) = started?;
            while !readback.has_ended() && graphics.renderer().gpu.loss().is_none() {
                pause().await;
                // WebGL2 hands over the pixels only when it is asked.
                device.poll(wgpu::PollType::Poll)?;
            }
            Ok((readback.pixels()?, size))
        }
    }
}

impl Renderer {
    /// Gives the core's copy, since a browser cannot wait for the GPU.
    pub(crate) fn read_texture(&mut self, drawing: &mut Drawing, id: TextureId) -> Result<Vec<u8>> {
        let texture = drawing.textures.get(id)?;
        if texture.flags.contains(TextureFlags::TARGET) && !self.backups.is_current(id) {
            bail!(
                "a browser can read a render target only from its backup, which is made a few \
                 frames after it was drawn, and never for one that is cleared in every frame"
            );
        }
        let mut pixels = texture.pixels.clone();
        pixels.resize(4 * texture.size.as_usizevec2().element_product(), 0);
        Ok(pixels)
    }
}
