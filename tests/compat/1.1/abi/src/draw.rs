//! Drawing. A component hands over pieces in its node's space, and only when they change; the
//! host applies transform and colour, and merges neighbours into few draw calls.
//!
//! Pixels are RGBA bytes, top row first, with colour premultiplied by alpha. Texture coordinates
//! run from 0 to 1, from the top left. Colours in quads and vertices are not premultiplied.

use abi_stable::StableAbi;

use crate::{
    Affine, ByValue, ComponentId, Encoded, Host, Interface, MaterialId, NodeId, Outcome, RSlice,
    RStr, RVec, TextureId, ViewId, flags, open_set,
};

/// A textured parallelogram.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, StableAbi)]
pub struct Quad {
    /// The corner that shows the top left of `uv`.
    pub origin: [f32; 2],
    /// From `origin` to the corner that shows the top right.
    pub across: [f32; 2],
    /// From `origin` to the corner that shows the bottom left.
    pub down: [f32; 2],
    /// Left, top, right and bottom in the texture.
    pub uv: [f32; 4],
    /// Multiplies the texture.
    pub color: [u8; 4],
}

/// One copy of a quad: each of its points p is drawn at `position` + `turn` p, as complex numbers.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, StableAbi, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Stamp {
    /// Where the quad's origin of coordinates goes.
    pub position: [f32; 2],
    /// The cosine and sine of an anticlockwise turn, times a scale.
    pub turn: [f32; 2],
    /// Multiplies the quad's colour.
    pub color: [u8; 4],
}

/// A corner of a mesh's triangles.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, StableAbi)]
pub struct Vertex {
    /// Where it is.
    pub position: [f32; 2],
    /// What it shows of the texture.
    pub uv: [f32; 2],
    /// Multiplies the texture. Colour and alpha are mixed separately across a triangle.
    pub color: [u8; 4],
}

open_set! {
    /// What one side of a blend is multiplied by.
    Factor {
        /// 0.
        ZERO = 0,
        /// 1.
        ONE = 1,
        /// The colour being drawn.
        SOURCE_COLOR = 2,
        /// One less the colour being drawn.
        ONE_MINUS_SOURCE_COLOR = 3,
        /// The alpha being drawn.
        SOURCE_ALPHA = 4,
        /// One less the alpha being drawn.
        ONE_MINUS_SOURCE_ALPHA = 5,
        /// The colour beneath.
        TARGET_COLOR = 6,
        /// One less the colour beneath.
        ONE_MINUS_TARGET_COLOR = 7,
        /// The alpha beneath.
        TARGET_ALPHA = 8,
        /// One less the alpha beneath.
        ONE_MINUS_TARGET_ALPHA = 9,
        /// As both factors: each channel is the lesser of the colour beneath and the colour being
        /// drawn, laid over white. Since 1.1.
        MIN = 10,
        /// As both factors: each channel is the greater of the colour beneath and the colour being
        /// drawn, laid over black. Since 1.1.
        MAX = 11,
    }
}

flags! {
    /// How a piece is drawn.
    PieceFlags {
        /// Its coordinates are the scene's: the node gives only colour and order.
        SCENE_SPACE = 1,
        /// Quads never sample outside their own `uv`, so that tiles have no seams.
        CLAMP = 2,
        /// Nearest filtering, whatever the texture's own.
        NEAREST = 4,
        /// Linear filtering, whatever the texture's own.
        LINEAR = 8,
        /// Its mesh has no texture, and has edges that fade over one pixel at any scale. The vertices
        /// come in pairs, both at one point of a shape's outline. The host moves the first half a
        /// pixel inwards, and moves the second half a pixel outwards and makes it transparent.
        /// The first's `uv` is the move that takes both edges there outwards by one unit, up to 64
        /// long. The second's is half the shape's thickness and half its length, by which a shape
        /// thinner than a pixel is faded. Since 1.1.
        SMOOTH = 16,
    }
}

/// Quads and then triangles, with one texture and blend.
#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct Piece<'a> {
    /// `NONE` is plain white. The host keeps the texture for as long as the piece.
    pub texture: TextureId,
    /// The factors of the premultiplied colour being drawn, and of what lies beneath.
    pub blend: [Factor; 2],
    /// How it is drawn.
    pub flags: PieceFlags,
    /// The quads, back to front.
    pub quads: RSlice<'a, Quad>,
    /// If there are any, there must be one quad, which is drawn once for each and not by itself.
    pub stamps: RSlice<'a, Stamp>,
    /// The mesh's corners.
    pub vertices: RSlice<'a, Vertex>,
    /// Three places in `vertices` for each triangle.
    pub indices: RSlice<'a, u32>,
}

flags! {
    /// What a texture is for and how it is sampled.
    TextureFlags {
        /// Views may draw into it.
        TARGET = 1,
        /// `write_texture` may change it.
        DYNAMIC = 2,
        /// Nearest filtering. With neither this nor `LINEAR`, the config decides.
        NEAREST = 4,
        /// Linear filtering.
        LINEAR = 8,
        /// The host makes mipmaps. Not with `TARGET` or `DYNAMIC`.
        MIPMAPS = 16,
        /// Coordinates outside 0 to 1 wrap round.
        REPEAT = 32,
    }
}

