//! The three kinds of file: a map, a tileset and a template.

use copra::glam::{BVec2, uvec2};
use copra::prelude::*;
use copra::standard::tilemap::{MapInfo, Orientation};

use super::layers::{self, LayerSource};
use super::tileset::{self, TilesetDraft};
use super::xml::{self, Element};
use super::{object, properties};
use crate::grid::FARTHEST;
use crate::layout::Layout;
use crate::objects::Object;
use crate::properties::record;

pub enum TilesetSource {
    Inline(Box<TilesetDraft>),
    File(AssetPath),
}

/// A map whose references are not followed yet.
pub struct Document {
    pub info: MapInfo,
    pub layout: Layout,
    pub parallax_origin: Vec2,
    /// Each with the map's number for its tile 0.
    pub tilesets: Vec<(u32, TilesetSource)>,
    pub layers: Vec<LayerSource>,
}

pub fn read_map(path: &AssetPath, bytes: &[u8]) -> Result<Document> {
    xml::parse(path, bytes, "map", |map| {
        let mut info = MapInfo::default();
        let count = |key| match map.whole::<u32>(key)? {
            Some(count) if count <= FARTHEST as u32 => Ok(count),
            Some(count) => {
                Err(map.error(format!("a {key} of {count} is over the limit of {FARTHEST}")))
            }
            None => Err(map.error(format!("\"{key}\" is missing"))),
        };
        info.size = uvec2(count("width")?, count("height")?);
        let layout = layout(map, info.size.y)?;
        info.orientation = layout.orientation;
        info.tile_size = layout.cell;
        info.infinite = map.flag("infinite")?.unwrap_or(false);
        info.background = map.color("backgroundcolor")?;
        info.class = map.class().unwrap_or_default();
        info.properties = record(properties::read(map));
        let tilesets = map.children("tileset").map(tileset_source).collect::<Result<_>>()?;
        let layers = layers::read(map, info.size, info.infinite)?;
        let parallax_origin = map.pair(["parallaxoriginx", "parallaxoriginy"], 0.0)?;
        Ok(Document { info, layout, parallax_origin, tilesets, layers })
    })
}

pub fn read_tileset(path: &AssetPath, bytes: &[u8]) -> Result<TilesetDraft> {
    xml::parse(path, bytes, "tileset", tileset::read)
}

/// A template's object, and the tileset that its tile is counted in.
pub fn read_template(
    path: &AssetPath,
    bytes: &[u8],
) -> Result<(Object, Option<(u32, TilesetSource)>)> {
    xml::parse(path, bytes, "template", |template| {
        let object =
            template.child("object").ok_or_else(|| template.error("it has no <object>"))?;
        Ok((object::read(object)?, template.child("tileset").map(tileset_source).transpose()?))
    })
}

fn tileset_source(element: Element<'_>) -> Result<(u32, TilesetSource)> {
    let first = element.whole("firstgid")?.unwrap_or(1);
    if !(1..1 << 28).contains(&first) {
        return Err(element.error(format!("firstgid=\"{first}\" is not from 1 to 268435455")));
    }
    Ok(match element.attribute("source") {
        Some(file) => (first, TilesetSource::File(element.resolve(file))),
        None => (first, TilesetSource::Inline(tileset::read(element)?.into())),
    })
}

fn layout(map: Element<'_>, rows: u32) -> Result<Layout> {
    let orientations = [
        ("orthogonal", Orientation::Orthogonal),
        ("isometric", Orientation::Isometric),
        ("staggered", Orientation::Staggered),
        ("hexagonal", Orientation::Hexagonal),
    ];
    let orders = [
        ("right-down", BVec2::FALSE),
        ("right-up", BVec2::new(false, true)),
        ("left-down", BVec2::new(true, false)),
        ("left-up", BVec2::TRUE),
    ];
    let orientation = map.choice("orientation", &orientations)?.unwrap_or_default();
    let side = map.whole::<u16>("hexsidelength")?.filter(|_| orientation == Orientation::Hexagonal);
    Ok(Layout {
        orientation,
        cell: uvec2(map.length("tilewidth")?, map.length("tileheight")?).as_vec2(),
        rows,
        stagger_x: map.attribute("staggeraxis") == Some("x"),
        stagger_even: map.attribute("staggerindex") == Some("even"),
        side: side.unwrap_or(0).into(),
        backwards: map.choice("renderorder", &orders)?.unwrap_or_default(),
    })
}
