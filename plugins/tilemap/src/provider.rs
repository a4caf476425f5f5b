//! What games and other plugins can ask of a tile map.

use std::cell::RefMut;

use copra::glam::{IVec2, UVec2};
use copra::prelude::*;
use copra::standard::tilemap::{
    CellRect, Cells, ChangedCells, MapInfo, MapObject, Tile, TileInfo, TilemapChangesProvider,
    TilemapProvider,
};
use copra::{AnyComponent, reflect};

use crate::TilemapPlugin;
use crate::component::TilemapComponent;
use crate::grid::{self, Span};
use crate::map::{Content, Map};

fn instance(cx: &Cx, map: AnyComponent) -> Result<RefMut<'_, TilemapComponent>> {
    map.downcast::<TilemapComponent>(cx).context("the tilemap is gone")?.get(cx)
}

fn asset(cx: &Cx, map: AnyComponent) -> Result<Asset<Map>> {
    instance(cx, map)?.map().cloned()
}

/// From a layer's pixels to the node's space; with an empty name, from the map's.
fn to_node(map: &Map, layer: &str) -> Result<Affine2> {
    let offset =
        if layer.is_empty() { Vec2::ZERO } else { map.layers[map.find_layer(layer)?].style.offset };
    Ok(map.to_node * Affine2::from_translation(offset))
}

/// The objects of a layer or a group, or of the whole map.
fn objects(map: &Map, within: Option<usize>) -> impl Iterator<Item = &MapObject> {
    let is_wanted = move |&layer: &usize| {
        within.is_none_or(|within| map.self_and_ancestors(layer).any(|found| found == within))
    };
    let lists =
        (0..map.layers.len()).filter(is_wanted).map(|layer| match &map.layers[layer].content {
            Content::Objects { placed, .. } => &placed[..],
            _ => &[],
        });
    lists.flatten().map(|placed| &placed.object)
}

impl TilemapProvider for TilemapPlugin {
    fn info(&mut self, cx: &Cx, map: AnyComponent) -> Result<MapInfo> {
        let instance = instance(cx, map)?;
        let (center, map) = (instance.parallax_center(cx, map.node())?, instance.map()?);
        let mut info = map.info.clone();
        for (index, layer) in info.layers.iter_mut().enumerate() {
            layer.visible = instance.is_visible(layer);
            layer.parallax_offset = center.map_or(Vec2::ZERO, |at| map.parallax_offset(index, at));
        }
        Ok(info)
    }

    fn tile(&mut self, cx: &Cx, map: AnyComponent, layer: &str, cell: IVec2) -> Result<Tile> {
        Ok(instance(cx, map)?.cells(layer)?.1.get(cell))
    }

    fn set_tile(
        &mut self,
        cx: &Cx,
        map: AnyComponent,
        layer: &str,
        cell: IVec2,
        tile: Tile,
    ) -> Result {
        instance(cx, map)?.write(
            cx,
            map.node(),
            layer,
            Span::checked(cell, UVec2::ONE)?,
            &[tile],
        )?;
        map.redraw(cx)
    }

    fn cells(&mut self, cx: &Cx, map: AnyComponent, layer: &str) -> Result<Cells> {
        let instance = instance(cx, map)?;
        let (map, (index, cells)) = (instance.map()?, instance.cells(layer)?);
        let span = if map.info.infinite { cells.bounds() } else { map.layers[index].span };
        let span =
            Span::checked(span.min, span.size()).context(format_args!("layer \"{layer}\""))?;
        Ok(cells.read(span))
    }

    fn set_cells(&mut self, cx: &Cx, map: AnyComponent, layer: &str, cells: &Cells) -> Result {
        instance(cx, map)?.write(cx, map.node(), layer, grid::span_of(cells)?, &cells.tiles)?;
        map.redraw(cx)
    }

    fn tile_info(&mut self, cx: &Cx, map: AnyComponent, tile: Tile) -> Result<TileInfo> {
        Ok(asset(cx, map)?.tile_info(tile))
    }

    fn objects(&mut self, cx: &Cx, map: AnyComponent, layer: &str) -> Result<Vec<MapObject>> {
        let map = asset(cx, map)?;
        let within = (!layer.is_empty()).then(|| map.find_layer(layer)).transpose()?;
        Ok(objects(&map, within).cloned().collect())
    }

    fn object(&mut self, cx: &Cx, map: AnyComponent, name: &str) -> Result<MapObject> {
        let map = asset(cx, map)?;
        let names = objects(&map, None).map(|object| &object.name).filter(|name| !name.is_empty());
        let found = objects(&map, None).find(|object| object.name == name);
        found.cloned().ok_or_else(|| reflect::unknown("object", name, names))
    }

    fn cell_at(&mut self, cx: &Cx, map: AnyComponent, layer: &str, point: Vec2) -> Result<IVec2> {
        if !point.is_finite() {
            bail!("the point {point} is in no cell; give finite numbers");
        }
        let map = asset(cx, map)?;
        Ok(map.layout.cell_at(to_node(&map, layer)?.inverse().transform_point2(point)))
    }

    fn cell_center(
        &mut self,
        cx: &Cx,
        map: AnyComponent,
        layer: &str,
        cell: IVec2,
    ) -> Result<Vec2> {
        let map = asset(cx, map)?;
        Ok(to_node(&map, layer)?.transform_point2(map.layout.center(cell)))
    }

    fn cell_outline(&mut self, cx: &Cx, map: AnyComponent) -> Result<Vec<Vec2>> {
        let map = asset(cx, map)?;
        Ok(map.layout.outline().into_iter().map(|corner| corner * map.to_node.x_axis.x).collect())
    }

    fn set_layer_visible(
        &mut self,
        cx: &Cx,
        map: AnyComponent,
        layer: &str,
        visible: bool,
    ) -> Result {
        instance(cx, map)?.show_layer(layer, visible)?;
        map.redraw(cx)
    }
}

impl TilemapChangesProvider for TilemapPlugin {
    fn changed_cells(
        &mut self,
        cx: &Cx,
        map: AnyComponent,
        layer: &str,
        since: Option<i64>,
    ) -> Result<ChangedCells> {
        let instance = instance(cx, map)?;
        let index = instance.map()?.find_layer(layer)?;
        let entries = since.and_then(|since| instance.journal.since(since));
        let rect = |span: Span| CellRect { origin: span.min, size: span.size() };
        let mut changed = ChangedCells::default();
        (changed.revision, changed.everything) = (instance.journal.revision(), entries.is_none());
        if let Some(entries) = entries {
            let spans = entries.filter(|&(layer, _)| layer == index);
            changed.rects.extend(spans.flat_map(|(_, span)| span.by_chunk()).map(rect));
        } else if let Ok((_, cells)) = instance.cells(layer) {
            changed.rects.extend(cells.stored_in(Span::ALL).map(rect));
        }
        Ok(changed)
    }

    fn cells_in(
        &mut self,
        cx: &Cx,
        map: AnyComponent,
        layer: &str,
        CellRect { origin, size }: CellRect,
    ) -> Result<Cells> {
        let span = Span::counted(origin, size)?;
        Ok(instance(cx, map)?.cells(layer)?.1.read(span))
    }
}
