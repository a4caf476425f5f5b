//! Reading Tiled's XML. Nothing here opens a file: references come out as paths.

pub mod blend;
mod cells;
mod document;
mod layers;
mod object;
mod properties;
mod tileset;
mod xml;

pub use document::{Document, TilesetSource, read_map, read_template, read_tileset};
pub use layers::{LayerContent, LayerSource};
pub use tileset::ImageSource;
