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
    /// A column, a row or a grid.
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
}

/// Keeps its node's box at a place in the visible part of the scene, whatever the resolution
/// policy, the window's shape and the node's anchor.
#[crate::handle(Pin = "pin")]
#[derive(Clone, Debug, Default, PartialEq, Properties)]
#[non_exhaustive]
pub struct PinDef {
    /// Where.
    pub to: Place,
    /// The gap to the sides, and to the top and bottom.
    #[property(pair)]
    pub margin: Vec2,
    /// Makes the node as wide as the visible area, less the margins.
    pub stretch_x: bool,
    /// Makes the node as tall as the visible area, less the margins.
    pub stretch_y: bool,
}

impl Pin {
    /// A pin at a corner, an edge or the centre.
    pub fn at(place: Place) -> PinDef {
        PinDef::default().to(place)
    }

    /// A pin that makes the node cover the visible area.
    pub fn covering() -> PinDef {
        PinDef::default().stretch_x(true).stretch_y(true)
    }
}
