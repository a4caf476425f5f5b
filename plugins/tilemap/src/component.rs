//! The `tilemap` component: one node's view of a map, and the tiles that it has changed.

use std::collections::BTreeMap;

use copra::glam::IVec2;
use copra::prelude::*;
use copra::standard::tilemap::{LayerInfo, Tile, TilemapDef, TilesChanged};

use crate::grid::{Edited, Grid, Span, UNCHANGED};
use crate::map::{Content, Map};
use crate::paint::{Painter, Seen};

/// How many cells beyond the view are drawn, so that scrolling seldom needs a redraw.
const SLACK: f32 = 4.0;

/// What was last handed to the engine.
#[derive(Default)]
struct Drawn {
    window: Option<Rect>,
    next_change: u64,
}

#[derive(Default, Properties)]
pub struct TilemapComponent {
    #[property(flatten)]
    def: TilemapDef,
    /// The seconds for which tiles have been animated.
    #[property(hidden)]
    clock: f64,
    /// The chunks with tiles that were set, by their layer's path.
    #[property(hidden)]
    changes: BTreeMap<String, Grid>,
    /// The layers that were shown or hidden, by their paths.
    #[property(hidden)]
    shown: BTreeMap<String, bool>,
    #[property(skip)]
    map: Option<Asset<Map>>,
    /// The places of `only_layers`.
    #[property(skip)]
    chosen: Vec<usize>,
    /// The layers whose `TilesChanged` is on its way.
    #[property(skip)]
    announced: Vec<usize>,
    #[property(skip)]
    drawn: Drawn,
    #[property(skip)]
    seen: Vec<Seen>,
}

impl TilemapComponent {
    pub fn map(&self) -> Result<&Asset<Map>> {
        self.map.as_ref().context("the tilemap has no map; set its \"map\" first")
    }

    /// A tile layer's place, and its cells as this node has them.
    pub fn cells(&self, layer: &str) -> Result<(usize, Edited<'_>)> {
        let map = self.map()?;
        let index = map.find_layer(layer)?;
        let Content::Tiles(base) = &map.layers[index].content else {
            bail!("\"{layer}\" is not a tile layer");
        };
        let changes = self.changes.get(&map.info.layers[index].path).unwrap_or(&UNCHANGED);
        Ok((index, Edited { base, changes }))
    }

    pub fn write(
        &mut self,
        cx: &Cx,
        node: Node,
        layer: &str,
        span: Span,
        tiles: &[Tile],
    ) -> Result {
        let (map, (index, _)) = (self.map()?.clone(), self.cells(layer)?);
        let (room, path) = (map.layers[index].span, &map.info.layers[index].path);
        if !map.info.infinite && !room.holds(span) {
            let outside = if room.holds(Span { max: span.min + 1, ..span }) {
                span.max - 1
            } else {
                span.min
            };
            let last = room.max - IVec2::ONE;
            bail!(
                "cell {outside} is outside the layer \"{layer}\", which runs from {} to {last}",
                room.min
            );
        }
        if let Some(tile) = tiles.iter().find(|&&tile| !tile.is_empty() && !map.has(tile)) {
            bail!("tile {} is in none of the tilesets of {}", tile.id(), self.def.map);
        }
        if !self.changes.contains_key(path) {
            self.changes.insert(path.clone(), Grid::default());
        }
        if let (Content::Tiles(base), Some(changes)) =
            (&map.layers[index].content, self.changes.get_mut(path))
        {
            changes.write(base, span, tiles);
        }
        if !self.announced.contains(&index) {
            self.announced.push(index);
            let mut event = TilesChanged::default();
            event.layer.clone_from(path);
            node.emit(cx, event)?;
        }
        Ok(())
    }

    pub fn show_layer(&mut self, layer: &str, visible: bool) -> Result {
        let map = self.map()?;
        let path = map.info.layers[map.find_layer(layer)?].path.clone();
        self.shown.insert(path, visible);
        Ok(())
    }

    pub fn is_visible(&self, layer: &LayerInfo) -> bool {
        self.shown.get(&layer.path).copied().unwrap_or(layer.visible)
    }

    fn is_drawn(&self, map: &Map, layer: usize) -> bool {
        let is_chosen =
            self.chosen.is_empty() || map.lineage(layer).any(|layer| self.chosen.contains(&layer));
        is_chosen && map.lineage(layer).all(|layer| self.is_visible(&map.info.layers[layer]))
    }

