//! From a glyph to its pixels.

use copra::draw::premultiply;
use copra::glam::{UVec2, uvec2};
use copra::prelude::*;
use swash::scale::image::Content;
use swash::scale::outline::Outline;
use swash::scale::{ScaleContext, Scaler, StrikeWith};
use swash::zeno::{Join, Mask, Scratch, Stroke, Transform};

use super::bitmap::Bitmap;
use super::colr;
use super::coverage::{BLUR_PASSES, add, dilate, fill_gaps, interior, padded};
use super::face::Face;
use super::sharpness::Level;

/// A glyph that would be larger is rasterised at a smaller em.
pub const LARGEST_SIDE: f32 = 2000.0;
/// How far a made-up bold grows on each side, in ems.
const FAUX_BOLD: f32 = 0.02;
/// The tangent of a made-up italic's angle.
const FAUX_ITALIC: f32 = 0.21;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Layer {
    Shadow,
    Outline,
    Fill,
}

/// How a glyph is rasterised. Its lengths are rounded, so that a tween makes few different ones.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct RasterOptions {
    pub layer: Layer,
    pub level: Level,
    /// What a colour glyph gets where it asks for the colour of the text.
    pub foreground: [u8; 3],
    grow_quarter_texels: u16,
    blur_radius: u16,
}

impl RasterOptions {
    /// `grow` and `blur` are in ems, and count as at most one.
    pub fn new(layer: Layer, level: Level, grow: f32, blur: f32) -> Self {
        let [grow, blur] = [grow, blur].map(|ems| ems.min(1.0) * level.em());
        Self {
            layer,
            level,
            foreground: [255; 3],
            grow_quarter_texels: (grow * 4.0).round() as u16,
            blur_radius: (blur / BLUR_PASSES as f32).round() as u16,
        }
    }

    fn grow(self) -> f32 {
        f32::from(self.grow_quarter_texels) / 4.0
    }

    /// How many texels its blur spreads.
    pub fn blur_reach(self) -> f32 {
        f32::from(self.blur_radius) * BLUR_PASSES as f32
    }
}

/// How much of each texel a glyph covers, once it is grown. It is not blurred yet, but has room
/// for that, and beyond it a clear border one texel wide.
pub struct Silhouette {
    pub levels: Vec<u8>,
    /// For an outline, what lies well inside the glyph; otherwise empty.
    pub interior: Vec<u8>,
    pub size: UVec2,
    /// Its lower left corner from the pen, in texels.
    pub corner: Vec2,
    /// Texels for each em.
    pub em: f32,
    pub blur_radius: usize,
}

impl Silhouette {
    fn new(
        glyph: Vec<u8>,
        grown: Option<Vec<u8>>,
        area: Rect,
        options: RasterOptions,
        em: f32,
    ) -> Self {
        let size = area.size.as_uvec2();
        let is_outline = options.layer == Layer::Outline;
        Self {
            interior: if is_outline { interior(&glyph, size.x as usize) } else { Vec::new() },
            levels: grown.unwrap_or(glyph),
            size,
            corner: area.origin,
            em,
            blur_radius: (f32::from(options.blur_radius) * (em / options.level.em())) as usize,
        }
    }
}

#[derive(Default)]
pub struct Rasteriser {
    context: ScaleContext,
    outline: Outline,
    scratch: Scratch,
}

fn scaler<'a>(context: &'a mut ScaleContext, face: &'a Face, em: f32) -> Scaler<'a> {
    context.builder(face.font.as_swash()).size(em).normalized_coords(&face.coordinates).build()
}