/// Limits where a node's descendants show.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, StableAbi)]
pub struct Clip {
    /// A child whose subtree gives the shape and is itself never seen. `NONE` is the node's box.
    pub stencil: NodeId,
    /// The shape is where the stencil's alpha, from 0 to 1, is above this.
    pub alpha_threshold: f32,
    /// Show only outside the shape.
    pub inverted: bool,
}

flags! {
    /// How a view with a target draws.
    ViewFlags {
        /// The descendants show only through views, not in their place in the scene.
        EXCLUSIVE = 1,
        /// Draw over what the target holds, without clearing it.
        KEEP = 2,
        /// Leave the target as it is.
        FROZEN = 4,
    }
}

/// A way of looking at a node's descendants, whenever that node is shown.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, StableAbi)]
pub struct View {
    /// The node whose descendants are seen. The view ends with it.
    pub root: NodeId,
    /// The texture drawn into, before anything that shows it. With `NONE` the view is a camera:
    /// the descendants are drawn and picked in their place, through `transform`.
    pub target: TextureId,
    /// For a camera, from the scene to the scene as shown. Otherwise from the root's own space to
    /// the target's pixels, with the origin at the lower left.
    pub transform: Affine,
    /// What the target is cleared to, not premultiplied.
    pub clear: [u8; 4],
    /// How it draws.
    pub flags: ViewFlags,
}

/// Where a node ends up.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct Projection {
    /// From the node's space to the pixels of what it is drawn into, through every camera.
    pub to_pixels: Affine,
    /// How many pixels that has, across and up.
    pub pixels: [f32; 2],
    /// From the node's space to scene units as the pointer has them, through every camera.
    pub to_pointer: Affine,
}

/// `copra.draw/1`, from the host. It works the same without a GPU, but then reads back nothing.
#[repr(C)]
#[derive(StableAbi)]
pub struct Draw {
    /// Replaces all that a component draws. The host copies it.
    pub set_pieces:
        extern "C" fn(host: Host, component: ComponentId, pieces: RSlice<'_, Piece<'_>>) -> Outcome,
    /// Makes a texture with one use, transparent if `pixels` is empty.
    /// Also inside a loader's `finish`.
    pub create_texture: extern "C" fn(
        host: Host,
        size: ByValue<[u32; 2]>,
        flags: TextureFlags,
        pixels: RSlice<'_, u8>,
    ) -> Outcome<TextureId>,
    /// Replaces the rectangle `[x, y, width, height]` of a `DYNAMIC` texture.
    pub write_texture: extern "C" fn(
        host: Host,
        texture: TextureId,
        area: ByValue<[u32; 4]>,
        pixels: RSlice<'_, u8>,
    ) -> Outcome,
    /// Waits for the GPU and writes a texture's pixels, as of the last picture.
    pub read_texture: extern "C" fn(host: Host, texture: TextureId, out: &mut RVec<u8>) -> Outcome,
    /// Counts one more use, and gives the size.
    pub retain_texture: extern "C" fn(host: Host, texture: TextureId) -> Outcome<[u32; 2]>,
    /// Ends one use. The last frees the GPU's memory.
    pub release_texture: extern "C" fn(host: Host, texture: TextureId),
    /// Clips a node's descendants. Nested clips intersect.
    pub set_clip: extern "C" fn(host: Host, node: NodeId, clip: Clip) -> Outcome,
    /// Ends a node's clip.
    pub remove_clip: extern "C" fn(host: Host, node: NodeId),
    /// Changes a view, or with `NONE` makes one.
    pub set_view: extern "C" fn(host: Host, id: ViewId, view: View) -> Outcome<ViewId>,
    /// Ends a view.
    pub remove_view: extern "C" fn(host: Host, id: ViewId),
    /// Says where a node ends up, as of now.
    pub projection: extern "C" fn(host: Host, node: NodeId) -> Outcome<Projection>,
    /// Compiles WGSL against the material prelude; errors name `file` and the line. `textures`
    /// is a list of the names of the textures that it samples. The caller must destroy it.
    pub create_material: extern "C" fn(
        host: Host,
        file: RStr<'_>,
        source: RStr<'_>,
        textures: Encoded<'_>,
    ) -> Outcome<MaterialId>,
    /// Writes a record of a material's uniforms, each a list of floats.
    pub uniforms: extern "C" fn(host: Host, material: MaterialId, out: &mut RVec<u8>) -> Outcome,
    /// Sets a uniform, which is 0 at first.
    pub set_uniform: extern "C" fn(
        host: Host,
        material: MaterialId,
        name: RStr<'_>,
        value: RSlice<'_, f32>,
    ) -> Outcome,
    /// Sets one of a material's textures, which is white at first.
    pub set_material_texture: extern "C" fn(
        host: Host,
        material: MaterialId,
        name: RStr<'_>,
        texture: TextureId,
    ) -> Outcome,
    /// Draws a node's own pieces with a material, or with `NONE` plainly.
    pub use_material: extern "C" fn(host: Host, node: NodeId, material: MaterialId) -> Outcome,
    /// Ends a material. Nodes that used it are drawn plainly.
    pub destroy_material: extern "C" fn(host: Host, material: MaterialId),
}

impl Interface for Draw {
    const ID: &'static str = "copra.draw/1";
}
