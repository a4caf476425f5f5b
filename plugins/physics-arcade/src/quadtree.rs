//! A loose quadtree, which finds the boxes that overlap a box.
//!
//! A cell's contents may stick out by half its width. So each box lives in just one cell, of about
//! its own size, and a small move seldom changes which.

use copra::prelude::*;

use crate::bounds::Bounds;

const ROOT: usize = 0;

#[derive(Clone, Copy, Default)]
struct Cell {
    center: Vec2,
    half_width: f32,
    parent: usize,
    children: [Option<u32>; 4],
    /// The head of a list that runs through the entries.
    first: Option<u32>,
}

impl Cell {
    fn reach(&self) -> Bounds {
        Bounds::at(self.center).grown(2.0 * self.half_width)
    }
}

#[derive(Clone, Copy, Default)]
struct Entry {
    bounds: Bounds,
    cell: Option<u32>,
    previous: Option<u32>,
    next: Option<u32>,
}

pub struct Quadtree {
    cells: Vec<Cell>,
    spare_cells: Vec<u32>,
    entries: Vec<Entry>,
    least_half_width: f32,
}

impl Quadtree {
    /// An empty tree, whose cells are never narrower than this.
    pub fn new(least_width: f32) -> Self {
        let half_width = least_width / 2.0;
        Self {
            cells: vec![Cell { half_width, ..Cell::default() }],
            spare_cells: Vec::new(),
            entries: Vec::new(),
            least_half_width: half_width,
        }
    }

    /// Adds a box, or moves the one with this id.
    pub fn set(&mut self, id: u32, bounds: Bounds) {
        if self.entries.len() <= id as usize {
            self.entries.resize(id as usize + 1, Entry::default());
            // Room for the boxes to scatter without an allocation.
            let room = 256 + 4 * self.entries.len();
            self.cells.reserve(room.saturating_sub(self.cells.len()));
            self.spare_cells.reserve(room.saturating_sub(self.spare_cells.len()));
        }
        self.entries[id as usize].bounds = bounds;
        let suits = |cell: &Cell| cell.reach().contains(bounds) && !self.is_too_wide(cell, bounds);
        if !self.entries[id as usize].cell.is_some_and(|cell| suits(&self.cells[cell as usize])) {
            self.remove(id);
            self.widen_to(bounds);
            self.link(id);
        }
    }

    pub fn remove(&mut self, id: u32) {
        let Some(entry) = self.entries.get_mut(id as usize) else { return };
        let Some(cell) = entry.cell.take() else { return };
        let Entry { previous, next, .. } = *entry;
        match previous {
            Some(previous) => self.entries[previous as usize].next = next,
            None => self.cells[cell as usize].first = next,
        }
        if let Some(next) = next {
            self.entries[next as usize].previous = previous;
        }
        self.prune(cell as usize);
    }

    /// Visits each box that overlaps an area, once.
    pub fn query(&self, area: Bounds, mut visit: impl FnMut(u32)) {
        self.search(&self.cells[ROOT], area, &mut visit);
    }

    fn search(&self, cell: &Cell, area: Bounds, visit: &mut impl FnMut(u32)) {
        let mut next = cell.first;
        while let Some(id) = next {
            let entry = &self.entries[id as usize];
            if entry.bounds.overlaps(area) {
                visit(id);
            }
            next = entry.next;
        }
        for &child in cell.children.iter().flatten() {
            let child = &self.cells[child as usize];
            if child.reach().overlaps(area) {
                self.search(child, area, visit);
            }
        }
    }

    fn is_too_wide(&self, cell: &Cell, bounds: Bounds) -> bool {
        cell.half_width > self.least_half_width && bounds.size().max_element() <= cell.half_width
    }

