//! What a node draws of its map: which parts, in how much detail, and when again.

use copra::draw::Projection;
use copra::prelude::*;
use copra::standard::tilemap::TilemapDef;

use crate::grid::{Edited, Grid};
use crate::journal::Journal;
use crate::map::{Content, Map};
use crate::overview::{Overview, Request};
use crate::paint::{Painter, VisibleCell};

/// How many cells beyond a view are drawn, so that scrolling seldom needs a redraw.
const SLACK: f32 = 4.0;
/// So many of a layer's cells are drawn as quads, however small they are.
const FEW_CELLS: usize = 1 << 16;
/// If there are more, a cell must cover this many pixels to be a quad.
const SMALLEST_CELL: f32 = 16.0;
/// The most tiles that are quads, in all layers together.
const MOST_QUADS: usize = 1 << 20;
/// The most pages of overview, which layers and views share.
const MOST_PAGES: usize = 1024;

/// A part of the node's space that is seen.
#[derive(Clone, Copy)]
struct Window {
    area: Rect,
    /// Pixels for each unit.
    zoom: f32,
}

impl Window {
    fn with_slack(self, map: &Map) -> Self {
        Self { area: self.area.grow(SLACK * map.info.tile_size.max_element()), ..self }
    }

    fn holds(self, other: Self) -> bool {
        self.area.contains(other.area.origin) && self.area.contains(other.area.max())
    }

    /// Whether what was drawn for it covers a view, and neither far more nor in other detail.
    fn suits(self, map: &Map, view: Self) -> bool {
        let needed = view.with_slack(map).area.size.element_product();
        self.holds(view)
            && self.area.size.element_product() <= 2.0 * needed
            && (self.zoom / 1.5..=self.zoom * 1.5).contains(&view.zoom)
    }
}

#[derive(Default)]
pub struct Picture {
    /// What is seen now, the sharpest first.
    views: Vec<Window>,
    /// The middle of the main view.
    center: Vec2,

    /// What was last drawn, for each view.
    drawn: Vec<Window>,
    /// The `center` that it was drawn for, if any layer has parallax.
    drawn_center: Option<Vec2>,
    has_overview: bool,
    /// The first millisecond at which it shows an old frame of an animation.
    next_change: u64,
    overview: Overview,

    projections: Vec<Projection>,
    seen: Vec<VisibleCell>,
    holes: Vec<Rect>,
}

/// A map as one node has it.
pub struct MapInstance<'a> {
    pub map: &'a Map,
    pub def: &'a TilemapDef,
    pub journal: &'a Journal,
    /// The millisecond that animated tiles are shown at.
    pub now: u64,
}

/// The middle of the view in a node's space, which layers with parallax follow. In edit mode that is
/// the game's screen, wherever the editor looks.
pub fn view_center(cx: &Cx, projection: &Projection) -> Option<Vec2> {
    if cx.is_editing() {
        let center = projection.to_pointer.inverse().transform_point2(cx.screen().visible.center());
        return Some(center).filter(|center| center.is_finite());
    }
    projection.visible().map(Rect::center)
}

fn stored_cells(map: &Map) -> usize {
    map.grids().map(Grid::stored_count).sum()
}

impl Picture {
    /// Finds out what the screen and any render targets see of the node.
    pub fn find_views(&mut self, cx: &Cx, node: Node, map: &Map, def: &TilemapDef) -> Result {
        node.projections(cx, &mut self.projections)?;
        self.center = view_center(cx, &self.projections[0]).unwrap_or(self.center);
        self.views.clear();
        if !def.cull && stored_cells(map) <= MOST_QUADS {
            let area = Rect::from_size(map.extent).grow(map.extent.max_element());
            self.views.push(Window { area, zoom: f32::INFINITY });
            return Ok(());
        }
        self.views.extend(self.projections.iter().filter_map(|projection| {
            Some(Window { area: projection.visible()?, zoom: projection.pixels_per_unit() })
        }));
        self.views.sort_unstable_by(|a, b| b.zoom.total_cmp(&a.zoom));
        Ok(())
    }

