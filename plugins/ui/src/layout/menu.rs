//! Menus: columns, rows and grids.

use std::hash::{DefaultHasher, Hash, Hasher};

use copra::prelude::*;
use copra::standard::ui::{MenuDef, MenuLayout};

use super::{extent, position_in};
use crate::{check_finite, check_lengths};

#[derive(Default, Properties)]
pub struct Menu {
    #[property(flatten)]
    def: MenuDef,
    /// A hash of all that it was last arranged for. A save keeps this, so that loading does not
    /// undo what has moved the items since.
    #[property(hidden)]
    arranged_for: Option<u32>,
    /// The size that the items took then.
    #[property(hidden)]
    content_size: Vec2,
    /// What it was last arranged for. None once a property has changed, and after loading.
    #[property(skip)]
    arranged: Option<Snapshot>,
    #[property(skip)]
    now: Snapshot,
}

/// All that a menu follows.
#[derive(Default, PartialEq)]
struct Snapshot {
    size: Vec2,
    children: Vec<Node>,
    sizes: Vec<Vec2>,
    visibilities: Vec<f32>,
}

impl Snapshot {
    /// It takes the same few calls for any number of children.
    fn read(&mut self, cx: &Cx, node: Node) -> Result {
        self.size = node.size(cx)?;
        node.children_into(cx, &mut self.children)?;
        self.sizes.resize(self.children.len(), Vec2::ZERO);
        self.visibilities.resize(self.children.len(), 0.0);
        cx.sizes(&self.children, &mut self.sizes)?;
        cx.visibilities(&self.children, &mut self.visibilities)
    }

    /// The children that get a place, with their sizes.
    fn items(&self, cx: &Cx) -> impl Iterator<Item = (Node, Vec2)> {
        let children = self.children.iter().zip(&self.sizes).zip(&self.visibilities);
        let shown = children.filter(|&(_, &visible)| visible != 0.0);
        let shown = shown.map(|((&child, &size), _)| (child, size));
        shown.filter(|(child, _)| child.is_internal(cx).is_ok_and(|internal| !internal))
    }

    fn hash_with(&self, cx: &Cx, def: &MenuDef) -> u32 {
        let mut hasher = DefaultHasher::new();
        def.to_buffer()[..].hash(&mut hasher);
        for size in self.items(cx).map(|(_, size)| size).chain([self.size]) {
            size.to_array().map(f32::to_bits).hash(&mut hasher);
        }
        hasher.finish() as u32
    }
}

/// The size of a table of items, and each one's cell, measured from the table's top left corner.
fn cells(sizes: &[Vec2], columns: usize, spacing: Vec2) -> (Vec2, Vec<Rect>) {
    let mut widths = vec![0.0_f32; columns.min(sizes.len())];
    for (index, size) in sizes.iter().enumerate() {
        widths[index % columns] = widths[index % columns].max(size.x);
    }
    let (mut cells, mut top) = (Vec::with_capacity(sizes.len()), 0.0);
    for row in sizes.chunks(columns) {
        let height = row.iter().map(|size| size.y).fold(0.0, f32::max);
        let mut left = 0.0;
        for &width in &widths[..row.len()] {
            cells.push(Rect::new(left, top - height, width, height));
            left += width + spacing.x;
        }
        top -= height + spacing.y;
    }
    let corners = cells.iter().map(|cell| vec2(cell.max().x, -cell.origin.y));
    (corners.fold(Vec2::ZERO, Vec2::max), cells)
}

impl Menu {
    pub fn wraps(&self) -> bool {
        self.def.wrap
    }

    /// Whether it has come from a save, and is yet to look at its items.
    fn is_restored(&self) -> bool {
        self.arranged.is_none() && self.arranged_for.is_some()
    }

    /// Places the items if anything has changed, and says whether it had.
    pub fn arrange(&mut self, cx: &Cx, node: Node) -> Result<bool> {
        self.now.read(cx, node)?;
        if self.arranged.as_ref() == Some(&self.now) {
            return Ok(false);
        }
        let is_as_saved =
            self.is_restored() && self.arranged_for == Some(self.now.hash_with(cx, &self.def));
        if !is_as_saved {
            self.place_items(cx, node)?;
        }
        let arranged = self.arranged.get_or_insert_default();
        arranged.read(cx, node)?;
        self.arranged_for = Some(arranged.hash_with(cx, &self.def));
        Ok(!is_as_saved)
    }

    fn place_items(&mut self, cx: &Cx, node: Node) -> Result {
        let mut items = Vec::new();
        for (item, _) in self.now.items(cx) {
            self.def.item_size.map(|size| item.set_size(cx, size)).transpose()?;
            items.push((item, extent(cx, item)?));
        }
        let columns = match self.def.layout {
            MenuLayout::Row => items.len().max(1),
            MenuLayout::Grid => self.def.columns as usize,
            _ => 1,
        };
        let sizes: Vec<_> = items.iter().map(|(_, extent)| extent.size).collect();
        let (table, cells) = cells(&sizes, columns, self.def.spacing);
        self.content_size = table + 2.0 * self.def.padding;
        node.set_natural_size(cx, self.content_size)?;
        let size = node.size(cx)?;
        let top_left = (size + vec2(-table.x, table.y)) / 2.0;
        for ((item, extent), cell) in items.into_iter().zip(cells) {
            item.set_position(cx, top_left + position_in(cell, self.def.align, extent))?;
        }
        Ok(())
    }
}

impl Component for Menu {
    const TYPE: &'static str = "menu";
    const ANCHOR: Option<Vec2> = Some(Vec2::splat(0.5));

    fn on_load(&mut self, cx: &Cx) -> Result {
        if self.is_restored() {
            cx.node().set_natural_size(cx, self.content_size)?;
        }
        if self.def.columns == 0 {
            return Err(Error::new("a grid needs at least 1").in_key("columns"));
        }
        check_finite("spacing", &self.def.spacing.to_array())?;
        check_lengths("padding", &self.def.padding.to_array())?;
        check_lengths("item_size", &self.def.item_size.unwrap_or_default().to_array())
    }

    fn on_change(&mut self, cx: &Cx, _: &str) -> Result {
        (self.arranged, self.arranged_for) = (None, None);
        self.on_load(cx)
    }

    /// So that the game and the first actions find the items in their places. One from a save
    /// waits for the end of the frame, when the rest of its scene is as it was.
    fn on_enable(&mut self, cx: &Cx) -> Result {
        if self.is_restored() {
            return cx.node().set_natural_size(cx, self.content_size);
        }
        self.arrange(cx, cx.node()).map(drop)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_column_is_as_wide_as_its_widest_item_and_a_row_as_tall_as_its_tallest() {
        let sizes = [vec2(10.0, 4.0), vec2(20.0, 6.0), vec2(30.0, 5.0)];
        let (table, cells) = cells(&sizes, 2, vec2(1.0, 2.0));
        assert_eq!(table, vec2(51.0, 13.0));
        let wanted = [[0.0, -6.0, 30.0, 6.0], [31.0, -6.0, 20.0, 6.0], [0.0, -13.0, 30.0, 5.0]];
        assert_eq!(cells, wanted.map(Rect::from));
    }

    #[test]
    fn more_columns_than_items_take_no_room() {
        assert_eq!(cells(&[Vec2::ONE], u32::MAX as usize, Vec2::ONE).0, Vec2::ONE);
        assert_eq!(cells(&[], 3, Vec2::ONE), (Vec2::ZERO, Vec::new()));
    }
}
