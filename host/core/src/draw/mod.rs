//! All that is to be drawn, kept in the form that the GPU takes. It knows no graphics API, beyond
//! checking shaders.

mod blocks;
mod edges;
mod fit;
mod list;
mod material;
mod pick;
mod pieces;
mod regions;
mod scopes;
mod shader;
mod snapping;
mod textures;

use std::cell::OnceCell;

use copra::{Color, Context, Result};
use copra_abi::{MaterialId, TextureId};
pub use fit::Fit;
pub use list::{Batch, DrawList, Geometry, Pass, Projection, Stencil};
pub use material::Material;
pub use pieces::{GpuQuad, GpuVertex, Pieces, Style, StyleFlags};
pub use regions::GpuRegion;
use rustc_hash::FxHashMap;
pub use scopes::Scopes;
pub use shader::{Dialect, MOST_TEXTURES, Shader};
pub use snapping::Snapping;
pub use textures::{SheetId, TextureCommand, Textures};

use crate::arena::Arena;
use crate::ids::NodeSlot;
use crate::scene::{NodeFlags, Order, Scene};

#[derive(Default)]
pub struct Drawing {
    pub order: Order,
    pub pieces: Pieces,
    pub textures: Textures,
    pub scopes: Scopes,
    pub materials: Arena<MaterialId, Material>,
    pub node_materials: FxHashMap<NodeSlot, MaterialId>,
    /// Goes up with every change, beside the order's, that the draw list must follow.
    pub revision: u64,
}

impl Drawing {
    /// Sets the plain quads that the host itself draws on a node.
    pub fn set_own(&mut self, slot: NodeSlot, piece: copra_abi::draw::Piece<'_>) {
        let changed = self.pieces.set(slot, 0, &[piece], &mut self.textures);
        self.revision += u64::from(changed.unwrap_or(true));
    }

    /// Lets go of all that a node had to do with drawing.
    pub fn forget(&mut self, scene: &mut Scene, slot: NodeSlot) {
        self.revision += u64::from(self.pieces.remove_all(slot, &mut self.textures));
        if scene.has(slot, NodeFlags::MATERIAL) {
            self.node_materials.remove(&slot);
        }
        if scene.has(slot, NodeFlags::SCOPE) {
            self.remove_clip(scene, slot);
            self.remove_views_of(scene, slot);
        }
    }
}

/// Reads a texture's pixels back from the GPU.
pub type ReadTexture = Box<dyn Fn(&mut Drawing, TextureId) -> Result<Vec<u8>>>;

/// The one way in which the core calls the renderer, if the run has one.
#[derive(Default)]
pub struct TextureReader(pub OnceCell<ReadTexture>);

impl TextureReader {
    pub fn read(&self, drawing: &mut Drawing, texture: TextureId) -> Result<Vec<u8>> {
        self.0.get().context("this command has no renderer")?(drawing, texture)
    }
}

/// What a picture depends on, beside the scene.
pub struct PictureSettings {
    pub fit: Fit,
    pub background: Color,
    pub time: f32,
    pub pixel_art: bool,
    /// `render.msaa`.
    pub msaa: u8,
    /// False when a frame is drawn a second time, which must not add to its views' targets.
    pub is_new_frame: bool,
}

/// What the last frame cost.
#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub draw_calls: u32,
    pub quads: u32,
    pub uploaded_bytes: u64,
}
