//! The wgpu renderer. It uploads what has changed and plays the draw list.
//!
//! For a browser it needs one of the features `webgl` and `webgpu`.

extern crate copra_reflect as copra;

mod adapters;
mod array_texture;
mod arrays;
mod attachments;
mod backups;
#[cfg(target_family = "wasm")]
mod canvas;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod drivers;
mod gpu;
mod graphics;
mod losses;
mod materials;
mod multisampling;
mod pass;
mod pipeline_key;
mod pipelines;
mod quad_indices;
mod recovery;
mod renderer;
mod scatter;
mod shader_checks;
mod sheets;
mod software;
mod surface;
mod upload;
mod view_uniforms;
#[cfg(all(target_family = "wasm", feature = "webgl"))]
mod webgl;

#[cfg(target_family = "wasm")]
pub use canvas::Canvas;
pub use drivers::Drivers;
pub use gpu::Gpu;
pub use graphics::Graphics;
pub use renderer::Renderer;
pub use surface::Surface;