    /// Whether what was drawn no longer serves for what is seen.
    pub fn is_stale(&self, map: &Map, now: u64) -> bool {
        let pairs = || self.drawn.iter().zip(&self.views);
        let good = || pairs().filter(|&(drawn, &view)| drawn.suits(map, view));
        let is_served = |(drawn, &view): (&Window, &Window)| {
            // A minimap's tiles serve the screen too.
            drawn.suits(map, view)
                || !self.has_overview && good().any(|(other, _)| other.holds(view))
        };
        !self.views.is_empty()
            && (now >= self.next_change
                || self.drawn.len() != self.views.len()
                || self.drawn_center.is_some_and(|center| center != self.center)
                || !pairs().all(is_served))
    }

    /// Draws `layers`, each a place and the chunks of it that were changed.
    pub fn draw<'a>(
        &mut self,
        cx: &Cx,
        canvas: &mut Canvas,
        MapInstance { map, def, journal, now }: MapInstance<'a>,
        layers: impl Iterator<Item = (usize, &'a Grid)>,
    ) -> Result {
        self.drawn.clear();
        self.drawn.extend(self.views.iter().map(|view| view.with_slack(map)));
        (self.drawn_center, self.next_change) = (None, u64::MAX);
        let join =
            |a: Rect, b: Rect| Rect::from_corners(a.origin.min(b.origin), a.max().max(b.max()));
        let Some(hull) = self.drawn.iter().map(|window| window.area).reduce(join) else {
            return Ok(());
        };
        let large_layers = map.grids().count().min(stored_cells(map) / FEW_CELLS).max(1);
        let most_pages = MOST_PAGES / large_layers / self.drawn.len();
        let mut spare_quads = MOST_QUADS;
        self.overview.begin(map, journal);
        canvas.clamp(true).filter(def.filter);
        for (index, changes) in layers {
            let (layer, mut shift) = (&map.layers[index], Vec2::ZERO);
            if def.parallax && map.info.layers[index].parallax != Vec2::ONE {
                self.drawn_center = Some(self.center);
                shift = map.parallax_offset(index, self.center);
            }
            let mut painter = Painter::new(map, &layer.style, canvas, shift, now);
            match &layer.content {
                Content::Tiles(base) => {
                    let cells = Edited { base, changes };
                    self.draw_tiles(cx, &mut painter, (index, cells), spare_quads, most_pages)?;
                    spare_quads = spare_quads.saturating_sub(self.seen.len());
                }
                Content::Objects { placed, order, color } if def.draw_objects => {
                    order.iter().for_each(|&object| painter.object(&placed[object], *color, hull));
                }
                Content::Image { bitmap: Some(bitmap), repeat } => {
                    painter.image(bitmap, *repeat, hull);
                }
                _ => {}
            }
            self.next_change = self.next_change.min(painter.next_change);
        }
        self.has_overview = self.overview.end();
        Ok(())
    }

    /// Draws a layer's tiles as quads in the windows where it can, and its overview in the others.
    fn draw_tiles(
        &mut self,
        cx: &Cx,
        painter: &mut Painter<'_>,
        (layer, cells): (usize, Edited<'_>),
        spare_quads: usize,
        most_pages: usize,
    ) -> Result {
        let map = painter.map;
        self.seen.clear();
        self.holes.clear();
        for window in &self.drawn {
            let (area, zoom) = (painter.area(window.area), window.zoom * map.to_node.x_axis.x);
            let is_small = (map.layout.cell * zoom).element_product() < SMALLEST_CELL;
            let spare = spare_quads.saturating_sub(self.seen.len());
            let limit = if is_small { spare.min(FEW_CELLS) } else { spare };
            if cells.exceeds(map.cells_showing_in(area), limit) {
                let request = Request { layer, cells, area, holes: &self.holes, zoom, most_pages };
                self.overview.draw(cx, painter, request)?;
            } else {
                painter.find_tiles(cells, area, &mut self.seen);
            }
            self.holes.push(area);
        }
        painter.tiles(&mut self.seen);
        Ok(())
    }
}
