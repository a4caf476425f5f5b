//! Small pictures of layers that are seen from afar, so that their cost follows the screen's size
//! and not the number of cells. They are cut into pages, of which only those in view are kept.

use std::collections::BTreeMap;

use copra::draw::TextureOptions;
use copra::glam::IVec2;
use copra::prelude::*;

use crate::grid::{Edited, Span};
use crate::journal::Journal;
use crate::map::Map;
use crate::paint::Painter;
use crate::raster;

/// Texels along a page's side.
const SIDE: i32 = 256;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    layer: usize,
    /// A texel is 2 to this power of the layer's pixels wide.
    level: i32,
    place: [i32; 2],
}

impl Key {
    fn texel(self) -> f32 {
        2_f32.powi(self.level)
    }

    fn texels(self) -> Span {
        let min = IVec2::from(self.place) * SIDE;
        Span { min, max: min + SIDE }
    }

    /// What it shows of the layer's pixels.
    fn area(self) -> Rect {
        let Span { min, max } = self.texels();
        Rect::from_corners(min.as_vec2() * self.texel(), max.as_vec2() * self.texel())
    }
}

struct Page {
    /// None while it has no tiles.
    texture: Option<Texture>,
    /// The texels that have yet to be painted.
    stale: Span,
    is_used: bool,
}

impl Page {
    fn refresh(&mut self, cx: &Cx, map: &Map, cells: Edited<'_>, key: Key) -> Result {
        let (stale, all) = (std::mem::take(&mut self.stale), key.texels());
        if stale.count() == 0 {
            return Ok(());
        }
        let pixels = raster::paint(cx, map, cells, stale, key.texel());
        if self.texture.is_none() && pixels.is_some() {
            self.texture = Some(Texture::new(cx, all.size(), &[], TextureOptions::dynamic())?);
        }
        let Some(texture) = &self.texture else { return Ok(()) };
        let pixels = pixels.unwrap_or_else(|| vec![0; 4 * stale.count()]);
        texture.write(cx, (stale.min - all.min).as_uvec2(), stale.size(), &pixels)
    }
}

/// What to show of a layer.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub layer: usize,
    pub cells: Edited<'a>,
    /// In the layer's pixels.
    pub area: Rect,
    /// Parts of `area` that are drawn already.
    pub holes: &'a [Rect],
    /// How many pixels of the view one pixel of the layer covers.
    pub zoom: f32,
    pub most_pages: usize,
}

#[derive(Default)]
pub struct Overview {
    pages: BTreeMap<Key, Page>,
    revision: i64,
}

/// The squares of a grid that an area touches.
fn squares(area: Rect, side: f32) -> Span {
    let [min, max] = [(area.origin / side).floor(), (area.max() / side).ceil()];
    // Far enough for any map, and near enough that texels can be counted.
    let limit = IVec2::splat(1 << 30);
    Span { min: min.as_ivec2().clamp(-limit, limit), max: max.as_ivec2().clamp(-limit, limit - 1) }
}

fn intersection(a: Rect, b: Rect) -> Option<Rect> {
    let (min, max) = (a.origin.max(b.origin), a.max().min(b.max()));
    min.cmplt(max).all().then(|| Rect::from_corners(min, max))
}

/// Visits rectangles that together are `area` without `holes`.
fn subtract(area: Rect, holes: &[Rect], visit: &mut impl FnMut(Rect)) {
    let Some((&hole, others)) = holes.split_first() else { return visit(area) };
    let Some(hole) = intersection(area, hole) else { return subtract(area, others, visit) };
    let (min, max, inner_min, inner_max) = (area.origin, area.max(), hole.origin, hole.max());
    let around = [
        (min, vec2(max.x, inner_min.y)),
        (vec2(min.x, inner_max.y), max),
        (vec2(min.x, inner_min.y), vec2(inner_min.x, inner_max.y)),
        (vec2(inner_max.x, inner_min.y), vec2(max.x, inner_max.y)),
    ];
    for (min, max) in around.into_iter().filter(|(min, max)| min.cmplt(*max).all()) {
        subtract(Rect::from_corners(min, max), others, visit);
    }
}

/// The pixels of a layer that the tiles of these cells can cover.
fn hull(map: &Map, cells: Span) -> Rect {
    map.within_reach(map.layout.hull(cells))
}

impl Overview {
    /// Starts a picture, taking note of the tiles that were set since the last.
    pub fn begin(&mut self, map: &Map, journal: &Journal) {
        let last = std::mem::replace(&mut self.revision, journal.revision());
        let Some(changes) = journal.since(last).filter(|_| !self.pages.is_empty()) else {
            return self.pages.clear();
        };
        for (layer, cells) in changes {
            let area = hull(map, cells);
            for (key, page) in self.pages.iter_mut().filter(|(key, _)| key.layer == layer) {
                page.stale = page.stale.join(squares(area, key.texel()).intersection(key.texels()));
            }
        }
    }

    pub fn draw(&mut self, cx: &Cx, painter: &mut Painter<'_>, request: Request<'_>) -> Result {
        let (map, Request { layer, cells, holes, .. }) = (painter.map, request);
        let Some(area) = intersection(request.area, hull(map, cells.bounds())) else {
            return Ok(());
        };
        let pages = |level| squares(area, SIDE as f32 * 2_f32.powi(level));
        let mut level = (-request.zoom.log2()).round().clamp(0.0, 40.0) as i32;
        // However large its pages are, an area round the origin touches four.
        while pages(level).count() > request.most_pages.max(4)
            || pages(level).min.abs().max(pages(level).max.abs()).max_element() > 1 << 20
        {
            level += 1;
        }
        for key in pages(level).cells().map(|place| Key { layer, level, place: place.into() }) {
            let new = Page { texture: None, stale: key.texels(), is_used: true };
            let page = self.pages.entry(key).or_insert(new);
            page.is_used = true;
            page.refresh(cx, map, cells, key)?;
            let whole = key.area();
            let Some((texture, shown)) =
                page.texture.as_ref().zip(intersection(whole, request.area))
            else {
                continue;
            };
            subtract(shown, holes, &mut |part| {
                let origin = (part.origin - whole.origin) / whole.size;
                painter.texture(texture, Rect { origin, size: part.size / whole.size }, part);
            });
        }
        Ok(())
    }

    /// Drops the pages that this picture did not use. True if it used any.
    pub fn end(&mut self) -> bool {
        self.pages.retain(|_, page| std::mem::take(&mut page.is_used));
        !self.pages.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn subtracting_leaves_all_but_the_holes() {
        let holes = [Rect::new(2.0, 2.0, 4.0, 4.0), Rect::new(4.0, 4.0, 20.0, 4.0)];
        let mut left = 0.0;
        subtract(Rect::new(0.0, 0.0, 10.0, 10.0), &holes, &mut |part| {
            assert!(holes.iter().all(|&hole| intersection(hole, part).is_none()));
            left += part.size.element_product();
        });
        assert_eq!(left, 100.0 - 16.0 - 24.0 + 4.0);
    }
}