impl Rasteriser {
    /// A colour glyph with a clear border, and with room to be grown and blurred.
    pub fn picture(&mut self, face: &Face, glyph: u16, options: RasterOptions) -> Option<Bitmap> {
        if !face.has_pictures {
            return None;
        }
        [1.0, 0.5, 0.25, 0.125].into_iter().find_map(|shrink| {
            let margin = ((options.grow() + options.blur_reach()) * shrink).ceil() + 1.0;
            let (em, largest) = (options.level.em() * shrink, LARGEST_SIDE - 2.0 * margin);
            let picture = colr::paint(face, glyph, em, largest, options.foreground)
                .or_else(|| self.embedded_bitmap(face, glyph, em))?;
            let shows = picture.pixels.iter().any(|&level| level > 0);
            (shows && picture.size.max_element() as f32 <= largest).then(|| Bitmap {
                pixels: padded(&picture.pixels, picture.size, margin as u32),
                size: picture.size + 2 * margin as u32,
                corner: picture.corner - margin,
                ..picture
            })
        })
    }

    fn embedded_bitmap(&mut self, face: &Face, glyph: u16, em: f32) -> Option<Bitmap> {
        let image =
            scaler(&mut self.context, face, em).scale_color_bitmap(glyph, StrikeWith::BestFit);
        let mut image = image.filter(|image| image.content == Content::Color)?;
        let (place, size) = (image.placement, uvec2(image.placement.width, image.placement.height));
        premultiply(&mut image.data);
        let corner = vec2(place.left as f32, place.top as f32 - place.height as f32);
        let bitmap = Bitmap { pixels: image.data, size, corner, em, uses_foreground: false };
        (size.min_element() > 0).then_some(bitmap)
    }

    /// None for a glyph with nothing to show.
    pub fn silhouette(
        &mut self,
        face: &Face,
        glyph: u16,
        options: RasterOptions,
    ) -> Option<Silhouette> {
        if let Some(Bitmap { pixels, size, corner, em, .. }) = self.picture(face, glyph, options) {
            let alpha: Vec<_> = pixels.as_chunks::<4>().0.iter().map(|pixel| pixel[3]).collect();
            let grow = options.grow() * (em / options.level.em());
            let grown = (grow > 0.0).then(|| dilate(&alpha, size.x as usize, grow));
            let area = Rect { origin: corner, size: size.as_vec2() };
            return Some(Silhouette::new(alpha, grown, area, options, em));
        }
        let em = options.level.em();
        let is_scaled =
            scaler(&mut self.context, face, em).scale_outline_into(glyph, &mut self.outline);
        if !is_scaled || self.outline.points().is_empty() {
            return None;
        }
        if face.faux_italic {
            self.outline.transform(&Transform::new(1.0, 0.0, FAUX_ITALIC, 1.0, 0.0, 0.0));
        }
        self.trace_outline(
            options,
            options.grow() + if face.faux_bold { FAUX_BOLD * em } else { 0.0 },
        )
    }

    fn trace_outline(&mut self, options: RasterOptions, grow: f32) -> Option<Silhouette> {
        let Self { outline, scratch, .. } = self;
        let bounds = outline.bounds();
        let [min, max] = [bounds.min, bounds.max].map(|point| vec2(point.x, point.y));
        let inked = Rect::from_corners(min, max).grow(grow + options.blur_reach());
        if !inked.size.is_finite() {
            return None;
        }
        let shrink = (LARGEST_SIDE / inked.size.max_element()).min(1.0);
        let corner = (inked.origin * shrink).floor() - 1.0;
        let top_right = (inked.max() * shrink).ceil() + 1.0;
        let size = (top_right - corner).as_uvec2();
        outline.transform(&Transform::new(shrink, 0.0, 0.0, -shrink, -corner.x, top_right.y));

        let mut trace = |grow: f32| {
            let mut levels = vec![0; size.element_product() as usize];
            let mut mask = Mask::with_scratch(outline.path(), scratch);
            if grow > 0.0 {
                mask.style(*Stroke::new(2.0 * grow * shrink).join(Join::Round));
            }
            mask.size(size.x, size.y).render_into(&mut levels, None);
            levels
        };
        let glyph = trace(0.0);
        let grown = (grow > 0.0).then(|| {
            let mut stroke = trace(grow);
            add(&mut stroke, &glyph);
            fill_gaps(&mut stroke, &glyph, size.x as usize, grow * shrink);
            stroke
        });
        let area = Rect::from_corners(corner, top_right);
        Some(Silhouette::new(glyph, grown, area, options, options.level.em() * shrink))
    }
}
