//! Maps made with the Tiled editor.
//!
//! Inside this crate, lengths are Tiled's pixels with y pointing down, until `Map::to_node` turns
//! them into the node's space.

mod component;
mod grid;
mod journal;
mod layout;
mod loader;
mod map;
mod objects;
mod overview;
mod paint;
mod picture;
mod properties;
mod provider;
mod raster;
mod style;
mod tileset;
mod tmx;

use copra::prelude::*;
use copra::standard::tilemap::{TilemapChanges, Tilemaps, TilesChanged};

use component::TilemapComponent;

// For the fuzzer.
pub use crate::map::Map;
pub use crate::tileset::{Bitmap, Tileset};
pub use crate::tmx::{LayerContent, TilesetSource, read_map, read_template, read_tileset};

#[derive(Default)]
struct TilemapPlugin;

impl Plugin for TilemapPlugin {
    fn register(registry: &mut Registry) {
        registry.runs_in_edit_mode();
        registry.loader::<loader::TmxLoader>().component::<TilemapComponent>();
        registry.interface::<Tilemaps, Self>();
        registry.interface::<TilemapChanges, Self>();
        registry.event::<TilesChanged>();
    }

    // Here rather than in the component: cameras have moved by now, and a paused map is seen too.
    fn late_update(&mut self, cx: &Cx) -> Result {
        for map in cx.all::<TilemapComponent>()? {
            if map.is_shown(cx) && map.exists(cx) && map.get(cx)?.is_stale(cx, map.node())? {
                map.redraw(cx)?;
            }
        }
        Ok(())
    }
}

copra::export_plugin!(TilemapPlugin);
