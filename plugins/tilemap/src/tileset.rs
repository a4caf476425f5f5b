//! Tilesets: what each tile looks like, and how it stands in its cell.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use copra::glam::{Mat2, UVec2, uvec2};
use copra::prelude::*;
use copra::standard::image::Image;
use copra::standard::tilemap::{MapObject, Orientation, Tile};

use crate::layout::Layout;
use crate::objects::{self, Object};
use crate::properties::CustomProperties;

/// An image, which maps share. The default is empty, and needs no host.
#[derive(Default)]
pub struct Bitmap {
    texture: Texture,
    /// Keeps the asset loaded.
    _image: Option<Asset<Image>>,
    pixels: OnceCell<Vec<u8>>,
}

impl Bitmap {
    pub fn new(image: Asset<Image>) -> Self {
        Self { texture: image.texture.clone(), _image: Some(image), pixels: OnceCell::new() }
    }

    pub fn texture(&self) -> &Texture {
        &self.texture
    }

    /// Its pixels, which are read back from the GPU once. Without a GPU there are none.
    pub fn pixels(&self, cx: &Cx) -> &[[u8; 4]] {
        self.pixels.get_or_init(|| self.texture().read(cx).unwrap_or_default()).as_chunks().0
    }

    /// A part of it, or all.
    pub fn tile_image(&self, part: Option<Rect>) -> TileImage<'_> {
        TileImage {
            bitmap: self,
            rect: part.unwrap_or(Rect::from_size(self.texture().size().as_vec2())),
        }
    }
}

/// A tile's picture, in pixels of an image.
#[derive(Clone, Copy)]
pub struct TileImage<'a> {
    pub bitmap: &'a Bitmap,
    pub rect: Rect,
}

impl TileImage<'_> {
    /// The quad that shows it, given a transform from its own pixels.
    pub fn quad(self, transform: Affine2, color: Color) -> Quad {
        let whole = self.bitmap.texture().size().as_vec2();
        Quad {
            origin: transform.translation,
            across: transform.x_axis * self.rect.size.x,
            down: transform.y_axis * self.rect.size.y,
            uv: Rect { origin: self.rect.origin / whole, size: self.rect.size / whole },
            color,
        }
    }
}

/// What a tileset says about one tile.
#[derive(Default)]
pub struct TileData {
    pub class: String,
    pub properties: CustomProperties,
    pub shapes: Vec<Object>,
    /// Its own image, as a place in the tileset's `images`, and the part of that which it shows.
    pub image: Option<(usize, Option<Rect>)>,
    /// Each frame's tile, and the millisecond at which it ends.
    pub frames: Vec<(u32, u64)>,
}

/// What a tileset's file says.
#[derive(Default)]
pub struct TilesetData {
    pub name: String,
    pub tile_size: UVec2,
    pub margin: u32,
    pub spacing: u32,
    pub offset: Vec2,
    /// The point of a tile object that its position places, as a fraction from the top left.
    pub alignment: Option<Vec2>,
    /// Whether tiles are drawn at the size of the map's cells.
    pub fits_cells: bool,
    /// Whether tiles keep their proportions when drawn at another size.
    pub keeps_aspect: bool,
    /// The size of the diamond on which collision shapes were drawn, if they were.
    pub diamond: Option<Vec2>,
    /// Whether the first image is a sheet of tiles.
    pub has_sheet: bool,
    pub tiles: BTreeMap<u32, TileData>,
}

pub struct Tileset {
    /// The map's number for its tile 0.
    pub first: u32,
    pub data: TilesetData,
    pub images: Vec<Bitmap>,
}

impl std::ops::Deref for Tileset {
    type Target = TilesetData;

    fn deref(&self) -> &TilesetData {
        &self.data
    }
}

impl Tileset {
    /// The sheet's columns and rows. They come from the image, since old files do not give them.
    fn sheet_size(&self) -> UVec2 {
        let Some(sheet) = self.images.first().filter(|_| self.has_sheet) else {
            return UVec2::ZERO;
        };
        let room =
            (sheet.texture().size() + self.spacing).saturating_sub(UVec2::splat(self.margin));
        room / (self.tile_size + self.spacing)
    }

    /// The map's first number after all of its tiles.
    pub fn end(&self) -> u32 {
        let listed = self.tiles.keys().next_back().map_or(0, |last| last.saturating_add(1));
        self.first.saturating_add(listed.max(self.sheet_size().element_product()).max(1))
    }

