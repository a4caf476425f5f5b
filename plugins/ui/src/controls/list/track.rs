//! Where a list's rows lie along it. It counts in `f64`, which is exact enough for any `u32` of rows.

use std::ops::Range;

use copra::standard::ui::RowPlace;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Track {
    pub count: u32,
    /// The length of a row. It is at least 1.
    pub row: f64,
    pub spacing: f64,
    /// The length that shows.
    pub view: f64,
}

impl Track {
    fn pitch(self) -> f64 {
        self.row + self.spacing
    }

    pub fn start_of(self, index: u32) -> f64 {
        f64::from(index) * self.pitch()
    }

    /// The greatest offset.
    pub fn range(self) -> f64 {
        (self.start_of(self.count) - self.spacing - self.view).max(0.0)
    }

    /// How many whole rows show, and at least 1.
    pub fn rows_in_view(self) -> u32 {
        (((self.view + self.spacing) / self.pitch()) as u32).max(1)
    }

    /// The rows that need nodes: those in view, and one more at each end for the focus to move to.
    /// Their number does not change with the offset, so scrolling only reuses nodes.
    pub fn window(self, offset: f64) -> Range<u32> {
        let length = ((self.view / self.pitch()).ceil() as u32).saturating_add(3).min(self.count);
        let first = ((offset / self.pitch()) as u32).saturating_sub(1).min(self.count - length);
        first..first + length
    }

    /// The row so far from the start of the first.
    pub fn index_at(self, place: f64) -> Option<u32> {
        let index = (place / self.pitch()) as u32;
        (place >= 0.0 && index < self.count && place - self.start_of(index) <= self.row)
            .then_some(index)
    }

    /// The first row whose start shows, or else the last.
    pub fn first_in_view(self, offset: f64) -> u32 {
        ((offset / self.pitch()).ceil() as u32).min(self.count.saturating_sub(1))
    }

    /// The offset that puts a row at a place, coming from `offset`.
    pub fn offset_for(self, index: u32, place: RowPlace, offset: f64) -> f64 {
        let (start, spare) = (self.start_of(index), self.view - self.row);
        let wanted = match place {
            RowPlace::Start => start,
            RowPlace::Center => start - spare / 2.0,
            RowPlace::End => start - spare,
            _ => offset.max(start - spare).min(start),
        };
        wanted.clamp(0.0, self.range())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_has_one_length_and_holds_all_that_shows() {
        for count in [0, 1, 7, 100_000, u32::MAX] {
            let track = Track { count, row: 30.0, spacing: 2.5, view: 100.0 };
            for offset in [0.0, 0.3, 0.999_999, 1.0].map(|part| part * track.range()) {
                let window = track.window(offset);
                assert_eq!(window.len() as u32, count.min(7));
                let shown = (0..=100).filter_map(|along| track.index_at(offset + f64::from(along)));
                shown.for_each(|index| assert!(window.contains(&index), "{count} {offset}"));
            }
        }
    }

    #[test]
    fn the_gap_between_rows_is_no_row() {
        let track = Track { count: 2, row: 10.0, spacing: 5.0, view: 100.0 };
        let found = [-1.0, 9.0, 12.0, 16.0, 31.0].map(|place| track.index_at(place));
        assert_eq!(found, [None, Some(0), None, Some(1), None]);
    }
}
