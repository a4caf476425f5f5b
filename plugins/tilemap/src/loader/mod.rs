//! The loader: reads a TMX file, then follows its references.

mod references;

use copra::glam::IVec2;
use copra::prelude::*;
use copra::standard::image::Image;
use copra::standard::tilemap::Tile;
use copra::{Loader, Parts, Source};

use crate::grid::Span;
use crate::map::{Content, Layer, Map};
use crate::tmx::{self, Document, LayerContent, LayerSource, TilesetSource};
use references::References;

pub struct TmxLoader;

pub struct Decoded {
    document: Document,
    path: AssetPath,
    /// Pixels for each design unit.
    scale: f32,
}

impl Loader for TmxLoader {
    type Asset = Map;
    type Decoded = Decoded;
    const EXTENSIONS: &'static [&'static str] = &["tmx"];

    fn recognises(bytes: &[u8]) -> bool {
        let start = String::from_utf8_lossy(&bytes[..bytes.len().min(1024)]);
        let is_xml = start.trim_start_matches('\u{feff}').trim_start().starts_with('<');
        is_xml && start.contains("<map") && start.contains("tilewidth")
    }

    fn decode(source: &mut Source<'_>) -> Result<Decoded> {
        let document = tmx::read_map(&source.path, source.bytes)?;
        let of_tilesets = document.tilesets.iter().flat_map(|(_, tileset)| match tileset {
            TilesetSource::Inline(draft) => &draft.images[..],
            TilesetSource::File(_) => &[],
        });
        let of_layers = document.layers.iter().filter_map(|layer| match &layer.content {
            LayerContent::Image { image, .. } => image.as_ref(),
            _ => None,
        });
        for image in of_tilesets.chain(of_layers).filter(|image| image.is_plain_file()) {
            source.need::<Image>(&image.reference);
        }
        Ok(Decoded { document, path: source.path.clone(), scale: source.scale })
    }

    fn finish(
        cx: &Cx,
        Decoded { mut document, path, scale }: Decoded,
        _: &mut Parts,
    ) -> Result<Map> {
        let mut references = References::new(cx, std::mem::take(&mut document.tilesets))?;
        references.apply_templates(&mut document.layers)?;
        let area = document.layout.hull(whole_span(&document));
        let mut map = Map {
            info: document.info,
            layout: document.layout,
            parallax_origin: document.parallax_origin,
            to_node: Affine2::from_scale(vec2(1.0, -1.0) / scale)
                * Affine2::from_translation(-vec2(area.origin.x, area.max().y)),
            extent: area.size / scale,
            tilesets: references.take_tilesets(),
            ..Map::default()
        };
        map.info.tile_size /= scale;
        map.reach =
            map.tilesets.iter().map(|set| set.reach(&map.layout)).fold(Vec2::ZERO, Vec2::max);
        for source in document.layers {
            let name = source.info.path.clone();
            if let Some(warning) = tmx::blend::warning(&source.mode, source.style.tint[3])
                && !matches!(source.content, LayerContent::Group)
            {
                cx.warn(format!("{path}: layer \"{name}\": {warning}"));
            }
            add_layer(&mut map, source, &mut references)
                .context(format_args!("layer \"{name}\""))?;
        }
        // The editor opens such a map too: it is what cropping a tileset's image leaves behind.
        if let Some(tile) = lost_tile(&map) {
            cx.warn(format!("{path}: tile {} is in no tileset, and is not drawn", tile.id()));
        }
        Ok(map)
    }

    fn facts(map: &Map) -> Value {
        let (mut layers, mut objects) = (Value::record(), 0);
        for (layer, info) in map.layers.iter().zip(&map.info.layers) {
            match &layer.content {
                Content::Tiles(grid) => {
                    layers.insert(
                        &info.name,
                        Value::record().with("tile_count", grid.filled().count()),
                    );
                }
                Content::Objects { placed, .. } => objects += placed.len(),
                _ => {}
            }
        }
        Value::record()
            .with("orientation", map.info.orientation)
            .with("size", map.info.size)
            .with("tile_size", map.layout.cell.as_uvec2())
            .with("infinite", map.info.infinite)
            .with("tilesets", Vec::from_iter(map.tilesets.iter().map(|set| set.name.clone())))
            .with("object_count", objects)
            .with("layers", layers)
    }
}

/// The cells that the map's box is drawn round.
fn whole_span(document: &Document) -> Span {
    let declared = Span { min: IVec2::ZERO, max: document.info.size.as_ivec2() };
    let filled = document.layers.iter().filter_map(|layer| match &layer.content {
        LayerContent::Tiles(grid) if document.info.infinite => Some(grid.bounds()),
        _ => None,
    });
    filled.reduce(Span::join).filter(|span| span.count() > 0).unwrap_or(declared)
}

fn add_layer(map: &mut Map, source: LayerSource, references: &mut References<'_>) -> Result {
    let LayerSource { mut info, style, span, content, .. } = source;
    let content = match content {
        LayerContent::Tiles(grid) => {
            let least = grid.filled().map(Tile::id).min();
            if let Some(id) = least.filter(|&id| map.tileset(Tile(id)).is_none()) {
                bail!("it has tile {id}, but no tileset starts at or below that number");
            }
            Content::Tiles(grid)
        }
        LayerContent::Objects { objects, top_down, color } => {
            let depth = |i: usize| map.layout.projection().transform_point2(objects[i].position).y;
            let mut order = Vec::from_iter(0..objects.len());
            if top_down {
                order.sort_by(|&a, &b| depth(a).total_cmp(&depth(b)));
            }
            let placed =
                objects.into_iter().map(|object| map.place(object, style.offset)).collect();
            Content::Objects { placed, order, color }
        }
        LayerContent::Image { image, repeat } => Content::Image {
            bitmap: image.map(|image| references.bitmap(&image)).transpose()?,
            repeat,
        },
        LayerContent::Group => Content::Group,
    };
    info.offset = map.to_node.transform_vector2(style.offset);
    map.info.layers.push(info);
    map.layers.push(Layer { style, span, content });
    Ok(())
}

/// A tile that a layer has and its tileset does not.
fn lost_tile(map: &Map) -> Option<Tile> {
    map.grids().flat_map(|grid| grid.filled()).find(|&tile| !map.has(tile))
}
