//! The rules: which jewels lie where, what matches, and what can be swapped.

use std::ops::{Index, IndexMut};

use copra::glam::{IVec2, ivec2};
use copra::prelude::*;

use crate::kind::Kind;

pub const SIDE: i32 = 8;

/// A column and a row, from the lower left.
pub type Cell = IVec2;

/// Every cell, the lowest row first.
pub fn cells() -> impl Iterator<Item = Cell> {
    (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| ivec2(x, y)))
}

pub fn on_board(cell: Cell) -> bool {
    cell.min_element() >= 0 && cell.max_element() < SIDE
}

/// Something for each cell.
#[derive(Clone, Copy, Default, Property)]
pub struct Grid<T: Property + Default>([[T; SIDE as usize]; SIDE as usize]);

impl<T: Property + Default> Index<Cell> for Grid<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.0[cell.y as usize][cell.x as usize]
    }
}

impl<T: Property + Default> IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.0[cell.y as usize][cell.x as usize]
    }
}

impl<T: Property + Default + Copy> Grid<T> {
    pub fn swap(&mut self, a: Cell, b: Cell) {
        (self[a], self[b]) = (self[b], self[a]);
    }
}

impl Grid<Kind> {
    /// Random jewels that are [playable](Self::is_playable).
    pub fn deal(cx: &Cx) -> Self {
        let mut grid = Self::default();
        while !grid.is_playable() {
            cells().for_each(|cell| grid[cell] = Kind::random(cx));
        }
        grid
    }

    /// Whether nothing matches yet, and a swap would.
    pub fn is_playable(&self) -> bool {
        !cells().any(|cell| self.matches_at(cell)) && self.find_move().is_some()
    }

    /// Whether a cell is in a line of three or more of its kind.
    pub fn matches_at(&self, cell: Cell) -> bool {
        let run = |step: Cell| {
            let onward = (1..).map(|count| cell + step * count);
            onward.take_while(|&next| on_board(next) && self[next] == self[cell]).count()
        };
        Cell::AXES.into_iter().any(|axis| run(axis) + run(-axis) >= 2)
    }

    pub fn swap_matches(mut self, a: Cell, b: Cell) -> bool {
        self.swap(a, b);
        self.matches_at(a) || self.matches_at(b)
    }

    pub fn find_move(&self) -> Option<[Cell; 2]> {
        cells()
            .flat_map(|cell| Cell::AXES.map(|axis| [cell, cell + axis]))
            .find(|&[a, b]| on_board(b) && self.swap_matches(a, b))
    }
}
