//! Drawing: the [`Canvas`] that a component draws on, textures, clips, views and materials.

mod canvas;
mod material;
mod texture;
mod view;

pub use canvas::{Blend, BlendFactor, Canvas, Quad, Stamp, Vertex};
pub use material::CompiledShader;
pub use texture::{Filter, Texture, TextureOptions, premultiply};
pub use view::{Clip, Projection, View, ViewOptions};
