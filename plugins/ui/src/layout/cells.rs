//! The arithmetic of a menu: how large each item is, and which cell it gets.

use copra::prelude::*;
use copra::standard::ui::MenuLayout;

/// By how much a row may be too wide and still fit, since widths are rounded.
const TOLERANCE: f32 = 0.01;

#[derive(Clone, Copy, Default)]
pub struct Item {
    pub size: Vec2,
    pub grow: f32,
    pub stretch: bool,
}

/// Items in their cells.
#[derive(Default)]
pub struct Table {
    pub size: Vec2,
    /// Measured from the table's top left corner.
    pub cells: Vec<Rect>,
    pub items: Vec<Item>,
}

impl Table {
    pub fn new(items: Vec<Item>, columns: usize, spacing: Vec2) -> Self {
        let mut widths = vec![0.0_f32; columns.min(items.len())];
        for (index, item) in items.iter().enumerate() {
            widths[index % columns] = widths[index % columns].max(item.size.x);
        }
        let (mut cells, mut top) = (Vec::with_capacity(items.len()), 0.0);
        for row in items.chunks(columns) {
            let height = row.iter().map(|item| item.size.y).fold(0.0, f32::max);
            let mut left = 0.0;
            for &width in &widths[..row.len()] {
                cells.push(Rect::new(left, top - height, width, height));
                left += width + spacing.x;
            }
            top -= height + spacing.y;
        }
        let corners = cells.iter().map(|cell| vec2(cell.max().x, -cell.origin.y));
        Self { size: corners.fold(Vec2::ZERO, Vec2::max), cells, items }
    }

    /// The same table, with the items that grow or stretch resized for `room`.
    pub fn fill(mut self, room: Vec2, layout: MenuLayout, columns: usize, spacing: Vec2) -> Self {
        if !self.items.iter().any(|item| item.grow > 0.0 || item.stretch) {
            return self;
        }
        let (along, is_grid) =
            (usize::from(layout == MenuLayout::Column), layout == MenuLayout::Grid);
        // The items of a grid's column have one share between them.
        let share_of = |index: usize| if is_grid { index % columns } else { index };
        let mut shares = vec![0.0_f32; self.items.len()];
        for (index, item) in self.items.iter().enumerate() {
            shares[share_of(index)] = shares[share_of(index)].max(item.grow);
        }
        let total = shares.iter().sum::<f32>().max(f32::MIN_POSITIVE);
        let spare = (room - self.size)[along];
        for (index, (item, cell)) in self.items.iter_mut().zip(&self.cells).enumerate() {
            if item.grow > 0.0 || (is_grid && item.stretch) {
                let grown = cell.size[along] + spare * (shares[share_of(index)] / total);
                item.size[along] = grown.max(0.0);
            }
            if item.stretch {
                item.size[1 - along] = if is_grid { cell.size.y } else { room[1 - along].max(0.0) };
            }
        }
        Self::new(self.items, columns, spacing)
    }

    /// Rows that wrap at `width`. `align` is how much of a row's spare room lies to its left.
    pub fn flow(items: &[Item], width: f32, spacing: Vec2, align: f32) -> Self {
        let (mut table, mut rest, mut top) = (Self::default(), items, 0.0);
        while !rest.is_empty() {
            let mut right = -spacing.x;
            let fitting = rest.iter().take_while(|item| {
                right += spacing.x + item.size.x;
                right <= width + TOLERANCE
            });
            let count = fitting.count().max(1);
            let row = Self::new(rest[..count].to_vec(), count, spacing);
            let room = vec2(width, row.size.y);
            let row = row.fill(room, MenuLayout::Row, count, spacing);
            let corner = vec2((width - row.size.x) * align, -top);
            table
                .cells
                .extend(row.cells.iter().map(|it| Rect { origin: it.origin + corner, ..*it }));
            table.items.extend(row.items);
            table.size = vec2(width, top + room.y);
            top += room.y + spacing.y;
            rest = &rest[count..];
        }
        table
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn items<const N: usize>(sizes: [[f32; 2]; N]) -> Vec<Item> {
        sizes.map(|size| Item { size: size.into(), ..Item::default() }).to_vec()
    }

    #[test]
    fn a_column_is_as_wide_as_its_widest_item_and_a_row_as_tall_as_its_tallest() {
        let table = Table::new(items([[10.0, 4.0], [20.0, 6.0], [30.0, 5.0]]), 2, vec2(1.0, 2.0));
        assert_eq!(table.size, vec2(51.0, 13.0));
        let wanted = [[0.0, -6.0, 30.0, 6.0], [31.0, -6.0, 20.0, 6.0], [0.0, -13.0, 30.0, 5.0]];
        assert_eq!(table.cells, wanted.map(Rect::from));
    }

    #[test]
    fn more_columns_than_items_take_no_room() {
        assert_eq!(Table::new(items([[1.0; 2]]), u32::MAX as usize, Vec2::ONE).size, Vec2::ONE);
        assert_eq!(Table::new(Vec::new(), 3, Vec2::ONE).size, Vec2::ZERO);
    }

    #[test]
    fn an_item_that_is_wider_than_a_flow_gets_a_row_of_its_own() {
        let table =
            Table::flow(&items([[5.0, 1.0], [50.0, 1.0], [5.0, 1.0]]), 20.0, Vec2::ZERO, 0.0);
        let corners: Vec<_> = table.cells.iter().map(|cell| cell.origin.to_array()).collect();
        assert_eq!(corners, [[0.0, -1.0], [0.0, -2.0], [0.0, -3.0]]);
    }

    #[test]
    fn the_items_of_a_grids_column_grow_together() {
        let mut all = items([[10.0, 1.0], [10.0, 1.0], [10.0, 1.0], [20.0, 1.0]]);
        (all[1].grow, all[3].grow) = (1.0, 1.0);
        let table = Table::new(all, 2, Vec2::ZERO);
        let table = table.fill(vec2(100.0, 2.0), MenuLayout::Grid, 2, Vec2::ZERO);
        let widths: Vec<_> = table.items.iter().map(|item| item.size.x).collect();
        assert_eq!(widths, [10.0, 90.0, 10.0, 90.0]);
    }
}
