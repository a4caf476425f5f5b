//! The textures that hold rasterised glyphs.
//!
//! Labels keep quads that point into it, so nothing is taken out singly. When it outgrows its
//! budget it is emptied between two pictures, and every label draws again what it still needs.

use copra::draw::TextureOptions;
use copra::glam::{IVec2, UVec2, ivec2, uvec2};
use copra::prelude::*;
use etagere::{AtlasAllocator, size2};
use rustc_hash::FxHashMap;

use super::bitmap::Bitmap;
use super::face::Face;
use super::raster::{Layer, RasterOptions, Rasteriser, Silhouette};
use super::union::unite;

const PAGE_SIDE: u32 = 1024;
const PAGE_BYTES: usize = (PAGE_SIDE * PAGE_SIDE * 4) as usize;
const LEAST_BUDGET: usize = 2 * PAGE_BYTES;
const MOST_BYTES: usize = 128 * PAGE_BYTES;
/// Glyphs with no pixels fill no page, so entries count towards the budget too.
const ENTRY_BYTES: usize = 64;
const FULL: &str =
    "the glyphs of all labels need over 512 MiB; show fewer large characters at once";

/// A face, a glyph of it, and how that is rasterised.
type GlyphKey = (u64, u16, RasterOptions);

#[derive(Clone, Copy)]
pub struct Sprite {
    pub page: usize,
    pub uv: Rect,
    /// Where it lies from the pen, in ems.
    pub area: Rect,
    pub coloured: bool,
    /// Whether part of a colour glyph has the colour of the text.
    pub uses_foreground: bool,
}