    fn now(&self) -> u64 {
        // The nudge keeps a frame that is due exactly now from falling a rounding error short.
        (self.clock * 1000.0 + 0.01) as u64
    }

    /// What must be drawn, in the node's space.
    fn view(&self, cx: &Cx, node: Node, map: &Map) -> Result<Option<Rect>> {
        if !self.def.cull {
            return Ok(Some(Rect::from_size(map.extent).grow(map.extent.max_element())));
        }
        Ok(node.projection(cx)?.visible())
    }

    fn with_slack(map: &Map, view: Rect) -> Rect {
        view.grow(SLACK * map.info.tile_size.max_element())
    }

    /// Whether what was drawn no longer covers the view, covers far more, or shows an old frame.
    pub fn is_stale(&self, cx: &Cx, node: Node) -> Result<bool> {
        let Some(map) = &self.map else { return Ok(false) };
        let Some(view) = self.view(cx, node, map)? else { return Ok(false) };
        let fits = |window: Rect| {
            let needed = Self::with_slack(map, view).size.element_product();
            window.contains(view.origin)
                && window.contains(view.max())
                && window.size.element_product() <= 2.0 * needed
        };
        Ok(self.now() >= self.drawn.next_change || !self.drawn.window.is_some_and(fits))
    }

    fn load(&mut self, cx: &Cx) -> Result {
        let map = (!self.def.map.is_empty()).then(|| cx.load::<Map>(&self.def.map)).transpose();
        let map = map.map_err(|error| error.at_key("map"))?;
        let chosen =
            map.iter().flat_map(|map| self.def.only_layers.iter().map(|name| map.find_layer(name)));
        self.chosen = chosen.collect::<Result<_>>().map_err(|error| error.in_key("only_layers"))?;
        self.map = map;
        cx.node().set_natural_size(cx, self.map.as_ref().map_or(Vec2::ZERO, |map| map.extent))
    }
}

impl Component for TilemapComponent {
    const TYPE: &'static str = "tilemap";

    fn on_load(&mut self, cx: &Cx) -> Result {
        self.load(cx)
    }

    fn on_reload(&mut self, cx: &Cx) -> Result {
        self.on_load(cx)
    }

    fn on_change(&mut self, cx: &Cx, key: &str) -> Result {
        let before = self.map.clone();
        if matches!(key, "map" | "only_layers") {
            self.load(cx)?;
        }
        if self.map != before {
            self.changes.clear();
            self.shown.clear();
            self.announced.clear();
        }
        Ok(())
    }

    fn on_enable(&mut self, _: &Cx) -> Result {
        // It heard no event while it was disabled.
        self.announced.clear();
        Ok(())
    }

    fn update(&mut self, cx: &Cx) -> Result {
        self.clock += f64::from(cx.dt());
        Ok(())
    }

    fn on_event(&mut self, _: &Cx, event: &Event<'_>) -> Result {
        if event.is(<TilesChanged as copra::EventData>::NAME) {
            self.announced.clear();
        }
        Ok(())
    }

    fn draw(&mut self, cx: &Cx, canvas: &mut Canvas) -> Result {
        self.drawn = Drawn { window: None, next_change: u64::MAX };
        let Some(map) = self.map.clone() else { return Ok(()) };
        let Some(view) = self.view(cx, cx.node(), &map)? else { return Ok(()) };
        let window = Self::with_slack(&map, view);
        canvas.clamp(true).filter(self.def.filter);
        for (index, layer) in map.layers.iter().enumerate() {
            if !self.is_drawn(&map, index) {
                continue;
            }
            let mut painter = Painter::new(&map, &layer.look, canvas, window, self.now());
            match &layer.content {
                Content::Tiles(base) => {
                    let changes = self.changes.get(&map.info.layers[index].path);
                    painter.tiles(
                        Edited { base, changes: changes.unwrap_or(&UNCHANGED) },
                        &mut self.seen,
                    );
                }
                Content::Objects { placed, order, color } if self.def.draw_objects => {
                    order.iter().for_each(|&object| painter.object(&placed[object], *color));
                }
                Content::Image { bitmap: Some(bitmap), repeat } => {
                    painter.image(&bitmap.texture, *repeat)
                }
                _ => {}
            }
            self.drawn.next_change = self.drawn.next_change.min(painter.next_change);
        }
        self.drawn.window = Some(window);
        Ok(())
    }
}
