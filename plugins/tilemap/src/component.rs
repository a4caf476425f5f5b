//! The `tilemap` component: one node's view of a map, and the tiles that it has changed.

use std::collections::BTreeMap;

use copra::glam::IVec2;
use copra::prelude::*;
use copra::standard::tilemap::{LayerInfo, LayerKind, Tile, TilemapDef, TilesChanged};

use crate::grid::{Edited, Grid, Span, UNCHANGED};
use crate::journal::Journal;
use crate::map::{Content, Map};
use crate::picture::{MapInstance, Picture, view_center};

/// Shows a map that was made in Tiled.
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
    /// The file that `map` came from.
    #[property(skip)]
    loaded: AssetPath,
    /// The places of `only_layers`.
    #[property(skip)]
    chosen: Vec<usize>,
    /// The layers whose `TilesChanged` is on its way.
    #[property(skip)]
    announced: Vec<usize>,
    /// The frame in which they were sent.
    #[property(skip)]
    announced_in: u64,
    #[property(skip)]
    pub journal: Journal,
    #[property(skip)]
    picture: Picture,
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
        self.journal.record(index, span);
        self.announce(cx, node, index)
    }

    fn announce(&mut self, cx: &Cx, node: Node, layer: usize) -> Result {
        // While it is disabled, it does not hear those events arrive.
        let frame = cx.time().frame;
        if std::mem::replace(&mut self.announced_in, frame) != frame {
            self.announced.clear();
        }
        if self.announced.contains(&layer) {
            return Ok(());
        }
        self.announced.push(layer);
        let mut event = TilesChanged::default();
        event.layer.clone_from(&self.map()?.info.layers[layer].path);
        node.emit(cx, event)
    }

    /// Announces every layer from which colliders and the like are made.
    fn announce_all(&mut self, cx: &Cx) -> Result {
        let Some(map) = self.map.clone() else { return Ok(()) };
        for (index, layer) in map.info.layers.iter().enumerate() {
            if matches!(layer.kind, LayerKind::Tiles | LayerKind::Objects) {
                self.announce(cx, cx.node(), index)?;
            }
        }
        Ok(())
    }

    /// The middle of the view, in the node's space, if layers follow it.
    pub fn parallax_center(&self, cx: &Cx, node: Node) -> Result<Option<Vec2>> {
        Ok(view_center(cx, &node.projection(cx)?).filter(|_| self.def.parallax))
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
        let is_chosen = self.chosen.is_empty()
            || map.self_and_ancestors(layer).any(|layer| self.chosen.contains(&layer));
        is_chosen
            && map.self_and_ancestors(layer).all(|layer| self.is_visible(&map.info.layers[layer]))
    }

    fn now(&self) -> u64 {
        // The nudge keeps a frame that is due exactly now from falling a rounding error short.
        (self.clock * 1000.0 + 0.01) as u64
    }

    /// Whether it has to be drawn again, for a view that has moved or an animation.
    pub fn is_stale(&mut self, cx: &Cx, node: Node) -> Result<bool> {
        let Some(map) = &self.map else { return Ok(false) };
        self.picture.find_views(cx, node, map, &self.def)?;
        Ok(self.picture.is_stale(map, self.now()))
    }

    fn load(&mut self, cx: &Cx) -> Result {
        let map = (!self.def.map.is_empty()).then(|| cx.load::<Map>(&self.def.map)).transpose();
        let map = map.map_err(|error| error.at_key("map"))?;
        let chosen =
            map.iter().flat_map(|map| self.def.only_layers.iter().map(|name| map.find_layer(name)));
        self.chosen = chosen.collect::<Result<_>>().map_err(|error| error.in_key("only_layers"))?;
        self.map = map;
        self.loaded.clone_from(&self.def.map);
        cx.node().set_natural_size(cx, self.map.as_ref().map_or(Vec2::ZERO, |map| map.extent))
    }
}

impl Component for TilemapComponent {
    const TYPE: &'static str = "tilemap";
    const RUNS_IN_EDIT_MODE: bool = true;

    fn on_load(&mut self, cx: &Cx) -> Result {
        self.load(cx)
    }

    fn on_reload(&mut self, cx: &Cx) -> Result {
        self.on_load(cx)
    }

    fn on_change(&mut self, cx: &Cx, key: &str) -> Result {
        let (before, is_same_file) = (self.map.clone(), self.loaded == self.def.map);
        if matches!(key, "map" | "only_layers") {
            self.load(cx)?;
        }
        if self.map != before {
            self.changes.clear();
            self.shown.clear();
            self.announced.clear();
        }
        if self.map != before || key == "changes" {
            self.journal.reset();
            // Another file is told by the property's change, which a reloaded one lacks.
            if is_same_file {
                self.announce_all(cx)?;
            }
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
        let mut picture = std::mem::take(&mut self.picture);
        let Some(map) = &self.map else { return Ok(()) };
        picture.find_views(cx, cx.node(), map, &self.def)?;
        let changes = |layer: usize| self.changes.get(&map.info.layers[layer].path);
        let layers = (0..map.layers.len()).filter(|&layer| self.is_drawn(map, layer));
        let layers = layers.map(|layer| (layer, changes(layer).unwrap_or(&UNCHANGED)));
        let instance = MapInstance { map, def: &self.def, journal: &self.journal, now: self.now() };
        picture.draw(cx, canvas, instance, layers)?;
        self.picture = picture;
        Ok(())
    }
}
