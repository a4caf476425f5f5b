//! The textures that hold rasterised glyphs.
//!
//! Labels keep quads that point into it, so nothing is taken out singly. When it outgrows its
//! budget it is emptied between two pictures, and every label draws again what it still needs.

use copra::draw::TextureOptions;
use copra::glam::{UVec2, uvec2};
use copra::prelude::*;
use etagere::{BucketedAtlasAllocator, size2};
use rustc_hash::FxHashMap;

use super::raster::{Rasteriser, Recipe};
use super::typeface::Face;

const PAGE_SIDE: u32 = 1024;
const PAGE_BYTES: usize = (PAGE_SIDE * PAGE_SIDE * 4) as usize;
const LEAST_BUDGET: usize = 2 * PAGE_BYTES;
const MOST_BYTES: usize = 128 * PAGE_BYTES;
/// Glyphs with no pixels fill no page, so entries count towards the budget too.
const ENTRY_BYTES: usize = 64;

#[derive(Clone, Copy)]
pub struct Sprite {
    pub page: usize,
    pub uv: Rect,
    /// Where it lies from the pen, in ems.
    pub area: Rect,
    pub coloured: bool,
}

struct Page {
    texture: Texture,
    room: BucketedAtlasAllocator,
}

impl Page {
    fn bytes(&self) -> usize {
        self.texture.size().element_product() as usize * 4
    }

    fn allocate(&mut self, size: UVec2) -> Option<UVec2> {
        let corner = self.room.allocate(size2(size.x as i32, size.y as i32))?.rectangle.min;
        Some(uvec2(corner.x as u32, corner.y as u32))
    }
}

#[derive(Default)]
pub struct Atlas {
    pages: Vec<Page>,
    /// By face and glyph; none for a glyph with nothing to show.
    sprites: FxHashMap<(u64, u16, Recipe), Option<Sprite>>,
    rasteriser: Option<Rasteriser>,
    /// The bytes that the labels took when they all last drew afresh; none until they have.
    needed: Option<usize>,
}

impl Atlas {
    pub fn texture(&self, page: usize) -> &Texture {
        &self.pages[page].texture
    }

    pub fn sprite(
        &mut self,
        cx: &Cx,
        face: &Face,
        glyph: u16,
        recipe: Recipe,
    ) -> Result<Option<Sprite>> {
        let key = (face.font.as_swash().key.value(), glyph, recipe);
        if let Some(&known) = self.sprites.get(&key) {
            return Ok(known);
        }
        let mut sprite = None;
        if let Some(image) = self.rasteriser.get_or_insert_default().render(face, glyph, recipe) {
            let (page, corner) = allocate(cx, &mut self.pages, image.size)?;
            let texture = &self.pages[page].texture;
            texture.write(cx, corner, image.size, image.pixels)?;
            // Half of the clear border stays outside the quad, so that no neighbour is sampled.
            let (texels, size) = (texture.size().as_vec2(), image.size.as_vec2() - 1.0);
            sprite = Some(Sprite {
                page,
                uv: Rect { origin: (corner.as_vec2() + 0.5) / texels, size: size / texels },
                area: Rect { origin: (image.corner + 0.5) / image.em, size: size / image.em },
                coloured: image.coloured,
            });
        }
        self.sprites.insert(key, sprite);
        self.report(cx);
        Ok(sprite)
    }

    /// After this says true, every label must draw again before the next picture.
    pub fn empty_if_over_budget(&mut self, cx: &Cx) -> bool {
        let used_pages = self.pages.iter().filter(|page| !page.room.is_empty());
        let used = used_pages.map(Page::bytes).sum::<usize>().max(self.sprites.len() * ENTRY_BYTES);
        let budget = (2 * *self.needed.get_or_insert(used)).clamp(LEAST_BUDGET, MOST_BYTES * 3 / 4);
        if used <= budget || self.needed == Some(used) {
            return false;
        }
        // The textures are used again, since the quads of hidden labels would keep old ones alive.
        self.pages.retain(|page| page.texture.size() == UVec2::splat(PAGE_SIDE));
        self.pages.truncate(budget / PAGE_BYTES + 1);
        self.pages.iter_mut().for_each(|page| page.room.clear());
        self.sprites.clear();
        self.needed = None;
        self.report(cx);
        true
    }

    /// Frees it all, when no label draws from it.
    pub fn release(&mut self, cx: &Cx) {
        if self.rasteriser.is_some() {
            *self = Self::default();
            self.report(cx);
        }
    }

    pub fn report(&self, cx: &Cx) {
        cx.set_counter("atlas_bytes", self.pages.iter().map(Page::bytes).sum::<usize>() as f64);
        cx.set_counter("atlas_glyphs", self.sprites.len() as f64);
    }
}

fn allocate(cx: &Cx, pages: &mut Vec<Page>, size: UVec2) -> Result<(usize, UVec2)> {
    let mut places = pages.iter_mut().enumerate();
    if let Some(found) = places.find_map(|(place, page)| Some((place, page.allocate(size)?))) {
        return Ok(found);
    }
    if pages.iter().map(Page::bytes).sum::<usize>() >= MOST_BYTES {
        bail!("the glyphs of all labels need over 512 MiB; show fewer large characters at once");
    }
    let side = size.max_element().next_power_of_two().max(PAGE_SIDE);
    let texture = Texture::new(cx, UVec2::splat(side), &[], TextureOptions::dynamic())?;
    let room = BucketedAtlasAllocator::new(size2(side as i32, side as i32));
    let mut page = Page { texture, room };
    let corner = page.allocate(size).context("a glyph does not fit in an empty page")?;
    pages.push(page);
    Ok((pages.len() - 1, corner))
}
