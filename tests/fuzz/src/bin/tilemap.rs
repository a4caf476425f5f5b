//! Tiled's maps, tilesets and templates, as far as they can be used without a host.

#![cfg_attr(feature = "libfuzzer", no_main)]

use copra_plugin_tilemap::{
    Bitmap, LayerContent, Map, Tileset, TilesetSource, read_map, read_template, read_tileset,
};

fn tmx(bytes: &[u8]) {
    let path = "folder/file".into();
    let _ = (read_tileset(&path, bytes), read_template(&path, bytes));
    let Ok(document) = read_map(&path, bytes) else { return };
    let mut map = Map { layout: document.layout, ..Map::default() };
    for (first, source) in document.tilesets {
        if let TilesetSource::Inline(draft) = source {
            let images = draft.images.iter().map(|_| Bitmap::default()).collect();
            let tileset = Tileset { first, data: draft.data, images };
            let _ = (tileset.end(), tileset.reach(&map.layout), tileset.frame(0, 1234));
            map.tilesets.push(tileset);
        }
    }
    map.tilesets.sort_by_key(|tileset| tileset.first);
    for layer in document.layers {
        match layer.content {
            LayerContent::Tiles(grid) => {
                map.layout.cells_around(map.layout.hull(grid.bounds()));
                grid.filled().take(64).for_each(|tile| drop(map.tile_info(tile)));
            }
            LayerContent::Objects { objects, .. } => {
                objects.into_iter().for_each(|object| drop(map.place(object, layer.style.offset)));
            }
            _ => {}
        }
    }
}

copra_fuzz::main!("tmx" => tmx);
