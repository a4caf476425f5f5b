//! What a component draws on.

use std::ops::Range;

use copra_abi::draw::{self as raw, Factor, Piece, PieceFlags};
use copra_reflect::{Color, Lift, Property, Rect, Result};
use glam::{Vec2, vec2};

use super::{Filter, Texture};
use crate::Cx;

/// A textured parallelogram.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quad {
    /// The corner that shows the top left of `uv`.
    pub origin: Vec2,
    /// From `origin` to the corner that shows the top right.
    pub across: Vec2,
    /// From `origin` to the corner that shows the bottom left.
    pub down: Vec2,
    /// What it shows of the texture, from 0 to 1 with the origin at the top left.
    pub uv: Rect,
    /// Multiplies the texture.
    pub color: Color,
}

impl Quad {
    /// An upright quad that shows the whole texture.
    #[inline]
    pub fn new(area: Rect) -> Self {
        Self {
            origin: area.origin + vec2(0.0, area.size.y),
            across: vec2(area.size.x, 0.0),
            down: vec2(0.0, -area.size.y),
            uv: Rect::new(0.0, 0.0, 1.0, 1.0),
            color: Color::WHITE,
        }
    }

    /// The same, showing part of the texture.
    #[must_use]
    pub fn uv(self, uv: Rect) -> Self {
        Self { uv, ..self }
    }

    /// The same in a colour.
    #[must_use]
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }
}

/// One copy of a quad, for [`Canvas::stamps`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stamp {
    /// What is added to the quad's points, after `turn`.
    pub position: Vec2,
    /// The cosine and sine of an anticlockwise turn, times a scale: [`Vec2::X`] for neither.
    pub turn: Vec2,
    /// Multiplies the quad's colour.
    pub color: Color,
}

/// A corner of a mesh's triangles.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vertex {
    /// Where it is.
    pub position: Vec2,
    /// What it shows of the texture, from 0 to 1 with the origin at the top left.
    pub uv: Vec2,
    /// Multiplies the texture. Colour and alpha are mixed separately across a triangle.
    pub color: Color,
}

/// How what is drawn, s with alpha a, combines with what lies beneath, d.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Property)]
#[non_exhaustive]
pub enum Blend {
    /// s + d (1 - a).
    #[default]
    Normal,
    /// s + d.
    Add,
    /// s d + d (1 - a).
    Multiply,
    /// s + d (1 - s).
    Screen,
}

/// What one side of a blend is multiplied by. The source is premultiplied by its alpha.
pub type BlendFactor = Factor;

impl Blend {
    /// The factors of the source and of what lies beneath.
    pub fn factors(self) -> [BlendFactor; 2] {
        match self {
            Self::Normal => [Factor::ONE, Factor::ONE_MINUS_SOURCE_ALPHA],
            Self::Add => [Factor::ONE, Factor::ONE],
            Self::Multiply => [Factor::TARGET_COLOR, Factor::ONE_MINUS_SOURCE_ALPHA],
            Self::Screen => [Factor::ONE, Factor::ONE_MINUS_SOURCE_COLOR],
        }
    }
}

#[derive(Clone, PartialEq)]
struct Pen {
    texture: Texture,
    blend: [Factor; 2],
    flags: PieceFlags,
}

impl Default for Pen {
    fn default() -> Self {
        Self { texture: Texture::default(), blend: Blend::Normal.factors(), flags: PieceFlags(0) }
    }
}

/// What was drawn with one pen, as ranges of the canvas's lists.
struct Stroke {
    pen: Pen,
    quads: Range<usize>,
    stamps: Range<usize>,
    vertices: Range<usize>,
    indices: Range<usize>,
}

