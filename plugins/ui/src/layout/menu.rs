//! Menus: columns, rows and grids.

use copra::prelude::*;
use copra::standard::ui::{MenuDef, MenuLayout};

use super::{extent, position_in};
use crate::{check_finite, check_lengths};

#[derive(Default, Properties)]
pub struct Menu {
    #[property(flatten)]
    def: MenuDef,
    #[property(skip)]
    children: Vec<Node>,
    /// The size that it was last arranged for, if its properties have not changed since.
    #[property(skip)]
    size: Option<Vec2>,
    /// The children that it was last arranged for.
    #[property(skip)]
    arranged: Vec<Child>,
}

#[derive(PartialEq)]
struct Child {
    node: Node,
    visible: bool,
    size: Vec2,
}

impl Child {
    fn read(cx: &Cx, node: Node) -> Result<Self> {
        Ok(Self { node, visible: node.visible(cx)?, size: node.size(cx)? })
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

    fn is_current(&self, cx: &Cx, node: Node) -> Result<bool> {
        let mut pairs = self.children.iter().zip(&self.arranged);
        Ok(self.size == Some(node.size(cx)?)
            && self.children.len() == self.arranged.len()
            && pairs.all(|(&child, seen)| Child::read(cx, child).is_ok_and(|now| now == *seen)))
    }

    /// Places the items if anything has changed, and says whether it had.
    pub fn arrange(&mut self, cx: &Cx, node: Node) -> Result<bool> {
        node.children_into(cx, &mut self.children)?;
        if self.is_current(cx, node)? {
            return Ok(false);
        }
        let mut items = Vec::new();
        for &child in &self.children {
            if child.visible(cx)? && !child.name(cx)?.starts_with('#') {
                self.def.item_size.map(|size| child.set_size(cx, size)).transpose()?;
                items.push((child, extent(cx, child)?));
            }
        }
        let columns = match self.def.layout {
            MenuLayout::Row => items.len().max(1),
            MenuLayout::Grid => self.def.columns as usize,
            _ => 1,
        };
        let sizes: Vec<_> = items.iter().map(|(_, extent)| extent.size).collect();
        let (table, cells) = cells(&sizes, columns, self.def.spacing);
        node.set_natural_size(cx, table + 2.0 * self.def.padding)?;
        let size = node.size(cx)?;
        let top_left = (size + vec2(-table.x, table.y)) / 2.0;
        for ((item, extent), cell) in items.into_iter().zip(cells) {
            item.set_position(cx, top_left + position_in(cell, self.def.align, extent))?;
        }
        let children = self.children.iter().map(|&child| Child::read(cx, child));
        (self.arranged, self.size) = (children.collect::<Result<_>>()?, Some(size));
        Ok(true)
    }
}

impl Component for Menu {
    const TYPE: &'static str = "menu";
    const ANCHOR: Option<Vec2> = Some(Vec2::splat(0.5));

    fn on_load(&mut self, _: &Cx) -> Result {
        if self.def.columns == 0 {
            return Err(Error::new("a grid needs at least 1").in_key("columns"));
        }
        check_finite("spacing", &self.def.spacing.to_array())?;
        check_lengths("padding", &self.def.padding.to_array())?;
        check_lengths("item_size", &self.def.item_size.unwrap_or_default().to_array())
    }

    fn on_change(&mut self, cx: &Cx, _: &str) -> Result {
        self.size = None;
        self.on_load(cx)
    }

    /// So that the game and the first actions find the items in their places.
    fn on_enable(&mut self, cx: &Cx) -> Result {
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
