//! Maps made with the Tiled editor.
//!
//! A cell is a column and a row as Tiled counts them, from the top left. Positions and shapes are
//! in the node's space: y points up, from the lower left corner of the map's box. A layer is named
//! by its name or its [`path`](LayerInfo::path).

use glam::{IVec2, UVec2, Vec2};

use crate::draw::Filter;
use crate::{
    AnyComponent, AssetKind, AssetPath, Color, Cx, Event, Properties, Property, Result, Value,
};

/// A Tiled map. The node's size is the map's box in pixels; scale the node to resize it.
#[crate::handle(Tilemap = "tilemap")]
#[derive(Clone, Debug, PartialEq, Properties)]
#[non_exhaustive]
pub struct TilemapDef {
    /// A TMX file. Another one discards the tiles that were set.
    #[property(asset = "tilemap")]
    pub map: AssetPath,
    /// Draws only these layers and groups, so that sprites can stand between two nodes that show
    /// one map. Empty for all.
    pub only_layers: Vec<String>,
    /// Draws object layers too: tile objects as their tiles, and shapes as outlines.
    pub draw_objects: bool,
    /// How it is sampled.
    pub filter: Filter,
    /// Draws only what the screen or a render target sees. A map of over a million cells always does.
    #[property(default = true)]
    pub cull: bool,
    /// Shifts layers by their parallax factors as the view moves.
    #[property(default = true)]
    pub parallax: bool,
}

/// What a cell holds, as TMX stores it: a tile's number among all the map's tilesets, from 1, and
/// in the top four bits how it is turned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Property)]
pub struct Tile(pub u32);

impl Tile {
    /// No tile.
    pub const EMPTY: Self = Self(0);
    /// The flag for mirroring left to right.
    pub const FLIP_X: u32 = 1 << 31;
    /// The flag for mirroring top to bottom.
    pub const FLIP_Y: u32 = 1 << 30;
    /// The flag for swapping the axes first; on a hexagonal map, for a turn of 60° clockwise.
    pub const FLIP_DIAGONAL: u32 = 1 << 29;
    /// The flag for a turn of 120° clockwise, on a hexagonal map.
    pub const TURN_120: u32 = 1 << 28;

    /// Its number without the flags: Tiled's global tile id.
    pub const fn id(self) -> u32 {
        self.0 & (Self::TURN_120 - 1)
    }

    /// Whether it is no tile.
    pub const fn is_empty(self) -> bool {
        self.id() == 0
    }

    /// Whether it has a flag.
    pub const fn has(self, flag: u32) -> bool {
        self.0 & flag != 0
    }

    /// The same tile with more flags.
    #[must_use]
    pub const fn with(self, flags: u32) -> Self {
        Self(self.0 | flags)
    }
}

/// How cells are laid out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Property)]
#[non_exhaustive]
pub enum Orientation {
    /// Rectangles.
    #[default]
    Orthogonal,
    /// Diamonds, which make one large diamond.
    Isometric,
    /// Diamonds, with every other row or column shifted.
    Staggered,
    /// Hexagons.
    Hexagonal,
}

/// What there is to know about a map. Custom `properties`, here and elsewhere, are a record.
#[derive(Clone, Debug, Default, PartialEq, Properties)]
#[non_exhaustive]
pub struct MapInfo {
    /// How cells are laid out.
    pub orientation: Orientation,
    /// Columns and rows, as the file declares them.
    pub size: UVec2,
    /// The size of a cell in pixels.
    pub tile_size: Vec2,
    /// Whether tiles may lie outside `size`.
    pub infinite: bool,
    /// The background colour that the editor shows, which is not drawn.
    pub background: Option<Color>,
    /// Its class in Tiled.
    pub class: String,
    /// Its custom properties.
    pub properties: Value,
    /// Every layer, back to front; a group comes before its members.
    pub layers: Vec<LayerInfo>,
}

impl AssetKind for MapInfo {
    const KIND: &'static str = "tilemap";
}

/// What a layer holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Property)]
#[non_exhaustive]
pub enum LayerKind {
    /// Tiles.
    #[default]
    Tiles,
    /// Objects.
    Objects,
    /// One image.
    Image,
    /// Other layers.
    Group,
}

/// What there is to know about a layer.
#[derive(Clone, Debug, Default, PartialEq, Properties)]
#[non_exhaustive]
pub struct LayerInfo {
    /// Its name.
    pub name: String,
    /// A name that no other layer has: `group/name`, with `#2` and so on added if need be.
    pub path: String,
    /// What it holds.
    pub kind: LayerKind,
    /// Its class in Tiled.
    pub class: String,
    /// Whether it shows if its groups do.
    pub visible: bool,
    /// How far it is shifted, its groups' shifts included.
    pub offset: Vec2,
    /// Its parallax factor times its groups'.
    pub parallax: Vec2,
    /// How far parallax shifts its picture now. No position that a method takes or gives has this.
    pub parallax_offset: Vec2,
    /// Its custom properties.
    pub properties: Value,
}