    pub fn tile_image(&self, index: u32) -> Option<TileImage<'_>> {
        let (columns, rows) = self.sheet_size().into();
        if index < columns.saturating_mul(rows) {
            let corner = uvec2(index % columns, index / columns) * (self.tile_size + self.spacing);
            let rect =
                Rect { origin: (corner + self.margin).as_vec2(), size: self.tile_size.as_vec2() };
            return Some(self.images[0].tile_image(Some(rect)));
        }
        let (image, part) = self.tiles.get(&index)?.image?;
        Some(self.images[image].tile_image(part))
    }

    /// The tile that `index` shows at a millisecond, and when that next changes.
    pub fn frame(&self, index: u32, now: u64) -> (u32, u64) {
        match self.tiles.get(&index).map(|tile| &tile.frames[..]) {
            Some(frames @ [.., (_, length @ 1..)]) => {
                let within = now % length;
                let (shown, end) = frames[frames.partition_point(|&(_, end)| end <= within)];
                (shown, (now - within).saturating_add(end))
            }
            _ => (index, u64::MAX),
        }
    }

    /// From the pixels of a picture of `size` to those of the box that it is drawn in.
    pub fn fitted(&self, tile: Tile, size: Vec2, room: Vec2, hexagonal: bool) -> Affine2 {
        let scale = room / size;
        let scale = if self.keeps_aspect { Vec2::splat(scale.min_element()) } else { scale };
        let sign = |flag| if tile.has(flag) { -1.0 } else { 1.0 };
        let mut turn = Mat2::from_diagonal(vec2(sign(Tile::FLIP_X), sign(Tile::FLIP_Y)));
        let mut center = room / 2.0 + self.offset * scale;
        if hexagonal {
            let sixths =
                u8::from(tile.has(Tile::FLIP_DIAGONAL)) + 2 * u8::from(tile.has(Tile::TURN_120));
            turn = Mat2::from_angle((60.0 * f32::from(sixths)).to_radians()) * turn;
        } else if tile.has(Tile::FLIP_DIAGONAL) {
            turn *= Mat2::from_cols(Vec2::Y, Vec2::X);
            // Width and height trade places, and the lower left corner stays where it is.
            center += (room.y - room.x) / 2.0;
        }
        let matrix = turn * Mat2::from_diagonal(scale);
        Affine2::from_mat2_translation(matrix, center - matrix * size / 2.0)
    }

    /// From the pixels of a picture of `size` to those from the middle of its cell.
    pub fn in_cell(&self, tile: Tile, size: Vec2, layout: &Layout) -> Affine2 {
        let room = if self.fits_cells { layout.cell } else { size };
        let mut fitted =
            self.fitted(tile, size, room, layout.orientation == Orientation::Hexagonal);
        fitted.translation += layout.cell_box() * vec2(-0.5, 0.5) - vec2(0.0, room.y);
        fitted
    }

    /// How far from the middle of its cell any of its tiles can reach, however it is turned.
    pub fn reach(&self, layout: &Layout) -> Vec2 {
        let pictures = self.tiles.keys().chain([&0]).filter_map(|&index| self.tile_image(index));
        let hulls = pictures.flat_map(|TileImage { rect: Rect { size, .. }, .. }| {
            let turned = (0..4).map(move |turns| self.in_cell(Tile(turns << 28), size, layout));
            turned.map(move |transform| Rect::from_size(size).transformed(transform))
        });
        hulls.fold(Vec2::ZERO, |reach, hull| reach.max(hull.origin.abs()).max(hull.max().abs()))
    }

    /// A tile's collision shapes, given the size of its picture and a transform from its pixels.
    pub fn collision_shapes(&self, index: u32, size: Vec2, out: Affine2) -> Vec<MapObject> {
        let shapes = self.tiles.get(&index).into_iter().flat_map(|tile| &tile.shapes);
        let mut placed =
            Vec::from_iter(shapes.map(|shape| shape.placed(self.collision_projection(size), out)));
        placed.iter_mut().for_each(|object| objects::straighten(&mut object.shape));
        placed
    }

    /// From the coordinates of a tile's collision shapes to the pixels of its picture.
    fn collision_projection(&self, size: Vec2) -> Affine2 {
        self.diamond.map_or(Affine2::IDENTITY, |cell| {
            let grid =
                Layout { orientation: Orientation::Isometric, cell, rows: 1, ..Layout::default() };
            Affine2::from_translation(vec2(0.0, size.y - cell.y)) * grid.projection()
        })
    }
}
