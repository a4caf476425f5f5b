//! Pointing at the cells of a tile map.

use copra::prelude::*;
use copra::standard::shapes::{Draw, Shape};
use copra::standard::tilemap::{Tile, Tilemap};

use crate::controls::pointer_in;

/// Outlines the cell of its node's tile map that is under the pointer. A click changes its tile.
#[derive(Default, Properties)]
pub struct TileCursor {
    /// The layer whose tiles are changed.
    #[property(required)]
    layer: String,
    /// The layer that must have a tile in the cell.
    #[property(required)]
    over: String,
    /// The tiles that clicks go through.
    #[property(required)]
    tiles: Vec<Tile>,
    /// The node with the outline.
    #[property(hidden)]
    outline: Node,
}

impl Component for TileCursor {
    const TYPE: &'static str = "tile_cursor";

    fn start(&mut self, cx: &Cx) -> Result {
        let corners = cx.node().component::<Tilemap>(cx)?.cell_outline(cx)?;
        let shape = Shape::polygon(corners).color([255, 255, 255, 70]).border(1.5, Color::WHITE);
        self.outline =
            cx.node().spawn(cx).name("cursor").with(Draw::from_shapes([shape])).done()?;
        Ok(())
    }

    fn update(&mut self, cx: &Cx) -> Result {
        let map = cx.node().component::<Tilemap>(cx)?;
        let cell = map.cell_at(cx, &self.layer, pointer_in(cx, cx.node())?)?;
        let is_on_map = !map.tile(cx, &self.over, cell)?.is_empty();
        self.outline.set_visible(cx, is_on_map)?;
        self.outline.set_position(cx, map.cell_center(cx, &self.layer, cell)?)?;
        if is_on_map && cx.input().clicked() {
            let present = map.tile(cx, &self.layer, cell)?;
            let following = self.tiles.iter().skip_while(|&&tile| tile != present).nth(1);
            if let Some(&tile) = following.or(self.tiles.first()) {
                map.set_tile(cx, &self.layer, cell, tile)?;
            }
        }
        Ok(())
    }
}
