//! A game that digs up the tile that is clicked, and answers questions about a tile map: events at
//! the map's node, named `ask_` and a method of `Tilemap`.

use copra::glam::IVec2;
use copra::prelude::*;
use copra::standard::tilemap::{Cells, Tile, Tilemap};

#[derive(Default, Properties)]
struct Explorer {
    gold: i64,
    answer: Value,
}

#[derive(Default, Properties)]
struct Question {
    layer: String,
    name: String,
    cell: IVec2,
    point: Vec2,
    tile: Tile,
    cells: Cells,
    visible: bool,
}

impl Explorer {
    fn dig(&mut self, cx: &Cx, map: Tilemap, pointer: Vec2) -> Result {
        let point = map.projection(cx)?.to_pointer.inverse().transform_point2(pointer);
        let cell = map.cell_at(cx, "ground", point)?;
        let tile = map.tile(cx, "ground", cell)?;
        if let Some(gold) = map.tile_info(cx, tile)?.properties.get("gold") {
            self.gold += gold.to::<i64>()?;
            map.set_tile(cx, "ground", cell, Tile::EMPTY)?;
        }
        Ok(())
    }
}

fn answer(cx: &Cx, map: Tilemap, method: &str, question: &Question) -> Result<Value> {
    let Question { ref layer, cell, tile, .. } = *question;
    Ok(match method {
        "info" => map.info(cx)?.to_value(),
        "tile" => map.tile(cx, layer, cell)?.to_value(),
        "set_tile" => map.set_tile(cx, layer, cell, tile)?.to_value(),
        "cells" => map.cells(cx, layer)?.to_value(),
        "set_cells" => map.set_cells(cx, layer, &question.cells)?.to_value(),
        "tile_info" => map.tile_info(cx, tile)?.to_value(),
        "objects" => map.objects(cx, layer)?.to_value(),
        "object" => map.object(cx, &question.name)?.to_value(),
        "cell_at" => map.cell_at(cx, layer, question.point)?.to_value(),
        "cell_center" => map.cell_center(cx, layer, cell)?.to_value(),
        "cell_outline" => map.cell_outline(cx)?.to_value(),
        "set_layer_visible" => map.set_layer_visible(cx, layer, question.visible)?.to_value(),
        _ => bail!("no such question"),
    })
}

impl Game for Explorer {
    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        if let Some(down) = event.get::<PointerDown>() {
            self.dig(cx, cx.find("map")?.component::<Tilemap>(cx)?, down.position)?;
        } else if let Some(method) = event.name().strip_prefix("ask_") {
            let map = event.node().component::<Tilemap>(cx)?;
            self.answer = answer(cx, map, method, &event.data()?)
                .unwrap_or_else(|error| Value::record().with("error", error.to_string()));
        }
        Ok(())
    }
}

copra::export_game!(Explorer);
