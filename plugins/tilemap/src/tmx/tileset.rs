//! `<tileset>` and `<image>`.

use copra::glam::uvec2;
use copra::prelude::*;

use super::xml::Element;
use super::{cells, object, properties};
use crate::tileset::{TileData, TilesetData};

/// An image that a map names or holds.
pub struct ImageSource {
    /// The file as the map or tileset names it.
    pub reference: String,
    pub path: AssetPath,
    /// The image file's content, if that is inside the map.
    pub embedded: Option<Vec<u8>>,
    /// The colour that stands for nothing.
    pub transparent: Option<Color>,
}

impl ImageSource {
    /// Whether it is an image asset like any other.
    pub fn is_plain_file(&self) -> bool {
        self.embedded.is_none() && self.transparent.is_none()
    }
}

/// A tileset whose images are not loaded yet.
pub struct TilesetDraft {
    pub data: TilesetData,
    pub images: Vec<ImageSource>,
}

pub fn image(owner: Element<'_>) -> Result<Option<ImageSource>> {
    let Some(image) = owner.child("image") else { return Ok(None) };
    let (reference, transparent) = (image.string("source"), image.color("trans")?);
    if let Some(data) = image.child("data") {
        let bytes = cells::base64(&data.content()).map_err(|error| data.error(error))?;
        let path = format!("embedded.{}", image.attribute("format").unwrap_or("png")).into();
        return Ok(Some(ImageSource { reference, path, embedded: Some(bytes), transparent }));
    }
    let path = (!reference.is_empty()).then(|| image.resolve(&reference));
    Ok(path.map(|path| ImageSource { reference, path, embedded: None, transparent }))
}

const ALIGNMENTS: [(&str, Option<Vec2>); 10] = [
    ("unspecified", None),
    ("topleft", Some(vec2(0.0, 0.0))),
    ("top", Some(vec2(0.5, 0.0))),
    ("topright", Some(vec2(1.0, 0.0))),
    ("left", Some(vec2(0.0, 0.5))),
    ("center", Some(vec2(0.5, 0.5))),
    ("right", Some(vec2(1.0, 0.5))),
    ("bottomleft", Some(vec2(0.0, 1.0))),
    ("bottom", Some(vec2(0.5, 1.0))),
    ("bottomright", Some(vec2(1.0, 1.0))),
];

pub fn read(element: Element<'_>) -> Result<TilesetDraft> {
    let mut images = Vec::from_iter(image(element)?);
    let mut tileset = TilesetData {
        name: element.string("name"),
        margin: element.whole::<u16>("margin")?.unwrap_or(0).into(),
        spacing: element.whole::<u16>("spacing")?.unwrap_or(0).into(),
        alignment: element.choice("objectalignment", &ALIGNMENTS)?.flatten(),
        fits_cells: element.attribute("tilerendersize") == Some("grid"),
        keeps_aspect: element.attribute("fillmode") == Some("preserve-aspect-fit"),
        has_sheet: !images.is_empty(),
        ..TilesetData::default()
    };
    if tileset.has_sheet {
        tileset.tile_size = uvec2(element.length("tilewidth")?, element.length("tileheight")?);
    }
    if let Some(offset) = element.child("tileoffset") {
        tileset.offset = offset.pair(["x", "y"], 0.0)?;
    }
    if let Some(grid) =
        element.child("grid").filter(|grid| grid.attribute("orientation") == Some("isometric"))
    {
        tileset.diamond = Some(uvec2(grid.length("width")?, grid.length("height")?).as_vec2());
    }
    for tile in element.children("tile") {
        let index = tile.whole("id")?.ok_or_else(|| tile.error("\"id\" is missing"))?;
        tileset.tiles.insert(index, read_tile(tile, &mut images)?);
    }
    Ok(TilesetDraft { data: tileset, images })
}

fn read_tile(tile: Element<'_>, images: &mut Vec<ImageSource>) -> Result<TileData> {
    let shapes = tile.children("objectgroup").flat_map(|group| group.children("object"));
    let mut data = TileData {
        class: tile.class().unwrap_or_default(),
        properties: properties::read(tile),
        shapes: shapes.map(object::read).collect::<Result<_>>()?,
        ..TileData::default()
    };
    if let Some(image) = image(tile)? {
        let part = Rect {
            origin: tile.pair(["x", "y"], 0.0)?,
            size: tile.pair(["width", "height"], 0.0)?,
        };
        data.image = Some((images.len(), (part.size.min_element() > 0.0).then_some(part)));
        images.push(image);
    }
    let mut end = 0;
    for frame in tile.children("animation").flat_map(|animation| animation.children("frame")) {
        end += u64::from(frame.whole::<u32>("duration")?.unwrap_or(0));
        data.frames.push((frame.whole("tileid")?.unwrap_or(0), end));
    }
    Ok(data)
}
