//! From a glyph to its pixels.

use copra::draw::premultiply;
use copra::glam::{UVec2, uvec2};
use copra::prelude::*;
use swash::scale::outline::Outline;
use swash::scale::{Render, ScaleContext, Source, StrikeWith};
use swash::zeno::{Join, Mask, Scratch, Stroke, Transform};

use super::coverage::{BLUR_PASSES, add, blur, fill_gaps, hollow};
use super::sharpness::Level;
use super::typeface::Face;

/// A glyph that would be larger is rasterised at a smaller em.
const LARGEST_SIDE: f32 = 2000.0;
/// How far a made-up bold grows on each side, in ems.
const THICKEN: f32 = 0.02;
/// The tangent of a made-up italic's angle.
const SLANT: f32 = 0.21;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Layer {
    Shadow,
    Outline,
    Fill,
}

/// How a glyph is rasterised. Its lengths are rounded, so that a tween makes few recipes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Recipe {
    layer: Layer,
    level: Level,
    grow_quarter_texels: u16,
    blur_radius: u16,
}

impl Recipe {
    /// `grow` and `blur` are in ems, and count as at most one.
    pub fn new(layer: Layer, level: Level, grow: f32, blur: f32) -> Self {
        let [grow, blur] = [grow, blur].map(|ems| ems.min(1.0) * level.em());
        Self {
            layer,
            level,
            grow_quarter_texels: (grow * 4.0).round() as u16,
            blur_radius: (blur / BLUR_PASSES as f32).round() as u16,
        }
    }
}

/// Premultiplied pixels, with a clear border one texel wide.
pub struct Image<'a> {
    pub pixels: &'a [u8],
    pub size: UVec2,
    /// Its lower left corner from the pen, in texels.
    pub corner: Vec2,
    /// Texels for each em.
    pub em: f32,
    pub coloured: bool,
}

#[derive(Default)]
pub struct Rasteriser {
    context: ScaleContext,
    outline: Outline,
    scratch: Scratch,
    coverage: Vec<u8>,
    spare: Vec<u8>,
    distances: Vec<f32>,
    pixels: Vec<u8>,
}

fn hull(outline: &Outline) -> Rect {
    let bounds = outline.bounds();
    Rect::from_corners(vec2(bounds.min.x, bounds.min.y), vec2(bounds.max.x, bounds.max.y))
}

impl Rasteriser {
    pub fn render(&mut self, face: &Face, glyph: u16, recipe: Recipe) -> Option<Image<'_>> {
        let em = recipe.level.em();
        let builder = self.context.builder(face.font.as_swash()).size(em);
        let mut scaler = builder.normalized_coords(&face.coordinates).build();
        let layered = scaler.has_color_outlines()
            && scaler.scale_color_outline_into(glyph, &mut self.outline)
            && hull(&self.outline).size.max_element() <= LARGEST_SIDE;
        if recipe.layer == Layer::Fill && (layered || scaler.has_color_bitmaps()) {
            let source = match layered {
                true => Source::ColorOutline(0),
                false => Source::ColorBitmap(StrikeWith::BestFit),
            };
            if let Some(picture) = Render::new(&[source]).render(&mut scaler, glyph) {
                return self.frame_picture(picture, em, layered);
            }
        }
        if !scaler.scale_outline_into(glyph, &mut self.outline) || self.outline.points().is_empty()
        {
            return None;
        }
        if face.slant {
            self.outline.transform(&Transform::new(1.0, 0.0, SLANT, 1.0, 0.0, 0.0));
        }
        self.render_outline(recipe, if face.thicken { THICKEN * em } else { 0.0 })
    }

    fn render_outline(&mut self, recipe: Recipe, thicken: f32) -> Option<Image<'_>> {
        let grow = f32::from(recipe.grow_quarter_texels) / 4.0 + thicken;
        let blur_reach = f32::from(recipe.blur_radius) * BLUR_PASSES as f32;
        let inked = hull(&self.outline).grow(grow + blur_reach);
        if !inked.size.is_finite() {
            return None;
        }
        let shrink = (LARGEST_SIDE / inked.size.max_element()).min(1.0);
        let corner = (inked.origin * shrink).floor() - 1.0;
        let top_right = (inked.max() * shrink).ceil() + 1.0;
        let size = (top_right - corner).as_uvec2();
        self.outline.transform(&Transform::new(shrink, 0.0, 0.0, -shrink, -corner.x, top_right.y));

        let Self { outline, scratch, coverage, spare, distances, pixels, .. } = self;
        let mut trace = |into: &mut Vec<u8>, grow: f32| {
            into.clear();
            into.resize(size.element_product() as usize, 0);
            let mut mask = Mask::with_scratch(outline.path(), scratch);
            if grow > 0.0 {
                mask.style(*Stroke::new(2.0 * grow * shrink).join(Join::Round));
            }
            mask.size(size.x, size.y).render_into(into, None);
        };
        trace(coverage, 0.0);
        if grow > 0.0 {
            trace(spare, grow);
            add(spare, coverage);
            fill_gaps(spare, coverage, distances, size.x as usize, grow * shrink);
            if recipe.layer == Layer::Outline {
                hollow(spare, coverage, size.x as usize);
            }
            std::mem::swap(coverage, spare);
        }
        let radius = (f32::from(recipe.blur_radius) * shrink) as usize;
        if radius > 0 {
            blur(coverage, spare, size.x as usize, radius);
        }
        pixels.resize(coverage.len() * 4, 0);
        for (pixel, &level) in pixels.as_chunks_mut().0.iter_mut().zip(&*coverage) {
            *pixel = [level; 4];
        }
        Some(Image { pixels, size, corner, em: recipe.level.em() * shrink, coloured: false })
    }

    /// Gives a colour glyph its border.
    fn frame_picture(
        &mut self,
        mut picture: swash::scale::image::Image,
        em: f32,
        premultiplied: bool,
    ) -> Option<Image<'_>> {
        let place = picture.placement;
        let size = uvec2(place.width, place.height) + 2;
        if size.min_element() == 2 || size.max_element() as f32 > LARGEST_SIDE {
            return None;
        }
        if !premultiplied {
            premultiply(&mut picture.data);
        }
        self.pixels.clear();
        self.pixels.resize(size.element_product() as usize * 4, 0);
        let rows = self.pixels.chunks_exact_mut(size.x as usize * 4).skip(1);
        for (row, drawn) in rows.zip(picture.data.chunks_exact(place.width as usize * 4)) {
            row[4..4 + drawn.len()].copy_from_slice(drawn);
        }
        let corner = vec2(place.left as f32, place.top as f32 - place.height as f32) - 1.0;
        Some(Image { pixels: &self.pixels, size, corner, em, coloured: true })
    }
}