struct Page {
    texture: Texture,
    room: AtlasAllocator,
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
    /// None for a glyph with nothing to show.
    sprites: FxHashMap<GlyphKey, Option<Sprite>>,
    /// Those of outlines and shadows, which are kept to be joined with their neighbours.
    silhouettes: Vec<Silhouette>,
    silhouette_numbers: FxHashMap<GlyphKey, Option<usize>>,
    silhouette_bytes: usize,
    /// The page and corner of each picture of joined silhouettes.
    unions: FxHashMap<Box<[[i32; 3]]>, (usize, UVec2)>,
    rasteriser: Option<Rasteriser>,
    /// It follows from what the labels took when they all last drew afresh; none until they have.
    budget: Option<usize>,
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
        options: RasterOptions,
    ) -> Result<Option<Sprite>> {
        let key = (face.font.as_swash().key.value(), glyph, options);
        if let Some(&known) = self.sprites.get(&key) {
            return Ok(known);
        }
        let sprite = self.rasterise(cx, face, glyph, options)?.map(|(image, coloured)| {
            let (page, corner) = self.store(cx, image.size, &image.pixels)?;
            // Half of the clear border stays outside the quad, so that no neighbour is sampled.
            let (texels, size) = (self.texture(page).size().as_vec2(), image.size.as_vec2() - 1.0);
            Ok::<_, Error>(Sprite {
                page,
                uv: Rect { origin: (corner.as_vec2() + 0.5) / texels, size: size / texels },
                area: Rect { origin: (image.corner + 0.5) / image.em, size: size / image.em },
                coloured,
                uses_foreground: image.uses_foreground,
            })
        });
        let sprite = sprite.transpose()?;
        self.sprites.insert(key, sprite);
        self.report(cx);
        Ok(sprite)
    }

    /// A glyph's pixels, and whether they have colours of their own.
    fn rasterise(
        &mut self,
        cx: &Cx,
        face: &Face,
        glyph: u16,
        options: RasterOptions,
    ) -> Result<Option<(Bitmap, bool)>> {
        let alone = |it: &Silhouette| {
            let pixels = unite([(it, IVec2::ZERO)].into_iter(), IVec2::ZERO, it.size.as_ivec2());
            let Silhouette { size, corner, em, .. } = *it;
            (Bitmap { pixels, size, corner, em, uses_foreground: false }, false)
        };
        if options.layer != Layer::Fill {
            return Ok(self.silhouette(cx, face, glyph, options)?.map(|(_, it)| alone(it)));
        }
        let rasteriser = self.rasteriser.get_or_insert_default();
        Ok(match rasteriser.picture(face, glyph, options) {
            Some(picture) => Some((picture, true)),
            None => rasteriser.silhouette(face, glyph, options).as_ref().map(alone),
        })
    }

    /// The shape of a glyph's outline or shadow, and its number.
    pub fn silhouette(
        &mut self,
        cx: &Cx,
        face: &Face,
        glyph: u16,
        options: RasterOptions,
    ) -> Result<Option<(usize, &Silhouette)>> {
        let key = (face.font.as_swash().key.value(), glyph, options);
        let number = match self.silhouette_numbers.get(&key) {
            Some(&known) => known,
            None if self.silhouette_bytes >= MOST_BYTES => bail!("{FULL}"),
            None => {
                let made = self.rasteriser.get_or_insert_default().silhouette(face, glyph, options);
                let number = made.map(|made| {
                    self.silhouette_bytes += made.levels.len() + made.interior.len();
                    self.silhouettes.push(made);
                    self.silhouettes.len() - 1
                });
                self.silhouette_numbers.insert(key, number);
                self.report(cx);
                number
            }
        };
        Ok(number.map(|number| (number, &self.silhouettes[number])))
    }

    /// The page and corner of the picture, from `min` to `max`, of some silhouettes together. Each
    /// of `parts` is an offset in subtexels and a silhouette's number. The list is used up.
    pub fn union(
        &mut self,
        cx: &Cx,
        parts: &mut Vec<[i32; 3]>,
        min: IVec2,
        max: IVec2,
    ) -> Result<(usize, UVec2)> {
        let count = parts.len();
        parts.extend([min, max].map(|corner| [corner.x, corner.y, 0]));
        if let Some(&known) = self.unions.get(&parts[..]) {
            return Ok(known);
        }
        let placed = |&[x, y, number]: &[i32; 3]| (&self.silhouettes[number as usize], ivec2(x, y));
        let pixels = unite(parts[..count].iter().map(placed), min, max);
        let place = self.store(cx, (max - min).as_uvec2(), &pixels)?;
        self.unions.insert(parts[..].into(), place);
        self.report(cx);
        Ok(place)
    }

    fn store(&mut self, cx: &Cx, size: UVec2, pixels: &[u8]) -> Result<(usize, UVec2)> {
        let (page, corner) = allocate(cx, &mut self.pages, size)?;
        self.pages[page].texture.write(cx, corner, size, pixels)?;
        Ok((page, corner))
    }

    /// After this says true, every label must draw again before the next picture.
    pub fn empty_if_over_budget(&mut self, cx: &Cx) -> bool {
        let used_pages = self.pages.iter().filter(|page| !page.room.is_empty());
        let entries = self.glyph_count() + self.unions.len();
        let beside_pages = entries * ENTRY_BYTES + self.silhouette_bytes;
        let used = used_pages.map(Page::bytes).sum::<usize>().max(beside_pages);
        let budget = *self.budget.get_or_insert_with(|| {
            let texels: usize =
                self.pages.iter().map(|page| page.room.allocated_space() as usize).sum();
            let needed = beside_pages.max(4 * texels);
            (2 * needed).clamp(LEAST_BUDGET, MOST_BYTES * 3 / 4).max(used)
        });
        if used <= budget {
            return false;
        }
        // The textures are used again, since the quads of hidden labels would keep old ones alive.
        self.pages.retain(|page| page.texture.size() == UVec2::splat(PAGE_SIDE));
        self.pages.truncate(budget / PAGE_BYTES + 1);
        self.pages.iter_mut().for_each(|page| page.room.clear());
        self.sprites.clear();
        self.silhouettes.clear();
        self.silhouette_numbers.clear();
        self.silhouette_bytes = 0;
        self.unions.clear();
        self.budget = None;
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
        cx.set_counter("atlas_glyphs", self.glyph_count() as f64);
    }

    fn glyph_count(&self) -> usize {
        self.sprites.len() + self.silhouette_numbers.len()
    }
}

fn allocate(cx: &Cx, pages: &mut Vec<Page>, size: UVec2) -> Result<(usize, UVec2)> {
    let mut places = pages.iter_mut().enumerate();
    if let Some(found) = places.find_map(|(place, page)| Some((place, page.allocate(size)?))) {
        return Ok(found);
    }
    if pages.iter().map(Page::bytes).sum::<usize>() >= MOST_BYTES {
        bail!("{FULL}");
    }
    let side = size.max_element().next_power_of_two().max(PAGE_SIDE);
    let texture = Texture::new(cx, UVec2::splat(side), &[], TextureOptions::dynamic())?;
    let room = AtlasAllocator::new(size2(side as i32, side as i32));
    let mut page = Page { texture, room };
    let corner = page.allocate(size).context("a glyph does not fit in an empty page")?;
    pages.push(page);
    Ok((pages.len() - 1, corner))
}