/// Collects what a component looks like, back to front, in its node's space. The engine applies
/// the node's transform, colour and opacity. It starts with plain white and normal blending.
#[derive(Default)]
pub struct Canvas {
    pen: Pen,
    strokes: Vec<Stroke>,
    quads: Vec<raw::Quad>,
    stamps: Vec<raw::Stamp>,
    /// The quad that the last stamps were of.
    stamped: Option<Quad>,
    vertices: Vec<raw::Vertex>,
    indices: Vec<u32>,
}

impl Canvas {
    /// Sets the texture for what follows.
    #[inline]
    pub fn texture(&mut self, texture: &Texture) -> &mut Self {
        self.pen.texture = texture.clone();
        self
    }

    /// Sets the blend for what follows.
    #[inline]
    pub fn blend(&mut self, blend: Blend) -> &mut Self {
        self.blend_factors(blend.factors())
    }

    /// Sets the blend by its two factors.
    #[inline]
    pub fn blend_factors(&mut self, factors: [BlendFactor; 2]) -> &mut Self {
        self.pen.blend = factors;
        self
    }

    /// Sets the filter for what follows, over the texture's own.
    #[inline]
    pub fn filter(&mut self, filter: Filter) -> &mut Self {
        self.flag(PieceFlags::NEAREST, filter == Filter::Nearest)
            .flag(PieceFlags::LINEAR, filter == Filter::Linear)
    }

    /// Has filtering stop at each quad's own `uv` in every case, as tiles need. Otherwise it goes on
    /// across an edge that quads in a row or grid share both on the screen and in the texture, as
    /// the slices of one picture do, and wraps round a texture that repeats.
    pub fn clamp(&mut self, clamp: bool) -> &mut Self {
        self.flag(PieceFlags::CLAMP, clamp)
    }

    /// Takes what follows to be in the scene's space: the node gives only colour and order.
    pub fn scene_space(&mut self, scene_space: bool) -> &mut Self {
        self.flag(PieceFlags::SCENE_SPACE, scene_space)
    }

    /// Has the edges of the meshes that follow fade over one pixel, at any scale. Those meshes show
    /// no texture, and their vertices come in pairs, both at one point of a shape's outline:
    ///
    /// - The first is drawn half a pixel inside. Its `uv` is the move that takes both edges there
    ///   outwards by one unit, such as (1, 1) at a rectangle's upper right corner.
    /// - The second is drawn half a pixel outside, and transparent. Its `uv` is half the shape's
    ///   thickness and half its length, by which a shape thinner than a pixel is faded.
    ///
    /// Fill the shape with the first vertices, and join them to the second along the outline.
    pub fn smooth(&mut self, smooth: bool) -> &mut Self {
        self.flag(PieceFlags::SMOOTH, smooth)
    }

    #[inline]
    fn flag(&mut self, flag: PieceFlags, wanted: bool) -> &mut Self {
        self.pen.flags = PieceFlags(self.pen.flags.0 & !flag.0).with(flag, wanted);
        self
    }

    /// Draws a quad.
    #[inline]
    pub fn quad(&mut self, quad: Quad) -> &mut Self {
        self.quads([quad])
    }

    /// Draws many quads.
    #[inline]
    pub fn quads(&mut self, quads: impl IntoIterator<Item = Quad>) -> &mut Self {
        // A piece's quads come before its triangles, so quads after triangles start a new one.
        self.begin(|last| last.indices.is_empty() && last.stamps.is_empty());
        self.push_quads(quads)
    }

    #[inline]
    fn push_quads(&mut self, quads: impl IntoIterator<Item = Quad>) -> &mut Self {
        self.quads.extend(quads.into_iter().map(|quad| {
            let (min, max) = (quad.uv.origin, quad.uv.max());
            raw::Quad {
                origin: quad.origin.into(),
                across: quad.across.into(),
                down: quad.down.into(),
                uv: [min.x, min.y, max.x, max.y],
                color: quad.color.to_array(),
            }
        }));
        self.end()
    }

