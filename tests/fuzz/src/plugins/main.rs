//! The standard plugins' parsers. No input may panic, hang or take much memory.

#![no_main]
#![allow(dead_code, unused_imports, reason = "only the parsers of the included modules are called")]

#[path = "../../../plugins/plist/src/animations.rs"]
mod animations;
#[path = "../../../plugins/plist/src/atlas.rs"]
mod atlas;
#[path = "../../../plugins/font/src/bitmap/mod.rs"]
mod bitmap;
#[path = "../../../plugins/audio/src/clip.rs"]
mod clip;
#[path = "../../../plugins/audio/src/decoder.rs"]
mod decoder;
#[path = "../../../plugins/plist/src/document.rs"]
mod document;
#[path = "../../../plugins/plist/src/fields.rs"]
mod fields;
#[path = "../../../plugins/image/src/format.rs"]
mod format;
#[path = "../../../plugins/tilemap/src/grid.rs"]
mod grid;
#[path = "../../../plugins/tilemap/src/layout.rs"]
mod layout;
#[path = "../../../plugins/tilemap/src/map.rs"]
mod map;
#[path = "../../../plugins/tilemap/src/objects.rs"]
mod objects;
#[path = "../../../plugins/font/src/outline/mod.rs"]
mod outline;
#[path = "../../../plugins/audio/src/padding.rs"]
mod padding;
#[path = "../../../plugins/plist/src/particles.rs"]
mod particles;
#[path = "../../../plugins/image/src/pixels.rs"]
mod pixels;
#[path = "../../../plugins/image/src/pvr.rs"]
mod pvr;
#[path = "../../../plugins/image/src/raster.rs"]
mod raster;
#[path = "../../../plugins/plist/src/reference.rs"]
mod reference;
#[path = "../../../plugins/storage/src/format.rs"]
mod saved_data;
#[path = "../../../plugins/effects/src/shader.rs"]
mod shader;
#[path = "../../../plugins/audio/src/tags.rs"]
mod tags;
#[path = "../../../plugins/tilemap/src/tileset.rs"]
mod tileset;
#[path = "../../../plugins/tilemap/src/tmx/mod.rs"]
mod tmx;

#[path = "../choice.rs"]
mod choice;
mod formats;

const PARSERS: &[(&str, choice::Parser)] = &[
    ("bmfont", formats::load::<bitmap::BitmapLoader>),
    ("font", formats::load::<outline::OutlineLoader>),
    ("audio", formats::load::<clip::ClipLoader>),
    ("plist", formats::plist),
    ("image", formats::image),
    ("tmx", formats::tmx),
    ("storage", formats::storage),
    ("wgsl", formats::wgsl),
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| choice::chosen(PARSERS)(bytes));
