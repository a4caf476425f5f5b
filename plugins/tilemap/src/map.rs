//! A loaded map, which every node that shows it shares.

use copra::glam::BVec2;
use copra::prelude::*;
use copra::standard::tilemap::{MapInfo, MapObject, Orientation, Tile, TileInfo};
use copra::{AssetKind, reflect};

use crate::grid::{Grid, Span};
use crate::layout::Layout;
use crate::objects::{self, Object};
use crate::properties::record;
use crate::style::LayerStyle;
use crate::tileset::{Bitmap, Tileset};

/// An object in the node's space.
pub struct PlacedObject {
    pub object: MapObject,
    /// For a tile object, the transform from its box, and that box's size.
    pub tile_box: Option<(Affine2, Vec2)>,
    pub outline: Vec<Vec2>,
    pub hull: Rect,
}

pub enum Content {
    Tiles(Grid),
    /// The objects, and the order in which they are drawn.
    Objects {
        placed: Vec<PlacedObject>,
        order: Vec<usize>,
        color: Color,
    },
    Image {
        bitmap: Option<Bitmap>,
        repeat: BVec2,
    },
    Group,
}

pub struct Layer {
    pub style: LayerStyle,
    /// The cells that a tile layer declares.
    pub span: Span,
    pub content: Content,
}

#[derive(Default, Properties)]
pub struct Map {
    #[property(flatten)]
    pub info: MapInfo,
    #[property(skip)]
    pub layout: Layout,
    /// From Tiled's pixels to the node's space.
    #[property(skip)]
    pub to_node: Affine2,
    /// Where the middle of the view is, in Tiled's pixels, when parallax shifts no layer.
    #[property(skip)]
    pub parallax_origin: Vec2,
    /// The node's size.
    #[property(skip)]
    pub extent: Vec2,
    /// How far a tile can reach from the middle of its cell.
    #[property(skip)]
    pub reach: Vec2,
    /// In order of their first tiles.
    #[property(skip)]
    pub tilesets: Vec<Tileset>,
    /// As in `info`.
    #[property(skip)]
    pub layers: Vec<Layer>,
}

impl AssetKind for Map {
    const KIND: &'static str = MapInfo::KIND;
}

impl Map {
    /// A layer's place, by its path or its name.
    pub fn find_layer(&self, name: &str) -> Result<usize> {
        let layers = &self.info.layers;
        let by_path = layers.iter().position(|layer| layer.path == name);
        by_path
            .or_else(|| layers.iter().position(|layer| layer.name == name))
            .ok_or_else(|| reflect::unknown("layer", name, layers.iter().map(|layer| &layer.path)))
    }

    /// A layer, its group, that one's group and so on.
    pub fn self_and_ancestors(&self, layer: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(layer), |&layer| self.layers[layer].style.group)
    }

    /// How far parallax shifts a layer, in the node's space, when the view's middle is at `center`.
    pub fn parallax_offset(&self, layer: usize, center: Vec2) -> Vec2 {
        let origin = self.to_node.transform_point2(self.parallax_origin);
        // Adding zero turns a negative zero into a plain one.
        (1.0 - self.info.layers[layer].parallax) * (center - origin) + 0.0
    }

    /// The cells of each tile layer, as they were loaded.
    pub fn grids(&self) -> impl Iterator<Item = &Grid> {
        self.layers.iter().filter_map(|layer| match &layer.content {
            Content::Tiles(grid) => Some(grid),
            _ => None,
        })
    }

    /// Where the middles of the cells lie whose tiles can show in an area of a layer's pixels.
    pub fn within_reach(&self, area: Rect) -> Rect {
        Rect::from_corners(area.origin - self.reach, area.max() + self.reach)
    }

    /// Holds those cells.
    pub fn cells_showing_in(&self, area: Rect) -> Span {
        self.layout.cells_around(self.within_reach(area)).intersection(Span::ALL)
    }

    /// The tileset that a tile belongs to, and its number there.
    pub fn tileset(&self, tile: Tile) -> Option<(&Tileset, u32)> {
        let before = self.tilesets.partition_point(|tileset| tileset.first <= tile.id());
        self.tilesets[..before].last().map(|tileset| (tileset, tile.id() - tileset.first))
    }

    /// Whether a tileset has this tile.
    pub fn has(&self, tile: Tile) -> bool {
        self.tileset(tile).is_some_and(|(tileset, index)| tileset.tile_image(index).is_some())
    }

    pub fn tile_info(&self, tile: Tile) -> TileInfo {
        let mut info = TileInfo::default();
        info.properties = Value::record();
        let Some((tileset, index)) = self.tileset(tile) else { return info };
        info.tileset.clone_from(&tileset.name);
        info.index = index;
        let Some(data) = tileset.tiles.get(&index) else { return info };
        info.class.clone_from(&data.class);
        info.properties = record(data.properties.clone());
        let size =
            tileset.tile_image(index).map_or(self.layout.cell, |tile_image| tile_image.rect.size);
        let out =
            Affine2::from_mat2(self.to_node.matrix2) * tileset.in_cell(tile, size, &self.layout);
        info.shapes = tileset.collision_shapes(index, size, out);
        info
    }

    /// Puts an object of a layer that is shifted by `offset` into the node's space.
    pub fn place(&self, mut source: Object, offset: Vec2) -> PlacedObject {
        let (projection, out) =
            (self.layout.projection(), self.to_node * Affine2::from_translation(offset));
        let tile = source.tile.and_then(|tile| self.tileset(tile));
        if let Some(data) = tile.and_then(|(tileset, index)| tileset.tiles.get(&index)) {
            let (class, properties) = (Some(data.class.clone()), data.properties.clone());
            source.inherit(Object { class, properties, ..Object::default() });
        }
        let (mut object, mut tile_box) = (source.placed(projection, out), None);
        let mut overhang = 0.0;
        if let Some((tileset, index)) = tile {
            let picture = tileset
                .tile_image(index)
                .map_or(self.layout.cell, |tile_image| tile_image.rect.size);
            let size = Vec2::select(source.size().cmpgt(Vec2::ZERO), source.size(), picture);
            let usual = if self.layout.orientation == Orientation::Isometric {
                vec2(0.5, 1.0)
            } else {
                Vec2::Y
            };
            let corner = Affine2::from_translation(-tileset.alignment.unwrap_or(usual) * size);
            let transform = out * source.pivot(projection) * corner;
            let shift = Affine2::from_translation(tileset.offset * size / picture);
            object.shape = objects::rectangle(transform * shift, size);
            let hexagonal = self.layout.orientation == Orientation::Hexagonal;
            let from_picture = transform * tileset.fitted(object.tile, picture, size, hexagonal);
            let shapes = tileset.collision_shapes(index, picture, from_picture);
            object.tile_shapes = shapes.into_iter().map(|found| found.shape).collect();
            tile_box = Some((transform, size));
            // A turned tile may stick out of its box.
            overhang = size.max_element();
        }
        let outline = objects::outline(&object.shape);
        let hull = Rect::from_corners(
            outline.iter().copied().fold(object.position, Vec2::min),
            outline.iter().copied().fold(object.position, Vec2::max),
        );
        PlacedObject { object, tile_box, outline, hull: hull.grow(overhang + 1.0) }
    }
}
