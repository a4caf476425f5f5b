//! The ways of drawing, each of which needs a pipeline of its own.

use copra_abi::draw::Factor;
use copra_core::draw::{Batch, Geometry, Shader, Stencil, StyleFlags};

const NORMAL: [u8; 2] = [Factor::ONE.0 as u8, Factor::ONE_MINUS_SOURCE_ALPHA.0 as u8];
const ADDITIVE: [u8; 2] = [Factor::ONE.0 as u8; 2];
/// A square is not blended.
const UNUSED: [u8; 2] = [0; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Vertices {
    PlainQuads,
    Quads,
    Stamps,
    Mesh,
    SmoothMesh,
    Square,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fragments {
    Plain,
    Shaded,
    Mipmapped,
    Stencil,
    Square,
    Material(u64),
}

/// What a pipeline draws into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Output {
    pub format: wgpu::TextureFormat,
    pub samples: u32,
    pub pixel_art: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key {
    pub vertices: Vertices,
    pub fragments: Fragments,
    pub blend: [u8; 2],
    /// Absent in a pass without clips.
    pub stencil: Option<Stencil>,
    pub output: Output,
}

impl Key {
    pub fn of(
        batch: &Batch,
        shader: Option<&Shader>,
        mipmapped: bool,
        clips: bool,
        output: Output,
    ) -> Self {
        let vertices = match batch.geometry {
            Geometry::Mesh(_) if batch.style.has(StyleFlags::SMOOTH) => Vertices::SmoothMesh,
            Geometry::Mesh(_) => Vertices::Mesh,
            Geometry::Stamps(..) => Vertices::Stamps,
            _ => Vertices::Quads,
        };
        let (vertices, fragments) = match (&batch.geometry, shader) {
            (Geometry::Square, _) => (Vertices::Square, Fragments::Square),
            _ if batch.stencil != Stencil::Test => (vertices, Fragments::Stencil),
            (_, Some(shader)) => (vertices, Fragments::Material(shader.number)),
            _ if mipmapped => (vertices, Fragments::Mipmapped),
            (Geometry::Mesh(_) | Geometry::Stamps(..), _) => (vertices, Fragments::Shaded),
            _ => (Vertices::PlainQuads, Fragments::Plain),
        };
        Self {
            vertices,
            fragments,
            blend: batch.style.blend,
            stencil: clips.then_some(batch.stencil),
            output,
        }
    }

    /// How a material is drawn on a sprite, without clips and with them.
    pub fn of_material(shader: u64, output: Output) -> [Self; 2] {
        let (vertices, fragments) = (Vertices::Quads, Fragments::Material(shader));
        [None, Some(Stencil::Test)].map(|stencil| Self {
            vertices,
            fragments,
            blend: NORMAL,
            stencil,
            output,
        })
    }

    /// The ways of drawing that a game is likely to need at some time, the likeliest first.
    pub fn usual(output: Output) -> Vec<Self> {
        use Fragments::{Mipmapped, Plain, Shaded};
        use Vertices::{Mesh, PlainQuads, Quads, SmoothMesh, Square, Stamps};
        let mut keys = Vec::new();
        let mut add = |(vertices, fragments), blend, stencil| {
            keys.push(Self { vertices, fragments, blend, stencil, output })
        };
        let square = (Square, Fragments::Square);
        for stencil in [None, Some(Stencil::Test)] {
            for blend in [NORMAL, ADDITIVE] {
                for shaders in
                    [(PlainQuads, Plain), (Stamps, Shaded), (SmoothMesh, Shaded), (Mesh, Shaded)]
                {
                    add(shaders, blend, stencil);
                }
            }
            add((Quads, Mipmapped), NORMAL, stencil);
            add(square, UNUSED, stencil);
        }
        for operation in [Stencil::Raise, Stencil::Reset, Stencil::Lower] {
            add(square, UNUSED, Some(operation));
        }
        for vertices in [Quads, SmoothMesh, Mesh] {
            add((vertices, Fragments::Stencil), NORMAL, Some(Stencil::Raise));
        }
        keys
    }
}
