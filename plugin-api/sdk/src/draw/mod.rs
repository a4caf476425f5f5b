//! Drawing: the [`Canvas`] that a component draws on, textures, clips, views and materials.

mod canvas;
mod convex;
mod material;
mod texture;
mod view;

pub use canvas::{Blend, BlendFactor, Canvas, Quad, Stamp, Vertex};
pub use convex::Convex;
pub use material::CompiledShader;
pub use texture::{Filter, Texture, TextureOptions, premultiply};
pub use view::{Clip, Projection, View, ViewOptions};
