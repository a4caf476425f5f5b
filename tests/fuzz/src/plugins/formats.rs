//! Each format, as far as it can be read without a host.

use copra::prelude::*;
use copra::standard::tilemap::Tile;
use copra::{Loader, Source};

use crate::format::{Format, refusal};
use crate::map::Map;
use crate::tileset::{Bitmap, Tileset};
use crate::tmx::{LayerContent, TilesetSource, read_map, read_template, read_tileset};
use crate::{animations, atlas, particles, pvr, raster, saved_data, shader};

pub fn load<L: Loader>(bytes: &[u8]) {
    L::recognises(bytes);
    let _ = L::decode(&mut Source::new("folder/file", bytes));
}

pub fn plist(bytes: &[u8]) {
    load::<atlas::AtlasLoader>(bytes);
    load::<animations::AnimationsLoader>(bytes);
    load::<particles::ParticlesLoader>(bytes);
}

pub fn image(bytes: &[u8]) {
    let pixels = match Format::of(bytes) {
        Some(Format::Raster(format)) => raster::decode(bytes, format),
        Some(Format::Pvr) => pvr::decode(bytes),
        Some(Format::PvrCcz) => pvr::decode_ccz(bytes),
        Some(Format::PvrGzip) => pvr::decode_gzip(bytes),
        None => Err(refusal(bytes)),
    };
    if let Ok(pixels) = pixels {
        assert_eq!(pixels.rgba.len(), 4 * pixels.size.element_product() as usize);
    }
}

pub fn tmx(bytes: &[u8]) {
    let path = "folder/file".into();
    let _ = (read_tileset(&path, bytes), read_template(&path, bytes));
    let Ok(document) = read_map(&path, bytes) else { return };
    let mut map = Map { layout: document.layout, ..Map::default() };
    for (first, source) in document.tilesets {
        if let TilesetSource::Inline(draft) = source {
            let blank = Bitmap { texture: Texture::default(), _shared: None };
            let images = vec![blank; draft.images.len()];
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
                grid.filled().take(64).for_each(|tile: Tile| drop(map.tile_info(tile)));
            }
            LayerContent::Objects { objects, .. } => {
                objects.into_iter().for_each(|object| drop(map.place(object, layer.look.offset)));
            }
            _ => {}
        }
    }
}

pub fn storage(bytes: &[u8]) {
    if let Ok(values) = saved_data::read(bytes) {
        let text = saved_data::write(&values);
        let again = saved_data::read(text.as_bytes()).expect("it reads what it wrote");
        assert_eq!(saved_data::write(&again), text);
    }
}

pub fn wgsl(bytes: &[u8]) {
    let source = String::from_utf8_lossy(bytes);
    let words = shader::words(&source);
    let _ = (shader::sampled_textures(&words), shader::declared_uniforms(&words));
}
