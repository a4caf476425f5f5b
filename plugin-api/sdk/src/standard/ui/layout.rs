//! Menus and pins.

use glam::Vec2;

use crate::{Properties, Property};

/// How a menu arranges its items.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Property)]
#[non_exhaustive]
pub enum MenuLayout {
    /// From the top down.
    #[default]
    Column,
    /// From left to right.
    Row,
    /// In rows of `columns` items, from the top left.
    Grid,
    /// From left to right, starting a new row where the next item does not fit.
    Flow,
}

/// A place in a box: a corner, the middle of an edge, or the centre.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Property)]
#[allow(missing_docs)] // The names say it all.
pub enum Place {
    TopLeft,
    Top,
    TopRight,
    Left,
    #[default]
    Center,
    Right,
    BottomLeft,
    Bottom,
    BottomRight,
}

/// Arranges its node's visible children, of any kind, and gives the node the size that they take.
/// It does so again whenever one is added, removed, shown, hidden or resized.
#[crate::handle(Menu = "menu")]
#[derive(Clone, Debug, PartialEq, Properties)]
#[non_exhaustive]
pub struct MenuDef {
    /// A column, a row, a grid, or rows that wrap.
    pub layout: MenuLayout,
    /// How many columns a grid has.
    #[property(default = 2)]
    pub columns: u32,
    /// The gap between items, across and down.
    #[property(pair, default = Vec2::splat(12.0))]
    pub spacing: Vec2,
    /// The gap around the items, at the sides and at the top and bottom.
    #[property(pair)]
    pub padding: Vec2,
    /// Where an item lies in a cell that is larger than it.
    pub align: Place,
    /// A size to give to every item.
    pub item_size: Option<Vec2>,
    /// Whether the focus goes round to the other end when there is nothing further.
    #[property(default = true)]
    pub wrap: bool,
    /// The width at which the rows of a `flow` wrap. The default is the node's, less the padding.
    pub wrap_width: Option<f32>,
}

impl Menu {
    /// A menu from the top down.
    pub fn column() -> MenuDef {
        MenuDef::default()
    }

    /// A menu from left to right.
    pub fn row() -> MenuDef {
        MenuDef::default().layout(MenuLayout::Row)
    }

    /// A menu in rows of `columns` items.
    pub fn grid(columns: u32) -> MenuDef {
        MenuDef::default().layout(MenuLayout::Grid).columns(columns)
    }

    /// A menu in rows that wrap.
    pub fn flow() -> MenuDef {
        MenuDef::default().layout(MenuLayout::Flow)
    }
}

/// Lets the menu on its node's parent resize the node.
#[crate::handle(MenuItem = "menu_item")]
#[derive(Clone, Debug, Default, PartialEq, Properties)]
#[non_exhaustive]
pub struct MenuItemDef {
    /// Its share of the menu's spare room: of the height in a column, and otherwise of the width.
    /// It gives up room in the same proportion when there is too little.
    pub grow: f32,
    /// Makes it as wide as its column, as tall as its row, or as large as its cell in a grid.
    pub stretch: bool,
}

impl MenuItem {
    /// An item that takes the spare room.
    pub fn growing() -> MenuItemDef {
        MenuItemDef::default().grow(1.0)
    }
}

/// The area that a pin keeps its node in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Property)]
#[non_exhaustive]
pub enum PinArea {
    /// The visible part of the scene.
    #[default]
    Screen,
    /// The visible part of the scene that no notch or system bar covers.
    SafeArea,
    /// The box of the node's parent.
    Parent,
}

/// Keeps its node's box at a place on the screen or in its parent's box, whatever the resolution
/// policy, the window's shape and the node's anchor.
#[crate::handle(Pin = "pin")]
#[derive(Clone, Debug, Default, PartialEq, Properties)]
#[non_exhaustive]
pub struct PinDef {
    /// Where.
    pub to: Place,
    /// In which area.
    pub of: PinArea,
    /// The gap to the sides, and to the top and bottom.
    #[property(pair)]
    pub margin: Vec2,
    /// The gap at the left, in place of `margin`.
    pub margin_left: Option<f32>,
    /// The gap at the right, in place of `margin`.
    pub margin_right: Option<f32>,
    /// The gap at the top, in place of `margin`.
    pub margin_top: Option<f32>,
    /// The gap at the bottom, in place of `margin`.
    pub margin_bottom: Option<f32>,
    /// Makes the node as wide as the area, less the margins.
    pub stretch_x: bool,
    /// Makes the node as tall as the area, less the margins.
    pub stretch_y: bool,
    /// The node's width as a fraction of what the margins leave, in place of `stretch_x`.
    pub width_fraction: Option<f32>,
    /// The node's height as a fraction of what the margins leave, in place of `stretch_y`.
    pub height_fraction: Option<f32>,
}

impl Pin {
    /// A pin at a corner, an edge or the centre.
    pub fn at(place: Place) -> PinDef {
        PinDef::default().to(place)
    }

    /// A pin at a corner, an edge or the centre of the parent's box.
    pub fn in_parent(place: Place) -> PinDef {
        Self::at(place).of(PinArea::Parent)
    }

    /// A pin that makes the node cover the area.
    pub fn covering() -> PinDef {
        PinDef::default().stretch_x(true).stretch_y(true)
    }
}
