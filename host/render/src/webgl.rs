//! What wgpu does not do for WebGL2, or does too slowly.

use std::sync::{Arc, OnceLock};

use copra::{Context as _, Result, bail};
use glam::UVec2;
use js_sys::{Function, Object, Reflect};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

const LOST: &str = "the browser took the graphics context away";

const TEXTURE_2D: u32 = 0x0DE1;
const UNPACK_ROW_LENGTH: u32 = 0x0CF2;
const UNSIGNED_INT: u32 = 0x1405;
const RED_INTEGER: u32 = 0x8D94;
const RG_INTEGER: u32 = 0x8228;
const RGBA_INTEGER: u32 = 0x8D99;
const FIRST_VERTEX_CONVENTION: u32 = 0x8E4D;

// web-sys has no `texSubImage2D` that takes words straight from the module's memory.
#[wasm_bindgen]
extern "C" {
    type Context;
    #[wasm_bindgen(method, getter)]
    fn canvas(this: &Context) -> EventTarget;
    #[wasm_bindgen(method, js_name = isContextLost)]
    fn is_lost(this: &Context) -> bool;
    #[wasm_bindgen(method, js_name = getExtension)]
    fn provoking_vertex(this: &Context, name: &str) -> Option<ProvokingVertex>;
    #[wasm_bindgen(method, js_name = bindTexture)]
    fn bind_texture(this: &Context, target: u32, texture: &JsValue);
    #[wasm_bindgen(method, js_name = pixelStorei)]
    fn pixel_store(this: &Context, name: u32, value: u32);
    #[wasm_bindgen(method, js_name = texSubImage2D)]
    fn write_texels(
        this: &Context,
        target: u32,
        level: u32,
        x: u32,
        y: u32,
        width: u32,
        height: u32,
        format: u32,
        kind: u32,
        words: &[u32],
    );

    type ProvokingVertex;
    #[wasm_bindgen(method, js_name = provokingVertexWEBGL)]
    fn set(this: &ProvokingVertex, convention: u32);

    type EventTarget;
    #[wasm_bindgen(method, js_name = addEventListener)]
    fn listen(this: &EventTarget, name: &str, listener: &Function, options: &Object);

    type Event;
    #[wasm_bindgen(method, js_name = preventDefault)]
    fn prevent_default(this: &Event);
}

fn options(flags: &[(&str, bool)]) -> Object {
    let options = Object::new();
    for &(name, value) in flags {
        // A plain object takes any property.
        let _ = Reflect::set(&options, &name.into(), &value.into());
    }
    options
}

fn context(device: &wgpu::Device) -> Option<Context> {
    device.as_webgl_context().map(JsCast::unchecked_into)
}

/// Makes the canvas's context before wgpu would, which lets the page show through it.
#[cfg_attr(feature = "webgpu", expect(dead_code))]
pub fn create_context(canvas: &HtmlCanvasElement) -> Result {
    let options = options(&[("alpha", false), ("antialias", false), ("depth", false)]);
    let context = canvas.get_context_with_context_options("webgl2", &options).ok().flatten();
    let context: Context = (context.map(JsCast::unchecked_into)).context(
        "the browser has no WebGL2; update it, and turn on hardware acceleration in its settings",
    )?;
    if context.is_lost() {
        bail!("{LOST}");
    }
    // Flat values are the same at every corner, and Metal and Direct3D are slow to take the last.
    let extension = context.provoking_vertex("WEBGL_provoking_vertex");
    extension.inspect(|extension| extension.set(FIRST_VERTEX_CONVENTION));
    Ok(())
}

/// Notes a loss, even if it is over by the next frame, and asks for the context to be restored.
pub fn watch_for_loss(device: &wgpu::Device, loss: Arc<OnceLock<String>>) {
    let Some(context) = context(device) else { return };
    let listener = Closure::once_into_js(move |event: Event| {
        event.prevent_default();
        loss.get_or_init(|| LOST.to_owned());
    });
    let once = options(&[("once", true)]);
    context.canvas().listen("webglcontextlost", listener.unchecked_ref(), &once);
}

/// Keeps wgpu from using a lost context, which it does not notice, and which can make it panic.
pub fn check_for_loss(device: &wgpu::Device, loss: &OnceLock<String>) {
    if loss.get().is_some() || context(device).is_some_and(|context| context.is_lost()) {
        loss.get_or_init(|| LOST.to_owned());
        device.destroy();
    }
}

/// Keeps wgpu from clearing a new texture when it is first used, which is after [`write_texels`].
#[expect(unsafe_code)]
pub fn skip_clearing(texture: &wgpu::Texture) {
    // SAFETY: WebGL2 fills every new texture with zeros.
    unsafe { texture.mark_externally_initialized() }
}

/// Writes to a texture of words at once. wgpu would first allocate, clear and fill a copy of them.
pub fn write_texels(
    device: &wgpu::Device,
    texture: &wgpu::Texture,
    corner: UVec2,
    size: UVec2,
    bytes: &[u8],
) -> Option<()> {
    let (context, words) = (context(device)?, bytemuck::try_cast_slice(bytes).ok()?);
    let format = match texture.format() {
        wgpu::TextureFormat::R32Uint => RED_INTEGER,
        wgpu::TextureFormat::Rg32Uint => RG_INTEGER,
        _ => RGBA_INTEGER,
    };
    // wgpu sets these again whenever it needs them.
    context.bind_texture(TEXTURE_2D, &device.as_webgl_texture(texture)?.into());
    context.pixel_store(UNPACK_ROW_LENGTH, 0);
    let [x, y] = corner.into();
    context.write_texels(TEXTURE_2D, 0, x, y, size.x, size.y, format, UNSIGNED_INT, words);
    Some(())
}