/// A rectangle of cells.
#[derive(Clone, Debug, Default, PartialEq, Properties)]
pub struct Cells {
    /// The cell at the top left.
    pub origin: IVec2,
    /// Columns and rows.
    pub size: UVec2,
    /// Row after row, from the top.
    pub tiles: Vec<Tile>,
}

impl Cells {
    /// The tile in a cell; empty outside the rectangle.
    pub fn get(&self, cell: IVec2) -> Tile {
        let (within, size) = (cell.as_i64vec2() - self.origin.as_i64vec2(), self.size.as_i64vec2());
        let inside = within.min_element() >= 0 && within.cmplt(size).all();
        let found = inside.then(|| self.tiles.get((within.y * size.x + within.x) as usize));
        found.flatten().copied().unwrap_or_default()
    }

    /// Each cell that is not empty, with its tile.
    pub fn filled(&self) -> impl Iterator<Item = (IVec2, Tile)> {
        let width = self.size.x.max(1);
        let cell = move |i: u32| self.origin + UVec2::new(i % width, i / width).as_ivec2();
        let filled = self.tiles.iter().zip(0..).filter(|(tile, _)| !tile.is_empty());
        filled.map(move |(&tile, i)| (cell(i), tile))
    }
}

/// The shape of an object, with its position, rotation and the map's projection applied. On an
/// isometric map a rectangle becomes a polygon. A capsule is always a polygon.
#[derive(Clone, Debug, PartialEq, Property)]
#[non_exhaustive]
pub enum ObjectShape {
    /// A rectangle, or the box of a tile or a text.
    Rectangle {
        /// Its middle.
        center: Vec2,
        /// Its width and height.
        size: Vec2,
        /// Degrees clockwise about its middle.
        rotation: f32,
    },
    /// An ellipse.
    Ellipse {
        /// Its middle.
        center: Vec2,
        /// Its width and height.
        size: Vec2,
        /// Degrees clockwise about its middle.
        rotation: f32,
    },
    /// A closed outline, which may be concave and may run either way round.
    Polygon {
        /// Its corners.
        points: Vec<Vec2>,
    },
    /// An open line.
    Polyline {
        /// Its corners.
        points: Vec<Vec2>,
    },
    /// A point.
    Point {
        /// Where it is.
        position: Vec2,
    },
}

impl Default for ObjectShape {
    fn default() -> Self {
        Self::Point { position: Vec2::ZERO }
    }
}

/// An object of an object layer, or one of a tile's collision shapes.
#[derive(Clone, Debug, PartialEq, Properties)]
#[non_exhaustive]
pub struct MapObject {
    /// Its number in the map.
    pub id: u32,
    /// Its name.
    pub name: String,
    /// Its class, which older versions of Tiled call its type; or else its tile's.
    pub class: String,
    /// The point that Tiled gives as its position, and turns it about.
    pub position: Vec2,
    /// Its shape.
    pub shape: ObjectShape,
    /// The tile that it shows, if any.
    pub tile: Tile,
    /// The collision shapes of that tile, placed, scaled and turned as the object is.
    pub tile_shapes: Vec<ObjectShape>,
    /// The text that it shows, if any.
    pub text: String,
    /// Whether the editor shows it.
    pub visible: bool,
    /// Its own opacity, from 0 to 1.
    #[property(default = 1.0)]
    pub opacity: f32,
    /// Its custom properties, over those of its template and its tile.
    pub properties: Value,
}

/// What a tileset says about a tile.
#[derive(Clone, Debug, Default, PartialEq, Properties)]
#[non_exhaustive]
pub struct TileInfo {
    /// The name of its tileset.
    pub tileset: String,
    /// Its number in that tileset, from 0.
    pub index: u32,
    /// Its class in Tiled.
    pub class: String,
    /// Its custom properties.
    pub properties: Value,
    /// Its collision shapes, turned as the tile is and measured from the middle of its cell: add
    /// [`Tilemap::cell_center`] to place them.
    pub shapes: Vec<MapObject>,
}

/// Tiles of a layer were set. It is sent at the map's node, once for any number of changes.
#[derive(Clone, Debug, Default, Properties, Event)]
#[non_exhaustive]
pub struct TilesChanged {
    /// The layer's path.
    pub layer: String,
}

/// Where a rectangle of cells lies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Properties)]
pub struct CellRect {
    /// The cell at the top left.
    pub origin: IVec2,
    /// Columns and rows.
    pub size: UVec2,
}