    /// Makes the root hold a box's middle, which takes filing everything afresh.
    fn widen_to(&mut self, bounds: Bounds) {
        let (needed, mut half_width) =
            (bounds.center().abs().max_element(), self.cells[ROOT].half_width);
        if needed <= half_width {
            return;
        }
        while half_width < needed {
            half_width *= 2.0;
        }
        self.cells.clear();
        self.spare_cells.clear();
        self.cells.push(Cell { half_width, ..Cell::default() });
        for id in 0..self.entries.len() {
            if self.entries[id].cell.is_some() {
                self.link(id as u32);
            }
        }
    }

    fn link(&mut self, id: u32) {
        let (bounds, mut at) = (self.entries[id as usize].bounds, ROOT);
        while self.is_too_wide(&self.cells[at], bounds) {
            let cell = self.cells[at];
            let (beyond, half_width) = (bounds.center().cmpge(cell.center), cell.half_width / 2.0);
            let center = cell.center + Vec2::select(beyond, Vec2::ONE, Vec2::NEG_ONE) * half_width;
            let child = Cell { center, half_width, parent: at, ..Cell::default() };
            // Far from the origin, rounding can leave a small cell beside its box.
            if !child.reach().contains(bounds) {
                break;
            }
            let quadrant = beyond.bitmask() as usize;
            let child = cell.children[quadrant].unwrap_or_else(|| self.add_cell(child));
            self.cells[at].children[quadrant] = Some(child);
            at = child as usize;
        }
        let next = self.cells[at].first.replace(id);
        if let Some(next) = next {
            self.entries[next as usize].previous = Some(id);
        }
        self.entries[id as usize] = Entry { bounds, cell: Some(at as u32), previous: None, next };
    }

    fn add_cell(&mut self, cell: Cell) -> u32 {
        let index = self.spare_cells.pop().unwrap_or_else(|| {
            self.cells.push(cell);
            self.cells.len() as u32 - 1
        });
        self.cells[index as usize] = cell;
        index
    }

    fn prune(&mut self, mut at: usize) {
        while at != ROOT && self.cells[at].first.is_none() && self.cells[at].children == [None; 4] {
            let parent = self.cells[at].parent;
            for child in &mut self.cells[parent].children {
                child.take_if(|child| *child as usize == at);
            }
            self.spare_cells.push(at as u32);
            at = parent;
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::bounds::any_bounds;

    #[derive(Clone, Debug)]
    enum Edit {
        Set(Bounds),
        Nudge(f32, f32),
        Remove,
    }

    fn any_edit() -> impl Strategy<Value = Edit> {
        prop_oneof![
            3 => any_bounds().prop_map(Edit::Set),
            3 => (-20.0..20f32, -20.0..20f32).prop_map(|(x, y)| Edit::Nudge(x, y)),
            1 => Just(Edit::Remove),
        ]
    }

    proptest! {
        #![proptest_config(crate::seeded(128))]

        #[test]
        fn it_finds_what_brute_force_finds_after_every_edit(
            edits in vec((0..48u32, any_edit(), any_bounds()), 1..200),
            least_width in 0.01..50f32,
        ) {
            let (mut tree, mut boxes) = (Quadtree::new(least_width), [None::<Bounds>; 48]);
            for (id, edit, area) in edits {
                let slot = &mut boxes[id as usize];
                *slot = match edit {
                    Edit::Set(bounds) => Some(bounds),
                    Edit::Nudge(x, y) => slot.map(|bounds| bounds.shifted(vec2(x, y))),
                    Edit::Remove => None,
                };
                match *slot {
                    Some(bounds) => tree.set(id, bounds),
                    None => tree.remove(id),
                }
                for area in boxes[id as usize].into_iter().chain([area]) {
                    let mut found = Vec::new();
                    tree.query(area, |id| found.push(id));
                    found.sort_unstable();
                    let overlaps =
                        |&id: &u32| boxes[id as usize].is_some_and(|it| it.overlaps(area));
                    prop_assert_eq!(found, (0..48).filter(overlaps).collect::<Vec<_>>());
                }
            }
            (0..48).for_each(|id| tree.remove(id));
            prop_assert_eq!(tree.cells.len() - tree.spare_cells.len(), 1, "cells have leaked");
        }
    }
}