    /// Draws many copies of one quad, each moved, turned, scaled and tinted. For thousands that
    /// change in every frame, as particles do, this costs less than half of what quads would.
    #[inline]
    pub fn stamps(&mut self, quad: Quad, stamps: impl IntoIterator<Item = Stamp>) -> &mut Self {
        let mut stamps = stamps.into_iter().peekable();
        if stamps.peek().is_none() {
            return self;
        }
        let is_same_quad = self.stamped.replace(quad) == Some(quad);
        if self.begin(|last| is_same_quad && !last.stamps.is_empty() && last.indices.is_empty()) {
            self.push_quads([quad]);
        }
        self.stamps.extend(stamps.map(|stamp| raw::Stamp {
            position: stamp.position.into(),
            turn: stamp.turn.into(),
            color: stamp.color.to_array(),
        }));
        self.end()
    }

    /// Draws triangles: three places in `vertices` for each. Filtering stops at the rectangle
    /// around the `uv` of all the vertices that are drawn in a row with the same settings.
    pub fn mesh(
        &mut self,
        vertices: impl IntoIterator<Item = Vertex>,
        indices: impl IntoIterator<Item = u32>,
    ) -> &mut Self {
        self.begin(|_| true);
        let base = self.strokes.last().map_or(0, |last| last.vertices.len() as u32);
        self.indices.extend(indices.into_iter().map(|index| index.saturating_add(base)));
        self.vertices.extend(vertices.into_iter().map(|vertex| raw::Vertex {
            position: vertex.position.into(),
            uv: vertex.uv.into(),
            color: vertex.color.to_array(),
        }));
        self.end()
    }

    /// Starts a stroke, unless the last can go on. True if it did.
    #[inline]
    fn begin(&mut self, can_go_on: impl Fn(&Stroke) -> bool) -> bool {
        let is_new =
            !self.strokes.last().is_some_and(|last| last.pen == self.pen && can_go_on(last));
        if is_new {
            let ends =
                [self.quads.len(), self.stamps.len(), self.vertices.len(), self.indices.len()];
            let [quads, stamps, vertices, indices] = ends.map(|end| end..end);
            self.strokes.push(Stroke { pen: self.pen.clone(), quads, stamps, vertices, indices });
        }
        is_new
    }

    #[inline]
    fn end(&mut self) -> &mut Self {
        if let Some(last) = self.strokes.last_mut() {
            last.quads.end = self.quads.len();
            last.stamps.end = self.stamps.len();
            last.vertices.end = self.vertices.len();
            last.indices.end = self.indices.len();
        }
        self
    }

    #[inline]
    fn piece(&self, stroke: &Stroke) -> Piece<'_> {
        Piece {
            texture: stroke.pen.texture.id(),
            blend: stroke.pen.blend,
            flags: stroke.pen.flags,
            quads: self.quads[stroke.quads.clone()].into(),
            stamps: self.stamps[stroke.stamps.clone()].into(),
            vertices: self.vertices[stroke.vertices.clone()].into(),
            indices: self.indices[stroke.indices.clone()].into(),
        }
    }

    #[inline]
    pub(crate) fn submit(&self, cx: &Cx) -> Result {
        const FEW: usize = 8;
        let send = |pieces: &[Piece<'_>]| {
            (cx.api().draw.set_pieces)(cx.host(), cx.this.id, pieces.into()).lift()
        };
        match &self.strokes[..] {
            [] => send(&[]),
            [only] => send(&[self.piece(only)]),
            few if few.len() <= FEW => {
                let pieces: [_; FEW] = std::array::from_fn(|i| self.piece(&few[i % few.len()]));
                send(&pieces[..few.len()])
            }
            many => send(&many.iter().map(|stroke| self.piece(stroke)).collect::<Vec<_>>()),
        }
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.pen = Pen::default();
        self.strokes.clear();
        self.quads.clear();
        self.stamps.clear();
        self.vertices.clear();
        self.indices.clear();
    }
}