/// The parts of a layer that have changed.
#[derive(Clone, Debug, Default, PartialEq, Properties)]
#[non_exhaustive]
pub struct ChangedCells {
    /// What to pass as `since` the next time.
    pub revision: i64,
    /// Whether anything may have changed, as when the map was loaded again. `rects` then cover
    /// every tile of the layer.
    pub everything: bool,
    /// Rectangles of at most 16 by 16 cells, which may overlap.
    pub rects: Vec<CellRect>,
}

/// For keeping up with a large map without reading all of it. [`Tilemap`] has the same methods.
#[crate::interface(TilemapChanges = "copra.tilemap-changes/1")]
pub trait TilemapChangesProvider {
    /// The cells of a layer that were set since a revision; with `None`, everything.
    fn changed_cells(
        &mut self,
        cx: &Cx,
        map: AnyComponent,
        layer: &str,
        since: Option<i64>,
    ) -> Result<ChangedCells>;

    /// A rectangle of a tile layer's cells. Those outside the map are empty.
    fn cells_in(
        &mut self,
        cx: &Cx,
        map: AnyComponent,
        layer: &str,
        rect: CellRect,
    ) -> Result<Cells>;
}

/// Declares the interface, and each of its methods again on the handle. A text argument comes
/// before the `;`.
macro_rules! methods {
    ($($(#[$doc:meta])* fn $name:ident($($text:ident)?; $($argument:tt)*) [$($passed:ident),*] -> [$($result:tt)*];)*) => {
        /// What the tile map plugin provides. Games use the same methods of [`Tilemap`].
        #[crate::interface(Tilemaps = "copra.tilemap/1")]
        pub trait TilemapProvider {$(
            $(#[$doc])*
            fn $name(&mut self, cx: &Cx, map: AnyComponent, $($text: &str,)? $($argument)*) -> $($result)*;
        )*}

        impl Tilemap {$(
            $(#[$doc])*
            #[track_caller]
            pub fn $name(self, cx: &Cx, $($text: impl AsRef<str>,)? $($argument)*) -> $($result)* {
                cx.interface::<Tilemaps>()?.$name(cx, self.0, $($text,)? $($passed),*)
            }
        )*}
    };
}

methods! {
    /// The map's size, properties and layers.
    fn info(;) [] -> [Result<MapInfo>];
    /// The tile in a cell; empty outside the map.
    fn tile(layer; cell: IVec2) [cell] -> [Result<Tile>];
    /// Changes a cell, for this node only. It must lie in the map, unless that is infinite.
    fn set_tile(layer; cell: IVec2, tile: Tile) [cell, tile] -> [Result];
    /// Every cell of a tile layer.
    fn cells(layer;) [] -> [Result<Cells>];
    /// Changes a rectangle of cells, for this node only.
    fn set_cells(layer; cells: &Cells) [cells] -> [Result];
    /// A tile's class, properties and collision shapes.
    fn tile_info(; tile: Tile) [tile] -> [Result<TileInfo>];
    /// The objects of an object layer or a group, or with an empty name those of every layer.
    fn objects(layer;) [] -> [Result<Vec<MapObject>>];
    /// The first object with this name.
    fn object(name;) [] -> [Result<MapObject>];
    /// The cell that holds a point, on a layer or with an empty name on the map's own grid. It may
    /// lie outside the map.
    fn cell_at(layer; point: Vec2) [point] -> [Result<IVec2>];
    /// The middle of a cell, on a layer or with an empty name on the map's own grid.
    fn cell_center(layer; cell: IVec2) [cell] -> [Result<Vec2>];
    /// The corners that every cell has, anticlockwise and measured from its middle.
    fn cell_outline(;) [] -> [Result<Vec<Vec2>>];
    /// Shows or hides a layer or a group, for this node only.
    fn set_layer_visible(layer; visible: bool) [visible] -> [Result];
}

impl Tilemap {
    /// A tile map that shows a TMX file.
    pub fn from_file(map: impl Into<AssetPath>) -> TilemapDef {
        TilemapDef::default().map(map)
    }

    /// The cells of a layer that were set since a revision; with `None`, everything.
    #[track_caller]
    pub fn changed_cells(
        self,
        cx: &Cx,
        layer: impl AsRef<str>,
        since: Option<i64>,
    ) -> Result<ChangedCells> {
        cx.interface::<TilemapChanges>()?.changed_cells(cx, self.0, layer.as_ref(), since)
    }

    /// A rectangle of a tile layer's cells. Those outside the map are empty.
    #[track_caller]
    pub fn cells_in(self, cx: &Cx, layer: impl AsRef<str>, rect: CellRect) -> Result<Cells> {
        cx.interface::<TilemapChanges>()?.cells_in(cx, self.0, layer.as_ref(), rect)
    }
}
